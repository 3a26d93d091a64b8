/* The SVDF's constants and kernels. Inputs are x and the state; outputs y and the state. */
#ifndef KARAT_PORTABLE_RECURRENT_SVDF_H
#define KARAT_PORTABLE_RECURRENT_SVDF_H

#include "backends/portable/matrix/loops.h"
#include "backends/portable/matrix/rescaler.h"
#include "core/activation.h"
#include "core/kernel.h"
#include <karat/plan.h>

typedef struct karat_svdf_sizes {
    size_t batches;
    size_t features;
    size_t filters;
    size_t rank;
    size_t memory; /* at least 1 */
} karat_svdf_sizes;

/* From a sum to a stored value. */
typedef struct karat_svdf_ending {
    karat_rescaler by;
    int32_t zero_point;
    karat_stored_range range;
} karat_svdf_ending;

typedef struct karat_svdf_constants {
    karat_svdf_ending state;
    karat_svdf_ending y;
    karat_svdf_sizes sizes;
    const int8_t *feature;
    const uint32_t *packed; /* instead, for a kernel that takes them so */
    const int8_t *time_s8;  /* the one of the state's dtype */
    const int16_t *time_s16;
    const int32_t *bias; /* or NULL */
    int32_t x_offset;
    karat_isa isa;
} karat_svdf_constants;

/* The sums of `count` filters from `first` on. Scratch starts with them. */
typedef void karat_svdf_features(const karat_svdf_constants *svdf, const int8_t *x, size_t first,
                                 size_t count, uint32_t *sums);

/*
 * Moves the memory of those filters one place down, each with its one of `values` behind it. That
 * then becomes the product of the filter's time weights and its memory less the zero point.
 */
typedef void karat_svdf_slide(const karat_svdf_constants *svdf, void *memory, size_t first,
                              size_t count, uint32_t *values);

void karat_svdf_run(const karat_svdf_constants *svdf, const int8_t *x, void *const *outputs,
                    void *scratch, karat_svdf_features *find_features, karat_svdf_slide *slide);

static inline void karat_svdf_features_by(const karat_svdf_constants *svdf, const int8_t *x,
                                          size_t first, size_t count, uint32_t *sums,
                                          karat_matrix_s8_loop *loop) {
    const size_t depth = svdf->sizes.features;
    const karat_matrix rows = {svdf->feature + first * depth, depth, depth, count};
    for (size_t i = 0; i < count; i++) {
        sums[i] = 0;
    }
    loop(&rows, x, svdf->x_offset, sums, sums);
}

karat_kernel karat_svdf_s8_portable;

typedef struct karat_float_svdf_constants {
    karat_svdf_sizes sizes;
    const float *feature;
    const float *time;
    const float *bias; /* or NULL */
    karat_real_range range;
    karat_isa isa;
} karat_float_svdf_constants;

/* Both take scratch for KARAT_MATRIX_ROWS sums. */
karat_kernel karat_svdf_f32_portable;

#endif
