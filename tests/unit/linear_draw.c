/* Seeded layers, with sizes on both sides of the kernels' tiles, blocks and thresholds. */
#include "support/guarded.h"
#include "unit/linear_layer.h"
#include <math.h>

enum { MOST_ARRAYS = 12, MOST_WORK = 5000000, USUAL_WORK = 300000 };

static struct {
    void *data;
    size_t bytes;
} arrays[MOST_ARRAYS];
static size_t array_count;

static void *new_array(size_t bytes) {
    arrays[array_count].bytes = bytes;
    return arrays[array_count++].data = guarded_alloc(NULL, bytes);
}

static size_t count_of(const karat_tensor *tensor) {
    return karat_shape_product(&tensor->shape, 0, KARAT_MAX_RANK);
}

/* From 1 to `most`, evenly in its logarithm; now and then 0, or a multiple of a vector. */
static size_t draw_size(rng *source, size_t most) {
    if (rng_one_in(source, 150)) {
        return 0;
    }
    const size_t size = (size_t)pow((double)most + 1, rng_unit(source));
    return size > 8 && rng_one_in(source, 3) ? size / 8 * 8 : size;
}

static void draw_dense_shapes(rng *source, layer *subject) {
    const size_t batches = draw_size(source, 500);
    const size_t depth = draw_size(source, 1500);
    const size_t outputs = draw_size(source, 300);
    subject->transpose_weights = rng_one_in(source, 2);
    subject->x.shape = (karat_shape){2, {batches, depth}};
    subject->weights.shape = subject->transpose_weights ? (karat_shape){2, {outputs, depth}}
                                                        : (karat_shape){2, {depth, outputs}};
}

static void draw_window(rng *source, layer *subject) {
    karat_window *window = &subject->params.window;
    window->padding = (karat_padding)rng_below(source, 3);
    for (size_t axis = 0; axis < 2; axis++) {
        window->stride[axis] = (int32_t)draw_size(source, 3);
        const bool dilated = subject->op != TRANSPOSED && rng_one_in(source, 4);
        window->dilation[axis] = dilated ? (int32_t)rng_between(source, 2, 4) : 1;
        window->cells[2 * axis] = (int32_t)draw_size(source, 5) / 2;
        window->cells[2 * axis + 1] = (int32_t)draw_size(source, 9) / 2;
    }
}

static void draw_conv_shapes(rng *source, layer *subject) {
    draw_window(source, subject);
    const size_t batches = draw_size(source, 2);
    const size_t height = draw_size(source, 40);
    const size_t width = draw_size(source, rng_one_in(source, 8) ? 900 : 40);
    const size_t rows = draw_size(source, 5);
    const size_t columns = draw_size(source, 5);
    const bool depthwise = subject->op == DEPTHWISE;
    const size_t groups =
        depthwise || rng_one_in(source, 4) ? draw_size(source, depthwise ? 200 : 9) : 1;
    const size_t inputs = depthwise ? 1 : draw_size(source, 300);
    const size_t outputs =
        groups * (depthwise && !rng_one_in(source, 3) ? 1 : draw_size(source, depthwise ? 5 : 150));
    subject->x.shape = (karat_shape){4, {batches, height, width, groups * inputs}};
    subject->weights.shape = depthwise ? (karat_shape){4, {1, rows, columns, outputs}}
                                       : (karat_shape){4, {outputs, rows, columns, inputs}};
    if (subject->op == TRANSPOSED) {
        /* x has the size that the convolution from y gives. */
        layer forward = *subject;
        forward.op = CONV;
        (void)layer_infer(&forward);
        subject->x.shape.sizes[1] = forward.y.shape.sizes[1];
        subject->x.shape.sizes[2] = forward.y.shape.sizes[2];
        subject->params.output_size[0] = (int32_t)height;
        subject->params.output_size[1] = (int32_t)width;
    }
}

static size_t outputs_of(const layer *subject) {
    return subject->y.shape.sizes[subject->y.shape.rank - 1];
}

static size_t depth_of(const layer *subject) {
    return outputs_of(subject) == 0 ? 0 : count_of(&subject->weights) / outputs_of(subject);
}

