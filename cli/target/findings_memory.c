#include "target/findings_memory.h"
#include "device/harness/karat_fence.h"

static const char *buffer_name(const op_call *call, int32_t buffer, pool *memory) {
    static const char *const others[] = {
        "the output",         "the scratch",       "the plan",           "its parameters",
        "the second scratch", "the third scratch", "the fourth scratch",
    };
    if (buffer >= 0 && (size_t)buffer < call->input_count) {
        return pool_format(memory, "its input %s", call_input_name(call, (size_t)buffer, memory));
    }
    return buffer < 0 && buffer >= -(int32_t)COUNT_OF(others) ? others[-1 - buffer] : "a buffer";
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

finding damage_finding(const op_call *call, const harness_run *run, pool *memory) {
    karat_result told = run->result;
    const char *const deed = told.detail == KARAT_WROTE_BEFORE  ? "wrote before the start of"
                             : told.detail == KARAT_WROTE_AFTER ? "wrote past the end of"
                                                                : "changed";

    /* Version 1 of the protocol gives no place. */
    const bool placed = told.detail == KARAT_CHANGED ? find_changes(call, run, &told)
                                                     : told.buffer_bytes > 0 || told.last != 0;
    return (finding){
        "memory",
        pool_format(memory, "the kernel %s %s", deed, buffer_name(call, told.buffer, memory)),
        placed ? extent(&told, memory) : NULL};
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

static const char *in_function(const elf_file *firmware, uint32_t pc, pool *memory) {
    const elf_symbol *const function = elf_at(firmware, pc);
    return function ? pool_format(memory, ", in %s", function->name) : "";
}

finding fault_finding(const karat_result *told, const elf_file *firmware, pool *memory) {
    if (told->detail == 0 && told->text[0] != '\0') {
        return (finding){.what = pool_format(memory, "the assertion `%.*s` failed%s",
                                             (int)sizeof told->text, told->text,
                                             in_function(firmware, told->pc, memory))};
    }
    const struct fault_kind *kind = fault_kinds;
    while (kind->bits != 0 && !(kind->bits & told->detail)) {
        kind++;
    }
    const bool has_address = told->detail & ADDRESS_VALID;
    const char *const text =
        has_address && told->address < NEAR_NULL ? "an access through NULL" : kind->text;
    return (finding){
        kind->in_memory ? "memory" : NULL,
        pool_format(memory, "the core faulted: %s%s", text,
                    in_function(firmware, told->pc, memory)),
        pool_format(memory, "pc 0x%08x%s", told->pc,
                    has_address ? pool_format(memory, ", address 0x%08x", told->address) : ""),
    };
}

finding overread_finding(const op_call *call, const karat_result *told, const elf_file *firmware,
                         pool *memory) {
    return (finding){
        "memory",
        pool_format(memory, "the kernel read past the end of %s%s",
                    buffer_name(call, told->buffer, memory),
                    in_function(firmware, told->pc, memory)),
        pool_format(memory, "at offset %d of its %u bytes, pc 0x%08x", told->first,
                    told->buffer_bytes, told->pc),
    };
}

finding dependence_finding(const op_call *call, const karat_result *probe, pool *memory) {
    const uint32_t cause =
        probe && probe->status == KARAT_RESULT_PROBED ? probe->detail : KARAT_DEPENDS_ON_SEVERAL;
    if (cause == KARAT_DEPENDS_ON_ALIGNMENT) {
        return (finding){"memory",
                         "the output changed when run misaligned, with nothing else changed", NULL};
    }
    if (cause == KARAT_DEPENDS_ON_HISTORY) {
        return (finding){"memory", "the output changed when the same run was repeated",
                         "it depends on a static variable, or on memory far from its buffers"};
    }
    if (cause > KARAT_DEPENDS_ON_BYTES_IF_MISALIGNED) {
        return (finding){
            "memory",
            "the output changed when run misaligned and with other bytes in and around the "
            "output and the scratch",
            NULL};
    }
    const char *const place = probe->first < 0 ? "what lies before the start of"
                              : (uint32_t)probe->first >= probe->buffer_bytes
                                  ? "what lies past the end of"
                                  : "the stale contents of";
    return (finding){"memory",
                     pool_format(memory, "the output changed %swith %s %s",
                                 cause == KARAT_DEPENDS_ON_BYTES ? "" : "when run misaligned, ",
                                 place, buffer_name(call, probe->buffer, memory)),
                     extent(probe, memory)};
}
