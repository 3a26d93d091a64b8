/* Int8 layers whose weights are int4 and stay packed where they lie. */
#ifndef KARAT_ARMV7EM_INT4_H
#define KARAT_ARMV7EM_INT4_H

#include "backends/armv7em/linear/tiles.h"

/*
 * A layer that uses each weight many times unpacks its weights to scratch, behind what the int8
 * kernel needs there, and runs that kernel.
 */
typedef struct karat_m4_int4_layer {
    karat_m4_tiled_layer int8;
    size_t int8_scratch_bytes;
    size_t channels_at_once; /* of a convolution */
} karat_m4_int4_layer;

/* The first also takes dense layers of many rows. */
karat_kernel karat_conv_s4_armv7em, karat_depthwise_s4_armv7em;

/* Row by row, with no scratch, for weights [N, K]. */
karat_kernel karat_dense_s4_armv7em;

#endif
