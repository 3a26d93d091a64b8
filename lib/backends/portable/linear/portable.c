/* The portable driver: gathers a few pixels' patches, then runs every channel over them. */
#include "backends/portable/linear/portable.h"
#include "core/bytes.h"
#include "core/parallel.h"

enum { WORK_PER_THREAD = 1 << 16 };

typedef struct job {
    const karat_portable_plan *plan;
    const void *x;
    void *y;
    void *scratch;
} job;

static void gather_patch(const job *work, size_t pixel, size_t group, unsigned char *patch) {
    const karat_geometry *geometry = &work->plan->geometry;
    const karat_axis_walk *rows = &geometry->rows;
    const karat_axis_walk *columns = &geometry->columns;
    const size_t line = pixel / columns->output;
    const bool taps_adjoin = geometry->groups == 1 && columns->dilation == 1;
    for (size_t down = 0; down < rows->taps; down++) {
        const size_t row = karat_tap_input(rows, line % rows->output, down);
        for (size_t across = 0, taps = 1; across < columns->taps; across += taps) {
            const size_t column = karat_tap_input(columns, pixel % columns->output, across);
            const bool inside = row < rows->input && column < columns->input;
            taps = inside && taps_adjoin
                       ? KARAT_MIN(columns->taps - across, columns->input - column)
                       : 1;
            const size_t cells = taps * geometry->group_inputs;
            if (inside) {
                const size_t at =
                    (line / rows->output * rows->input + row) * columns->input + column;
                work->plan->steps->read(work->plan, work->x,
                                        at * geometry->inputs + group * geometry->group_inputs,
                                        patch, cells);
            } else {
                karat_set_bytes(patch, 0, cells * KARAT_CELL_BYTES);
            }
            patch += cells * KARAT_CELL_BYTES;
        }
    }
}

/* Each tap goes where its weights lie in the depth. */
static void gather_transposed_patch(const job *work, const karat_pixel_run *run, size_t index,
                                    size_t group, void *patch) {
    const karat_geometry *geometry = &work->plan->geometry;
    const size_t cells = geometry->group_inputs;
    for (size_t i = 0; i < karat_run_taps(run); i++) {
        const karat_run_tap at = karat_run_tap_at(geometry, run, i);
        work->plan->steps->read(work->plan, work->x,
                                (at.pixel + index) * geometry->inputs + group * cells,
                                karat_at(patch, at.tap * cells * KARAT_CELL_BYTES), cells);
    }
}

static void add_patches(const karat_portable_plan *plan, const karat_pixel_run *run,
                        karat_tile *tile, void *patches) {
    const karat_geometry *geometry = &plan->geometry;
    if (geometry->kind != KARAT_LINEAR_TRANSPOSED) {
        plan->steps->add(plan, tile, patches, 0, geometry->depth);
        return;
    }
    for (size_t i = 0; i < karat_run_taps(run); i++) {
        const size_t k = karat_run_tap_at(geometry, run, i).tap * geometry->group_inputs;
        plan->steps->add(plan, tile, karat_at(patches, k * KARAT_CELL_BYTES), k,
                         geometry->group_inputs);
    }
}

static void run_group(const job *work, const karat_pixel_run *run, size_t group, void *scratch) {
    const karat_portable_plan *plan = work->plan;
    const karat_geometry *geometry = &plan->geometry;
    void *patches = geometry->depth == 0 ? NULL : karat_at(scratch, plan->patches_offset);
    for (size_t i = 0; patches != NULL && i < run->count; i++) {
        void *patch = karat_at(patches, i * geometry->depth * KARAT_CELL_BYTES);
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
        plan->steps->start(plan, &tile);
        if (patches != NULL) {
            add_patches(plan, run, &tile, patches);
        }
        plan->steps->finish(plan, &tile, work->y);
    }
}

static void run_pixels(const job *work, const karat_pixel_run *run, size_t thread) {
    const size_t offset = thread * work->plan->thread_bytes;
    void *scratch = offset == 0 ? work->scratch : karat_at(work->scratch, offset);
    for (size_t group = 0; group < work->plan->geometry.groups; group++) {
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
        while (karat_next_transposed_run(&work->plan->geometry, line, KARAT_TILE, &run)) {
            run_pixels(work, &run, thread);
        }
    }
}

static karat_status run_portable(const karat_plan *base, const void *const *inputs, void *output,
                                 void *scratch) {
    const job work = {(const karat_portable_plan *)base, inputs[0], output, scratch};
    const karat_geometry *geometry = &work.plan->geometry;
    /* A bit tensor's spare bits belong to no tile. */
    ((unsigned char *)output)[base->output_bytes - 1] = 0;
    if (geometry->kind == KARAT_LINEAR_TRANSPOSED) {
        karat_parallel_for(base->threads, geometry->lines, transposed_lines_task, &work);
    } else {
        karat_parallel_for(base->threads, geometry->pixels, pixels_task, &work);
    }
    return KARAT_OK;
}

void *karat_portable_open(const karat_linear *layer, karat_setup *setup,
                          const karat_portable_steps *steps, size_t plan_bytes,
                          karat_status *status) {
    const karat_geometry geometry = karat_geometry_of(layer);
    const size_t chunk_bytes =
        steps->needs_chunks ? KARAT_TILE * KARAT_CHUNK * KARAT_CELL_BYTES : 0;
    size_t thread_bytes = chunk_bytes;
    const size_t patches_offset =
        karat_reserve(&thread_bytes, geometry.depth, KARAT_TILE * KARAT_CELL_BYTES);
    thread_bytes = karat_round_up(thread_bytes, KARAT_ALIGNMENT);

    karat_plan_request request =
        karat_linear_request(layer, run_portable, steps->names[layer->kind]);
    const size_t most = layer->y->dtype == KARAT_BIT ? 1 : karat_setup_threads(setup);
    request.threads = karat_threads_for(most, karat_geometry_work(&geometry), WORK_PER_THREAD);
    request.plan_bytes = plan_bytes;
    request.scratch_bytes = karat_size_mul(thread_bytes, most);
    karat_portable_plan *plan = karat_plan_open(setup, &request, status);
    if (plan != NULL) {
        plan->geometry = geometry;
        plan->steps = steps;
        plan->thread_bytes = thread_bytes;
        plan->patches_offset = patches_offset;
    }
    return plan;
}
