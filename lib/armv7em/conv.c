/* Fixed-point convolutions: three pixels' windows at a time become patches. */
#include "armv7em/linear.h"
#include "armv7em/patches.h"

/* One group of channels of one image. Steps are in bytes. */
typedef struct source {
    const karat_m4_layer *layer;
    const int8_t *image;
    size_t pixel_bytes;
    size_t line_bytes;
    bool contiguous; /* a window's row is one run of x */
    int8_t *stage;   /* where a window is first put together, if its taps are no whole groups */
} source;

KARAT_INLINE void copy_run(int8_t *to, const int8_t *from, size_t bytes) {
    if (bytes < 4) {
        to[0] = from[0];
        to[bytes / 2] = from[bytes / 2];
        to[bytes - 1] = from[bytes - 1];
        return;
    }
    const int8_t *last = from + bytes - 4;
    karat_store_word(to + bytes - 4, karat_load_word(last));
    for (; from < last; from += 4, to += 4) {
        karat_store_word(to, karat_load_word(from));
    }
}

static void fill_stage(const source *from) {
    const karat_m4_layer *layer = from->layer;
    const uint32_t word = layer->format->bytes == 1 ? karat_all_bytes(layer->x_zero_point)
                                                    : karat_both_halves(layer->x_zero_point);
    for (size_t i = 0, end = layer->geometry.depth * layer->format->bytes; i < end; i += 4) {
        karat_store_word(from->stage + i, word);
    }
}

/* Puts `count` runs of `length` elements at elements at, at + step, ... of a patch. */
typedef struct runs {
    const int8_t *x;
    size_t x_step;
    size_t at;
    size_t step;
    size_t length;
    size_t count;
} runs;

KARAT_INLINE void put_runs(const source *from, runs all, uint32_t *words) {
    const karat_m4_format *format = from->layer->format;
    if (from->stage != NULL) {
        const size_t bytes = format->bytes;
        int8_t *to = from->stage + all.at * bytes;
        for (size_t i = 0; i < all.count; i++) {
            copy_run(to + i * all.step * bytes, all.x + i * all.x_step, all.length * bytes);
        }
        return;
    }
    for (size_t i = 0; i < all.count; i++, all.at += all.step) {
        format->widen(words + all.at / 4 * KARAT_M4_GROUP_WORDS, all.x + i * all.x_step,
                      all.length);
    }
}

static void gather(const source *from, const karat_m4_taps *rows, size_t column, uint32_t *words) {
    const karat_m4_layer *layer = from->layer;
    const karat_geometry *geometry = &layer->geometry;
    const karat_m4_taps columns = karat_m4_taps_inside(&geometry->columns, column);
    const size_t height = rows->end - rows->first;
    const size_t width = columns.end - columns.first;
    const size_t channels = geometry->group_inputs;
    if (height != geometry->rows.taps || width != geometry->columns.taps) {
        if (from->stage != NULL) {
            fill_stage(from);
        } else {
            karat_m4_fill_patch(words, layer->x_zero_point, geometry->depth);
        }
    }
    const size_t run_taps = from->contiguous ? width : 1;
    for (size_t tap = 0; tap < width && height > 0; tap += run_taps) {
        const runs down = {
            .x = from->image + rows->input * from->line_bytes +
                 (columns.input + tap * geometry->columns.dilation) * from->pixel_bytes,
            .x_step = geometry->rows.dilation * from->line_bytes,
            .at = (rows->first * geometry->columns.taps + columns.first + tap) * channels,
            .step = geometry->columns.taps * channels,
            .length = run_taps * channels,
            .count = height,
        };
        put_runs(from, down, words);
    }
    if (from->stage != NULL) {
        layer->format->widen(words, from->stage, geometry->depth);
    }
}

static void run_group(source *from, const karat_m4_product *product, const int8_t *x, int8_t *y) {
    const karat_m4_layer *layer = from->layer;
    const karat_geometry *geometry = &layer->geometry;
    size_t pixels = 0;
    for (size_t batch = 0; batch < layer->batches; batch++) {
        from->image = x == NULL ? NULL : x + batch * geometry->rows.input * from->line_bytes;
        for (size_t row = 0; row < geometry->rows.output; row++) {
            const karat_m4_taps rows = karat_m4_taps_inside(&geometry->rows, row);
            for (size_t column = 0; column < geometry->columns.output; column++) {
                if (geometry->depth > 0) {
                    gather(from, &rows, column, product->workspace->patches + pixels);
                }
                if (++pixels == KARAT_M4_PIXELS) {
                    karat_m4_multiply(layer, product, pixels, y);
                    y += pixels * product->y_stride;
                    pixels = 0;
                }
            }
        }
    }
    if (pixels > 0) {
        karat_m4_multiply(layer, product, pixels, y);
    }
}

