#include "target/harness_outcome.h"
#include "device/harness/karat_fence.h"
#include "model/compare.h"
#include <string.h>

typedef struct explainer {
    const test_case *subject;
    const op_call *call;
    bool by_runner;
    const elf_file *firmware;
    pool *memory;
    outcome *result;
    const char *when; /* follows the symptom in a message */
} explainer;

/* `cause` and `detail` may be NULL. */
static void fail(const explainer *self, const char *cause, const char *symptom,
                 const char *detail) {
    outcome_set(self->result, OUTCOME_BROKE,
                pool_format(self->memory, "%s%s%s%s", symptom, self->when, detail ? ": " : "",
                            detail ? detail : ""));
    self->result->cause = cause;
    self->result->symptom = symptom;
}

static const char *buffer_name(const explainer *self, int32_t buffer) {
    static const char *const others[] = {
        "the output",         "the scratch",       "the plan",           "its parameters",
        "the second scratch", "the third scratch", "the fourth scratch",
    };
    if (buffer >= 0 && (size_t)buffer < self->call->input_count) {
        return pool_format(self->memory, "its input %s",
                           call_input_name(self->call, (size_t)buffer, self->memory));
    }
    return buffer < 0 && buffer >= -(int32_t)COUNT_OF(others) ? others[-1 - buffer] : "a buffer";
}

static const char *in_function(const explainer *self, uint32_t pc) {
    const elf_symbol *const function = elf_at(self->firmware, pc);
    return function ? pool_format(self->memory, ", in %s", function->name) : "";
}

/* "4 bytes, at offsets 16 to 19 of its 16" */
static const char *extent(const karat_result *told, pool *memory) {
    const long long first = told->first;
    const long long last = told->last;
    const bool at_the_edge = first == -KARAT_GUARD_BYTES ||
                             last + 1 == (long long)told->buffer_bytes + KARAT_GUARD_BYTES;
    if (first == last) {
        return pool_format(memory, "1 byte, at offset %lld of its %u", first, told->buffer_bytes);
    }
    return pool_format(memory, "%lld bytes%s, at offsets %lld to %lld of its %u", last - first + 1,
                       at_the_edge ? " or more" : "", first, last, told->buffer_bytes);
}

/* The harness only has a hash of an input, so it sends the input back. */
static bool find_changes(const op_call *call, const harness_run *run, karat_result *told) {
    if ((size_t)told->buffer >= call->input_count ||
        run->bytes != karat_tensor_bytes(&call->inputs[told->buffer])) {
        return false;
    }
    const unsigned char *const before = call->inputs[told->buffer].data;
    bool found = false;
    for (size_t i = 0; i < run->bytes; i++) {
        if (run->results[i] != before[i]) {
            told->first = found ? told->first : (int32_t)i;
            told->last = (int32_t)i;
            found = true;
        }
    }
    return found;
}

static void explain_damage(const explainer *self, const harness_run *run) {
    karat_result told = run->result;
    const char *const deed = told.detail == KARAT_WROTE_BEFORE  ? "wrote before the start of"
                             : told.detail == KARAT_WROTE_AFTER ? "wrote past the end of"
                                                                : "changed";

    /* Version 1 of the protocol gives no place. */
    const bool placed = told.detail == KARAT_CHANGED ? find_changes(self->call, run, &told)
                                                     : told.buffer_bytes > 0 || told.last != 0;
    fail(self, "memory",
         pool_format(self->memory, "the kernel %s %s", deed, buffer_name(self, told.buffer)),
         placed ? extent(&told, self->memory) : NULL);
}

/* The bits of the Configurable Fault Status Register, the most telling first. */
static const struct fault_kind {
    uint32_t bits;
    const char *text;
    bool in_memory;
} fault_kinds[] = {
    {1U << 4 | 1U << 5 | 1U << 12 | 1U << 13 | 1U << 20, "the stack overflowed", true},
    {1U << 1, "a write to flash, or another access that the MPU forbids", true},
    {1U << 9 | 1U << 10, "an access where there is no memory", true},
    {1U << 24, "an unaligned access by an instruction that allows none", true},
    {1U << 25, "a division by zero", false},
    {1U << 19, "a floating-point instruction while the FPU is off", false},
    {1U << 16, "an undefined instruction", false},
    {1U << 0 | 1U << 8 | 1U << 17 | 1U << 18, "a jump to where there is no code", false},
    {0, "a hard fault", false},
};

