/* Walks the blocks, and stages x for each. */
#include "backends/vector/linear/vector.h"
#include "core/parallel.h"
#include <karat/base.h>

typedef struct job {
    const karat_vector_plan *plan;
    const unsigned char *x;
    void *y;
    void *scratch;
} job;

/* In pixels: `before` of padding, `inside` of x from `first`, and `after` of padding. */
typedef struct band_row {
    size_t first;
    size_t before;
    size_t inside;
    size_t after;
} band_row;

/* A depth multiplier's outputs each get a copy of their operand: in place, so from the end. */
KARAT_INLINE void repeat_operands(unsigned char *operands, size_t count, size_t times,
                                  size_t operand_bytes) {
    unsigned char *to = operands + count * times * operand_bytes;
    for (size_t i = count; i-- > 0;) {
        uint32_t operand = 0;
        __builtin_memcpy(&operand, operands + i * operand_bytes, operand_bytes);
        for (size_t copy = 0; copy < times; copy++) {
            to -= operand_bytes;
            __builtin_memcpy(to, &operand, operand_bytes);
        }
    }
}

static void stage_row(const job *work, unsigned char *operands, band_row row) {
    const karat_vector_plan *plan = work->plan;
    const karat_lowering *lowering = &plan->lowering;
    const size_t inputs = plan->geometry.inputs;
    karat_line line = {
        .operands = operands,
        .before = row.before * inputs,
        .n = row.inside * inputs,
        .after = row.after * inputs,
        .dtype = plan->x.dtype,
        .zero_point = plan->x.quantization.zero_point,
    };
    if (lowering->format == KARAT_OPERANDS_FLOAT && line.dtype != KARAT_FLOAT32) {
        float *reals = (float *)line.operands + line.before;
        karat_fill_f32(line.operands, 0.0F, line.before);
        karat_decode(&plan->x, work->x, row.first * inputs, 1, reals, line.n);
        karat_fill_f32(reals + line.n, 0.0F, line.after);
    } else {
        line.x = work->x + row.first * inputs * lowering->x_bytes;
        plan->kernels->stage[lowering->format](&line);
    }
    const size_t times = lowering->depthwise ? plan->geometry.group_outputs : 1;
    if (times > 1 && lowering->format == KARAT_OPERANDS_FLOAT) {
        repeat_operands(operands, line.before + line.n + line.after, times, sizeof(float));
    } else if (times > 1) {
        repeat_operands(operands, line.before + line.n + line.after, times, sizeof(int16_t));
    }
}

/* A block's place in y. */
typedef struct block_place {
    size_t image;
    size_t line;
    size_t lines;
    size_t column;
    size_t columns;
} block_place;

/* Where the block's columns lie in any row of x. */
static band_row columns_of(const karat_axis_walk *walk, const block_place *place) {
    const size_t start = place->column * walk->stride;
    const size_t width = karat_walk_span(walk, place->columns);
    const size_t before = start < walk->pad_before ? KARAT_MIN(walk->pad_before - start, width) : 0;
    const size_t first = KARAT_MIN(start + before - walk->pad_before, walk->input);
    const size_t inside = KARAT_MIN(walk->input - first, width - before);
    return (band_row){inside == 0 ? 0 : first, before, inside, width - before - inside};
}

static const unsigned char *stage_band(const job *work, const block_place *place, void *scratch) {
    const karat_vector_plan *plan = work->plan;
    const karat_axis_walk *rows = &plan->geometry.rows;
    const size_t width = plan->geometry.columns.input;
    const band_row columns = columns_of(&plan->geometry.columns, place);
    const size_t top = karat_tap_input(rows, place->line, 0);
    if (plan->lowering.reads_x) {
        const size_t pixel = (place->image * rows->input + top) * width + columns.first;
        return work->x + pixel * plan->lowering.pixel_bytes;
    }
    unsigned char *band = karat_at(scratch, plan->scratch.band);
    const size_t count =
        (place->lines - 1) * plan->blocking.row_stride + (rows->taps - 1) * rows->dilation + 1;
    for (size_t i = 0; i < count; i++) {
        const size_t row = top + i * (rows->taps == 1 ? rows->stride : 1);
        band_row staged = {.before = columns.before + columns.inside + columns.after};
        if (row < rows->input) {
            staged = columns;
            staged.first += (place->image * rows->input + row) * width;
        }
        stage_row(work, band + i * plan->blocking.pitch, staged);
    }
    return band;
}