/* Draws until the layer is valid and quick. A few are large enough for threads. */
static void draw_shapes(rng *source, layer *subject) {
    const bool large = rng_one_in(source, 25);
    for (;;) {
        (subject->op == DENSE ? draw_dense_shapes : draw_conv_shapes)(source, subject);
        if (layer_infer(subject) == KARAT_OK) {
            const size_t work = count_of(&subject->y) * depth_of(subject);
            if (large ? work > MOST_WORK / 2 && work < MOST_WORK : work < USUAL_WORK) {
                return;
            }
        }
    }
}

static void draw_dtypes(rng *source, layer *subject, layer_form form) {
    static const karat_dtype fixed[] = {KARAT_INT8, KARAT_INT8, KARAT_UINT8, KARAT_INT16,
                                        KARAT_INT16};
    static const karat_dtype real[] = {KARAT_FLOAT32, KARAT_FLOAT32, KARAT_FLOAT16, KARAT_BFLOAT16,
                                       KARAT_INT8};

    karat_tensor *tensors[] = {&subject->x, &subject->weights, &subject->y};
    for (size_t i = 0; form != FLOAT32_FORM && i < 3; i++) {
        const size_t choice = form == INT8_FORM ? 0 : rng_below(source, 5);
        tensors[i]->dtype = (form == REAL_FORM ? real : fixed)[choice];
    }
    if (karat_dtype_is_integer(subject->weights.dtype) && rng_one_in(source, 5)) {
        subject->weights.dtype = KARAT_INT4;
    }
    const bool integer_bias = form != FLOAT32_FORM && (form != REAL_FORM || rng_one_in(source, 2));
    subject->bias.dtype = !integer_bias           ? KARAT_FLOAT32
                          : rng_one_in(source, 3) ? KARAT_INT64
                                                  : KARAT_INT32;
    subject->params.requantize = form == REAL_FORM ? KARAT_REQUANTIZE_DEQUANTIZE
                                                   : (karat_requantize)(rng_below(source, 6) % 4);
}

static int32_t draw_zero_point(rng *source, karat_dtype dtype, bool usually_zero) {
    if ((usually_zero || dtype == KARAT_INT16) && !rng_one_in(source, 4)) {
        return 0;
    }
    const int64_t lowest = karat_dtype_lowest(dtype);
    return (int32_t)(rng_one_in(source, 3)
                         ? lowest
                         : rng_between(source, lowest, karat_dtype_highest(dtype)));
}

/* Real values of about 1 for x and the weights, and a y that seldom saturates. */
static void draw_quantization(rng *source, karat_tensor *tensor, double size,
                              bool usually_centred) {
    if (karat_dtype_is_integer(tensor->dtype)) {
        const double scale =
            size * (0.5 + rng_unit(source)) / (double)karat_dtype_highest(tensor->dtype);
        /* Powers of two make ties. */
        tensor->quantization.scale =
            (float)(rng_one_in(source, 2) ? exp2(round(log2(scale))) : scale);
        tensor->quantization.zero_point = draw_zero_point(source, tensor->dtype, usually_centred);
    }
}

static void spread_over_channels(rng *source, layer *subject) {
    karat_quantization *quantization = &subject->weights.quantization;
    const size_t outputs = outputs_of(subject);
    float *scales = new_array(outputs * sizeof *scales);
    int32_t *zero_points = new_array(outputs * sizeof *zero_points);
    const int64_t spread = rng_one_in(source, 4) ? 12 : 1;
    for (size_t i = 0; i < outputs; i++) {
        scales[i] = ldexpf(quantization->scale, (int)rng_between(source, -2 * spread, spread));
        zero_points[i] = draw_zero_point(source, subject->weights.dtype, true);
    }
    quantization->scales = scales;
    quantization->zero_points = rng_one_in(source, 5) ? zero_points : NULL;
    const bool last =
        subject->op == DEPTHWISE || (subject->op == DENSE && !subject->transpose_weights);
    quantization->axis = last ? -1 : 0;
}

static void draw_multipliers(rng *source, layer *subject) {
    const size_t outputs = outputs_of(subject);
    int32_t *values = new_array(2 * outputs * sizeof *values);
    for (size_t i = 0; i < outputs; i++) {
        const int64_t bits = rng_one_in(source, 2) ? 31 : rng_between(source, 0, 31);
        values[i] = (int32_t)rng_between(source, 0, ((int64_t)1 << bits) - 1);
        values[outputs + i] =
            (int32_t)rng_between(source, -31, subject->x.dtype == KARAT_INT16 ? 14 : 30);
    }
    subject->params.multipliers = (karat_multipliers){values, outputs, values + outputs, outputs};
}

