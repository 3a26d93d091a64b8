#include "target/findings.h"
#include "device/harness/karat_fence.h"
#include "model/compare.h"
#include "target/findings_memory.h"
#include <string.h>

typedef struct findings {
    const test_case *subject;
    const op_call *call;
    bool by_runner;
    const elf_file *firmware;
    pool *memory;
    outcome *result;
} findings;

void outcome_fail(outcome *result, const char *cause, const char *message) {
    result->status = OUTCOME_BROKE;
    result->cause = cause;
    result->message = message;
}

static void fail(const findings *self, finding found, const char *when) {
    self->result->symptom = found.what;
    outcome_fail(self->result, found.cause,
                 pool_format(self->memory, "%s%s%s%s", found.what, when, found.detail ? ": " : "",
                             found.detail ? found.detail : ""));
}

static void skip(outcome *result, const char *message) {
    result->status = OUTCOME_SKIPPED;
    result->message = message;
}

static void explain_size(const findings *self, const karat_result *told) {
    const char *const room =
        self->by_runner
            ? "the emulated board's 4 MB and 16 MB of RAM"
            : pool_format(self->memory, "the harness's %u bytes of memory", told->detail);
    skip(self->result, pool_format(self->memory, "too large: its %zu bytes do not fit in %s",
                                   call_bytes(self->call) + told->scratch_bytes, room));
}

static void explain_error(const findings *self, const karat_result *told, const char *when) {
    const karat_status status = (karat_status)told->detail;
    if (!self->by_runner) {
        const char *const what = pool_format(self->memory, "the adapter returned %d", status);
        fail(self, (finding){*when ? "memory" : NULL, what, NULL}, when);
    } else if (status == KARAT_ERROR_TOO_LARGE) {
        explain_size(self, told);
    } else {
        self->result->status = OUTCOME_REFUSED;
        self->result->message = karat_status_text(status);
    }
}

/* Of a run that gave no results. */
static void explain(const findings *self, const harness_run *run, const char *when) {
    const karat_result *const told = &run->result;
    switch (told->status) {
    case KARAT_RESULT_NO_ADAPTER:
        skip(self->result, "the harness has no adapter for the op");
        break;
    case KARAT_RESULT_SKIPPED:
        skip(self->result,
             pool_format(self->memory, "the adapter skips it%s%.*s", told->text[0] ? ": " : "",
                         (int)sizeof told->text, told->text));
        break;
    case KARAT_RESULT_TOO_LARGE:
        explain_size(self, told);
        break;
    case KARAT_RESULT_DAMAGED:
        fail(self, damage_finding(self->call, run, self->memory), when);
        break;
    case KARAT_RESULT_ERROR:
        explain_error(self, told, when);
        break;
    case KARAT_RESULT_FAULT:
        fail(self, fault_finding(told, self->firmware, self->memory), when);
        break;
    case KARAT_RESULT_CRASHED:
        fail(self, (finding){.what = "the harness crashed or was reset in this case"}, when);
        break;
    default:
        outcome_fail(self->result, NULL, "the harness could not read the case; export it again");
        break;
    }
}

static bool is_poison(const unsigned char *first, const unsigned char *second, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        if (first[i] != KARAT_FIRST_POISON || second[i] != KARAT_SECOND_POISON) {
            return false;
        }
    }
    return true;
}

/* Fails the case if the two runs show elements that were never stored, and returns whether so. */
static bool find_unwritten(const findings *self, const harness_run runs[2]) {
    const karat_tensor *const output = &self->call->output;
    const size_t bits = karat_dtype_bits(output->dtype);
    const size_t count = tensor_count(output);
    size_t unwritten = 0;
    size_t first = 0;
    for (size_t i = count; i-- > 0;) {
        const unsigned char *const once = runs[0].results + i * bits / 8;
        const unsigned char *const again = runs[1].results + i * bits / 8;
        if (is_poison(once, again, (bits + 7) / 8)) {
            unwritten++;
            first = i;
        } else if (bits >= 8 && memcmp(once, again, bits / 8) != 0) {
            return false; /* a kernel that adds to its output leaves poison where it adds 0 */
        }
    }
    if (unwritten > 0) {
        outcome_fail(
            self->result, "unwritten",
            pool_format(self->memory, "%zu of %zu elements were never stored, the first at %s",
                        unwritten, count, coordinates_text(&output->shape, first, self->memory)));
    }
    return unwritten > 0;
}

/* An adapter's float kernel may sum in another order when misaligned, so they need not be equal. */
static bool runs_agree(const findings *self, size_t index, const karat_tensor *second) {
    const karat_tensor *const first = &self->result->outputs[index];
    const karat_tensor *const expected = &self->subject->expects[index];
    const tolerance *const limits = &self->subject->tolerances[index];
    if (self->by_runner) {
        return tensor_digest(first) == tensor_digest(second);
    }
    const bool is_right = expected->data && compare(first, expected, limits).wrong == 0;
    return compare(second, is_right ? expected : first, limits).wrong == 0;
}

static void split_results(const findings *self, const harness_run *run, karat_tensor *outputs) {
    for (size_t i = 0, at = 0; i < call_output_count(self->call); i++) {
        outputs[i] = self->call->outputs[i];
        const size_t bytes = karat_tensor_bytes(&outputs[i]);
        outputs[i].data =
            pool_copy(self->memory, bytes > 0 ? (void *)(run->results + at) : "", bytes);
        at += bytes;
    }
}

static void compare_runs(const findings *self, const harness_run *runs, size_t count) {
    if (runs[1].results == runs[0].results || find_unwritten(self, runs)) {
        return;
    }
    karat_tensor second[OP_MAX_OUTPUTS];
    split_results(self, &runs[1], second);
    for (size_t i = 0; i < call_output_count(self->call); i++) {
        if (!runs_agree(self, i, &second[i])) {
            fail(self,
                 dependence_finding(self->call, count > 2 ? &runs[2].result : NULL, self->memory),
                 "");
        }
    }
}

/* Wrong values say more about a kernel than a read that may have had no effect. */
static void mind_overread(const findings *self, const harness_run *runs, size_t count) {
    const test_case *const subject = self->subject;
    const bool is_wrong =
        subject->has_expect &&
        compare(&self->result->output, &subject->expect, &subject->tolerance).wrong > 0;
    for (size_t i = 0; i < count && self->result->status == OUTCOME_RAN && !is_wrong; i++) {
        if (runs[i].result.overread) {
            fail(self, overread_finding(self->call, &runs[i].result, self->firmware, self->memory),
                 subject->has_expect ? ", though its output is right" : "");
        }
    }
}

void findings_explain(const test_case *subject, const harness_run *runs, size_t run_count,
                      bool by_runner, const elf_file *firmware, pool *memory, outcome *result) {
    const findings self = {subject, &subject->call, by_runner, firmware, memory, result};
    const karat_result *const first = &runs[0].result;
    if (!by_runner) {
        result->kernel = pool_format(memory, "adapter_%s", self.call->op->name);
    } else if (first->text[0] != '\0') {
        result->kernel = pool_copy(memory, first->text, sizeof first->text);
    }
    if (first->status != KARAT_RESULT_RAN) {
        explain(&self, &runs[0], "");
        return;
    }
    split_results(&self, &runs[0], result->outputs);
    if (run_count > 1 && runs[1].result.status == KARAT_RESULT_RAN) {
        compare_runs(&self, runs, run_count);
    } else if (run_count > 1 && runs[1].result.status != KARAT_RESULT_SKIPPED) {
        explain(&self, &runs[1], " when run misaligned");
    }
    mind_overread(&self, runs, run_count);
}
