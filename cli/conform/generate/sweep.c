/* Every small geometry of a window. */
#include "conform/generate/cases.h"

enum { SWEEP_TRIES = 6 };

/* One axis of a geometry. */
typedef struct axis_sizes {
    size_t image;
    size_t window;
    size_t stride;
    size_t dilation;
} axis_sizes;

static const axis_sizes single_cell = {1, 1, 1, 1};

static bool is_within(axis_sizes axis, axis_sizes most) {
    return axis.image <= most.image && axis.window <= most.window && axis.stride <= most.stride &&
           axis.dilation <= most.dilation;
}

/* Counts from all ones. A window of one cell has no dilation. */
static bool next_axis(axis_sizes *axis, axis_sizes most) {
    size_t *digits[] = {&axis->image, &axis->window, &axis->stride, &axis->dilation};
    const size_t limits[] = {most.image, most.window, most.stride, most.dilation};
    for (size_t i = 0; i < COUNT_OF(digits); i++) {
        if (++*digits[i] <= limits[i]) {
            return axis->window > 1 || axis->dilation == 1 || next_axis(axis, most);
        }
        *digits[i] = 1;
    }
    return false;
}

static void list_geometry(case_list *list, const scope_signature *scoped, axis_sizes down,
                          axis_sizes across, const char *padding) {
    const scope *allowed = list->allowed;
    pool *memory = list->memory;
    const char *params = pool_format(
        memory,
        "height=%zu width=%zu window_height=%zu window_width=%zu stride=[%zu,%zu] padding=%s",
        down.image, across.image, down.window, across.window, down.stride, across.stride, padding);
    const char *title =
        pool_format(memory, "image%zux%zu_window%zux%zu_stride%zux%zu", down.image, across.image,
                    down.window, across.window, down.stride, across.stride);
    if (allowed->set->op->traits & HAS_DILATION) {
        params =
            pool_format(memory, "%s dilation=[%zu,%zu]", params, down.dilation, across.dilation);
        title = pool_format(memory, "%s_dilation%zux%zu", title, down.dilation, across.dilation);
    }
    title = pool_format(memory, "%s_%s", title, padding);
    rng source = rng_for(allowed->request->seed, title);
    listed_case next = {usual_choice(scoped, rng_next(&source)), title,
                        "geometry: one of all the small ones"};
    holds_add_all(&next.wanted.loose, allowed->set, "in_channels=4,8", memory);
    holds_add_all(&next.wanted.exact, allowed->set, params, memory);
    list_case(list, next, SWEEP_TRIES);
}

/* Every geometry in which both axes are within `both`, or one is a single cell. */
static void list_geometries(case_list *list, const scope_signature *scoped, axis_sizes both,
                            axis_sizes alone) {
    axis_sizes down = single_cell;
    axis_sizes across = single_cell;
    do {
        if ((is_within(down, both) && is_within(across, both)) || is_within(down, single_cell) ||
            is_within(across, single_cell)) {
            list_geometry(list, scoped, down, across, "valid");
            list_geometry(list, scoped, down, across, "same");
        }
    } while (!is_enough(list->allowed, list->count) &&
             (next_axis(&across, alone) || next_axis(&down, alone)));
}

/*
 * Where windows meet the ends of an image, classes are too coarse: exact sizes matter. So a suite
 * that has room gets the geometries in which image and window are one row, or one column.
 */
void list_lines(case_list *list) {
    const scope *allowed = list->allowed;
    const op_traits traits = allowed->set->op->traits;
    for (size_t i = 0; (traits & HAS_WINDOW) && i < allowed->set->signature_count; i++) {
        const scope_signature *scoped = &allowed->signatures[i];
        const bool matters = signature_dtype(&scoped->signature) == KARAT_INT8 &&
                             allowed->request->tflite_micro && (traits & CONVOLVES);
        if (scoped->first_of_dtype && (matters || allowed->request->thorough)) {
            list_geometries(list, scoped, single_cell, (axis_sizes){5, 6, 3, 1});
        }
    }
}

void list_sweep(case_list *list) {
    const op_traits traits = list->allowed->set->op->traits;
    const bool dilates = traits & HAS_DILATION;
    if (!(traits & HAS_WINDOW)) {
        problem_set(&list->obstacle, "it has no window to sweep");
        return;
    }
    list_geometries(list, list->allowed->first_signature, (axis_sizes){4, 3, 3, dilates ? 2 : 1},
                    (axis_sizes){9, 6, 4, dilates ? 3 : 1});
}
