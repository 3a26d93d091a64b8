#include "target/qemu_fault.h"
#include "link/evidence.h"

/* The bits of ARMv7-M's Configurable Fault Status Register, the most telling first. */
static const struct fault_kind {
    uint32_t bits;
    const char *text;
    const char *cause;
} kinds[] = {
    {1U << 4 | 1U << 5 | 1U << 12 | 1U << 13, "the stack overflowed", "memory"},
    {1U << 1, "an access past the end of an input or through NULL, or a write to flash", "memory"},
    {1U << 9 | 1U << 10, "an access where there is no memory", "memory"},
    {1U << 24, "an unaligned access by an instruction that allows none", "memory"},
    {1U << 25, "a division by zero", NULL},
    {1U << 19, "a floating-point instruction while the FPU is off", NULL},
    {1U << 16, "an undefined instruction", NULL},
    {1U << 0 | 1U << 8 | 1U << 17 | 1U << 18, "a jump to where there is no code", NULL},
    {0, "a hard fault", NULL},
};

enum { ADDRESS_VALID = 1 << 7 | 1 << 15 };

void qemu_fault_explain(const runner_reply *reply, bool misaligned, pool *memory, outcome *result) {
    const struct fault_kind *kind = kinds;
    while (kind->bits != 0 && !(kind->bits & reply->detail)) {
        kind++;
    }
    const char *const address = reply->detail & ADDRESS_VALID
                                    ? pool_format(memory, ", address 0x%08x", reply->fault_address)
                                    : "";
    evidence_broke(result, kind->cause,
                   pool_format(memory, "the core faulted%s: %s (pc 0x%08x%s)",
                               misaligned ? " when run misaligned" : "", kind->text,
                               reply->fault_pc, address));
}
