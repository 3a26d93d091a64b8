/*
 * Fixed-point transposed convolutions. Outputs a stride apart meet the same taps, so each such
 * phase is a small convolution of its own, and no product is spent on the gaps.
 */
#include "backends/armv7em/linear/linear.h"
#include "backends/armv7em/linear/patches.h"

/* Outputs first, first + stride, ... of one axis. Output j's tap t reads input + j - t. */
typedef struct phase {
    size_t first;
    size_t outputs;
    size_t first_tap;
    size_t taps;
    size_t input;
} phase;

typedef struct work {
    const karat_m4_layer *layer;
    karat_m4_product product;
    phase rows;
    phase columns;
    const int8_t *x; /* these two at the group's first channel */
    int8_t *y;
    const int8_t *padding; /* a pixel of zero points */
    karat_m4_channel *folded;
} work;

static phase phase_of(const karat_axis_walk *walk, size_t first) {
    const size_t first_tap = (first + walk->pad_before) % walk->stride;
    return (phase){
        .first = first,
        .outputs = karat_divide_up(walk->input - first, walk->stride),
        .first_tap = first_tap,
        .taps = first_tap < walk->taps ? karat_divide_up(walk->taps - first_tap, walk->stride) : 0,
        .input = (first + walk->pad_before) / walk->stride,
    };
}

static void gather(const work *job, size_t batch, size_t row, size_t column) {
    const karat_m4_layer *layer = job->layer;
    const karat_geometry *geometry = &layer->geometry;
    const size_t depth = geometry->group_inputs;
    const size_t pixel_bytes = geometry->inputs * layer->format->bytes;
    const size_t width = geometry->columns.output;
    uint32_t *words = job->product.workspace->patches;
    for (size_t down = 0; down < job->product.rows; down++) {
        const size_t x_row = job->rows.input + row - down;
        const size_t line = (batch * geometry->rows.output + x_row) * width;
        for (size_t across = 0; across < job->product.columns; across++) {
            const int8_t *three[KARAT_M4_PIXELS];
#pragma GCC unroll 3
            for (size_t pixel = 0; pixel < KARAT_M4_PIXELS; pixel++) {
                const size_t x_column = job->columns.input + column + pixel - across;
                three[pixel] = x_row < geometry->rows.output && x_column < width
                                   ? job->x + (line + x_column) * pixel_bytes
                                   : job->padding;
            }
            words = layer->format->widen(words, three, depth);
        }
    }
}

/* Each phase has its own weights, and so its own share of x's zero point in the bias. */
static void fold_phase(karat_m4_product *product, const karat_m4_layer *layer,
                       karat_m4_channel *folded) {
    for (size_t o = 0; o < layer->geometry.group_outputs; o++) {
        folded[o] = product->channels[o];
        for (size_t row = 0; row < product->rows; row++) {
            const int8_t *weights =
                product->weights + o * layer->geometry.depth + row * product->row_step;
            for (size_t column = 0; column < product->columns; column++) {
                karat_m4_fold(layer, &folded[o], weights + column * product->column_step,
                              product->depth, 1);
            }
        }
    }
    product->channels = folded;
}

static void start_phase(work *job, size_t group, void *scratch) {
    const karat_m4_layer *layer = job->layer;
    const karat_geometry *geometry = &layer->geometry;
    karat_m4_product *product = &job->product;
    const size_t depth = geometry->group_inputs;
    karat_m4_product_begin(layer, group, scratch, product);
    product->y_stride *= geometry->columns.stride;
    product->depth = depth;
    if (depth == 0 || job->rows.taps == 0 || job->columns.taps == 0) {
        product->rows = 0;
        return;
    }
    product->rows = job->rows.taps;
    product->columns = job->columns.taps;
    product->row_step = geometry->rows.stride * geometry->columns.taps * depth;
    product->column_step = geometry->columns.stride * depth;
    product->weights +=
        (job->rows.first_tap * geometry->columns.taps + job->columns.first_tap) * depth;
    if (layer->x_zero_point != 0) {
        fold_phase(product, layer, job->folded);
    }
}

