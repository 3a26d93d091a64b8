#include "backends/portable/draft.h"
#include "backends/portable/layout/layout.h"
#include "backends/vector/vector.h"
#include "core/parallel.h"

enum { BOX_AXES = 3, SHARES_PER_THREAD = 8, BEYOND_EVERY_CACHE = 24 << 20 };

typedef struct view_plan {
    karat_plan base;
    karat_box_kernel *kernel;
    karat_copy_axis axes[KARAT_MAX_RANK]; /* innermost first; a box is the first three */
    size_t cell_bytes;
    size_t first;
    size_t boxes;
    size_t split; /* the axis of a box that threads divide */
} view_plan;

typedef struct view_call {
    const view_plan *plan;
    const uint8_t *x;
    uint8_t *y;
} view_call;

static void copy_shares(const void *context, size_t begin, size_t end, size_t thread) {
    (void)thread;
    const view_call *const call = context;
    const view_plan *const plan = call->plan;
    const karat_copy_axis split = plan->axes[plan->split];
    for (size_t share = begin; share < end;) {
        const size_t skipped = share % split.size;
        ptrdiff_t from = (ptrdiff_t)plan->first + (ptrdiff_t)skipped * split.from;
        ptrdiff_t to = (ptrdiff_t)skipped * split.to;
        for (size_t axis = BOX_AXES, index = share / split.size; index > 0; axis++) {
            from += (ptrdiff_t)(index % plan->axes[axis].size) * plan->axes[axis].from;
            to += (ptrdiff_t)(index % plan->axes[axis].size) * plan->axes[axis].to;
            index /= plan->axes[axis].size;
        }
        karat_box box = {plan->axes[2], plan->axes[1], plan->axes[0], plan->cell_bytes};
        karat_copy_axis *const axes[] = {&box.cells, &box.rows, &box.planes};
        axes[plan->split]->size = KARAT_MIN(split.size - skipped, end - share);
        plan->kernel(&box, call->x + from, call->y + to);
        share += axes[plan->split]->size;
    }
}

static karat_status run(const karat_plan *base, const void *const *inputs, void *output,
                        void *scratch) {
    (void)scratch;
    const view_call call = {(const view_plan *)base, inputs[0], output};
    if (inputs[0] != output) {
        karat_parallel_for(base->threads, call.plan->boxes * call.plan->axes[call.plan->split].size,
                           copy_shares, &call);
    }
    return KARAT_OK;
}

/* Drops axes of size 1, and merges each that continues the cell or the axis inside it. */
static size_t merge_axes(const karat_strided_view *view, size_t bytes, view_plan *plan) {
    size_t rank = 0;
    size_t to = bytes;
    plan->cell_bytes = bytes;
    for (size_t axis = view->rank; axis-- > 0;) {
        const size_t size = view->sizes[axis];
        if (size == 1) {
            continue;
        }
        const ptrdiff_t from = view->strides[axis] * (ptrdiff_t)bytes;
        karat_copy_axis *const inner = &plan->axes[rank == 0 ? 0 : rank - 1];
        if (rank == 0 && from == (ptrdiff_t)plan->cell_bytes) {
            plan->cell_bytes *= size;
        } else if (rank > 0 && from % inner->from == 0 &&
                   from / inner->from == (ptrdiff_t)inner->size) {
            inner->size *= size;
        } else {
            plan->axes[rank++] = (karat_copy_axis){size, from, (ptrdiff_t)to};
        }
        to *= size;
    }
    return rank;
}

/* Makes the rows the axis along which x's cells touch, so that a box uses whole cache lines. */
static void choose_rows(view_plan *plan, size_t rank) {
    for (size_t axis = rank; axis-- > 2;) {
        if (plan->axes[axis].from == (ptrdiff_t)plan->cell_bytes) {
            KARAT_SWAP(plan->axes[axis], plan->axes[axis - 1]);
        }
    }
}

static void choose_split(view_plan *plan, size_t threads) {
    plan->split = BOX_AXES - 1;
    for (size_t axis = BOX_AXES - 1; threads > 1 && axis-- > 0;) {
        const size_t size = plan->axes[plan->split].size;
        if (plan->boxes * size < threads * SHARES_PER_THREAD && plan->axes[axis].size > size) {
            plan->split = axis;
        }
    }
}

karat_status karat_view_copy_prepare(const karat_strided_view *view, const karat_tensor *x,
                                     const karat_tensor *y, karat_setup *setup) {
    const karat_isa isa = karat_isa_select(setup->max_isa);
    const size_t bytes = karat_dtype_bits(x->dtype) / 8;
    const size_t total = karat_tensor_bytes(y);
    view_plan draft = {
        .kernel = total > BEYOND_EVERY_CACHE ? KARAT_VECTOR_OR(isa, stream_box, karat_copy_box)
                                             : KARAT_VECTOR_OR(isa, copy_box, karat_copy_box),
        .first = view->first * bytes,
        .boxes = 1,
    };
    const karat_plan_request request = {
        .run = run,
        .kernel = KARAT_VECTOR_NAME("copy", isa),
        .plan_bytes = sizeof draft,
        .threads = karat_threads_for(karat_setup_threads(setup), total, KARAT_COPY_GRAIN),
        .inputs = {x},
        .input_count = 1,
        .output = y,
        .elementwise = view->may_be_in_place,
    };
    const size_t rank = total > 0 ? merge_axes(view, bytes, &draft) : 0;
    choose_rows(&draft, rank);
    for (size_t axis = 0; axis < KARAT_MAX_RANK; axis++) {
        draft.axes[axis].size = axis < rank ? draft.axes[axis].size : 1;
        draft.boxes *= axis < BOX_AXES ? 1 : draft.axes[axis].size;
    }
    choose_split(&draft, request.threads);
    return karat_plan_from_draft(setup, &request, &draft);
}
