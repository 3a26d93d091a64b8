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

/* Makes a channel's outputs again, as the quick steps are not exact for its multiplier. */
static KARAT_NOINLINE void redo_channel(const karat_m4_tile *tile, const uint32_t *inputs,
                                        size_t index) {
    enum { TAPS = 3 };
    const karat_fixed_layer *fixed = &tile->layer->fixed;
    const karat_m4_channel *channel = &tile->layer->channels[index];
    const karat_multiplier by = {(int32_t)((uint32_t)channel->doubled >> 1), channel->shift};
    const karat_m4_output out = karat_m4_output_of(fixed);
    const size_t stride = tile->down.walk->stride;
    const size_t step = tile->across.weight_step;
    for (size_t row = 0; row < tile->height; row++) {
        for (size_t column = 0; column < tile->width; column++) {
            const size_t left = column * stride;
            const uint32_t *pair = inputs + row * stride * tile->pitch + left / 2 * KARAT_M4_BLOCK;
            const int8_t *weights = (const int8_t *)fixed->weights + index;
            uint32_t sum = channel->bias;
            for (size_t down = 0; down < TAPS;
                 down++, pair += tile->pitch, weights += TAPS * step) {
                const uint32_t next = pair[KARAT_M4_BLOCK];
                const uint32_t two = left % 2 == 0 ? *pair : *pair >> 16 | next << 16;
                sum = karat_smlad(
                    two, karat_low_halves((uint32_t)weights[0], (uint32_t)weights[step]), sum);
                sum = karat_smlabb(next >> left % 2 * 16, (uint32_t)weights[2 * step], sum);
            }
            const int32_t value = out.single_rounding
                                      ? karat_scale_single_rounding((int32_t)sum, by)
                                      : karat_scale_double_rounding((int32_t)sum, by);
            tile->y[row * tile->down.y_step + column * tile->across.y_step + index] =
                (int8_t)(KARAT_CLAMP(value, out.range.low, out.range.high) + out.zero_point);
        }
    }
}

static KARAT_NOINLINE void convolve(const karat_m4_tile *tile, const uint32_t *buffer, size_t first,
                                    size_t end) {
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

static void convolve_and_redo(const karat_m4_tile *tile, const uint32_t *buffer, size_t first,
                              size_t end) {
    convolve(tile, buffer, first, end);
    for (size_t i = first; i < end; i++) {
        if (tile->layer->channels[i].power == 0) {
            redo_channel(tile, buffer + (i - first) / tile->layer->fixed.geometry.group_outputs, i);
        }
    }
}

void karat_depthwise_3x3_s8_armv7em(const void *constants, const void *const *inputs,
                                    void *const *outputs, void *scratch) {
    const karat_m4_layer *layer = constants;
    karat_m4_tile tile;
    tile.buffer = scratch;
    tile.lay_out = karat_m4_lay_out_s8;
    tile.convolve = layer->quick ? convolve : convolve_and_redo;
    karat_m4_run_tiles(constants, &tile, inputs[0], outputs[0]);
    const karat_fixed_layer *fixed = &layer->fixed;
    karat_m4_clamp(outputs[0], fixed->geometry.pixels * fixed->geometry.outputs, fixed->range, 1);
}