static void run_phase(work *job) {
    const karat_m4_layer *layer = job->layer;
    const karat_geometry *geometry = &layer->geometry;
    const size_t pixel_bytes = geometry->outputs * layer->format->bytes;
    for (size_t batch = 0; batch < layer->batches; batch++) {
        for (size_t row = 0; row < job->rows.outputs; row++) {
            const size_t line =
                batch * geometry->rows.input + job->rows.first + row * geometry->rows.stride;
            int8_t *y =
                job->y + (line * geometry->columns.input + job->columns.first) * pixel_bytes;
            for (size_t column = 0; column < job->columns.outputs; column += KARAT_M4_PIXELS) {
                const size_t pixels =
                    KARAT_MIN(job->columns.outputs - column, (size_t)KARAT_M4_PIXELS);
                gather(job, batch, row, column);
                karat_m4_multiply(layer, &job->product, pixels, y + column * job->product.y_stride);
            }
        }
    }
}

static karat_status run(const karat_plan *plan, const void *const *inputs, void *output,
                        void *scratch) {
    const karat_m4_layer *layer = (const karat_m4_layer *)plan;
    const karat_geometry *geometry = &layer->geometry;
    const size_t bytes = layer->format->bytes;
    const size_t row_phases = KARAT_MIN(geometry->rows.stride, geometry->rows.input);
    const size_t column_phases = KARAT_MIN(geometry->columns.stride, geometry->columns.input);
    const size_t padding_bytes = karat_round_up(geometry->group_inputs * bytes, KARAT_ALIGNMENT);
    const size_t folded_count = layer->x_zero_point == 0 ? 0 : geometry->group_outputs;
    work job = {.layer = layer, .padding = scratch, .folded = karat_at(scratch, padding_bytes)};
    karat_m4_fill_padding(layer, scratch, geometry->group_inputs);
    for (size_t group = 0; group < geometry->groups; group++) {
        if (plan->input_bytes[0] > 0) {
            job.x = (const int8_t *)inputs[0] + group * geometry->group_inputs * bytes;
        }
        job.y = (int8_t *)output + group * geometry->group_outputs * bytes;
        for (size_t row = 0; row < row_phases; row++) {
            job.rows = phase_of(&geometry->rows, row);
            for (size_t column = 0; column < column_phases; column++) {
                job.columns = phase_of(&geometry->columns, column);
                start_phase(&job, group, job.folded + folded_count);
                karat_m4_product_ready(layer, &job.product);
                run_phase(&job);
            }
        }
    }
    karat_m4_activate(layer, output);
    return KARAT_OK;
}

static KARAT_M4_COLD karat_status plan(const karat_linear *layer, const char *kernel,
                                       const karat_m4_format *format, karat_setup *setup) {
    const size_t taps = karat_divide_up(layer->rows.taps, layer->rows.stride) *
                        karat_divide_up(layer->columns.taps, layer->columns.stride);
    const size_t folded = layer->x->quantization.zero_point == 0 ? 0 : layer->group_outputs;
    karat_m4_request request = {run, kernel, format, 0, false};
    karat_reserve(&request.scratch_bytes, layer->group_inputs, format->bytes);
    karat_reserve(&request.scratch_bytes, folded, sizeof(karat_m4_channel));
    karat_reserve(&request.scratch_bytes, 1, sizeof(karat_m4_workspace));
    karat_reserve(&request.scratch_bytes,
                  karat_size_mul(taps, karat_m4_patch_words(layer->group_inputs)),
                  sizeof(uint32_t));
    return karat_m4_plan_layer(layer, &request, setup);
}

karat_status karat_armv7em_plan_transposed_s8(const karat_linear *layer, karat_setup *setup) {
    return plan(layer, "transposed_s8_armv7em", &karat_m4_format_s8, setup);
}

karat_status karat_armv7em_plan_transposed_s16(const karat_linear *layer, karat_setup *setup) {
    return plan(layer, "transposed_s16_armv7em", &karat_m4_format_s16, setup);
}
