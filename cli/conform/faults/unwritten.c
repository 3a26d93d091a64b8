/* Parts of the output that are never stored. */
#include "conform/faults/kinds.h"

static const char *const loops[] = {
    [OVER_ELEMENTS] = "element",
    [OVER_CHANNELS] = "channel",
    [OVER_COLUMNS] = "position on the last axis but one",
    [OVER_ROWS] = "position on the last axis but two",
    [OVER_PIXELS] = "pixel",
};

static loop_place place(const planted *kernel, size_t index) {
    return place_in_loop(&kernel->oracle.call.output.shape, (loop)kernel->variant, index);
}

static bool last(const planted *kernel, size_t index) {
    return place(kernel, index).position + 1 == place(kernel, index).size;
}

static bool first(const planted *kernel, size_t index) {
    return place(kernel, index).position == 0;
}

static bool second_half(const planted *kernel, size_t index) {
    return place(kernel, index).position >= place(kernel, index).size / 2;
}

static bool every_other(const planted *kernel, size_t index) {
    return place(kernel, index).position % 2 == 1;
}

static bool later_batches(const planted *kernel, size_t index) {
    const karat_shape *shape = &kernel->oracle.call.output.shape;
    return shape->rank > 1 && index >= karat_shape_product(shape, 1, shape->rank);
}

/* The size of a copy is given in elements where it takes bytes. */
static bool past_count_bytes(const planted *kernel, size_t index) {
    const karat_tensor *output = &kernel->oracle.call.output;
    return index * karat_dtype_bits(output->dtype) >= tensor_count(output) * 8;
}

static bool everything(const planted *kernel, size_t index) {
    (void)kernel;
    (void)index;
    return true;
}

static element located(const planted *kernel, size_t index) {
    element work = kernel->oracle.work;
    work.index = index;
    locate_terms(&kernel->oracle, &work);
    return work;
}

static bool without_terms(const planted *kernel, size_t index) {
    element work = located(kernel, index);
    return work.count == 0 || work.at[0][0] == NOWHERE;
}

static bool where_mask_is_false(const planted *kernel, size_t index) {
    element work = located(kernel, index);
    return !(kernel->oracle.values[0][work.at[0][0]] > 0);
}

static bool from_last_input(const planted *kernel, size_t index) {
    return located(kernel, index).source + 1 == kernel->oracle.call.input_count;
}

static const fault faults[] = {
    {"Never storing the last #", ALL_OPS, ANY, COMMON, .variants = {OVER_ELEMENTS, OVER_CHANNELS},
     .words = loops, .skips = last},
    {"Never storing the last #", ALL_OPS, ANY, COMMON, .variants = {OVER_COLUMNS, OVER_ROWS},
     .words = loops, .skips = last},
    {"Never storing the last #", WINDOWED, ANY, PLAIN, .variants = {OVER_PIXELS}, .words = loops,
     .skips = last},
    {"Never storing the first #", ALL_OPS, ANY, PLAIN,
     .variants = {OVER_ELEMENTS, OVER_CHANNELS, OVER_COLUMNS, OVER_ROWS}, .words = loops,
     .skips = first},
    {"Never storing the second half of the output", ALL_OPS, ANY, PLAIN, .skips = second_half},
    {"Storing only every other element", ALL_OPS, ANY, RARE, .unscored = OP(OP_NLL_LOSS),
     .skips = every_other},
    {"Storing only the first batch", LINEAR | POOLS | SOFTMAXES, ANY, COMMON,
     .skips = later_batches},
    {"Storing as many bytes as there are elements", LAYOUTS, Y_FLOAT, PLAIN,
     .skips = past_count_bytes},
    {"Storing nothing", ALL_OPS, ANY, COMMON - 1, .skips = everything},
    {"Never storing the outputs that no input reaches", OP(OP_TRANSPOSE_CONV2D) | OP(OP_PAD), ANY,
     PLAIN, .skips = without_terms},
    {"Storing nothing where the mask is false", OP(OP_WHERE), ANY, PLAIN,
     .skips = where_mask_is_false},
    {"Never storing the last input", OP(OP_CONCAT), ANY, PLAIN, .skips = from_last_input},
};

const fault_kind unwritten_faults = {"unwritten", faults, COUNT_OF(faults)};
