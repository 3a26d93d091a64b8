/* A backend's own order for the int8 matrices of recurrent layers, for plans made ahead of time. */
#ifndef KARAT_CORE_PACKER_H
#define KARAT_CORE_PACKER_H

#include "core/planner.h"

typedef struct karat_packer {
    /* How many words these weights [rows, depth] pack to; 0 if they do not pack. */
    size_t (*words)(const karat_tensor *weights);

    /* The bias, which may be NULL, and x's zero point go into the packed words. */
    void (*pack)(const karat_tensor *weights, const int32_t *bias, int32_t x_zero_point,
                 uint32_t *packed);

    karat_named_kernel lstm_s8;
    karat_named_kernel svdf_s8;
} karat_packer;

extern const karat_packer karat_m4_packer;

#endif