enum { ADDRESS_VALID = 1 << 7 | 1 << 15, NEAR_NULL = 1024 };

static void explain_fault(const explainer *self, const karat_result *told) {
    pool *const memory = self->memory;
    const char *const place = in_function(self, told->pc);
    if (told->detail == 0 && told->text[0] != '\0') {
        fail(self, NULL,
             pool_format(memory, "the assertion `%.*s` failed%s", (int)sizeof told->text,
                         told->text, place),
             NULL);
        return;
    }
    const struct fault_kind *kind = fault_kinds;
    while (kind->bits != 0 && !(kind->bits & told->detail)) {
        kind++;
    }
    const bool has_address = told->detail & ADDRESS_VALID;
    const char *const text =
        has_address && told->address < NEAR_NULL ? "an access through NULL" : kind->text;
    fail(self, kind->in_memory ? "memory" : NULL,
         pool_format(memory, "the core faulted: %s%s", text, place),
         pool_format(memory, "pc 0x%08x%s", told->pc,
                     has_address ? pool_format(memory, ", address 0x%08x", told->address) : ""));
}

static void explain_size(const explainer *self, const karat_result *told) {
    const char *const room =
        self->by_runner
            ? "the emulated board's 4 MB and 16 MB of RAM"
            : pool_format(self->memory, "the harness's %u bytes of memory", told->detail);
    outcome_set(self->result, OUTCOME_SKIPPED,
                pool_format(self->memory, "too large: its %zu bytes do not fit in %s",
                            call_bytes(self->call) + told->scratch_bytes, room));
}

static void explain_error(const explainer *self, const karat_result *told) {
    const karat_status status = (karat_status)told->detail;
    if (!self->by_runner) {
        fail(self, *self->when ? "memory" : NULL,
             pool_format(self->memory, "the adapter returned %d", status), NULL);
    } else if (status == KARAT_ERROR_TOO_LARGE) {
        explain_size(self, told);
    } else {
        outcome_set(self->result, OUTCOME_REFUSED, karat_status_text(status));
    }
}

/* Of a run that gave no results. */
static void explain(const explainer *self, const harness_run *run) {
    const karat_result *const told = &run->result;
    switch (told->status) {
    case KARAT_RESULT_NO_ADAPTER:
        outcome_set(self->result, OUTCOME_SKIPPED, "the harness has no adapter for the op");
        break;
    case KARAT_RESULT_SKIPPED:
        outcome_set(self->result, OUTCOME_SKIPPED,
                    pool_format(self->memory, "the adapter skips it%s%.*s",
                                told->text[0] ? ": " : "", (int)sizeof told->text, told->text));
        break;
    case KARAT_RESULT_TOO_LARGE:
        explain_size(self, told);
        break;
    case KARAT_RESULT_DAMAGED:
        explain_damage(self, run);
        break;
    case KARAT_RESULT_ERROR:
        explain_error(self, told);
        break;
    case KARAT_RESULT_FAULT:
        explain_fault(self, told);
        break;
    case KARAT_RESULT_CRASHED:
        fail(self, NULL, "the harness crashed or was reset in this case", NULL);
        break;
    default:
        outcome_set(self->result, OUTCOME_BROKE,
                    "the harness could not read the case; export it again");
        break;
    }
}

