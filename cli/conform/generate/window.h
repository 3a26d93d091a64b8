/* The features of a window that slides over NHWC images. */
#ifndef CLI_CONFORM_GENERATE_WINDOW_H
#define CLI_CONFORM_GENERATE_WINDOW_H

#include "conform/generate/common.h"

/* A family numbers its own features from WINDOW_FEATURE_COUNT on. */
enum {
    BATCHES,
    WINDOW,
    IMAGE_KIND,
    STRIDE,
    DILATION,
    PADDING,
    LEFT_OVER,
    GAPS,
    OVERHANG,
    OUT_WIDTH,
    HEIGHT, /* of the image, which is a transposed convolution's output */
    WIDTH,
    WINDOW_HEIGHT,
    WINDOW_WIDTH,
    LAST_STRIDE_DOWN,
    LAST_STRIDE_ACROSS,
    WINDOW_FEATURE_COUNT,
};

extern const feature window_features[MOST_OWN_FEATURES];

/* Images that a tile or a narrow counter gets wrong. */
extern const recipe image_recipes[];

/* Sets the stride, the dilation and the padding. Gives the window's and the image's two sizes. */
void lay_out_window(draft *made, size_t window[2], size_t image[2]);

void measure_window(const op_call *call, const resolved *params, int64_t *values);

#endif
