/* What depends on the dtype of x and y, so that firmware links one dtype's kernels alone. */
#ifndef KARAT_ARMV7EM_FORMAT_H
#define KARAT_ARMV7EM_FORMAT_H

#include "backends/armv7em/tally.h"

struct karat_m4_gemm_call;
typedef void karat_m4_gemm(const struct karat_m4_gemm_call *call);

/* Widens `count` elements, or groups, of three pixels. Returns the end of what it wrote. */
typedef uint32_t *karat_m4_widen(uint32_t *patches, const int8_t *const x[3], size_t count);

typedef struct karat_m4_format {
    size_t bytes;
    karat_m4_widen *widen;
    karat_m4_widen *widen_groups; /* at least one */
    karat_m4_gemm *gemm;
    karat_m4_finish *finish;
    void (*clamp)(void *y, size_t size, karat_stored_range range);
    bool (*fits_32_bits)(const karat_linear *source, const karat_m4_layer *layer); /* int16 */
} karat_m4_format;

extern const karat_m4_format karat_m4_format_s8;
extern const karat_m4_format karat_m4_format_s16;

/* The last step of a run: a quick layer's kernels leave out its activation. */
KARAT_INLINE void karat_m4_activate(const karat_m4_layer *layer, void *y) {
    if (layer->clamps_after) {
        layer->format->clamp(y, layer->base.output_bytes, layer->range);
    }
}

#endif
