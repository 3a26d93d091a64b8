#include "bench/models.h"

#define DENSE(batch, inputs, outputs, relu)                                                        \
    { LAYER_DENSE, batch, 1, inputs, outputs, {1, 1}, 1, relu }
#define CONV(side, inputs, outputs, taps, stride, relu)                                            \
    { LAYER_CONV, side, side, inputs, outputs, {taps, taps}, stride, relu }
#define DEPTHWISE(side, channels, stride)                                                          \
    { LAYER_DEPTHWISE, side, side, channels, channels, {3, 3}, stride, true }
#define POINTWISE(side, inputs, outputs) CONV(side, inputs, outputs, 1, 1, true)
#define ADD(side, channels)                                                                        \
    { LAYER_ADD, side, side, channels, channels, {1, 1}, 1, true }
#define POOL(height, width, channels)                                                              \
    { LAYER_POOL, height, width, channels, channels, {1, 1}, 1, false }
#define SOFTMAX(classes)                                                                           \
    { LAYER_SOFTMAX, 1, 1, classes, classes, {1, 1}, 1, false }
#define LIST(name, layers)                                                                         \
    { name, layers, COUNT_OF(layers) }

static const layer_shape anomaly_detection[] = {
    DENSE(1, 640, 128, true),  DENSE(1, 128, 128, true), DENSE(1, 128, 128, true),
    DENSE(1, 128, 128, true),  DENSE(1, 128, 8, true),   DENSE(1, 8, 128, true),
    DENSE(1, 128, 128, true),  DENSE(1, 128, 128, true), DENSE(1, 128, 128, true),
    DENSE(1, 128, 640, false),
};

#define KEYWORD_BLOCK                                                                              \
    {LAYER_DEPTHWISE, 25, 5, 64, 64, {3, 3}, 1, true}, {                                           \
        LAYER_CONV, 25, 5, 64, 64, {1, 1}, 1, true                                                 \
    }

static const layer_shape keyword_spotting[] = {
    {LAYER_CONV, 49, 10, 1, 64, {10, 4}, 2, true},
    KEYWORD_BLOCK,
    KEYWORD_BLOCK,
    KEYWORD_BLOCK,
    KEYWORD_BLOCK,
    POOL(25, 5, 64),
    DENSE(1, 64, 12, false),
    SOFTMAX(12),
};

static const layer_shape image_classification[] = {
    CONV(32, 3, 16, 3, 1, true),
    CONV(32, 16, 16, 3, 1, true),
    CONV(32, 16, 16, 3, 1, false),
    ADD(32, 16),
    CONV(32, 16, 32, 3, 2, true),
    CONV(16, 32, 32, 3, 1, false),
    CONV(32, 16, 32, 1, 2, false),
    ADD(16, 32),
    CONV(16, 32, 64, 3, 2, true),
    CONV(8, 64, 64, 3, 1, false),
    CONV(16, 32, 64, 1, 2, false),
    ADD(8, 64),
    POOL(8, 8, 64),
    DENSE(1, 64, 10, false),
    SOFTMAX(10),
};

static const layer_shape visual_wake_words[] = {
    CONV(96, 3, 8, 3, 2, true), DEPTHWISE(48, 8, 1),  POINTWISE(48, 8, 16),   DEPTHWISE(48, 16, 2),
    POINTWISE(24, 16, 32),      DEPTHWISE(24, 32, 1), POINTWISE(24, 32, 32),  DEPTHWISE(24, 32, 2),
    POINTWISE(12, 32, 64),      DEPTHWISE(12, 64, 1), POINTWISE(12, 64, 64),  DEPTHWISE(12, 64, 2),
    POINTWISE(6, 64, 128),      DEPTHWISE(6, 128, 1), POINTWISE(6, 128, 128), DEPTHWISE(6, 128, 1),
    POINTWISE(6, 128, 128),     DEPTHWISE(6, 128, 1), POINTWISE(6, 128, 128), DEPTHWISE(6, 128, 1),
    POINTWISE(6, 128, 128),     DEPTHWISE(6, 128, 1), POINTWISE(6, 128, 128), DEPTHWISE(6, 128, 2),
    POINTWISE(3, 128, 256),     DEPTHWISE(3, 256, 1), POINTWISE(3, 256, 256), POOL(3, 3, 256),
    DENSE(1, 256, 2, false),    SOFTMAX(2),
};

const layer_list tiny_models[TINY_MODELS] = {
    LIST("ad01_int8", anomaly_detection),
    LIST("kws_ref_model", keyword_spotting),
    LIST("pretrainedResnet_quant", image_classification),
    LIST("vww_96_int8", visual_wake_words),
};

static const layer_shape products[] = {
    DENSE(1, 640, 128, false),   DENSE(8, 256, 256, false),      DENSE(64, 1024, 1024, false),
    DENSE(512, 512, 512, false), DENSE(2048, 2048, 2048, false), DENSE(3, 301, 77, false),
    DENSE(37, 129, 251, false),  DENSE(255, 1023, 513, false),
};

const layer_list dense_sizes = LIST("dense", products);

/* ResNet-8's, then some of MobileNet's at 224 by 224 and at a quarter of its width. */
static const layer_shape convolutions[] = {
    CONV(32, 3, 16, 3, 1, true),   CONV(32, 16, 16, 3, 1, true),  CONV(32, 16, 32, 3, 2, true),
    CONV(16, 32, 32, 3, 1, false), CONV(32, 16, 32, 1, 2, false), CONV(8, 64, 64, 3, 1, false),
    CONV(224, 3, 32, 3, 2, true),  POINTWISE(112, 32, 64),        POINTWISE(56, 128, 128),
    POINTWISE(14, 512, 512),       POINTWISE(7, 1024, 1024),      DEPTHWISE(112, 32, 1),
    DEPTHWISE(112, 64, 2),         DEPTHWISE(56, 128, 1),         DEPTHWISE(28, 256, 2),
    DEPTHWISE(14, 512, 1),         DEPTHWISE(7, 1024, 1),         DEPTHWISE(48, 8, 1),
    DEPTHWISE(24, 32, 2),          DEPTHWISE(6, 128, 1),
};

const layer_list float_convolutions = LIST("convolutions", convolutions);

const char *layer_kind_name(layer_kind kind) {
    static const char *const names[LAYER_KINDS] = {
        "fully_connected", "conv2d", "depthwise_conv2d", "add", "avg_pool2d", "softmax"};
    return names[kind];
}

const char *layer_label(pool *memory, const layer_shape *shape) {
    if (shape->kind == LAYER_DENSE) {
        return pool_format(memory, "%zux%zux%zu", shape->height, shape->inputs, shape->outputs);
    }
    return pool_format(memory, "%s %zux%zu/%zu, %zux%zux%zu to %zu",
                       shape->kind == LAYER_DEPTHWISE ? "depthwise" : layer_kind_name(shape->kind),
                       shape->taps[0], shape->taps[1], shape->stride, shape->height, shape->width,
                       shape->inputs, shape->outputs);
}