/* Why the first two runs differ. A probe that was not made is all zeros. */
static void explain_difference(const explainer *self, const karat_result *probe) {
    const uint32_t cause =
        probe->status == KARAT_RESULT_PROBED ? probe->detail : KARAT_DEPENDS_ON_SEVERAL;
    if (cause <= KARAT_DEPENDS_ON_BYTES_IF_MISALIGNED) {
        const char *const place = probe->first < 0 ? "what lies before the start of"
                                  : (uint32_t)probe->first >= probe->buffer_bytes
                                      ? "what lies past the end of"
                                      : "the stale contents of";
        fail(self, "memory",
             pool_format(self->memory, "the output changed %swith %s %s",
                         cause == KARAT_DEPENDS_ON_BYTES ? "" : "when run misaligned, ", place,
                         buffer_name(self, probe->buffer)),
             extent(probe, self->memory));
    } else if (cause == KARAT_DEPENDS_ON_ALIGNMENT) {
        fail(self, "memory", "the output changed when run misaligned, with nothing else changed",
             NULL);
    } else if (cause == KARAT_DEPENDS_ON_HISTORY) {
        fail(self, "memory", "the output changed when the same run was repeated",
             "it depends on a static variable, or on memory far from its buffers");
    } else {
        fail(self, "memory",
             "the output changed when run misaligned and with other bytes in and around the "
             "output and the scratch",
             NULL);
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
static bool find_unwritten(const explainer *self, const harness_run runs[2]) {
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
        self->result->cause = "unwritten";
        outcome_set(self->result, OUTCOME_BROKE,
                    pool_format(self->memory,
                                "%zu of %zu elements were never stored, the first at %s", unwritten,
                                count, coordinates_text(&output->shape, first, self->memory)));
    }
    return unwritten > 0;
}

/* An adapter's float kernel may sum in another order when misaligned, so they need not be equal. */
static bool runs_agree(const explainer *self, size_t index, const karat_tensor *second) {
    const karat_tensor *const first = &self->result->outputs[index];
    const karat_tensor *const expected = &self->subject->expects[index];
    const tolerance *const limits = &self->subject->tolerances[index];
    if (self->by_runner) {
        return tensor_digest(first) == tensor_digest(second);
    }
    const bool is_right = expected->data && compare(first, expected, limits).wrong == 0;
    return compare(second, is_right ? expected : first, limits).wrong == 0;
}

static void split_results(const explainer *self, const harness_run *run, karat_tensor *outputs) {
    for (size_t i = 0, at = 0; i < call_output_count(self->call); i++) {
        outputs[i] = self->call->outputs[i];
        const size_t bytes = karat_tensor_bytes(&outputs[i]);
        outputs[i].data =
            pool_copy(self->memory, bytes > 0 ? (void *)(run->results + at) : "", bytes);
        at += bytes;
    }
}

static void compare_runs(const explainer *self, const harness_run runs[MOST_RUNS]) {
    if (runs[1].results == runs[0].results || find_unwritten(self, runs)) {
        return;
    }
    karat_tensor second[OP_MAX_OUTPUTS];
    split_results(self, &runs[1], second);
    for (size_t i = 0; i < call_output_count(self->call); i++) {
        if (!runs_agree(self, i, &second[i])) {
            explain_difference(self, &runs[KARAT_RUN_PROBE].result);
        }
    }
}

/* Wrong values say more about a kernel than a read that may have had no effect. */
static void explain_overread(explainer *self, const karat_result *told) {
    const test_case *const subject = self->subject;
    if (subject->has_expect &&
        compare(&self->result->output, &subject->expect, &subject->tolerance).wrong > 0) {
        return;
    }
    self->when = subject->has_expect ? ", though its output is right" : "";
    fail(self, "memory",
         pool_format(self->memory, "the kernel read past the end of %s%s",
                     buffer_name(self, told->buffer), in_function(self, told->pc)),
         pool_format(self->memory, "at offset %d of its %u bytes, pc 0x%08x", told->first,
                     told->buffer_bytes, told->pc));
}

void harness_outcome(const test_case *subject, const harness_run *runs, size_t run_count,
                     bool by_runner, const elf_file *firmware, pool *memory, outcome *result) {
    explainer self = {subject, &subject->call, by_runner, firmware, memory, result, ""};
    const karat_result *const first = &runs[0].result;
    if (!by_runner) {
        result->kernel = pool_format(memory, "adapter_%s", self.call->op->name);
    } else if (first->text[0] != '\0') {
        result->kernel = pool_copy(memory, first->text, sizeof first->text);
    }
    if (first->status != KARAT_RESULT_RAN) {
        explain(&self, &runs[0]);
        return;
    }
    split_results(&self, &runs[0], result->outputs);
    if (run_count > 1 && runs[1].result.status == KARAT_RESULT_RAN) {
        compare_runs(&self, runs);
    } else if (run_count > 1 && runs[1].result.status != KARAT_RESULT_SKIPPED) {
        self.when = " when run misaligned";
        explain(&self, &runs[1]);
    }
    for (size_t i = 0; i < run_count && result->status == OUTCOME_RAN; i++) {
        if (runs[i].result.overread) {
            explain_overread(&self, &runs[i].result);
        }
    }
}
