#include "unit/stream_draw.h"

#include "support/guarded.h"
#include <math.h>

static struct {
    void *data;
    size_t bytes;
} held[16];
static size_t held_count;

static void *hold(size_t bytes) {
    held[held_count].bytes = bytes;
    held[held_count].data = guarded_alloc(NULL, bytes);
    return held[held_count++].data;
}

void stream_forget(void) {
    for (; held_count > 0; held_count--) {
        guarded_free(held[held_count - 1].data, held[held_count - 1].bytes);
    }
}

static int32_t draw_int(rng *source, int64_t low, int64_t high) {
    return (int32_t)rng_between(source, low, high);
}

static karat_shape draw_shape(rng *source, size_t rank, size_t most) {
    karat_shape shape = {.rank = rank};
    const size_t first = rng_below(source, KARAT_MAX_RANK);
    for (size_t i = 0; i < rank; i++) {
        const bool takes_the_rest = i + 1 == rank || rng_one_in(source, 4);
        const size_t size =
            1 + rng_below(source, takes_the_rest ? most : KARAT_MIN(most, (size_t)5));
        shape.sizes[(first + i) % rank] = rng_one_in(source, 60) ? 0 : size;
        most /= size;
    }
    return shape;
}

static karat_shape draw_part_of(rng *source, const karat_shape *whole) {
    if (rng_one_in(source, 2)) {
        return *whole;
    }
    karat_shape part = {.rank = rng_below(source, whole->rank + 1)};
    part.rank = rng_one_in(source, 2) ? whole->rank : part.rank;
    for (size_t i = 0; i < part.rank; i++) {
        part.sizes[i] = rng_one_in(source, 3) ? 1 : whole->sizes[whole->rank - part.rank + i];
    }
    return part;
}

/* Powers of two make ties common. */
static float draw_scale(rng *source, karat_dtype dtype) {
    const float fraction = rng_one_in(source, 4) ? 1.0F : 1.0F + (float)rng_unit(source);
    const int spread = rng_one_in(source, 8) ? 12 : 1;
    return ldexpf(fraction, draw_int(source, -spread, spread) - (dtype == KARAT_INT16 ? 13 : 5));
}

static int32_t draw_zero_point(rng *source, karat_dtype dtype) {
    return draw_int(source, KARAT_MAX(karat_dtype_lowest(dtype), INT16_MIN),
                    KARAT_MIN(karat_dtype_highest(dtype), INT16_MAX));
}

static void draw_channels(rng *source, karat_tensor *tensor) {
    const size_t from_end = 1 + rng_below(source, tensor->shape.rank);
    const size_t channels = tensor->shape.sizes[tensor->shape.rank - from_end];
    float *const scales = hold(channels * sizeof *scales);
    int32_t *const zero_points = hold(channels * sizeof *zero_points);
    for (size_t i = 0; i < channels; i++) {
        scales[i] = draw_scale(source, tensor->dtype);
        zero_points[i] = draw_zero_point(source, tensor->dtype);
    }
    tensor->quantization = (karat_quantization){
        .scales = scales, .zero_points = zero_points, .axis = -(int32_t)from_end};
}

typedef enum family { ALL_F32, ALL_S8, ANY_FIXED, ANY_WIDE, ANY_AT_ALL, FAMILIES } family;

static void draw_format(rng *source, family kind, karat_tensor *tensor) {
    static const karat_dtype ranges[FAMILIES][2] = {{KARAT_FLOAT32, KARAT_FLOAT32},
                                                    {KARAT_INT8, KARAT_INT8},
                                                    {KARAT_INT8, KARAT_INT16},
                                                    {KARAT_INT32, KARAT_INT64},
                                                    {KARAT_FLOAT32, KARAT_BIT}};
    tensor->dtype = draw_int(source, ranges[kind][0], ranges[kind][1]);
    if (!karat_dtype_is_integer(tensor->dtype) || kind == ANY_WIDE ||
        (kind == ANY_AT_ALL && rng_one_in(source, 4))) {
        return;
    }
    if (kind == ANY_AT_ALL && tensor->shape.rank > 0 && rng_one_in(source, 3)) {
        draw_channels(source, tensor);
        return;
    }
    tensor->quantization.scale = draw_scale(source, tensor->dtype);
    tensor->quantization.zero_point = draw_zero_point(source, tensor->dtype);
}

