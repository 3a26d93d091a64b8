/* Which input elements each output element is made of. */
#include "oracle/reference.h"

/* The element of `input` that NumPy's broadcasting pairs with an output element. */
static size_t broadcast_place(const karat_shape *input, const karat_shape *output, size_t index) {
    size_t place = 0;
    size_t stride = 1;
    for (size_t back = 1; back <= input->rank; back++) {
        size_t size = output->sizes[output->rank - back];
        if (input->sizes[input->rank - back] != 1) {
            place += index % size * stride;
            stride *= size;
        }
        index /= size;
    }
    return place;
}

static void locate_elementwise(const reference *oracle, element *work) {
    const op_call *call = &oracle->call;
    size_t *places[3] = {work->at[0], work->at[1], &work->third_at};
    for (size_t i = 0; i < 3; i++) {
        *places[i] = i < call->input_count
                         ? broadcast_place(&call->inputs[i].shape, &call->output.shape, work->index)
                         : NOWHERE;
    }
}

static void locate_dense(const reference *oracle, element *work) {
    size_t depth = oracle->params.depth;
    size_t channels = oracle->params.output_channels;
    size_t row = work->index / channels;
    size_t channel = work->index % channels;
    size_t first = oracle->call.params.transpose_weights ? channel * depth : channel;
    size_t step = oracle->call.params.transpose_weights ? 1 : channels;
    for (size_t k = 0; k < depth; k++) {
        work->at[0][k] = row * depth + k;
        work->at[1][k] = first + k * step;
    }
    work->count = depth;
    work->channel = work->third_at = channel;
}

typedef struct pixel {
    size_t batch;
    int64_t position[2];
} pixel;

static pixel output_pixel(const resolved *params, size_t index) {
    size_t height = (size_t)params->window[0].output;
    size_t width = (size_t)params->window[1].output;
    size_t number = index / params->output_channels;
    return (pixel){number / width / height,
                   {(int64_t)(number / width % height), (int64_t)(number % width)}};
}

/* The row or column of x that a tap meets, or -1. */
static int64_t tap_position(const window_axis *axis, bool transposed, int64_t output, int64_t tap) {
    int64_t position = output * axis->stride - axis->before + tap * axis->dilation;
    if (transposed) {
        int64_t spread = output + axis->before - tap;
        position = spread % axis->stride == 0 ? spread / axis->stride : -1;
    }
    return position >= 0 && position < axis->input ? position : -1;
}

static size_t pixel_place(const resolved *params, size_t batch, int64_t row, int64_t column) {
    size_t height = (size_t)params->window[0].input;
    size_t width = (size_t)params->window[1].input;
    return ((batch * height + (size_t)row) * width + (size_t)column) * params->input_channels;
}

static void locate_convolution(const reference *oracle, element *work) {
    const resolved *params = &oracle->params;
    bool transposed = oracle->call.op->id == OP_TRANSPOSE_CONV2D;
    bool depthwise = oracle->call.op->id == OP_DEPTHWISE_CONV2D;
    pixel output = output_pixel(params, work->index);
    size_t channel = work->index % params->output_channels;
    size_t group = channel / (params->output_channels / params->groups);
    size_t group_channels = params->input_channels / params->groups;
    size_t count = 0;
    for (int64_t i = 0; i < params->window[0].size && group_channels > 0; i++) {
        int64_t row = tap_position(&params->window[0], transposed, output.position[0], i);
        for (int64_t j = 0; j < params->window[1].size; j++) {
            int64_t column = tap_position(&params->window[1], transposed, output.position[1], j);
            bool inside = row >= 0 && column >= 0;
            size_t tap = (size_t)(i * params->window[1].size + j);
            size_t x = pixel_place(params, output.batch, row, column) + group * group_channels;
            size_t weight = depthwise ? tap * params->output_channels + channel
                                      : channel * params->depth + tap * group_channels;
            for (size_t c = 0; c < group_channels && (inside || !transposed); c++, count++) {
                work->at[0][count] = inside ? x + c : NOWHERE;
                work->at[1][count] = weight + c;
            }
        }
    }
    work->count = count;
    work->channel = work->third_at = channel;
}

static void locate_pool(const reference *oracle, element *work) {
    const resolved *params = &oracle->params;
    pixel output = output_pixel(params, work->index);
    int64_t begin[2];
    int64_t end[2];
    for (size_t i = 0; i < 2; i++) {
        const window_axis *axis = &params->window[i];
        int64_t start = output.position[i] * axis->stride - axis->before;
        begin[i] = clamp_integer(start, 0, axis->input);
        end[i] = clamp_integer(start + axis->size, 0, axis->input);
    }
    work->channel = work->index % params->output_channels;
    work->count = 0;
    for (int64_t row = begin[0]; row < end[0]; row++) {
        for (int64_t column = begin[1]; column < end[1]; column++) {
            work->at[0][work->count++] =
                pixel_place(params, output.batch, row, column) + work->channel;
        }
    }
}

