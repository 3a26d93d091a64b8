/* The usual depthwise window, 3x3 at a stride of 1 or 2, with int8 outputs made in the loop. */
#include "backends/armv7em/linear/planes.h"

enum { TAPS = 3, MOST_SCRATCH = 6144 };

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

void karat_m4_strip_3x3(const strip_call *call, size_t width, bool single_rounding, size_t stride);

void karat_m4_tile_3x3(const karat_m4_tile *tile, const uint32_t *planes, size_t first,
                       size_t end) {
    const karat_m4_layer *layer = tile->layer;
    const size_t stride = tile->down.walk->stride;
    const strip_call call = {
        .planes = planes,
        .weights = layer->weights + first,
        .channels = layer->channels + first,
        .y = tile->y + first,
        .channels_end = layer->channels + end,
        .multiplier = layer->geometry.group_outputs,
        .to_last_row = (tile->height - 1) * stride * tile->pitch * sizeof *planes,
        .pixel_bytes = tile->across.y_step,
        .line_bytes = tile->down.y_step,
        .zero_point = layer->y_zero_point,
    };
    karat_m4_strip_3x3(&call, tile->width, layer->single_rounding, stride);
}

KARAT_M4_COLD size_t karat_m4_tile_for_3x3(karat_m4_tile *tile, const karat_geometry *geometry) {
    const karat_axis_walk *rows = &geometry->rows;
    const karat_axis_walk *columns = &geometry->columns;
    const size_t stride = rows->stride;
    if (rows->taps != TAPS || columns->taps != TAPS || stride > 2 || columns->stride != stride ||
        rows->dilation != 1 || columns->dilation != 1 || geometry->pixels == 0) {
        return 0;
    }
    karat_m4_tile_begin(tile, geometry, false);
    tile->runs = 1;
    tile->run_pairs = ((KARAT_M4_STRIP - 1) * stride + TAPS + 1) / 2;
    tile->pair_step = 2;
    tile->pitch = tile->run_pairs * KARAT_M4_BLOCK;
    tile->most_width = KARAT_M4_STRIP;
    const size_t row_bytes = tile->pitch * sizeof(uint32_t);
    tile->most_height = KARAT_MIN(rows->output, (MOST_SCRATCH / row_bytes - TAPS) / stride + 1);
    return karat_m4_tile_span(tile, tile->most_height) * row_bytes;
}