static void list_patches(const karat_vector_plan *plan, size_t stride, void *scratch) {
    const karat_blocking *blocking = &plan->blocking;
    const size_t fold = plan->lowering.fold;
    size_t *offsets = karat_at(scratch, plan->scratch.patch_offsets);
    for (size_t line = 0; line < blocking->lines; line++) {
        const size_t first = line * blocking->row_stride * blocking->pitch;
        for (size_t column = 0; column < blocking->columns; column += fold) {
            *offsets++ = first + column * stride * plan->lowering.pixel_bytes;
        }
    }
}

static void list_segments(const karat_vector_plan *plan, void *scratch) {
    const karat_geometry *geometry = &plan->geometry;
    const karat_lowering *lowering = &plan->lowering;
    const size_t across =
        lowering->segment_operands > geometry->group_inputs ? 1 : geometry->columns.taps;
    karat_segment *segments = karat_at(scratch, plan->scratch.segments);
    size_t count = 0;
    for (size_t row = 0; row < geometry->rows.taps; row++) {
        for (size_t column = 0; column < across; column++, count++) {
            segments[count] = (karat_segment){
                row * geometry->rows.dilation * plan->blocking.pitch +
                    column * geometry->columns.dilation * lowering->pixel_bytes,
                count * lowering->steps,
            };
        }
    }
    /* The partner of an odd last tap, whose weights are 0. */
    if (count < lowering->segments) {
        segments[count] = segments[0];
    }
}

static block_place place_of(const karat_vector_plan *plan, size_t index) {
    const karat_blocking *blocking = &plan->blocking;
    const size_t row = index / blocking->across;
    const size_t line = row % blocking->down * blocking->lines;
    const size_t column = index % blocking->across * blocking->columns;
    return (block_place){
        .image = row / blocking->down,
        .line = line,
        .lines = KARAT_MIN(plan->geometry.rows.output - line, blocking->lines),
        .column = column,
        .columns = KARAT_MIN(plan->geometry.columns.output - column, blocking->columns),
    };
}

static void run_block(const job *work, size_t index, karat_block *block) {
    const karat_vector_plan *plan = work->plan;
    const karat_geometry *geometry = &plan->geometry;
    const block_place place = place_of(plan, index);
    const size_t line = place.image * geometry->rows.output + place.line;
    block->operands = stage_band(work, &place, block->scratch);
    block->pixels = place.lines * place.columns / plan->lowering.fold;
    block->segment_count = plan->lowering.segments;
    block->y_first = (line * geometry->columns.output + place.column) * geometry->outputs;
    block->y_pitch = geometry->outputs * plan->lowering.fold;
    karat_vector_multiply(plan, block);
}

