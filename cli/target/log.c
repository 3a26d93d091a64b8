/* check --log: the cases have run already, in an exported harness, and this is what it printed. */
#include "device/log_reader.h"
#include "target/findings.h"
#include "util/file.h"
#include <string.h>

typedef struct log_target {
    target base;
    const char *path;
    harness_log log;
} log_target;

/* Why the log has no answer for this case, or NULL. */
static const char *lack(const log_target *self, const logged_case *entry, size_t output_bytes,
                        pool *memory) {
    if (!entry) {
        return self->log.flaw ? "not in the log, which is incomplete"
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

static const logged_case *find_case(const log_target *self, const op_call *call, pool *memory) {
    description described = describe_for_adapter(call, memory);
    const logged_case *const entry = log_find(&self->log, case_id(call, &described));
    if (entry) {
        return entry;
    }
    described = describe_unclamped(call, memory);
    return log_find(&self->log, case_id(call, &described));
}

static bool log_run(target *base, const test_case *subject, pool *memory, outcome *result,
                    cost *spent, problem *why) {
    (void)spent;
    (void)why;
    const log_target *const self = (const log_target *)base;
    const logged_case *const entry = find_case(self, &subject->call, memory);
    const char *const message = lack(self, entry, results_bytes(&subject->call), memory);
    if (message) {
        outcome_fail(result, NULL, message);
    } else {
        findings_explain(subject, entry->runs, entry->run_count, false, &(elf_file){0}, memory,
                         result);
    }
    return true;
}

static bool log_finish(target *base, problem *why) {
    const log_target *const self = (const log_target *)base;
    return !self->log.flaw || FAIL(why, "%s is incomplete: %s", self->path, self->log.flaw);
}

bool target_open_log(const target_options *options, target **opened, problem *why) {
    FILE *stream = NULL;
    if (!input_open(options->log, &stream, why)) {
        return false;
    }
    log_target *const self =
        target_new(sizeof *self, (target){.run = log_run, .finish = log_finish});
    self->path = strcmp(options->log, "-") == 0 ? "the log" : options->log;
    const bool read = log_read(stream, &self->base.memory, &self->log, why);
    fclose(stream);
    if (!read) {
        problem_prefix(why, "%s", self->path);
        target_free(&self->base);
        return false;
    }
    *opened = &self->base;
    return true;
}
