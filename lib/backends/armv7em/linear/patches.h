/* Making patches of x, three pixels at a time. layer.h has their layout. */
#ifndef KARAT_ARMV7EM_PATCHES_H
#define KARAT_ARMV7EM_PATCHES_H

#include "backends/armv7em/dsp.h"
#include "backends/armv7em/linear/layer.h"

/* Widens `count` elements, at least 4, of three pixels. Returns the end of what it wrote. */
typedef uint32_t *karat_m4_widen(uint32_t *patches, const int8_t *const x[KARAT_M4_PIXELS],
                                 size_t count, uint32_t offsets);
karat_m4_widen karat_m4_widen_s8, karat_m4_widen_s16;

/* How a kernel's patches are made, and what then makes outputs of them. */
typedef struct karat_m4_patcher {
    const karat_m4_layer *layer;
    karat_m4_widen *widen;
    uint32_t offsets; /* for int8, minus x's zero point in both halves */
    uint32_t *patches;
    void (*multiply)(struct karat_m4_patcher *patcher, int8_t *y, size_t pixels);
} karat_m4_patcher;

uint32_t *karat_m4_widen_few(const karat_m4_patcher *patcher, uint32_t *patches,
                             const int8_t *const x[KARAT_M4_PIXELS], size_t count);

KARAT_INLINE uint32_t *karat_m4_widen_any(const karat_m4_patcher *patcher, uint32_t *patches,
                                          const int8_t *const x[KARAT_M4_PIXELS], size_t count) {
    return count >= 4 ? patcher->widen(patches, x, count, patcher->offsets)
                      : karat_m4_widen_few(patcher, patches, x, count);
}

/* Sets `count` elements to x's zero point, in whole words. */
void karat_m4_fill_padding(const karat_m4_layer *layer, void *padding, size_t count);

/* The first `rows` rows of a dense layer. */
void karat_m4_patch_rows(karat_m4_patcher *patcher, const int8_t *x, int8_t *y, size_t rows);

/*
 * Every window of a convolution, for the group whose first channels x and y point to. Behind the
 * patches it needs room for three staged windows or, if there are none, for a row of one.
 */
void karat_m4_patch_windows(karat_m4_patcher *patcher, const int8_t *x, int8_t *y);

/* The same for one phase of a transposed convolution, with room for a pixel of padding. */
void karat_m4_patch_phase(karat_m4_patcher *patcher, const karat_m4_phase *rows,
                          const karat_m4_phase *columns, const int8_t *x, int8_t *y);

#endif
