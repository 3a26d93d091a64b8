/* Convolutions with no buffer, a pixel at a time. */
#include "bindings/cmsis_nn/linear/layer.h"
#include "bindings/cmsis_nn/linear/window.h"

/* A dense layer, which is the usual small one, has no windows to cut. */
KARAT_INLINE void run_pointwise(karat_nn_dtypes dtypes, const karat_nn_layer *layer,
                                const int8_t *x, int8_t *y) {
    const karat_fixed_layer *fixed = &layer->constants.layer.fixed;
    const size_t depth = fixed->geometry.depth;
    const size_t outputs = fixed->geometry.outputs;
    const size_t bytes = karat_nn_bytes(dtypes);
    const karat_nn_window row = karat_nn_row(depth, -fixed->x_zero_point);
    for (size_t left = fixed->geometry.pixels; left > 0;
         left--, x += depth * bytes, y += outputs * bytes) {
        karat_nn_make_outputs(dtypes, &layer->channels, &row, x, fixed->weights, 0, outputs, y);
    }
}

KARAT_INLINE void make_pixel(karat_nn_dtypes dtypes, const karat_nn_layer *layer,
                             karat_nn_window *at, karat_taps rows, karat_taps columns,
                             const int8_t *image, int8_t *y) {
    const karat_fixed_layer *fixed = &layer->constants.layer.fixed;
    const karat_geometry *geometry = &fixed->geometry;
    const size_t bytes = karat_nn_bytes(dtypes);
    const size_t width = columns.end - columns.first;
    const bool adjoin = geometry->groups == 1 && geometry->columns.dilation == 1;
    const int8_t *x =
        image + (rows.input * geometry->columns.input + columns.input) * geometry->inputs * bytes;
    at->weight = rows.first * at->weights_down + columns.first * at->weights_across;
    at->rows = width == 0 ? 0 : rows.end - rows.first;
    at->runs = adjoin ? 1 : width;
    at->length = (adjoin ? width : 1) * geometry->group_inputs;
    /* Rows that are as wide as the window and as the image make one run. */
    if (at->rows > 1 && at->length == at->weights_down &&
        at->length * bytes == (size_t)at->x_down && adjoin) {
        at->length *= at->rows;
        at->rows = 1;
    }
    for (size_t first = 0; first < geometry->outputs; first += geometry->group_outputs) {
        karat_nn_make_outputs(dtypes, &layer->channels, at, x, fixed->weights, first,
                              first + geometry->group_outputs, y);
        x += geometry->group_inputs * bytes;
    }
}

KARAT_INLINE void run(karat_nn_dtypes dtypes, const karat_nn_layer *layer, const int8_t *x,
                      int8_t *y) {
    const karat_geometry *geometry = &layer->constants.layer.fixed.geometry;
    if (geometry->groups == 1 && karat_is_pointwise(&geometry->rows) &&
        karat_is_pointwise(&geometry->columns)) {
        run_pointwise(dtypes, layer, x, y);
        return;
    }
    const size_t pixel_bytes = geometry->inputs * karat_nn_bytes(dtypes);
    const size_t line_bytes = geometry->columns.input * pixel_bytes;
    karat_nn_window at;
    at.depth = geometry->depth;
    at.x_down = (ptrdiff_t)(geometry->rows.dilation * line_bytes);
    at.x_across = (ptrdiff_t)(geometry->columns.dilation * pixel_bytes);
    at.weights_down = geometry->columns.taps * geometry->group_inputs;
    at.weights_across = geometry->group_inputs;
    at.x_offset = -layer->constants.layer.fixed.x_zero_point;
    for (size_t batch = 0; batch < geometry->batches;
         batch++, x += geometry->rows.input * line_bytes) {
        for (size_t row = 0; row < geometry->rows.output; row++) {
            const karat_taps rows = karat_nn_taps(&geometry->rows, row);
            for (size_t column = 0; column < geometry->columns.output; column++) {
                make_pixel(dtypes, layer, &at, rows, karat_nn_taps(&geometry->columns, column), x,
                           y);
                y += geometry->outputs * karat_nn_bytes(dtypes);
            }
        }
    }
}

void karat_nn_conv_direct_s8(const karat_nn_layer *layer, const int8_t *x, int8_t *y) {
    run(KARAT_NN_S8, layer, x, y);
}

void karat_nn_conv_direct_s4(const karat_nn_layer *layer, const int8_t *x, int8_t *y) {
    run(KARAT_NN_S4, layer, x, y);
}

void karat_nn_conv_direct_s16(const karat_nn_layer *layer, const int8_t *x, int8_t *y) {
    run(KARAT_NN_S16, layer, x, y);
}

void karat_nn_conv_direct_wide(const karat_nn_layer *layer, const int8_t *x, int8_t *y) {
    run(KARAT_NN_S16_WIDE, layer, x, y);
}

/* A place in y along one axis of a transposed convolution, as input * stride + tap. */
typedef struct place {
    size_t input;
    size_t tap;
} place;

KARAT_INLINE place first_place(const karat_axis_walk *walk) {
    return (place){walk->pad_before / walk->stride, walk->pad_before % walk->stride};
}

KARAT_INLINE place next_place(const karat_axis_walk *walk, place at) {
    return at.tap + 1 == walk->stride ? (place){at.input + 1, 0} : (place){at.input, at.tap + 1};
}

KARAT_INLINE karat_tap_range taps_at(const karat_axis_walk *walk, place at) {
    const size_t beyond = at.input < walk->output ? 0 : at.input - (walk->output - 1);
    karat_tap_range range = {at.tap + beyond * walk->stride, 0, at.input - beyond};
    for (size_t tap = range.first; tap < walk->taps && range.count <= range.input;
         tap += walk->stride) {
        range.count++;
    }
    return range;
}

void karat_nn_transposed_direct(const karat_nn_layer *layer, const int8_t *x, int8_t *y) {
    const karat_fixed_layer *fixed = &layer->constants.layer.fixed;
    const karat_axis_walk *rows = &fixed->geometry.rows;
    const karat_axis_walk *columns = &fixed->geometry.columns;
    const size_t inputs = fixed->geometry.inputs;
    karat_nn_window at = {
        .length = inputs,
        .depth = fixed->geometry.depth,
        .x_down = -(ptrdiff_t)(columns->output * inputs),
        .x_across = -(ptrdiff_t)inputs,
        .weights_down = rows->stride * columns->taps * inputs,
        .weights_across = columns->stride * inputs,
        .x_offset = -fixed->x_zero_point,
    };
    const place left = first_place(columns);
    for (size_t batch = 0; batch < fixed->geometry.batches;
         batch++, x += rows->output * columns->output * inputs) {
        place row = first_place(rows);
        for (size_t i = 0; i < rows->input; i++, row = next_place(rows, row)) {
            const karat_tap_range down = taps_at(rows, row);
            place column = left;
            for (size_t j = 0; j < columns->input; j++, column = next_place(columns, column)) {
                const karat_tap_range across = taps_at(columns, column);
                at.rows = across.count == 0 ? 0 : down.count;
                at.runs = across.count;
                at.weight = (down.first * columns->taps + across.first) * inputs;
                karat_nn_make_outputs(KARAT_NN_S8, &layer->channels, &at,
                                      x + (down.input * columns->output + across.input) * inputs,
                                      fixed->weights, 0, fixed->geometry.outputs, y);
                y += fixed->geometry.outputs;
            }
        }
    }
}
