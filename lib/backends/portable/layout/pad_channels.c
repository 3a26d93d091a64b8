/* pad, where each channel stores the value differently. */
#include "backends/portable/layout/kernels.h"

enum { AT_ONCE = 32 };

static void fill(const karat_pad_constants *pad, void *y, size_t first, size_t bytes) {
    const size_t n = bytes / pad->element_bytes;
    float values[AT_ONCE];
    karat_fill_f32(values, pad->value, AT_ONCE);
    for (size_t done = 0; done < n; done += AT_ONCE) {
        karat_encode(&pad->y, values, y, first / pad->element_bytes + done,
                     KARAT_MIN(n - done, (size_t)AT_ONCE));
    }
}

void karat_pad_channels_portable(const void *constants, const void *const *inputs,
                                 void *const *outputs, void *scratch) {
    (void)scratch;
    karat_pad_run(constants, inputs[0], outputs[0], fill);
}
