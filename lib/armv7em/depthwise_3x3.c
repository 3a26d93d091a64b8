/*
 * 3x3 depthwise convolutions, in strips six outputs wide. SMLAD wants neighbouring columns of one
 * channel side by side, so a strip of four channels is first laid out in scratch, padding and all,
 * as [row][pair of columns][channel] words.
 */
#include "armv7em/depthwise.h"

enum { TAPS = 3, STRIP = 6, BLOCK = 4, MOST_SCRATCH = 4096 };

/* The assembly knows this layout. */
typedef struct strip_call {
    const uint32_t *planes;
    const int8_t *weights;
    const karat_m4_channel *channels;
    int8_t *y;
    const karat_m4_channel *channels_end;
    size_t multiplier;
    size_t to_last_row; /* bytes from the first window in the planes to the last */
    size_t pixel_bytes; /* of y, and of a tap of the weights */
    size_t line_bytes;
    int32_t zero_point;
} strip_call;

typedef void strip_kernel(const strip_call *call, size_t width, bool single_rounding);
strip_kernel karat_m4_strip_stride_1, karat_m4_strip_stride_2;

/* Outputs of one image. Its planes hold `inside` rows of x after `above` rows of padding. */
typedef struct strip {
    const int8_t *x; /* the start of the first of those rows */
    int8_t *y;
    size_t height;
    size_t width;
    size_t above;
    size_t inside;
    size_t x_column; /* wraps in the padding */
} strip;

static size_t span(size_t outputs, size_t stride) {
    return (outputs - 1) * stride + TAPS;
}

static size_t pairs_for(size_t width, size_t stride) {
    return (span(width, stride) + 1) / 2;
}

static size_t row_words(size_t stride) {
    return pairs_for(STRIP, stride) * BLOCK;
}

static size_t most_height(size_t stride) {
    return (MOST_SCRATCH / sizeof(uint32_t) / row_words(stride) - TAPS) / stride + 1;
}

size_t karat_m4_depthwise_3x3_scratch(const karat_axis_walk *rows, const karat_axis_walk *columns) {
    const size_t stride = rows->stride;
    if (rows->taps != TAPS || columns->taps != TAPS || stride > 2 || columns->stride != stride ||
        rows->dilation != 1 || columns->dilation != 1 || rows->output == 0) {
        return 0;
    }
    const size_t height = KARAT_MIN(rows->output, most_height(stride));
    return span(height, stride) * row_words(stride) * sizeof(uint32_t);
}

/* A column of x, or of padding, which is one word read again and again. */
typedef struct column {
    const int8_t *x;
    size_t step;
} column;

KARAT_INLINE void lay_out_pair(uint32_t *to, const uint32_t *end, size_t pitch, column left,
                               column right, int32_t zero_point, size_t channels) {
    const uint32_t offsets = karat_both_halves(-zero_point);
    do {
        if (channels == BLOCK) {
            const uint32_t first = karat_load_word(left.x);
            const uint32_t second = karat_load_word(right.x);
            const uint32_t low = karat_low_halves(first, second);
            const uint32_t high = karat_high_halves(first, second);
            to[0] = karat_add_even_bytes(offsets, low);
            to[1] = karat_add_odd_bytes(offsets, low);
            to[2] = karat_add_even_bytes(offsets, high);
            to[3] = karat_add_odd_bytes(offsets, high);
        } else {
            to[0] = karat_add_even_bytes(offsets, karat_low_halves((uint32_t)*left.x, (uint32_t)*right.x));
        }
        left.x += left.step;
        right.x += right.step;
        to += pitch;
    } while (to != end);
}

KARAT_INLINE void lay_out(const karat_m4_layer *layer, const strip *at, const int8_t *x,
                          uint32_t *planes, size_t channels) {
    const karat_geometry *geometry = &layer->geometry;
    const size_t pitch = row_words(geometry->rows.stride);
    const size_t width = geometry->columns.input;
    const size_t inputs = geometry->inputs;
    const uint32_t zero_points = karat_all_bytes(layer->x_zero_point);
    const column padding = {(const int8_t *)&zero_points, 0};
    uint32_t *to = planes + at->above * pitch;
    size_t next = at->x_column;
    for (size_t left = pairs_for(at->width, geometry->rows.stride); left > 0; left--) {
        const column first = next < width ? (column){x + next * inputs, width * inputs} : padding;
        next++;
        const column second = next < width ? (column){x + next * inputs, width * inputs} : padding;
        next++;
        lay_out_pair(to, to + at->inside * pitch, pitch, first, second, layer->x_zero_point, channels);
        to += BLOCK;
    }
}

