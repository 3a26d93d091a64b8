/* How a window moves over an NHWC image. Pairs are {height, width}. */
#ifndef KARAT_WINDOW_H
#define KARAT_WINDOW_H

#include <karat/tensor.h>

KARAT_BEGIN_DECLS

typedef int32_t karat_padding;

enum {
    KARAT_PADDING_VALID = 0,
    KARAT_PADDING_SAME = 1, /* TensorFlow's: the odd cell goes last */
    KARAT_PADDING_EXPLICIT = 2,
};

typedef struct karat_window {
    int32_t stride[2];   /* 0 means 1 */
    int32_t dilation[2]; /* 0 means 1; pools and transposed convolutions take no other */
    karat_padding padding;
    int32_t cells[4]; /* top, bottom, left, right, for KARAT_PADDING_EXPLICIT */
} karat_window;

KARAT_END_DECLS

#endif
