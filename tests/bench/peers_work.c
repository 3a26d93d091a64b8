/* A layer's seeded tensors, and Karat's way of running them. */
#include "bench/peers.h"
#include "util/random.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { CACHE_LINE = 64 };

void *layer_buffer(pool *memory, size_t bytes) {
    char *start = pool_alloc(memory, bytes + 2 * CACHE_LINE, 1);
    return start + -(uintptr_t)start % CACHE_LINE;
}

static size_t count_of(const karat_tensor *tensor) {
    return karat_shape_product(&tensor->shape, 0, KARAT_MAX_RANK);
}

static size_t depth_of(const layer_work *work) {
    if (work->shape.kind == LAYER_POOL) {
        return work->shape.height * work->shape.width;
    }
    return work->shape.kind < LAYER_ADD ? count_of(&work->weights) / work->shape.outputs : 1;
}

double layer_operations(const layer_work *work) {
    return 2.0 * (double)count_of(&work->y) * (double)depth_of(work);
}

static void fill(pool *memory, rng *source, karat_tensor *tensor) {
    void *data = layer_buffer(memory, karat_tensor_bytes(tensor));
    const size_t count = count_of(tensor);
    for (size_t i = 0; i < count; i++) {
        if (tensor->dtype == KARAT_FLOAT32) {
            ((float *)data)[i] = (float)(2 * rng_unit(source) - 1);
        } else if (tensor->dtype == KARAT_INT32) {
            ((int32_t *)data)[i] = (int32_t)rng_between(source, -5000, 5000);
        } else {
            /* As TFLite's converter, which never writes a weight of -128. */
            ((int8_t *)data)[i] = (int8_t)rng_between(source, -127, 127);
        }
    }
    tensor->data = data;
}

static void set_image_shapes(layer_work *work) {
    const layer_shape *shape = &work->shape;
    work->weights.shape =
        shape->kind == LAYER_CONV
            ? (karat_shape){4, {shape->outputs, shape->taps[0], shape->taps[1], shape->inputs}}
            : (karat_shape){4, {1, shape->taps[0], shape->taps[1], shape->outputs}};
    for (size_t axis = 0; axis < 2; axis++) {
        const size_t size = work->x.shape.sizes[1 + axis];
        const size_t out = (size + shape->stride - 1) / shape->stride;
        const size_t covered = (out - 1) * shape->stride + shape->taps[axis];
        const size_t padding = covered > size ? covered - size : 0;
        work->y.shape.sizes[1 + axis] = out;
        work->padding[axis][0] = padding / 2;
        work->padding[axis][1] = padding - padding / 2;
    }
}

static void set_shapes(layer_work *work) {
    const layer_shape *shape = &work->shape;
    work->x.shape = (karat_shape){4, {1, shape->height, shape->width, shape->inputs}};
    work->y.shape = (karat_shape){4, {1, 1, 1, shape->outputs}};
    work->bias.shape = (karat_shape){1, {shape->outputs}};
    if (shape->kind == LAYER_DENSE) {
        work->weights.shape = (karat_shape){2, {shape->outputs, shape->inputs}};
        work->y.shape = (karat_shape){2, {shape->height, shape->outputs}};
    } else if (shape->kind == LAYER_ADD) {
        work->weights.shape = work->x.shape;
        work->y.shape = work->x.shape;
    } else if (shape->kind < LAYER_ADD) {
        set_image_shapes(work);
    }
}

static void quantize(layer_work *work, rng *source) {
    const layer_shape *shape = &work->shape;
    const float spread = 1.7F * sqrtf((float)depth_of(work));
    work->x.quantization = (karat_quantization){.scale = 0.0213F, .zero_point = -128};
    work->weights.quantization = (karat_quantization){.scale = 0.0117F};
    work->y.quantization =
        (karat_quantization){.scale = 0.0231F * spread, .zero_point = shape->relu ? -128 : 5};
    if (shape->kind == LAYER_POOL) {
        work->y.quantization = work->x.quantization;
    } else if (shape->kind == LAYER_SOFTMAX) {
        work->y.quantization = (karat_quantization){.scale = 1.0F / 256, .zero_point = -128};
    } else if (shape->kind == LAYER_CONV || shape->kind == LAYER_DEPTHWISE) {
        float *scales = pool_alloc(work->memory, shape->outputs, sizeof *scales);
        for (size_t i = 0; i < shape->outputs; i++) {
            scales[i] = (float)(0.005 + 0.01 * rng_unit(source));
        }
        work->weights.quantization =
            (karat_quantization){.scales = scales, .axis = shape->kind == LAYER_CONV ? 0 : 3};
    }
}

