/* Sizes the kernels that multiply patches. */
#include "backends/armv7em/linear/plan.h"

static size_t with_patches(size_t words, size_t more_bytes) {
    return karat_size_add(
        karat_size_mul(words, sizeof(uint32_t)),
        karat_size_add(karat_round_up(more_bytes, 4), sizeof(karat_m4_workspace)));
}

size_t karat_m4_dense_scratch(const karat_geometry *geometry) {
    const size_t bytes = with_patches(karat_m4_patch_words(geometry->depth), 0);
    /* Other rows go one by one, which needs no scratch. */
    const bool in_threes = geometry->batches >= KARAT_M4_PIXELS && geometry->depth > 0 &&
                           geometry->weight_depth_stride == 1 && bytes <= KARAT_M4_MOST_SCRATCH;
    return in_threes ? bytes : 0;
}

size_t karat_m4_conv_scratch(const karat_geometry *geometry, size_t bytes) {
    const size_t staged = karat_size_mul(karat_m4_staged_bytes(geometry, bytes), KARAT_M4_PIXELS);
    const size_t row = geometry->columns.taps * geometry->group_inputs * bytes;
    return with_patches(karat_m4_patch_words(geometry->depth), KARAT_MAX(staged, row));
}

size_t karat_m4_transposed_scratch(const karat_geometry *geometry, size_t bytes, bool folds) {
    const size_t folded = karat_size_mul(geometry->group_outputs, folds * sizeof(karat_m4_channel));
    return with_patches(karat_m4_phase_words(geometry),
                        karat_size_add(karat_round_up(geometry->group_inputs * bytes, 4), folded));
}
