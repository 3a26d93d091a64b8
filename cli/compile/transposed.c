/*
 * One output row of a transposed convolution is an ordinary convolution of a few rows of x. Each
 * of its pixels holds `stride` neighbouring pixels of that row, so it is written right in place.
 * Integer sums are exact, so the zeros that fill its window change no bit.
 */
#include "compile/layer.h"
#include "oracle/resolved.h"

/* Each row costs some code, and the zeros cost flash. */
enum { MOST_ROWS = 128, MOST_ZEROS = 16384, FEWEST_PIXELS = 3 };

/* Output `stride * j + phase` takes tap `phase + pad - stride * d` of input j + d. */
typedef struct axis {
    int64_t taps;
    int64_t stride;
    int64_t pad;
    int64_t phase; /* the first of `phases` */
    int64_t phases;
    int64_t first; /* the range of d */
    int64_t count;
} axis;

static int64_t divide_down(int64_t a, int64_t b) {
    return a / b - (a % b < 0);
}

static axis axis_of(const window_axis *window, int64_t phase, int64_t phases) {
    axis made = {window->size, window->stride, window->before, phase, .phases = phases};
    made.first = divide_down(phase + made.pad - made.taps, made.stride) + 1;
    made.count = divide_down(phase + phases - 1 + made.pad, made.stride) + 1 - made.first;
    return made;
}

/* The tap at a place in the new window, or -1. */
static int64_t tap_at(const axis *along, size_t phase, size_t place) {
    const int64_t tap = along->phase + (int64_t)phase + along->pad -
                        along->stride * (along->first + (int64_t)place);
    return tap >= 0 && tap < along->taps ? tap : -1;
}

/* A tensor whose first axis is the output channels, with those repeated. */
static karat_tensor repeated(const karat_tensor *tensor, size_t times, pool *memory) {
    const size_t channels = tensor->shape.sizes[0];
    size_t *indices = pool_alloc(memory, channels * times, sizeof *indices);
    for (size_t i = 0; i < channels * times; i++) {
        indices[i] = i % channels;
    }
    return tensor_pick(tensor, 0, indices, channels * times, memory);
}

static karat_tensor row_weights(const karat_tensor *weights, const axis *rows, const axis *columns,
                                pool *memory) {
    const size_t *sizes = weights->shape.sizes;
    karat_tensor made = *weights;
    made.data = NULL;
    made = repeated(&made, (size_t)columns->phases, memory);
    made.shape.sizes[1] = (size_t)rows->count;
    made.shape.sizes[2] = (size_t)columns->count;
    int8_t *to = tensor_allocate(&made, memory);
    for (size_t i = 0; i < tensor_count(&made); i += sizes[3]) {
        size_t at[KARAT_MAX_RANK];
        shape_coordinates(&made.shape, i, at);
        const int64_t row = tap_at(rows, 0, at[1]);
        const int64_t column = tap_at(columns, at[0] / sizes[0], at[2]);
        const size_t from = (at[0] % sizes[0] * sizes[1] + (size_t)row) * sizes[2] + (size_t)column;
        for (size_t c = 0; row >= 0 && column >= 0 && c < sizes[3]; c++) {
            to[i + c] = ((const int8_t *)weights->data)[from * sizes[3] + c];
        }
    }
    return made;
}

static bool add_row(layer *made, const op_call *whole, size_t row, const axis *rows,
                    const axis *columns, pool *memory) {
    const int64_t width = (int64_t)whole->inputs[0].shape.sizes[2];
    const int64_t pixels = (int64_t)whole->output.shape.sizes[2] / columns->stride;
    const int64_t right = pixels - 1 + columns->first + columns->count - width;
    if (columns->first > 0 || right < 0) {
        return false;
    }
    op_call conv = op_call_of(OP_CONV2D, whole->inputs, whole->input_count, whole->output);
    conv.params.activation = whole->params.activation;
    conv.params.requantize = whole->params.requantize;
    conv.params.padding =
        (op_padding){KARAT_PADDING_EXPLICIT, {0, 0, (int32_t)-columns->first, (int32_t)right}};
    conv.inputs[1] = row_weights(&whole->inputs[1], rows, columns, memory);
    if (whole->input_count > 2) {
        conv.inputs[2] = repeated(&whole->inputs[2], (size_t)columns->phases, memory);
    }
    kernel_call *part = layer_add_rows(made, &conv, made->inputs[0], rows->first,
                                       rows->first + rows->count, memory);
    if (part) {
        const size_t row_bytes = karat_tensor_bytes(&conv.output);
        const size_t read = part->inputs[0].start;
        const size_t written = (row + 1) * row_bytes;
        part->outputs[0] = (operand){made->node->outputs[0], row * row_bytes};
        made->lead = KARAT_MAX(made->lead, written > read ? written - read : 0);
    }
    return part != NULL;
}

static bool has_zero_points(const karat_tensor *tensor) {
    bool has = false;
    for (size_t c = 0; c < tensor_channel_count(tensor); c++) {
        has = has || tensor_channel_zero_point(tensor, c) != 0;
    }
    return has;
}

static bool is_plain_int8(const op_call *call) {
    const karat_tensor *x = &call->inputs[0];
    const karat_tensor *weights = &call->inputs[1];
    const karat_tensor *bias = call->input_count > 2 ? &call->inputs[2] : NULL;
    return call_is_fixed(call) && x->dtype == KARAT_INT8 && weights->dtype == KARAT_INT8 &&
           call->multipliers.shift_count == 0 && tensor_count(weights) > 0 &&
           !has_zero_points(weights) && weights->shape.sizes[3] == x->shape.sizes[3] &&
           (!bias ||
            (bias->dtype == KARAT_INT32 && bias->shape.rank == 1 && !has_zero_points(bias)));
}

static bool is_worth_it(const op_call *call, const axis *columns) {
    const size_t *y = call->output.shape.sizes;
    const size_t stride = (size_t)columns->stride;
    const size_t zeros = tensor_count(&call->inputs[1]) / (size_t)columns->taps *
                         (size_t)(columns->count * columns->stride - columns->taps);
    return y[0] == 1 && y[1] <= MOST_ROWS && y[2] % stride == 0 && y[2] / stride >= FEWEST_PIXELS &&
           zeros <= MOST_ZEROS;
}

void layer_by_rows(layer *whole, pool *memory) {
    const op_call *call = &whole->node->call;
    if (call->op->id != OP_TRANSPOSE_CONV2D || !is_plain_int8(call)) {
        return;
    }
    const resolved sizes = resolve_parameters(call, memory);
    const axis columns = axis_of(&sizes.window[1], 0, sizes.window[1].stride);
    layer made = layer_begin(whole->node, whole->isa, memory);
    bool suits = is_worth_it(call, &columns);
    for (size_t row = 0; row < call->output.shape.sizes[1] && suits; row++) {
        const axis rows = axis_of(&sizes.window[0], (int64_t)row, 1);
        suits = add_row(&made, call, row, &rows, &columns, memory);
    }
    *whole = suits ? made : *whole;
}