static void draw_data(rng *source, karat_tensor *tensor) {
    static const float specials[] = {0.0F,  -0.0F, NAN,   INFINITY, -INFINITY, 1e-40F,
                                     3e38F, -200,  0.25F, -2.5F,    65520,     0x1p31F};
    const size_t bytes = karat_tensor_bytes(tensor);
    const size_t rarity = rng_one_in(source, 4) ? 4 : SIZE_MAX;
    uint8_t *const data = hold(bytes);
    tensor->data = data;
    for (size_t i = 0; tensor->dtype == KARAT_FLOAT32 && i < bytes / sizeof(float); i++) {
        ((float *)data)[i] = rng_one_in(source, rarity)
                                 ? specials[rng_below(source, sizeof specials / sizeof *specials)]
                                 : (float)(rng_unit(source) * 8 - 4);
    }
    for (size_t i = 0; tensor->dtype != KARAT_FLOAT32 && i < bytes; i++) {
        const uint64_t bits = rng_next(source);
        data[i] = tensor->dtype == KARAT_BOOL && bits >> 63 != 0 ? 0 : (uint8_t)bits;
    }
}

static void draw_pool(rng *source, karat_pool2d_params *pool) {
    pool->window.padding = draw_int(source, KARAT_PADDING_VALID, KARAT_PADDING_EXPLICIT);
    pool->activation = draw_int(source, 0, KARAT_ACTIVATION_RELU_N1_TO_1);
    for (size_t axis = 0; axis < 2; axis++) {
        pool->size[axis] = draw_int(source, 1, rng_one_in(source, 6) ? 30 : 3);
        pool->window.stride[axis] = draw_int(source, 1 + pool->size[axis] / 4, 8);
        pool->window.cells[2 * axis] = draw_int(source, 0, pool->size[axis] - 1);
        pool->window.cells[2 * axis + 1] = draw_int(source, 0, pool->size[axis] - 1);
    }
}

static void draw_axis(rng *source, stream_call *call, size_t axis) {
    stream_params *const params = &call->params;
    const int32_t size = (int32_t)call->x[0].shape.sizes[axis];
    if (call->op == STREAM_TRANSPOSE) {
        const size_t other = rng_below(source, axis + 1);
        params->transpose.perm[axis] = params->transpose.perm[other];
        params->transpose.perm[other] = (int32_t)axis;
        params->transpose.rank++;
    } else if (call->op == STREAM_PAD) {
        params->pad.paddings[axis][0] = rng_one_in(source, 3);
        params->pad.paddings[axis][1] = 2 * rng_one_in(source, 3);
        params->pad.rank++;
    } else if (call->op == STREAM_SLICE) {
        const bool open = !rng_one_in(source, 3);
        params->slice.start[axis] = open ? KARAT_SLICE_OPEN : draw_int(source, -size - 1, size);
        params->slice.stop[axis] = rng_one_in(source, 4) ? size / 2 : KARAT_SLICE_OPEN;
        params->slice.step[axis] = rng_one_in(source, 2) ? 1 : 3 * draw_int(source, 0, 1) - 1;
        params->slice.rank++;
    } else if ((call->op == STREAM_SUM || call->op == STREAM_MEAN) && rng_one_in(source, 2)) {
        params->reduce.axes[params->reduce.axis_count++] = (int32_t)axis;
    }
}