static karat_status run(const karat_plan *plan, const void *const *inputs, void *output,
                        void *scratch) {
    const karat_m4_layer *layer = (const karat_m4_layer *)plan;
    const karat_geometry *geometry = &layer->geometry;
    const size_t bytes = layer->format->bytes;
    uint32_t *patches = ((karat_m4_workspace *)scratch)->patches;
    source from = {
        .layer = layer,
        .pixel_bytes = geometry->inputs * bytes,
        .line_bytes = geometry->columns.input * geometry->inputs * bytes,
        .contiguous = geometry->groups == 1 && geometry->columns.dilation == 1,
        .stage = geometry->group_inputs % 4 == 0
                     ? NULL
                     : (int8_t *)(patches + karat_m4_patch_words(geometry->depth)),
    };
    for (size_t group = 0; group < geometry->groups; group++) {
        const karat_m4_product product = karat_m4_product_of(layer, group, scratch);
        const int8_t *x = plan->input_bytes[0] == 0
                              ? NULL
                              : (const int8_t *)inputs[0] + group * geometry->group_inputs * bytes;
        run_group(&from, &product, x, (int8_t *)output + group * geometry->group_outputs * bytes);
    }
    karat_m4_clamp_quick(layer, output);
    return KARAT_OK;
}

static bool reads_each_once(const karat_axis_walk *walk) {
    return walk->taps == 1 && walk->stride == 1 && walk->output == walk->input;
}

static bool covers_all(const karat_axis_walk *walk) {
    return walk->taps == walk->input && walk->output == 1 && walk->pad_before == 0 &&
           (walk->dilation == 1 || walk->taps == 1);
}

/* Pointwise windows, and windows as large as the image, make dense layers. */
static bool lower_to_dense(const karat_linear *layer, karat_linear *dense) {
    const karat_axis_walk one = {.input = 1, .output = 1, .taps = 1, .stride = 1, .dilation = 1};
    const bool pointwise = reads_each_once(&layer->rows) && reads_each_once(&layer->columns);
    if (layer->groups != 1 ||
        !(pointwise || (covers_all(&layer->rows) && covers_all(&layer->columns)))) {
        return false;
    }
    *dense = *layer;
    dense->kind = KARAT_LINEAR_DENSE;
    dense->batches *= layer->rows.output * layer->columns.output;
    dense->group_inputs *= layer->rows.taps * layer->columns.taps;
    dense->rows = dense->columns = one;
    return true;
}

static karat_status plan(const karat_linear *layer, const char *kernel,
                         const karat_m4_format *format, karat_setup *setup) {
    const size_t depth = layer->rows.taps * layer->columns.taps * layer->group_inputs;
    karat_m4_request request = {run, kernel, format, sizeof(karat_m4_workspace), true};
    karat_reserve(&request.scratch_bytes, karat_m4_patch_words(depth), sizeof(uint32_t));
    if (layer->group_inputs % 4 != 0) {
        karat_reserve(&request.scratch_bytes, karat_round_up(depth, 4), format->bytes);
    }
    return karat_m4_plan_layer(layer, &request, setup);
}

karat_status karat_armv7em_plan_conv_s8(const karat_linear *layer, karat_setup *setup) {
    karat_linear dense;
    return lower_to_dense(layer, &dense)
               ? karat_armv7em_plan_dense_s8(&dense, setup)
               : plan(layer, "conv_s8_armv7em", &karat_m4_format_s8, setup);
}

karat_status karat_armv7em_plan_conv_s16(const karat_linear *layer, karat_setup *setup) {
    karat_linear dense;
    return lower_to_dense(layer, &dense)
               ? karat_armv7em_plan_dense_s16(&dense, setup)
               : plan(layer, "conv_s16_armv7em", &karat_m4_format_s16, setup);
}
