/* A real op's way in from x and out to y. Between two float32 tensors it links no codec. */
#ifndef KARAT_PORTABLE_REAL_ENDS_H
#define KARAT_PORTABLE_REAL_ENDS_H

#include "backends/portable/map/ports.h"

typedef struct karat_codecs {
    karat_codec x;
    karat_codec y;
} karat_codecs;

typedef struct karat_real_ends {
    const karat_codecs *codecs;
    karat_reader *read; /* each is NULL for float32 */
    karat_writer *write;
} karat_real_ends;

static inline karat_codecs karat_codecs_for(const karat_tensor *x, const karat_tensor *y,
                                            karat_isa isa) {
    return (karat_codecs){karat_codec_for(x, isa), karat_codec_for(y, isa)};
}

/* The ends of a kernel for float32, and of one for any dtypes. */
static inline karat_real_ends karat_f32_ends(const karat_codecs *codecs) {
    return (karat_real_ends){codecs, NULL, NULL};
}

static inline karat_real_ends karat_any_ends(const karat_codecs *codecs) {
    return (karat_real_ends){codecs, codecs->x.dtype == KARAT_FLOAT32 ? NULL : karat_read_real,
                             codecs->y.dtype == KARAT_FLOAT32 ? NULL : karat_write_real};
}

/* What the threads of such a kernel share. */
typedef struct karat_real_call {
    const void *constants;
    karat_real_ends ends;
    const void *x;
    void *y;
    void *scratch;
} karat_real_call;

/*
 * Defines a kernel whose constants start with karat_codecs. `ends` is one of the two above, and
 * `run` shares `task` among threads, with a karat_real_call as its context.
 */
#define KARAT_REAL_KERNEL(symbol, ends, run, task)                                                 \
    void symbol(const void *constants, const void *const *inputs, void *const *outputs,            \
                void *scratch) {                                                                   \
        run(&(karat_real_call){constants, ends(constants), inputs[0], outputs[0], scratch}, task); \
    }

/* Elements first to first + n - 1 of x: where they lie if they are floats, else in `buffer`. */
static inline const float *karat_real_input(const karat_real_ends *ends, const void *x,
                                            size_t first, float *buffer, size_t n) {
    if (ends->read == NULL) {
        return (const float *)x + first;
    }
    ends->read(&ends->codecs->x, x, first, buffer, n);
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
        ends->write(&ends->codecs->y, results, y, first, n);
    }
}

/* Threads could share a byte of a bit tensor. */
static inline size_t karat_threads_writing(const karat_tensor *y, size_t threads) {
    return y->dtype == KARAT_BIT ? 1 : threads;
}

#endif
