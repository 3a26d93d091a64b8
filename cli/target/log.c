/* check --log: the cases have run already, in an exported harness, and this is what it printed. */
#include "device/log_reader.h"
#include "target/harness_outcome.h"
#include "util/file.h"
#include <math.h>
#include <string.h>

/* Why the log has no answer for this case, or NULL. */
static const char *lack(const harness_log *log, const logged_case *entry, size_t output_bytes,
                        pool *memory) {
    if (!entry) {
        return log->flaw ? "not in the log, which is incomplete"
                         : "not in the log: its harness was exported from other cases";
    }
    bool whole = logged_case_is_whole(entry);
    for (size_t i = 0; i < entry->run_count; i++) {
        const harness_run *const run = &entry->runs[i];
        whole = whole && (run->result.status != KARAT_RESULT_RAN || run->bytes == output_bytes);
    }
    if (whole) {
        return NULL;
    }
    if (entry->last && !entry->garbled) {
        return pool_format(memory, "the log stops in this case%s: a crash, a hang or a cut log",
                           entry->run_count == 1 ? "'s misaligned run" : "");
    }
    return pool_format(memory, "its lines are missing or corrupt, after line %zu of the log",
                       entry->line);
}

static const logged_case *find_case(const harness_log *log, const op_call *call, pool *memory) {
    adapter_params params = adapter_params_of(call, memory);
    const logged_case *entry = log_find(log, case_id(call, describe(call, &params, memory)));

    /* Release 1.0 described no clamp for an op that had no activation then. */
    if (!entry && isinf(params.scalars.real_min) && isinf(params.scalars.real_max)) {
        params.scalars.real_min = params.scalars.real_max = 0;
        entry = log_find(log, case_id(call, describe(call, &params, memory)));
    }
    return entry;
}

static bool run_log(target *self, const test_case *subject, pool *memory, outcome *result,
                    cost *spent, problem *why) {
    (void)spent;
    (void)why;
    const logged_case *const entry = find_case(self->state, &subject->call, memory);
    const char *const message = lack(self->state, entry, results_bytes(&subject->call), memory);
    if (message) {
        outcome_set(result, OUTCOME_BROKE, message);
    } else {
        harness_outcome(subject, entry->runs, entry->run_count, false, &(elf_file){0}, memory,
                        result);
    }
    return true;
}

bool target_open_log(target *self, problem *why) {
    FILE *stream = NULL;
    if (!input_open(self->options.log, &stream, why)) {
        return false;
    }
    const char *const name = strcmp(self->options.log, "-") == 0 ? "the log" : self->options.log;
    harness_log *const log = self->state = pool_alloc(&self->memory, 1, sizeof *log);
    const bool read = log_read(stream, &self->memory, log, why);
    fclose(stream);
    self->run = run_log;
    self->flaw =
        log->flaw ? pool_format(&self->memory, "%s is incomplete: %s", name, log->flaw) : NULL;
    return read || FAIL_AT(why, "%s", name);
}
