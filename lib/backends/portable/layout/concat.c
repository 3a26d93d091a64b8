#include "backends/portable/layout/kernels.h"
#include "backends/vector/loops.h"
#include "core/bytes.h"
#include "core/parallel.h"
#include "core/size.h"

/* Every input adds its part to this much of y before the next is begun, so that it stays cached. */
enum { BAND_BYTES = 16 * 1024 };

typedef struct concat_call {
    const karat_concat_constants *concat;
    const void *const *inputs;
    uint8_t *y;
} concat_call;

static void join_rows(const void *context, size_t begin, size_t end, size_t thread) {
    (void)thread;
    const concat_call *const call = context;
    const karat_concat_constants *const concat = call->concat;
    const size_t row_bytes = concat->row_bytes;
    const size_t band = karat_divide_up(BAND_BYTES, row_bytes);
    for (size_t row = begin; row < end; row += band) {
        uint8_t *to = call->y + row * row_bytes;
        for (size_t i = 0; i < concat->input_count; i++) {
            const size_t part = concat->parts[i];
            const karat_box box = {
                .planes.size = 1,
                .rows = {KARAT_MIN(band, end - row), (ptrdiff_t)part, (ptrdiff_t)row_bytes},
                .chunks.size = 1,
                .chunk_bytes = part,
            };
            if (part > 0) {
                KARAT_VECTOR_OR(concat->isa, copy_box, karat_copy_box)
                (&box, (const uint8_t *)call->inputs[i] + row * part, to);
                to += part;
            }
        }
    }
}

void karat_concat_portable(const void *constants, const void *const *inputs, void *const *outputs,
                           void *scratch) {
    (void)scratch;
    const karat_concat_constants *const concat = constants;
    if (KARAT_HOSTED) {
        karat_parallel_for(concat->threads, concat->rows, join_rows,
                           &(concat_call){concat, inputs, outputs[0]});
        return;
    }
    /* There is no cache to mind. */
    uint8_t *y = outputs[0];
    for (size_t i = 0; i < concat->input_count; y += concat->parts[i++]) {
        karat_spread_rows(y, concat->row_bytes, inputs[i], concat->parts[i],
                          concat->parts[i] > 0 ? concat->rows : 0);
    }
}
