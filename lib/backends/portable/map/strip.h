/* What an element-wise loop is given: a strip of neighbouring elements of each operand. */
#ifndef KARAT_PORTABLE_MAP_STRIP_H
#define KARAT_PORTABLE_MAP_STRIP_H

#include "backends/portable/codec.h"
#include "core/kernel.h"

enum { KARAT_MAX_OPERANDS = 3 };

typedef struct karat_strip {
    const void *in[KARAT_MAX_OPERANDS];
    void *out; /* may be one of `in` */
    size_t n;
    unsigned repeated; /* bit i: in[i] is one element for all. Only for loops that ask for it */
} karat_strip;

typedef void karat_strip_loop(const void *params, const karat_strip *strip);

/* Between elements first to first + n - 1 of a tensor and the type that a loop works in. */
typedef void karat_reader(const karat_codec *codec, const void *data, size_t first, void *to,
                          size_t n);
typedef void karat_writer(const karat_codec *codec, const void *from, void *data, size_t first,
                          size_t n);

#endif
