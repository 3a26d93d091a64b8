/* What an instruction set gives the vector driver. */
#ifndef KARAT_VECTOR_LINEAR_MICROKERNELS_H
#define KARAT_VECTOR_LINEAR_MICROKERNELS_H

#include "backends/portable/linear/geometry.h"
#include "core/kernel.h"
#include "core/linear_planners.h"

/*
 * x is staged as operands. A step is four bytes of them, and meets one vector of weights for as
 * many output channels as a vector has 32-bit lanes.
 */
typedef enum karat_operand_format {
    KARAT_OPERANDS_FLOAT,
    KARAT_OPERANDS_WORD,   /* int16 less the zero point, as the weights are */
    KARAT_OPERANDS_BYTE,   /* uint8, against int8 weights; the bias makes up for the zero point */
    KARAT_OPERANDS_NIBBLE, /* one pixel of such bytes: their low halves, then their high halves */
    KARAT_OPERAND_FORMATS,
} karat_operand_format;

enum { KARAT_STEP_BYTES = 4, KARAT_TILE_PIXELS = 6, KARAT_MOST_LANES = 16, KARAT_MOST_PANEL = 64 };

/* Operands and sums may be read and written this far past their end. */
enum { KARAT_SLACK_BYTES = 256 };

/* A stretch of every patch. */
typedef struct karat_segment {
    size_t operand_offset; /* bytes from the patch's start */
    size_t first_step;     /* of the weights */
} karat_segment;

/* An activation. Its ends cost as much as products do, so infinite ones are left out. */
typedef struct karat_clamp {
    karat_real_range range;
    bool has_low;
    bool has_high;
} karat_clamp;

/* Where weights lie. */
typedef struct karat_weight_layout {
    const unsigned char *data;
    size_t vector_bytes; /* from one vector's weights to the next's */
    size_t step_bytes;
} karat_weight_layout;

/* out[pixel][channel] = start[pixel][channel] + the products, segment by segment. */
typedef struct karat_product {
    const unsigned char *operands;
    const size_t *patch_offsets; /* bytes from `operands`, for each pixel */
    size_t pixels;
    const karat_segment *segments;
    size_t segment_count;
    size_t steps; /* in each segment */
    karat_weight_layout weights;
    size_t channels;
    const void *start;  /* float or int32; NULL for zeros */
    size_t start_pitch; /* elements from one pixel to the next; 0 for a bias */
    void *out;          /* integers are written in whole vectors */
    size_t out_pitch;
    karat_clamp clamp; /* of floats */
} karat_product;

/* One line of a band: `before` operands of padding, n elements of x, and `after` of padding. */
typedef struct karat_line {
    void *operands;
    const void *x;
    size_t before;
    size_t n;
    size_t after;
    karat_dtype dtype;
    int32_t zero_point;
} karat_line;

enum { KARAT_LINE_TAPS = 3, KARAT_LINE_ROWS = 7, KARAT_LINE_LEAST_WIDTH = 3 };

/*
 * One line of a float32 depthwise convolution with one output for each channel. Its window has up
 * to LINE_ROWS rows of LINE_TAPS adjoining taps, moves across by 1 or 2, and goes at most one
 * column past either edge.
 */
typedef struct karat_depthwise_line {
    const float *image;
    const float *zeros; /* one for each channel */
    karat_axis_walk rows;
    karat_axis_walk columns;
    size_t row; /* of y */
    size_t channels;
    karat_weight_layout weights;
    const float *bias; /* or NULL */
    float *y;
    karat_clamp clamp;
} karat_depthwise_line;

/* The cheapest arithmetic that gives a layer's rule. */
typedef enum karat_scaling {
    KARAT_SCALING_HALF_UP,   /* all shifts are negative, and ties go up or are clamped away */
    KARAT_SCALING_HALF_AWAY, /* all shifts are negative, under double rounding */
    KARAT_SCALING_ANY_SHIFT,
    KARAT_SCALING_FLOAT32,
    KARAT_SCALING_DONE, /* scale_totals has scaled the sums */
} karat_scaling;

/* Turns sums into stored outputs. The arrays hold whole vectors. */
typedef struct karat_finish {
    const int32_t *sums;
    size_t sum_pitch;
    size_t pixels;
    size_t channels;
    const void
        *factors; /* int32 multipliers or floats; the totals' doubles, once scaling is done */
    const int32_t *shifts;
    void *y;
    size_t y_pitch;
    karat_scaling scaling;
    bool rounds_twice;
    karat_dtype dtype;
    int32_t zero_point;
    karat_stored_range range;
} karat_finish;

/* sums = round((totals + biases) * factors), for 64-bit accumulators and the float64 rule. */
typedef struct karat_totals {
    double *totals;
    int32_t *sums;
    size_t pitch; /* of both, in whole vectors */
    size_t pixels;
    const double *biases; /* or NULL; with them ties go up, and without away from zero */
    const double *factors;
} karat_totals;

typedef void karat_product_kernel(const karat_product *product);

typedef struct karat_microkernels {
    const char *names[2][KARAT_LINEAR_KINDS];  /* float, then fixed */
    const struct karat_microkernels *narrower; /* for layers whose channels fit its lanes */
    size_t lanes;
    size_t panel;      /* the channels that the main tile has */
    bool planar_words; /* a step's first weights all come before its second, not in pairs */
    /* NULL for a format that this instruction set does not use. */
    void (*stage[KARAT_OPERAND_FORMATS])(const karat_line *line);
    karat_product_kernel *multiply[KARAT_OPERAND_FORMATS];
    /* Each channel reads its own operand of a segment. Words take two segments and two vectors. */
    karat_product_kernel *depthwise[KARAT_OPERANDS_WORD + 1];
    void (*depthwise_line)(const karat_depthwise_line *line);
    void (*finish)(const karat_finish *finish);
    /* totals = sums, or totals += sums. */
    void (*add_totals)(const karat_totals *totals, bool first);
    void (*scale_totals)(const karat_totals *totals);
    /* vector[k][lane] = from[lane * pitch + k] for k below n, with 0 from lane `count` on. */
    void (*transpose)(float *vector, const float *from, size_t pitch, size_t count, size_t n);
    /* The same with from[k * pitch + lane]. */
    void (*gather)(float *vector, const float *from, size_t pitch, size_t count, size_t n);
    /* vector[k * pitch + lane] = pairs[k / 2][lane][k % 2] * scales[lane]. */
    void (*expand)(float *vector, size_t pitch, const int16_t *pairs, const float *scales,
                   size_t n);
} karat_microkernels;

#endif
