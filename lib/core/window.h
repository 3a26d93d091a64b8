/* One axis of a window's walk, with its padding made explicit. */
#ifndef KARAT_CORE_WINDOW_H
#define KARAT_CORE_WINDOW_H

#include <karat/window.h>

/* Output o, tap t reads input o * stride + t * dilation - pad_before. All fit a ptrdiff_t. */
typedef struct karat_axis_walk {
    size_t input;
    size_t output;
    size_t taps;
    size_t stride;
    size_t dilation;
    size_t pad_before;
} karat_axis_walk;

/* `axis` is 0 for the height and 1 for the width. */
karat_status karat_window_walk(const karat_window *window, size_t axis, size_t input, size_t taps,
                               karat_axis_walk *walk);

#endif