/* Stages the rows and columns of x that the run's taps read, and lists those taps. */
static void stage_transposed_run(const job *work, const karat_pixel_run *run, karat_block *block) {
    const karat_vector_plan *plan = work->plan;
    const karat_lowering *lowering = &plan->lowering;
    const size_t width = plan->geometry.columns.output;
    const size_t corner = karat_run_tap_at(&plan->geometry, run, block->segment_count - 1).pixel;
    unsigned char *band = karat_at(block->scratch, plan->scratch.band);
    block->operands = lowering->reads_x ? work->x + corner * lowering->pixel_bytes : band;
    for (size_t row = 0; !lowering->reads_x && row < run->rows.count; row++) {
        stage_row(work, band + row * plan->blocking.pitch,
                  (band_row){corner + row * width, 0, run->count + run->columns.count - 1, 0});
    }
    karat_segment *segments = karat_at(block->scratch, plan->scratch.segments);
    for (size_t i = 0; i < block->segment_count; i++) {
        const karat_run_tap at = karat_run_tap_at(&plan->geometry, run, i);
        const size_t ahead = at.pixel - corner;
        segments[i] = (karat_segment){
            ahead / width * plan->blocking.pitch + ahead % width * lowering->pixel_bytes,
            at.tap * lowering->steps,
        };
    }
}

static void run_transposed_line(const job *work, size_t line, karat_block *block) {
    const karat_vector_plan *plan = work->plan;
    karat_pixel_run run = {0};
    while (karat_next_transposed_run(&plan->geometry, line, plan->blocking.columns, &run)) {
        block->operands = work->x;
        block->pixels = run.count;
        block->segment_count = karat_run_taps(&run);
        block->y_first = run.first * plan->geometry.outputs;
        block->y_pitch = run.step * plan->geometry.outputs;
        if (block->segment_count > 0) {
            stage_transposed_run(work, &run, block);
        }
        karat_vector_multiply(plan, block);
    }
}

static void blocks_task(const void *context, size_t begin, size_t end, size_t thread) {
    const job *work = context;
    const karat_vector_plan *plan = work->plan;
    const bool transposed = plan->geometry.kind == KARAT_LINEAR_TRANSPOSED;
    karat_block block = {.y = work->y,
                         .scratch = karat_at(work->scratch, thread * plan->scratch.bytes)};
    list_patches(plan, transposed ? 1 : plan->geometry.columns.stride, block.scratch);
    if (!transposed) {
        list_segments(plan, block.scratch);
    }
    for (size_t item = begin; item < end; item++) {
        block.slice = item / plan->blocking.count;
        (transposed ? run_transposed_line : run_block)(work, item % plan->blocking.count, &block);
    }
}

static void depthwise_lines_task(const void *context, size_t begin, size_t end, size_t thread) {
    const job *work = context;
    const karat_vector_plan *plan = work->plan;
    const karat_geometry *geometry = &plan->geometry;
    const size_t image_size = geometry->rows.input * geometry->columns.input * geometry->inputs;
    karat_block block = {.scratch = karat_at(work->scratch, thread * plan->scratch.bytes)};
    float *zeros = karat_at(block.scratch, plan->scratch.band);
    karat_fill_f32(zeros, 0.0F, geometry->inputs);
    karat_depthwise_line line = {
        .zeros = zeros,
        .rows = geometry->rows,
        .columns = geometry->columns,
        .channels = geometry->outputs,
        .weights =
            karat_vector_weights(plan, (karat_channel_range){0, 0, geometry->outputs}, &block),
        .bias = plan->biases,
        .clamp = plan->clamp,
    };
    for (size_t index = begin; index < end; index++) {
        line.image = (const float *)work->x + index / geometry->rows.output * image_size;
        line.row = index % geometry->rows.output;
        line.y = (float *)work->y + index * geometry->columns.output * geometry->outputs;
        plan->kernels->depthwise_line(&line);
    }
}

void karat_vector_run(const void *constants, const void *const *inputs, void *const *outputs,
                      void *scratch) {
    const job work = {constants, inputs[0], outputs[0], scratch};
    const karat_blocking *blocking = &work.plan->blocking;
    if (work.plan->lowering.depthwise && work.plan->lowering.reads_x) {
        karat_parallel_for(work.plan->threads, work.plan->geometry.lines, depthwise_lines_task,
                           &work);
    } else {
        karat_parallel_for(work.plan->threads, blocking->count * blocking->slices, blocks_task,
                           &work);
    }
}
