/* A dense layer or a convolution with its data, run through the public API on guarded buffers. */
#ifndef TESTS_UNIT_LINEAR_LAYER_H
#define TESTS_UNIT_LINEAR_LAYER_H

#include "util/random.h"
#include <karat/karat.h>

typedef enum layer_op { DENSE, CONV, DEPTHWISE, TRANSPOSED, LAYER_OPS } layer_op;

/* Which of an op's prepares to call. */
typedef enum layer_entry { ANY_DTYPE, ONLY_F32, ONLY_S8, ONLY_S16, ONLY_S4 } layer_entry;

typedef struct layer {
    layer_op op;
    layer_entry entry;
    karat_conv2d_params params; /* a dense layer takes its rules from here too */
    bool transpose_weights;
    bool keep_dims;
    bool has_bias;
    karat_tensor x;
    karat_tensor weights;
    karat_tensor bias;
    karat_tensor y;
} layer;

/* Sets y's shape. */
karat_status layer_infer(layer *subject);
karat_status layer_prepare(const layer *subject, karat_setup *setup);

/* Prepares with the flags, ISA and threads of `how`, and runs. Returns the kernel, or NULL. */
const char *layer_run(const layer *subject, karat_setup how, void *y);

typedef enum layer_form { FLOAT32_FORM, INT8_FORM, FIXED_FORM, REAL_FORM, LAYER_FORMS } layer_form;

/* A valid layer. Its arrays are guarded, and last until the next draw. */
layer layer_draw(rng *source, layer_op op, layer_form form);

/* Describes the first ISA, thread count or flag that differs from portable; NULL if none does. */
const char *layer_disagreement(const layer *subject);

#endif
