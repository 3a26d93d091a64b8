/* The usual depthwise window, 3x3 at a stride of 1 or 2, with int8 outputs made in the loop. */
#include "backends/armv7em/linear/accumulators.h"
#include "backends/armv7em/linear/tiles.h"

/* The assembly knows this layout. */
typedef struct tile_call {
    const uint32_t *buffer;
    const int8_t *weights;
    const karat_m4_channel *channels;
    int8_t *y;
    const karat_m4_channel *channels_end;
    size_t multiplier;
    size_t to_last_row; /* bytes from the first window in the buffer to the last */
    size_t pixel_bytes; /* of y, and of a tap of the weights */
    size_t line_bytes;
    int32_t zero_point;
} tile_call;

void karat_m4_convolve_3x3(const tile_call *call, size_t width, bool single_rounding,
                           size_t stride);

static void convolve(const karat_m4_tile *tile, const uint32_t *buffer, size_t first, size_t end) {
    const karat_m4_layer *layer = tile->layer;
    const size_t stride = tile->down.walk->stride;
    const tile_call call = {
        .buffer = buffer,
        .weights = (const int8_t *)layer->fixed.weights + first,
        .channels = layer->channels + first,
        .y = tile->y + first,
        .channels_end = layer->channels + end,
        .multiplier = layer->fixed.geometry.group_outputs,
        .to_last_row = (tile->height - 1) * stride * tile->pitch * sizeof *buffer,
        .pixel_bytes = tile->across.y_step,
        .line_bytes = tile->down.y_step,
        .zero_point = layer->fixed.y_zero_point,
    };
    karat_m4_convolve_3x3(&call, tile->width, layer->fixed.single_rounding, stride);
}

void karat_depthwise_3x3_s8_armv7em(const void *constants, const void *const *inputs,
                                    void *const *outputs, void *scratch) {
    karat_m4_tile tile;
    tile.buffer = scratch;
    tile.lay_out = karat_m4_lay_out_s8;
    tile.convolve = convolve;
    karat_m4_run_tiles(constants, &tile, inputs[0], outputs[0]);
    karat_m4_activate(tile.layer, outputs[0], sizeof(int8_t));
}