layer_work layer_work_for(pool *memory, layer_shape shape, karat_dtype dtype, size_t threads) {
    layer_work work = {
        .shape = shape,
        .x.dtype = dtype,
        .weights.dtype = dtype,
        .bias.dtype = dtype == KARAT_INT8 ? KARAT_INT32 : dtype,
        .y.dtype = dtype,
        .threads = threads,
        .memory = memory,
    };
    rng source = rng_for(1, "layer");
    set_shapes(&work);
    if (dtype == KARAT_INT8) {
        quantize(&work, &source);
    }
    fill(memory, &source, &work.x);
    fill(memory, &source, &work.weights);
    fill(memory, &source, &work.bias);
    return work;
}

bool layer_outputs_agree(const layer_work *work, const void *got, const void *want, int steps) {
    const float limit = 1e-6F * (float)(depth_of(work) + 8);
    const size_t count = count_of(&work->y);
    for (size_t i = 0; i < count; i++) {
        const bool near = work->y.dtype == KARAT_FLOAT32
                              ? fabsf(((const float *)got)[i] - ((const float *)want)[i]) <= limit
                              : abs(((const int8_t *)got)[i] - ((const int8_t *)want)[i]) <= steps;
        if (!near) {
            return false;
        }
    }
    return true;
}

static karat_status prepare(const layer_work *work, karat_requantize rule, karat_setup *setup) {
    const layer_shape *shape = &work->shape;
    const karat_activation activation = shape->relu ? KARAT_ACTIVATION_RELU : KARAT_ACTIVATION_NONE;
    const int32_t stride = (int32_t)shape->stride;
    const karat_conv2d_params conv = {
        .struct_size = sizeof conv,
        .window = {.stride = {stride, stride}, .padding = KARAT_PADDING_SAME},
        .activation = activation,
        .requantize = rule,
    };
    const karat_fully_connected_params dense = {.struct_size = sizeof dense,
                                                .transpose_weights = true,
                                                .activation = activation,
                                                .requantize = rule};
    const karat_binary_params add = {
        .struct_size = sizeof add, .op = KARAT_ADD, .activation = activation};
    const karat_pool2d_params average = {.struct_size = sizeof average,
                                         .size = {(int32_t)shape->height, (int32_t)shape->width}};
    const karat_softmax_params softmax = {.struct_size = sizeof softmax, .beta = 1};
    const karat_tensor *x = &work->x;
    const karat_tensor *y = &work->y;
    switch (shape->kind) {
    case LAYER_DENSE:
        return karat_fully_connected_prepare(&dense, x, &work->weights, &work->bias, y, setup);
    case LAYER_CONV:
        return karat_conv2d_prepare(&conv, x, &work->weights, &work->bias, y, setup);
    case LAYER_DEPTHWISE:
        return karat_depthwise_conv2d_prepare(&conv, x, &work->weights, &work->bias, y, setup);
    case LAYER_ADD:
        return karat_binary_prepare(&add, x, &work->weights, y, setup);
    case LAYER_POOL:
        return karat_avg_pool2d_prepare(&average, x, y, setup);
    default:
        return karat_softmax_prepare(&softmax, x, y, setup);
    }
}

typedef struct prepared_layer {
    karat_setup setup;
    const void *inputs[2];
    size_t input_count;
    void *y;
    void *scratch;
} prepared_layer;

static void require(karat_status status) {
    if (status != KARAT_OK) {
        fprintf(stderr, "Karat: %s\n", karat_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static void run_prepared(void *state) {
    const prepared_layer *layer = state;
    require(karat_run(layer->setup.plan, layer->inputs, layer->input_count, layer->y,
                      layer->scratch, layer->setup.scratch_bytes));
}

layer_entry enter_karat(const layer_work *work, karat_way way) {
    prepared_layer *layer = pool_alloc(work->memory, 1, sizeof *layer);
    karat_setup *setup = &layer->setup;
    *setup = (karat_setup){.struct_size = sizeof *setup,
                           .flags = way.flags,
                           .max_isa = way.isa,
                           .threads = (uint32_t)work->threads};
    require(prepare(work, way.rule, setup));
    setup->memory = layer_buffer(work->memory, setup->plan_bytes);
    setup->memory_bytes = setup->plan_bytes;
    require(prepare(work, way.rule, setup));
    layer->inputs[0] = work->x.data;
    layer->inputs[1] = work->weights.data;
    layer->input_count = karat_plan_input_count(setup->plan);
    layer->y = layer_buffer(work->memory, karat_tensor_bytes(&work->y));
    layer->scratch = layer_buffer(work->memory, setup->scratch_bytes);
    return (layer_entry){.run = run_prepared, .state = layer, .y = layer->y};
}
