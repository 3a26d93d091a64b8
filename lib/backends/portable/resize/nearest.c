#include "backends/portable/indexing/indexing.h"
#include "backends/portable/resize/resize.h"
#include <karat/base.h>

static void nearest_rows(const void *context, size_t begin, size_t end, size_t thread) {
    (void)thread;
    const karat_resize_call *const call = context;
    const karat_nearest_constants *const nearest = call->constants;
    const karat_resize_sizes *const sizes = &nearest->sizes;
    const karat_take_list columns = {nearest->sources + sizes->output[0], sizes->output[1],
                                     sizes->channels};
    const size_t row_bytes = sizes->output[1] * sizes->channels;
    size_t previous = SIZE_MAX;
    for (size_t row = begin; row < end; row++) {
        const size_t source = row / sizes->output[0] * sizes->input[0] +
                              (size_t)nearest->sources[row % sizes->output[0]];
        uint8_t *const to = (uint8_t *)call->y + row * row_bytes;
        if (source == previous) {
            karat_copy_bytes(to, to - row_bytes, row_bytes);
        } else {
            karat_take(&columns,
                       (const uint8_t *)call->x + source * sizes->input[1] * sizes->channels, to);
        }
        previous = source;
    }
}

KARAT_RESIZE_KERNEL(karat_resize_nearest_portable, karat_nearest_constants, nearest_rows)