static void draw_params(rng *source, stream_call *call) {
    stream_params *const params = &call->params;
    karat_shape *const shape = &call->x[0].shape;
    const karat_requantize rule =
        rng_one_in(source, 8) ? KARAT_REQUANTIZE_DEQUANTIZE : draw_int(source, 0, 1);
    const float slope = rng_one_in(source, 2) ? 1.0F : (float)(rng_unit(source) * 3 - 1);
    const size_t axis = rng_below(source, KARAT_MAX(shape->rank, (size_t)1));
    switch (call->op) {
    case STREAM_BINARY:
        params->binary.op = draw_int(source, 0, rng_one_in(source, 2) ? 2 : KARAT_GREATER_EQUAL);
        params->binary.activation = params->binary.op <= KARAT_MUL ? draw_int(source, 0, 3) : 0;
        params->binary.requantize = rule;
        break;
    case STREAM_UNARY:
        params->unary.op = draw_int(source, 0, KARAT_EXP);
        break;
    case STREAM_CLAMP:
        params->clamp = (karat_clamp_params){0, 0.0F, slope + 1, -1000000000, 1LL << 40};
        break;
    case STREAM_LEAKY_RELU:
        params->leaky_relu = (karat_leaky_relu_params){0, slope / 2, rule};
        break;
    case STREAM_CONVERT:
        params->convert.requantize = rule;
        break;
    case STREAM_SOFTMAX:
        params->softmax = (karat_softmax_params){.beta = slope, .requantize = rule};
        break;
    case STREAM_MAX_POOL:
    case STREAM_AVG_POOL:
        draw_pool(source, &params->pool);
        break;
    case STREAM_SHUFFLE:
        params->shuffle = (karat_channel_shuffle_params){0, draw_int(source, 1, 9), (int32_t)axis};
        shape->sizes[axis] *= (size_t)params->shuffle.groups;
        break;
    case STREAM_CONCAT:
        params->concat.axis = (int32_t)axis;
        break;
    default:
        for (size_t i = 0; i < shape->rank; i++) {
            draw_axis(source, call, i);
        }
    }
}

static void draw_shapes(rng *source, stream_call *call, size_t most) {
    const bool pools = call->op == STREAM_MAX_POOL || call->op == STREAM_AVG_POOL;
    const size_t rank = pools ? 4 : rng_below(source, rng_one_in(source, 2) ? 4 : 7);
    call->x[0].shape = draw_shape(source, rank, most);
    draw_params(source, call);
    const karat_shape whole = call->x[0].shape;
    const size_t count = stream_input_count(call);
    for (size_t i = 0; count > 1 && i < count; i++) {
        call->x[i].shape = call->op == STREAM_CONCAT ? whole : draw_part_of(source, &whole);
        if (call->op == STREAM_CONCAT && i > 0) {
            call->x[i].shape.sizes[call->params.concat.axis] = rng_below(source, 4);
        }
    }
}

static size_t size_from_end(const karat_tensor *tensor, int32_t axis) {
    const size_t depth = (size_t)-axis;
    return depth <= tensor->shape.rank ? tensor->shape.sizes[tensor->shape.rank - depth] : SIZE_MAX;
}

/* Leaves out per-channel entries that do not fit, which makes the call invalid. */
static void copy_format(const karat_tensor *from, karat_tensor *to) {
    const int32_t axis = from->quantization.axis;
    to->dtype = from->dtype;
    if (axis == 0 || size_from_end(from, axis) == size_from_end(to, axis)) {
        to->quantization = from->quantization;
    }
}

stream_call stream_draw(rng *source, stream_op op, size_t most) {
    stream_call call = {.op = op};
    draw_shapes(source, &call, most);
    if (stream_infer(&call) != KARAT_OK) {
        return call;
    }
    const family kind = (family)rng_below(source, FAMILIES);
    const bool masked = op == STREAM_WHERE || op == STREAM_WHERE_ZEROS;
    const bool pools = op == STREAM_MAX_POOL || op == STREAM_AVG_POOL;
    const bool alike = masked || op >= STREAM_SHUFFLE || (pools && kind != ANY_AT_ALL);
    draw_format(source, kind, &call.y);
    if (op == STREAM_BINARY && call.params.binary.op >= KARAT_EQUAL) {
        copy_format(&(karat_tensor){.dtype = draw_int(source, KARAT_BOOL, KARAT_BIT)}, &call.y);
    } else if (op == STREAM_SOFTMAX && kind == ALL_S8) {
        call.y = stream_quantized(call.y, 1.0F / 256, INT8_MIN);
    }
    for (size_t i = 0; i < stream_input_count(&call); i++) {
        if (masked && i == 0 && rng_one_in(source, 2)) {
            call.x[i].dtype = draw_int(source, KARAT_BOOL, KARAT_BIT);
        } else if (masked && i == 0) {
            draw_format(source, rng_one_in(source, 4) ? ALL_F32 : ANY_AT_ALL, &call.x[i]);
        } else if (alike) {
            copy_format(&call.y, &call.x[i]);
        } else {
            draw_format(source, rng_one_in(source, 6) ? ALL_F32 : kind, &call.x[i]);
        }
        draw_data(source, &call.x[i]);
    }
    return call;
}
