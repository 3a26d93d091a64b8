#include "backends/portable/fill.h"
#include "backends/portable/layout/kernels.h"
#include "core/bytes.h"

static inline void fill(const karat_pad_constants *pad, void *y, size_t first, size_t bytes) {
    if (pad->element_bytes == 1) {
        karat_set_bytes(karat_at(y, first), (int)pad->stored, bytes);
    } else {
        karat_fill_raw(karat_at(y, first), pad->element_bytes, pad->stored,
                       bytes / pad->element_bytes);
    }
}

void karat_pad_portable(const void *constants, const void *const *inputs, void *const *outputs,
                        void *scratch) {
    (void)scratch;
    karat_pad_run(constants, inputs[0], outputs[0], fill);
}
