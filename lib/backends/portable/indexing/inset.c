#include "backends/portable/indexing/indexing.h"
#include <karat/base.h>

/* The inner tensor's places on its first `rank` axes. */
static size_t count_places(const karat_inset_constants *inset, size_t rank) {
    size_t count = 1;
    for (size_t axis = 0; axis < rank; axis++) {
        count *= inset->axes[axis].size;
    }
    return count;
}

/* How far one of these lies from the first, in y. */
static size_t offset_of_place(const karat_inset_constants *inset, size_t rank, size_t place) {
    size_t offset = 0;
    while (rank-- > 0) {
        offset += place % inset->axes[rank].size * inset->axes[rank].stride;
        place /= inset->axes[rank].size;
    }
    return offset;
}

static void put_inside(const karat_inset_constants *inset, const uint8_t *from, uint8_t *corner) {
    const size_t outer = inset->rank > 0 ? inset->rank - 1 : 0;
    const size_t bytes =
        inset->rank > 0 ? inset->axes[outer].size * inset->axes[outer].stride : inset->output_bytes;
    const size_t rows = bytes > 0 ? count_places(inset, outer) : 0;
    for (size_t row = 0; row < rows; row++) {
        karat_copy_bytes(corner + offset_of_place(inset, outer, row), from + row * bytes, bytes);
    }
}

/* `first` is the first slab along the axis that is no padding. */
static void mirror_line(const karat_inset_axis *axis, size_t skipped, uint8_t *first) {
    const size_t bytes = axis->stride;
    uint8_t *const last = first + (axis->size - 1) * bytes;
    for (size_t i = 0; i < axis->before; i++) {
        karat_copy_bytes(first - (i + 1) * bytes, first + (i + skipped) * bytes, bytes);
    }
    for (size_t i = 0; i < axis->margin - axis->before; i++) {
        karat_copy_bytes(last + (i + 1) * bytes, last - (i + skipped) * bytes, bytes);
    }
}

/* From the last axis outwards, so that each copies whole slabs, with their own padding. */
void karat_mirror_pad_portable(const void *constants, const void *const *inputs,
                               void *const *outputs, void *scratch) {
    (void)scratch;
    const karat_inset_constants *const inset = constants;
    uint8_t *corner = outputs[0];
    for (size_t axis = 0; axis < inset->rank; axis++) {
        corner += inset->axes[axis].before * inset->axes[axis].stride;
    }
    put_inside(inset, inputs[0], corner);
    for (size_t axis = inset->rank; axis-- > 0;) {
        const size_t lines = count_places(inset, axis);
        for (size_t line = 0; line < lines; line++) {
            mirror_line(&inset->axes[axis], inset->skips_edge,
                        corner + offset_of_place(inset, axis, line));
        }
        corner -= inset->axes[axis].before * inset->axes[axis].stride;
    }
}

void karat_update_slice_portable(const void *constants, const void *const *inputs,
                                 void *const *outputs, void *scratch) {
    (void)scratch;
    const karat_inset_constants *const inset = constants;
    uint8_t *corner = outputs[0];
    for (size_t axis = 0; axis < inset->rank; axis++) {
        const int64_t start = karat_load_index(inset->wide_indices, inputs[2], axis);
        corner += (size_t)KARAT_CLAMP(start, (int64_t)0, (int64_t)inset->axes[axis].margin) *
                  inset->axes[axis].stride;
    }
    /* Without a margin the update is all of y, and may lie where y does. */
    if (inset->rank > 0 && outputs[0] != inputs[0]) {
        karat_copy_bytes(outputs[0], inputs[0], inset->output_bytes);
    }
    if (corner != inputs[1]) {
        put_inside(inset, inputs[1], corner);
    }
}