/* The output's index counts along the kept axes of x, and a term's along the reduced ones. */
static void locate_reduction(const reference *oracle, element *work) {
    const karat_shape *x = &oracle->call.inputs[0].shape;
    work->count = oracle->params.depth;
    for (size_t k = 0; k < work->count; k++) {
        size_t rest[2] = {work->index, k};
        size_t place = 0;
        size_t stride = 1;
        for (size_t axis = x->rank; axis-- > 0;) {
            size_t *counter = &rest[oracle->params.reduced[axis]];
            place += *counter % x->sizes[axis] * stride;
            *counter /= x->sizes[axis];
            stride *= x->sizes[axis];
        }
        work->at[0][k] = place;
    }
}

static void locate_row(const reference *oracle, element *work) {
    work->count = oracle->params.depth;
    for (size_t k = 0; k < work->count; k++) {
        work->at[0][k] = work->index - work->index % work->count + k;
    }
}

static void locate_targets(const reference *oracle, element *work) {
    bool one_row = oracle->call.params.reduction == KARAT_REDUCTION_NONE;
    work->count = one_row ? 1 : oracle->params.batches;
    for (size_t k = 0; k < work->count; k++) {
        size_t row = one_row ? work->index : k;
        size_t target = (size_t)tensor_get_integer(&oracle->call.inputs[1], row);
        work->at[0][k] = row * oracle->params.depth + target;
        work->at[1][k] = row;
    }
}

static size_t walked_place(const op_call *call, const size_t *coordinates) {
    const karat_shape *x = &call->inputs[0].shape;
    size_t place = 0;
    for (size_t axis = 0; axis < x->rank; axis++) {
        axis_walk walk = resolve_walk(call, axis);
        int64_t position = walk.first + (int64_t)coordinates[axis] * walk.step;
        if (position < 0 || position >= (int64_t)x->sizes[walk.axis]) {
            return NOWHERE;
        }
        place += (size_t)position * karat_shape_product(x, walk.axis + 1, x->rank);
    }
    return place;
}

static size_t place_of(const karat_shape *shape, const size_t *coordinates) {
    size_t place = 0;
    for (size_t axis = 0; axis < shape->rank; axis++) {
        place = place * shape->sizes[axis] + coordinates[axis];
    }
    return place;
}

static void locate_moved(const op_call *call, element *work) {
    const karat_shape *y = &call->output.shape;
    size_t coordinates[KARAT_MAX_RANK];
    size_t axis = axis_from_front(call->params.axis, y->rank);
    shape_coordinates(y, work->index, coordinates);
    if (call->op->id == OP_RESHAPE) {
        work->at[0][0] = work->index;
    } else if (call->op->id == OP_CHANNEL_SHUFFLE) {
        size_t groups = (size_t)call->params.groups;
        size_t channel = coordinates[axis];
        coordinates[axis] = channel % groups * (y->sizes[axis] / groups) + channel / groups;
        work->at[0][0] = place_of(y, coordinates);
    } else if (call->op->id == OP_CONCAT) {
        while (coordinates[axis] >= call->inputs[work->source].shape.sizes[axis]) {
            coordinates[axis] -= call->inputs[work->source++].shape.sizes[axis];
        }
        work->at[0][0] = place_of(&call->inputs[work->source].shape, coordinates);
    } else {
        work->at[0][0] = walked_place(call, coordinates);
    }
}

void locate_terms(const reference *oracle, element *work) {
    work->count = 1;
    work->source = 0;
    switch (oracle->call.op->family) {
    case FAMILY_LINEAR:
        if (oracle->call.op->id == OP_FULLY_CONNECTED) {
            locate_dense(oracle, work);
        } else {
            locate_convolution(oracle, work);
        }
        break;
    case FAMILY_POOL:
        locate_pool(oracle, work);
        break;
    case FAMILY_SOFTMAX:
        locate_row(oracle, work);
        break;
    case FAMILY_LOSS:
        locate_targets(oracle, work);
        break;
    case FAMILY_REDUCE:
        locate_reduction(oracle, work);
        break;
    case FAMILY_LAYOUT:
        locate_moved(&oracle->call, work);
        break;
    default:
        locate_elementwise(oracle, work);
    }
    work->divisor = work->count;
}