static KARAT_NOINLINE void lay_out_block(const karat_m4_layer *layer, const strip *at,
                                         const int8_t *x, uint32_t *planes) {
    if (layer->geometry.inputs >= BLOCK) {
        lay_out(layer, at, x, planes, BLOCK);
    } else {
        lay_out(layer, at, x, planes, 1);
    }
}

static void pad_rows(const karat_m4_layer *layer, uint32_t *planes, size_t first, size_t end) {
    const size_t pitch = row_words(layer->geometry.rows.stride);
    for (uint32_t *to = planes + first * pitch; to != planes + end * pitch; to += BLOCK) {
        to[0] = to[1] = to[2] = to[3] = 0;
    }
}

static void run_strip(const karat_m4_layer *layer, const strip *at, uint32_t *planes) {
    const karat_geometry *geometry = &layer->geometry;
    const size_t stride = geometry->rows.stride;
    const size_t block = geometry->inputs >= BLOCK ? BLOCK : 1;
    strip_kernel *const kernel = stride == 1 ? karat_m4_strip_stride_1 : karat_m4_strip_stride_2;
    strip_call call;
    call.multiplier = geometry->group_outputs;
    call.to_last_row = (at->height - 1) * stride * row_words(stride) * sizeof(uint32_t);
    call.pixel_bytes = geometry->outputs;
    call.line_bytes = geometry->columns.output * geometry->outputs;
    call.zero_point = layer->y_zero_point;
    for (size_t input = 0; input < geometry->inputs; input += block) {
        /* The last block may overlap the one before, and then skips the channels they share. */
        const size_t loaded = KARAT_MIN(input, geometry->inputs - block);
        if (at->inside > 0) {
            lay_out_block(layer, at, at->x + loaded, planes);
        }
        call.planes = planes + (input - loaded);
        call.weights = layer->weights + input * call.multiplier;
        call.channels = layer->channels + input * call.multiplier;
        call.y = at->y + input * call.multiplier;
        call.channels_end = layer->channels + (loaded + block) * call.multiplier;
        kernel(&call, at->width, layer->single_rounding);
    }
}

/* All strips of the output rows from `row` on that fit the planes. Returns how many those are. */
static size_t run_band(const karat_m4_layer *layer, const int8_t *image, int8_t *y, size_t row,
                       uint32_t *planes) {
    const karat_geometry *geometry = &layer->geometry;
    const size_t stride = geometry->rows.stride;
    strip at;
    at.height = KARAT_MIN(geometry->rows.output - row, most_height(stride));
    karat_axis_walk band = geometry->rows;
    band.taps = span(at.height, stride);
    const karat_m4_taps rows = karat_m4_taps_inside(&band, row);
    at.above = rows.first;
    at.inside = rows.end - rows.first;
    at.x = image + rows.input * geometry->columns.input * geometry->inputs;
    pad_rows(layer, planes, 0, rows.first);
    pad_rows(layer, planes, rows.end, band.taps);
    for (size_t first = 0; first < geometry->columns.output; first += STRIP) {
        at.y = y + first * geometry->outputs;
        at.width = KARAT_MIN(geometry->columns.output - first, (size_t)STRIP);
        at.x_column = karat_tap_input(&geometry->columns, first, 0);
        run_strip(layer, &at, planes);
    }
    return at.height;
}

void karat_m4_depthwise_3x3(const karat_m4_layer *layer, const int8_t *x, int8_t *y,
                            uint32_t *planes) {
    const karat_geometry *geometry = &layer->geometry;
    const size_t image_bytes = geometry->rows.input * geometry->columns.input * geometry->inputs;
    for (size_t batch = 0; batch < layer->batches; batch++) {
        for (size_t row = 0; row < geometry->rows.output;) {
            const size_t height = run_band(layer, x + batch * image_bytes, y, row, planes);
            y += height * geometry->columns.output * geometry->outputs;
            row += height;
        }
    }
}
