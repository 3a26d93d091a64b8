/*
 * Fixed-point transposed convolutions. Outputs a stride apart meet the same taps, so each such
 * phase is a small convolution of its own, and no product is spent on the gaps.
 */
#include "backends/armv7em/linear/product.h"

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
    const karat_geometry *geometry = &layer->fixed.geometry;
    const size_t depth = geometry->group_inputs;
    const size_t pixel_bytes = geometry->inputs * layer->bytes;
    const size_t width = geometry->columns.output;
    uint32_t *words = job->product.patcher.patches;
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
            words = karat_m4_widen_any(&job->product.patcher, words, three, depth);
        }
    }
}

/* Each phase has its own weights, and so its own share of an int16 zero point in the bias. */
static void fold_phase(karat_m4_product *product, const karat_m4_layer *layer,
                       karat_m4_channel *folded) {
    const karat_m4_gemm_call *call = &product->call;
    for (size_t o = 0; o < layer->fixed.geometry.group_outputs; o++) {
        folded[o] = call->channels[o];
        for (size_t piece = 0; piece < product->rows * product->columns; piece++) {
            const size_t at = piece / product->columns * product->row_step +
                              piece % product->columns * product->column_step;
            karat_m4_fold(layer, &folded[o], call->weights + o * call->weight_stride + at,
                          call->depth, 1);
        }
    }
    product->call.channels = folded;
}

static void start_phase(work *job, size_t group) {
    const karat_geometry *geometry = &job->layer->fixed.geometry;
    karat_m4_product *product = &job->product;
    const size_t depth = geometry->group_inputs;
    karat_m4_product_select(product, group);
    if (depth != geometry->depth || job->rows.taps * job->columns.taps == 0) {
        product->patcher.multiply = karat_m4_multiply_pieces;
    }
    product->call.out_stride *= geometry->columns.stride;
    product->call.depth = depth;
    product->call.weights +=
        (job->rows.first_tap * geometry->columns.taps + job->columns.first_tap) * depth;
    product->rows = job->rows.taps;
    product->columns = job->columns.taps;
    product->row_step = geometry->rows.stride * geometry->columns.taps * depth;
    product->column_step = geometry->columns.stride * depth;
    if (job->layer->bytes == 2 && job->layer->fixed.x_zero_point != 0) {
        fold_phase(product, job->layer, job->folded);
    }
}

static void run_phase(work *job) {
    const karat_m4_layer *layer = job->layer;
    const karat_geometry *geometry = &layer->fixed.geometry;
    const size_t pixel_bytes = geometry->outputs * layer->bytes;
    for (size_t batch = 0; batch < geometry->batches; batch++) {
        for (size_t row = 0; row < job->rows.outputs; row++) {
            const size_t line =
                batch * geometry->rows.input + job->rows.first + row * geometry->rows.stride;
            int8_t *y =
                job->y + (line * geometry->columns.input + job->columns.first) * pixel_bytes;
            for (size_t column = 0; column < job->columns.outputs; column += KARAT_M4_PIXELS) {
                const size_t pixels =
                    KARAT_MIN(job->columns.outputs - column, (size_t)KARAT_M4_PIXELS);
                gather(job, batch, row, column);
                job->product.patcher.multiply(&job->product.patcher,
                                              y + column * job->product.call.out_stride, pixels);
            }
        }
    }
}

/* Behind the patches, scratch holds a pixel of padding and then the folded channels. */
static void run(work *job, const int8_t *x, int8_t *y) {
    const karat_geometry *geometry = &job->layer->fixed.geometry;
    const karat_axis_walk *rows = &geometry->rows;
    const karat_axis_walk *columns = &geometry->columns;
    const size_t bytes = job->layer->bytes;
    uint32_t *padding = job->product.patcher.patches + karat_m4_phase_words(geometry);
    karat_m4_fill_padding(job->layer, padding, geometry->group_inputs);
    job->padding = (const int8_t *)padding;
    job->folded =
        (karat_m4_channel *)(padding + karat_divide_up(geometry->group_inputs * bytes, 4));
    for (size_t group = 0; group < geometry->groups; group++) {
        job->x = x + group * geometry->group_inputs * bytes;
        job->y = y + group * geometry->group_outputs * bytes;
        for (size_t row = 0; row < rows->stride && row < rows->input; row++) {
            job->rows = phase_of(rows, row);
            for (size_t column = 0; column < columns->stride && column < columns->input; column++) {
                job->columns = phase_of(columns, column);
                start_phase(job, group);
                run_phase(job);
            }
        }
    }
}

void karat_transposed_s8_armv7em(const void *constants, const void *const *inputs,
                                 void *const *outputs, void *scratch) {
    work job = {.layer = constants};
    karat_m4_product_open(&job.product, job.layer, scratch, sizeof(int8_t));
    run(&job, inputs[0], outputs[0]);
    karat_m4_activate(job.layer, outputs[0], sizeof(int8_t));
}

void karat_transposed_s16_armv7em(const void *constants, const void *const *inputs,
                                  void *const *outputs, void *scratch) {
    work job = {.layer = constants};
    karat_m4_product_open(&job.product, job.layer, scratch, sizeof(int16_t));
    run(&job, inputs[0], outputs[0]);
    karat_m4_activate(job.layer, outputs[0], sizeof(int16_t));
}
