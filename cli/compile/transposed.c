/*
 * One output row of a transposed convolution is an ordinary convolution of a few rows of x. Each
 * of its pixels holds `stride` neighbouring pixels of that row, so it is written right in place.
 * Integer sums are exact, so the zeros that fill its window change no bit.
 */
#include "compile/layer.h"
#include "compile/window.h"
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

static axis axis_of(const op_call *call, size_t which, int64_t phase, int64_t phases) {
    op_call backwards = *call;
    backwards.inputs[0] = call->output;
    backwards.output = call->inputs[0];
    axis made = {(int64_t)call->inputs[1].shape.sizes[1 + which],
                 call->params.stride[which],
                 window_padding(&backwards).cells[2 * which],
                 phase,
                 phases,
                 0,
                 0};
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

/* A tensor whose first axis is the output channels, with those repeated and no data. */
static karat_tensor repeated(const karat_tensor *tensor, size_t times, pool *memory) {
    const size_t channels = tensor->shape.sizes[0];
    karat_tensor made = *tensor;
    made.shape.sizes[0] *= times;
    if (tensor->quantization.scales) {
        float *scales = pool_alloc(memory, channels * times, sizeof *scales);
        for (size_t i = 0; i < channels * times; i++) {
            scales[i] = tensor->quantization.scales[i % channels];
        }
        made.quantization.scales = scales;
        made.quantization.zero_points = NULL;
    }
    return made;
}

static karat_tensor row_weights(const karat_tensor *weights, const axis *rows, const axis *columns,
                                pool *memory) {
    const size_t *sizes = weights->shape.sizes;
    karat_tensor made = repeated(weights, (size_t)columns->phases, memory);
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

/* Also gives the first row of x that it reads. */
static bool row_call(const op_call *whole, size_t row, pool *memory, op_call *conv, size_t *x_row) {
    const int64_t height = (int64_t)whole->inputs[0].shape.sizes[1];
    const int64_t width = (int64_t)whole->inputs[0].shape.sizes[2];
    const axis rows = axis_of(whole, 0, (int64_t)row, 1);
    const axis columns = axis_of(whole, 1, 0, whole->params.stride[1]);
    const int64_t pixels = (int64_t)whole->output.shape.sizes[2] / columns.stride;
    const int64_t first = KARAT_MAX(rows.first, 0);
    const int64_t end = KARAT_MIN(rows.first + rows.count, height);
    const int64_t right = pixels - 1 + columns.first + columns.count - width;
    if (end <= first || columns.first > 0 || right < 0) {
        return false;
    }
    op_call_init(conv, OP_CONV2D);
    conv->params.activation = whole->params.activation;
    conv->params.requantize = whole->params.requantize;
    conv->params.padding =
        (op_padding){KARAT_PADDING_EXPLICIT,
                     {(int32_t)(first - rows.first), (int32_t)(rows.first + rows.count - end),
                      (int32_t)-columns.first, (int32_t)right}};
    conv->input_count = whole->input_count;
    conv->inputs[0] = whole->inputs[0];
    conv->inputs[0].shape.sizes[1] = (size_t)(end - first);
    conv->inputs[1] = row_weights(&whole->inputs[1], &rows, &columns, memory);
    if (whole->input_count > 2) {
        const karat_tensor *bias = &whole->inputs[2];
        conv->inputs[2] = repeated(bias, (size_t)columns.phases, memory);
        int32_t *to = tensor_allocate(&conv->inputs[2], memory);
        for (size_t i = 0; i < tensor_count(&conv->inputs[2]); i++) {
            to[i] = ((const int32_t *)bias->data)[i % tensor_count(bias)];
        }
    }
    conv->output = whole->output;
    *x_row = (size_t)first;
    problem why;
    return call_resolve(conv, &why);
}

static bool has_zero_points(const karat_tensor *tensor) {
    const karat_quantization *given = &tensor->quantization;
    bool has = given->zero_point != 0;
    for (size_t i = 0; given->scales && given->zero_points && i < tensor->shape.sizes[0]; i++) {
        has = has || given->zero_points[i] != 0;
    }
    return has;
}

static bool suits(const op_call *call) {
    const karat_tensor *x = &call->inputs[0];
    const karat_tensor *weights = &call->inputs[1];
    const karat_tensor *bias = call->input_count > 2 ? &call->inputs[2] : NULL;
    if (call->op->id != OP_TRANSPOSE_CONV2D || !call_is_fixed(call) || x->dtype != KARAT_INT8 ||
        weights->dtype != KARAT_INT8 || call->multipliers.shift_count > 0 ||
        tensor_count(weights) == 0 || has_zero_points(weights) ||
        (bias && (bias->dtype != KARAT_INT32 || bias->shape.rank != 1 || has_zero_points(bias)))) {
        return false;
    }
    const size_t *y = call->output.shape.sizes;
    const axis columns = axis_of(call, 1, 0, call->params.stride[1]);
    const size_t stride = (size_t)columns.stride;
    const size_t zeros = tensor_count(weights) / (size_t)columns.taps *
                         (size_t)(columns.count * columns.stride - columns.taps);
    return y[0] == 1 && y[1] <= MOST_ROWS && y[2] % stride == 0 && y[2] / stride >= FEWEST_PIXELS &&
           weights->shape.sizes[3] == x->shape.sizes[3] && zeros <= MOST_ZEROS;
}

bool layer_by_rows(const graph *model, const layer *whole, karat_isa isa, layer *by_rows) {
    const op_call *call = &model->calls[whole->call].call;
    if (!suits(call)) {
        return false;
    }
    pool *memory = model->memory;
    const size_t rows = call->output.shape.sizes[1];
    const size_t x_row_bytes = call->inputs[0].shape.sizes[2] * call->inputs[0].shape.sizes[3];
    const size_t y_row_bytes = karat_tensor_bytes(&call->output) / rows;
    layer made = *whole;
    made.parts = pool_alloc(memory, rows, sizeof *made.parts);
    made.part_count = rows;
    made.scratch_bytes = 0;
    made.in_place = 0;
    made.lead = 0;
    for (size_t row = 0; row < rows; row++) {
        kernel_call *part = &made.parts[row];
        op_call *conv = pool_alloc(memory, 1, sizeof *conv);
        size_t x_row = 0;
        problem why;
        if (!row_call(call, row, memory, conv, &x_row) ||
            !kernel_call_plan(conv, isa, memory, part, &why)) {
            return false;
        }
        const size_t read = x_row * x_row_bytes;
        const size_t written = (row + 1) * y_row_bytes;
        part->inputs[0] = (operand){whole->inputs[0], read};
        part->outputs[0] = (operand){whole->outputs[0], row * y_row_bytes};
        made.scratch_bytes = KARAT_MAX(made.scratch_bytes, part->plan->scratch_bytes);
        made.lead = KARAT_MAX(made.lead, written > read ? written - read : 0);
    }
    made.kernel = made.parts[0].plan->kernel;
    *by_rows = made;
    return true;
}
