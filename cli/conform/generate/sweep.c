/* Every small geometry of a window. */
#include "conform/generate/plan.h"

enum { SWEEP_TRIES = 6 };

/* One axis of a geometry. */
typedef struct axis_sizes {
    size_t image;
    size_t window;
    size_t stride;
    size_t dilation;
} axis_sizes;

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

static void plan_geometry(plan *suite, size_t form_index, axis_sizes down, axis_sizes across,
                          const char *padding) {
    const scope *allowed = suite->allowed;
    pool *memory = suite->memory;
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
    planned next = {usual_choice(allowed, form_index, rng_next(&source)), title,
                    "geometry: one of all the small ones"};
    holds *own = pool_alloc(memory, 1, sizeof *own);
    holds_add_all(own, allowed->set, params, false, memory);
    next.wanted.own_holds = own;
    plan_add(suite, next, SWEEP_TRIES);
}

/* Every geometry in which both axes are tiny, or one is a single cell and the other small. */
void plan_sweep(plan *suite) {
    const scope *allowed = suite->allowed;
    const op_traits traits = allowed->set->op->traits;
    const axis_sizes one = {1, 1, 1, 1};
    const axis_sizes tiny = {4, 3, 3, traits & HAS_DILATION ? 2 : 1};
    const axis_sizes small = {9, 5, 4, traits & HAS_DILATION ? 3 : 1};
    problem_set(&suite->obstacle, "%s", traits & HAS_WINDOW ? "" : "it has no window to sweep");
    size_t index = 0;
    while (!allowed->wanted[index]) {
        index++;
    }
    for (axis_sizes down = one, across = one; (traits & HAS_WINDOW) && !plan_is_full(suite);) {
        if ((is_within(down, tiny) && is_within(across, tiny)) || is_within(down, one) ||
            is_within(across, one)) {
            plan_geometry(suite, index, down, across, "valid");
            plan_geometry(suite, index, down, across, "same");
        }
        if (!next_axis(&across, small) && !next_axis(&down, small)) {
            return;
        }
    }
}
