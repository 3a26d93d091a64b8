#include "link/evidence.h"
#include "export/harness/karat_fence.h"
#include <string.h>

void evidence_broke(outcome *result, const char *cause, const char *message) {
    result->status = OUTCOME_BROKE;
    result->cause = cause;
    result->message = message;
}

void evidence_too_large(const op_call *call, size_t extra_bytes, const char *room, pool *memory,
                        outcome *result) {
    result->status = OUTCOME_SKIPPED;
    result->message = pool_format(memory, "too large: its %zu bytes do not fit in %s",
                                  call_bytes(call) + extra_bytes, room);
}

static const char *buffer_name(const op_call *call, int buffer, pool *memory) {
    if (buffer >= 0 && (size_t)buffer < call->input_count) {
        return pool_format(memory, "its input %s", call_input_name(call, (size_t)buffer, memory));
    }
    return buffer == KARAT_BUFFER_OUTPUT    ? "the output"
           : buffer == KARAT_BUFFER_SCRATCH ? "the scratch"
           : buffer == KARAT_BUFFER_PLAN    ? "the plan"
                                            : "its parameters";
}

void evidence_damage(const op_call *call, int damage, int buffer, bool misaligned, pool *memory,
                     outcome *result) {
    const char *const deed = damage == KARAT_WROTE_BEFORE  ? "wrote before the start of"
                             : damage == KARAT_WROTE_AFTER ? "wrote past the end of"
                                                           : "changed";
    evidence_broke(result, "memory",
                   pool_format(memory, "the kernel %s %s%s", deed,
                               buffer_name(call, buffer, memory),
                               misaligned ? ", when run misaligned" : ""));
}

static bool is_poison(const unsigned char *first, const unsigned char *second, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        if (first[i] != KARAT_FIRST_POISON || second[i] != KARAT_SECOND_POISON) {
            return false;
        }
    }
    return true;
}

bool evidence_unwritten(const void *second, pool *memory, outcome *result) {
    const karat_tensor *const output = &result->output;
    const size_t bits = karat_dtype_bits(output->dtype);
    const size_t count = tensor_count(output);
    size_t unwritten = 0;
    size_t first = 0;
    for (size_t i = count; i-- > 0;) {
        const size_t at = i * bits / 8;
        const unsigned char *const once = (const unsigned char *)output->data + at;
        const unsigned char *const again = (const unsigned char *)second + at;
        if (is_poison(once, again, (bits + 7) / 8)) {
            unwritten++;
            first = i;
        } else if (bits >= 8 && memcmp(once, again, bits / 8) != 0) {
            return false; /* a kernel that adds to its output leaves poison where it adds 0 */
        }
    }
    if (unwritten > 0) {
        evidence_broke(result, "unwritten",
                       pool_format(memory, "%zu of %zu elements were never stored, the first at %s",
                                   unwritten, count,
                                   coordinates_text(&output->shape, first, memory)));
    }
    return unwritten > 0;
}

void evidence_unstable(outcome *result) {
    evidence_broke(result, "memory",
                   "the output changed when run misaligned and with other bytes in and around "
                   "the output and the scratch");
}
