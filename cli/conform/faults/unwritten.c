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
    return output_place(kernel, (loop)kernel->variant, index);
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
    return shape->rank > 1 && index >= shape_product(shape, 1, shape->rank);
}

static bool later_rows(const planted *kernel, size_t index) {
    return index >= shape_last(&kernel->oracle.call.output.shape);
}

/* The output's pointer never advances, so the last row is what stays. */
static void locate_last_row(const reference *oracle, element *work) {
    const karat_tensor *output = &oracle->call.output;
    const size_t row = shape_last(&output->shape);
    locate_terms_of(oracle, work, tensor_count(output) - row + work->index % row);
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

bool without_terms(const planted *kernel, size_t index) {
    element work = located(kernel, index);
    return work.count == 0 || work.at[0][0] == NOWHERE;
}

static const fault faults[] = {
    {"Never storing the last #", EVERY_OP, ANY, COMMON, .variants = {OVER_ELEMENTS, OVER_CHANNELS},
     .words = loops, .skips = last},
    {"Never storing the last #", EVERY_OP, ANY, COMMON, .variants = {OVER_COLUMNS, OVER_ROWS},
     .words = loops, .skips = last},
    {"Never storing the last #", HAS_WINDOW, ANY, PLAIN, .variants = {OVER_PIXELS}, .words = loops,
     .skips = last},
    {"Never storing the first #", EVERY_OP, ANY, PLAIN,
     .variants = {OVER_ELEMENTS, OVER_CHANNELS, OVER_COLUMNS, OVER_ROWS}, .words = loops,
     .skips = first},
    {"Never storing the second half of the output", EVERY_OP, ANY, PLAIN, .skips = second_half},
    {"Storing only every other element", EVERY_OP, ANY, RARE, .skips = every_other},
    {"Storing only the first batch", HAS_WEIGHTS | IS_POOL | NORMALIZES_ROWS, ANY, COMMON,
     .skips = later_batches},
    {"Storing only the first row", NORMALIZES_ROWS | HAS_WEIGHTS, ANY, COMMON, .skips = later_rows},
    {"Storing every row in the first one's place", NORMALIZES_ROWS | HAS_WEIGHTS, ANY, COMMON,
     .after.locate = locate_last_row, .skips = later_rows},
    {"Storing as many bytes as there are elements", MOVES_DATA, Y_FLOAT, PLAIN,
     .skips = past_count_bytes},
    {"Storing nothing", EVERY_OP, ANY, COMMON - 1, .skips = everything},
    {"Never storing the outputs that no input reaches", CONVOLVES, ANY, PLAIN,
     .except = HAS_DILATION, .skips = without_terms},
};

const fault_kind unwritten_faults = {"unwritten", faults, COUNT_OF(faults)};
