/* Writes out of bounds, and memory that is taken to be zeroed, aligned or free to change. */
#include "conform/faults/kinds.h"

static bool overruns(const planted *kernel) {
    return tensor_count(&kernel->oracle.call.output) % (size_t)kernel->variant != 0;
}

static bool has_elements(const planted *kernel) {
    return kernel->oracle.counts[0] > 1;
}

static bool overruns_patch(const planted *kernel) {
    return kernel->oracle.params.depth % (size_t)kernel->variant != 0;
}

static const char *const poisons[] = {[1] = "0xA5", [2] = "0x5A"};

static void start_from_poison(const reference *oracle, element *work) {
    int64_t poison = wrap_to_bits(variant_of(oracle) == 1 ? 0xA5A5A5A5 : 0x5A5A5A5A, 32);
    work->integer = wrap_to_bits(wrap_to_bits(work->integer, 32) + poison, 32);
}

/* The patch is filled from the image only: its padding keeps what was there. */
static void leave_poison_in_patch(const reference *oracle, element *work) {
    int64_t byte = variant_of(oracle) == 1 ? 0xA5 : 0x5A;
    int64_t stored = oracle->call.inputs[0].dtype == KARAT_INT8 ? wrap_to_bits(byte, 8) : byte;
    fill_padding(work, (float)(stored + oracle->params.input_offsets[0]));
}

static const fault faults[] = {
    {"Storing whole vectors of # elements, past the output's end,", EVERY_OP, ANY, COMMON,
     .variants = {2, 4, 16}, .trips = overruns},
    {"Rounding a patch up to # values, past the scratch's end,", HAS_WEIGHTS, ANY, COMMON,
     .variants = {2, 4}, .trips = overruns_patch},
    {"Loading whole words from an input that is not aligned", EVERY_OP, ANY, COMMON,
     .trips = has_elements},
    {"Using the input as scratch", EVERY_OP, ANY, COMMON, .trips = has_elements},
    {"Accumulating in scratch that was not zeroed but held bytes of #", HAS_WEIGHTS | AVERAGES,
     FIXED, RARE, .variants = {1, 2}, .words = poisons, .after.combine = start_from_poison},
    {"Leaving the scratch's bytes of # where a patch has padding", HAS_DILATION, FIXED, PLAIN,
     .unless = X_INT16, .variants = {1, 2}, .words = poisons, .plant = is_padded,
     .after.load = leave_poison_in_patch},
};

const fault_kind memory_faults = {"memory", faults, COUNT_OF(faults)};
