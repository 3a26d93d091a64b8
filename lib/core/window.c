#include "core/window.h"
#include "core/size.h"

karat_status karat_window_walk(const karat_window *window, size_t axis, size_t input, size_t taps,
                               karat_axis_walk *walk) {
    if (window->stride[axis] < 0 || window->dilation[axis] < 0 || taps == 0 ||
        (uint32_t)window->padding > KARAT_PADDING_EXPLICIT) {
        return KARAT_ERROR_WINDOW;
    }
    const size_t stride = window->stride[axis] == 0 ? 1 : (size_t)window->stride[axis];
    const size_t dilation = window->dilation[axis] == 0 ? 1 : (size_t)window->dilation[axis];
    const size_t reach = karat_size_add(karat_size_mul(taps - 1, dilation), 1);
    size_t before = 0;
    size_t padded = input;
    if (window->padding == KARAT_PADDING_SAME && input > 0) {
        const size_t covered = karat_size_add((input - 1) / stride * stride, reach);
        padded = covered > input ? covered : input;
        before = (padded - input) / 2;
    } else if (window->padding == KARAT_PADDING_EXPLICIT) {
        const int32_t *padding = &window->cells[2 * axis];
        if (padding[0] < 0 || padding[1] < 0) {
            return KARAT_ERROR_WINDOW;
        }
        before = (size_t)padding[0];
        padded = karat_size_add(input, before + (size_t)padding[1]);
    }
    if (padded > PTRDIFF_MAX || reach > PTRDIFF_MAX) {
        return KARAT_ERROR_TOO_LARGE;
    }
    if (padded < reach && padded > 0) {
        return KARAT_ERROR_WINDOW_FIT;
    }
    const size_t output = padded == 0 ? 0 : (padded - reach) / stride + 1;
    *walk = (karat_axis_walk){input, output, taps, stride, dilation, before};
    return KARAT_OK;
}
