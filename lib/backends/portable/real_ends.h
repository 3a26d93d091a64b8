/* A real op's way in from x and out to y. Between two float32 tensors it links no codec. */
#ifndef KARAT_KERNELS_REAL_ENDS_H
#define KARAT_KERNELS_REAL_ENDS_H

#include "backends/portable/map/ports.h"

typedef struct karat_real_ends {
    karat_reader *read; /* each is NULL for float32 */
    karat_writer *write;
    karat_codec x;
    karat_codec y;
} karat_real_ends;

static inline karat_real_ends karat_real_ends_for(const karat_tensor *x, const karat_tensor *y,
                                                  karat_isa isa) {
    return (karat_real_ends){x->dtype == KARAT_FLOAT32 ? NULL : karat_read_real,
                             y->dtype == KARAT_FLOAT32 ? NULL : karat_write_real,
                             karat_codec_for(x, isa), karat_codec_for(y, isa)};
}

/* Elements first to first + n - 1 of x: where they lie if they are floats, else in `buffer`. */
static inline const float *karat_real_input(const karat_real_ends *ends, const void *x,
                                            size_t first, float *buffer, size_t n) {
    if (ends->read == NULL) {
        return (const float *)x + first;
    }
    ends->read(&ends->x, x, first, buffer, n);
    return buffer;
}

/* Where to put y's elements from `first` on, before passing them to karat_real_commit. */
static inline float *karat_real_output(const karat_real_ends *ends, void *y, size_t first,
                                       float *buffer) {
    return ends->write == NULL ? (float *)y + first : buffer;
}

static inline void karat_real_commit(const karat_real_ends *ends, const float *results, void *y,
                                     size_t first, size_t n) {
    if (ends->write != NULL) {
        ends->write(&ends->y, results, y, first, n);
    }
}

/* Threads could share a byte of a bit tensor. */
static inline size_t karat_threads_writing(const karat_tensor *y, size_t threads) {
    return y->dtype == KARAT_BIT ? 1 : threads;
}

#endif