typedef enum flavour { ORDINARY, EXTREME, SMALL, FLAVOURS } flavour;

static int64_t draw_integer(rng *source, karat_dtype dtype, flavour kind) {
    const bool is_bias = karat_dtype_bits(dtype) > 16;
    const int64_t highest = is_bias && kind != EXTREME ? 20000 : karat_dtype_highest(dtype);
    const int64_t lowest = is_bias ? -highest - 1 : karat_dtype_lowest(dtype);
    if (kind == EXTREME) {
        return rng_one_in(source, 8) ? highest : lowest;
    }
    return kind == SMALL ? rng_between(source, lowest < 0 ? -2 : 0, 2)
                         : rng_between(source, lowest, highest);
}

static float draw_float(rng *source, flavour kind, size_t count) {
    static const float specials[] = {INFINITY, -INFINITY, NAN, 1e-42F, 3e38F};

    if (kind == EXTREME && rng_one_in(source, count / 2 + 1)) {
        return specials[rng_below(source, sizeof specials / sizeof *specials)];
    }
    return kind == SMALL ? -0.0F * (float)rng_between(source, -1, 9)
                         : (float)(2 * rng_unit(source) - 1);
}

static void draw_data(rng *source, karat_tensor *tensor, bool finite) {
    const size_t count = count_of(tensor);
    const size_t bytes = karat_dtype_bits(tensor->dtype) / 8;
    const flavour kind =
        finite || !rng_one_in(source, 3) ? ORDINARY : (flavour)rng_below(source, FLAVOURS);
    unsigned char *data = new_array((count * karat_dtype_bits(tensor->dtype) + 7) / 8);
    tensor->data = data;
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        if (tensor->dtype == KARAT_FLOAT32) {
            ((float *)data)[i] = draw_float(source, kind, count);
            continue;
        }
        /* A clear top bit of the exponent keeps a 16-bit float below 2. */
        bits = karat_dtype_is_float(tensor->dtype)
                   ? (rng_next(source) & 0x87ffU) | 0x3800U
                   : (uint64_t)draw_integer(source, tensor->dtype, kind);
        if (tensor->dtype == KARAT_INT4) {
            data[i / 2] = (unsigned char)(i % 2 == 0 ? bits & 15 : data[i / 2] | bits << 4);
        }
        for (size_t byte = 0; byte < bytes; byte++) {
            data[i * bytes + byte] = (unsigned char)(bits >> 8 * byte);
        }
    }
}

layer layer_draw(rng *source, layer_op op, layer_form form) {
    while (array_count > 0) {
        array_count--;
        guarded_free(arrays[array_count].data, arrays[array_count].bytes);
    }
    layer subject = {.op = op, .params = {.struct_size = sizeof subject.params}};
    draw_shapes(source, &subject);
    draw_dtypes(source, &subject, form);
    subject.params.activation = (karat_activation)(rng_below(source, 6) % 4);
    subject.has_bias = !rng_one_in(source, 4);
    subject.bias.shape = (karat_shape){1, {outputs_of(&subject)}};
    draw_quantization(source, &subject.x, 1, false);
    draw_quantization(source, &subject.weights, 1, true);
    draw_quantization(source, &subject.y, 2 * sqrt((double)depth_of(&subject) + 1), false);
    if (karat_dtype_is_integer(subject.weights.dtype) && rng_one_in(source, 2)) {
        spread_over_channels(source, &subject);
    }
    if (rng_one_in(source, 6)) {
        draw_multipliers(source, &subject);
    }
    karat_setup asking = {.struct_size = sizeof asking};
    if (layer_prepare(&subject, &asking) == KARAT_ERROR_MULTIPLIER) {
        return layer_draw(source, op, form);
    }
    draw_data(source, &subject.x, form == REAL_FORM);
    draw_data(source, &subject.weights, form == REAL_FORM);
    draw_data(source, &subject.bias, form == REAL_FORM);
    return subject;
}
