#include "backends/portable/fill.h"
#include "backends/portable/layout/kernels.h"
#include <karat/base.h>

/* Padding is held back, so that all between two rows of x is filled at once. */
typedef struct pad_writer {
    const karat_pad_constants *pad;
    karat_pad_filler *fill;
    const uint8_t *x;
    uint8_t *y;
    size_t written;
    size_t owed;
} pad_writer;

static void settle(pad_writer *writer) {
    const size_t bytes = writer->pad->element_bytes;
    writer->fill(writer->pad, writer->y, writer->written / bytes, writer->owed / bytes);
    writer->written += writer->owed;
    writer->owed = 0;
}

static void write_axis(pad_writer *writer, const karat_pad_axis *axis) {
    writer->owed += axis->before;
    if (axis == writer->pad->axes) {
        settle(writer);
        karat_copy_bytes(writer->y + writer->written, writer->x, axis->size);
        writer->x += axis->size;
        writer->written += axis->size;
    } else {
        for (size_t i = 0; i < axis->size; i++) {
            write_axis(writer, axis - 1);
        }
    }
    writer->owed += axis->after;
}

void karat_pad_run(const karat_pad_constants *pad, const void *x, void *y, karat_pad_filler *fill) {
    pad_writer writer = {.pad = pad, .fill = fill, .x = x, .y = y};
    if (pad->rank > 0) {
        write_axis(&writer, &pad->axes[pad->rank - 1]);
    }
    writer.owed = pad->y_bytes - writer.written;
    settle(&writer);
}

static void fill(const karat_pad_constants *pad, void *y, size_t first, size_t n) {
    karat_fill_raw(karat_at(y, first * pad->element_bytes), pad->element_bytes, pad->stored, n);
}

void karat_pad_portable(const void *constants, const void *const *inputs, void *const *outputs,
                        void *scratch) {
    (void)scratch;
    karat_pad_run(constants, inputs[0], outputs[0], fill);
}
