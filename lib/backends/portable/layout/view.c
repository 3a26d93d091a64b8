#include "backends/portable/layout/kernels.h"
#include "backends/vector/loops.h"
#include "core/parallel.h"
#include <karat/base.h>

typedef struct view_call {
    const karat_copy_constants *view;
    const uint8_t *x;
    uint8_t *y;
} view_call;

static void copy_shares(const void *context, size_t begin, size_t end, size_t thread) {
    (void)thread;
    const view_call *const call = context;
    const karat_copy_constants *const view = call->view;
    const size_t divided = KARAT_HOSTED ? view->split : KARAT_BOX_AXES - 1;
    const karat_copy_axis split = view->axes[divided];
    karat_box_loop *const copy = view->beyond_cache
                                     ? KARAT_VECTOR_OR(view->isa, stream_box, karat_copy_box)
                                     : KARAT_VECTOR_OR(view->isa, copy_box, karat_copy_box);
    for (size_t share = begin; share < end;) {
        const size_t skipped = share % split.size;
        ptrdiff_t from = (ptrdiff_t)view->first + (ptrdiff_t)skipped * split.from;
        ptrdiff_t to = (ptrdiff_t)skipped * split.to;
        for (size_t axis = KARAT_BOX_AXES, index = share / split.size; index > 0; axis++) {
            from += (ptrdiff_t)(index % view->axes[axis].size) * view->axes[axis].from;
            to += (ptrdiff_t)(index % view->axes[axis].size) * view->axes[axis].to;
            index /= view->axes[axis].size;
        }
        karat_box box = {view->axes[2], view->axes[1], view->axes[0], view->chunk_bytes};
        karat_copy_axis *const axes[] = {&box.chunks, &box.rows, &box.planes};
        axes[divided]->size = KARAT_MIN(split.size - skipped, end - share);
        copy(&box, call->x + from, call->y + to);
        share += axes[divided]->size;
    }
}

void karat_copy_portable(const void *constants, const void *const *inputs, void *const *outputs,
                         void *scratch) {
    (void)scratch;
    const karat_copy_constants *const view = constants;
    if (inputs[0] != outputs[0]) {
        karat_parallel_for(view->threads, view->boxes * view->axes[view->split].size, copy_shares,
                           &(view_call){view, inputs[0], outputs[0]});
    }
}
