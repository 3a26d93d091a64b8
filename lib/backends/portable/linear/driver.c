/* The portable driver: gathers a few pixels' patches, then runs every channel over them. */
#include "backends/portable/linear/driver.h"
#include "core/bytes.h"
#include "core/parallel.h"

typedef struct job {
    const karat_linear_steps *steps;
    const karat_geometry *geometry; /* and the constants that start with it */
    size_t thread_bytes;
    const void *x;
    void *y;
    void *scratch;
} job;

static void gather_patch(const job *work, size_t pixel, size_t group, unsigned char *patch) {
    const karat_geometry *geometry = work->geometry;
    const karat_axis_walk *rows = &geometry->rows;
    const karat_axis_walk *columns = &geometry->columns;
    const size_t line = pixel / columns->output;
    const size_t top = karat_tap_input(rows, line % rows->output, 0);
    const size_t left = karat_tap_input(columns, pixel % columns->output, 0);
    const size_t lines_before = line / rows->output * rows->input;
    const bool taps_adjoin = geometry->groups == 1 && columns->dilation == 1;
    for (size_t down = 0; down < rows->taps; down++) {
        const size_t row = top + down * rows->dilation;
        for (size_t across = 0, taps = 1; across < columns->taps; across += taps) {
            const size_t column = left + across * columns->dilation;
            const bool inside = row < rows->input && column < columns->input;
            taps = inside && taps_adjoin
                       ? KARAT_MIN(columns->taps - across, columns->input - column)
                       : 1;
            const size_t count = taps * geometry->group_inputs;
            if (inside) {
                const size_t at = (lines_before + row) * columns->input + column;
                work->steps->read(geometry, work->x,
                                  at * geometry->inputs + group * geometry->group_inputs, patch,
                                  count);
            } else {
                karat_set_bytes(patch, 0, count * KARAT_OPERAND_BYTES);
            }
            patch += count * KARAT_OPERAND_BYTES;
        }
    }
}

/* Each tap goes where its weights lie in the depth. */
static void gather_transposed_patch(const job *work, const karat_pixel_run *run, size_t index,
                                    size_t group, void *patch) {
    const karat_geometry *geometry = work->geometry;
    const size_t count = geometry->group_inputs;
    for (size_t i = 0; i < karat_run_taps(run); i++) {
        const karat_run_tap at = karat_run_tap_at(geometry, run, i);
        work->steps->read(geometry, work->x, (at.pixel + index) * geometry->inputs + group * count,
                          karat_at(patch, at.tap * count * KARAT_OPERAND_BYTES), count);
    }
}

static void add_patches(const job *work, const karat_pixel_run *run, karat_tile *tile,
                        void *patches) {
    const karat_geometry *geometry = work->geometry;
    if (geometry->kind != KARAT_LINEAR_TRANSPOSED) {
        work->steps->add(geometry, tile, patches, 0, geometry->depth);
        return;
    }
    for (size_t i = 0; i < karat_run_taps(run); i++) {
        const size_t k = karat_run_tap_at(geometry, run, i).tap * geometry->group_inputs;
        work->steps->add(geometry, tile, karat_at(patches, k * KARAT_OPERAND_BYTES), k,
                         geometry->group_inputs);
    }
}

static void run_group(const job *work, const karat_pixel_run *run, size_t group, void *scratch) {
    const karat_geometry *geometry = work->geometry;
    void *patches = geometry->depth == 0 ? NULL : karat_at(scratch, work->steps->chunk_bytes);
    for (size_t i = 0; patches != NULL && i < run->count; i++) {
        void *patch = karat_at(patches, i * geometry->depth * KARAT_OPERAND_BYTES);
        if (geometry->kind == KARAT_LINEAR_TRANSPOSED) {
            gather_transposed_patch(work, run, i, group, patch);
        } else {
            gather_patch(work, run->first + i, group, patch);
        }
    }
    karat_tile tile;
    tile.pixels = run->count;
    tile.y_step = run->step * geometry->outputs;
    tile.chunks = scratch;
    const size_t end = (group + 1) * geometry->group_outputs;
    for (tile.channel = end - geometry->group_outputs; tile.channel < end;
         tile.channel += KARAT_TILE) {
        tile.channels = KARAT_MIN(end - tile.channel, (size_t)KARAT_TILE);
        tile.y_first = run->first * geometry->outputs + tile.channel;
        work->steps->start(geometry, &tile);
        if (patches != NULL) {
            add_patches(work, run, &tile, patches);
        }
        work->steps->finish(geometry, &tile, work->y);
    }
}

static void run_pixels(const job *work, const karat_pixel_run *run, size_t thread) {
    const size_t offset = thread * work->thread_bytes;
    void *scratch = offset == 0 ? work->scratch : karat_at(work->scratch, offset);
    for (size_t group = 0; group < work->geometry->groups; group++) {
        run_group(work, run, group, scratch);
    }
}

static void pixels_task(const void *context, size_t begin, size_t end, size_t thread) {
    karat_pixel_run run = {.step = 1};
    for (run.first = begin; run.first < end; run.first += KARAT_TILE) {
        run.count = KARAT_MIN(end - run.first, (size_t)KARAT_TILE);
        run_pixels(context, &run, thread);
    }
}

static void transposed_lines_task(const void *context, size_t begin, size_t end, size_t thread) {
    const job *work = context;
    for (size_t line = begin; line < end; line++) {
        karat_pixel_run run = {0};
        while (karat_next_transposed_run(work->geometry, line, KARAT_TILE, &run)) {
            run_pixels(work, &run, thread);
        }
    }
}

void karat_linear_drive(const karat_linear_steps *steps, const void *constants,
                        karat_linear_threads threads, const void *x, void *y, void *scratch) {
    const job work = {steps, constants, threads.scratch_bytes, x, y, scratch};
    if (work.geometry->kind == KARAT_LINEAR_TRANSPOSED) {
        karat_parallel_for(threads.count, work.geometry->lines, transposed_lines_task, &work);
    } else {
        karat_parallel_for(threads.count, work.geometry->pixels, pixels_task, &work);
    }
}
