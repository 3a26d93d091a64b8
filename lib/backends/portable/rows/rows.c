#include "backends/portable/rows/rows.h"
#include "core/parallel.h"

typedef struct row_call {
    const karat_row_walk *walk;
    karat_row_loop *loop;
    const void *constants;
    const uint8_t *x;
    uint8_t *y;
} row_call;

static void do_rows(const void *context, size_t begin, size_t end, size_t thread) {
    (void)thread;
    const row_call *const call = context;
    const size_t n = call->walk->length;
    for (size_t first = begin * n; first < end * n; first += n) {
        call->loop(call->constants, call->x + first * call->walk->x_bytes,
                   call->y + first * call->walk->y_bytes, n);
    }
}

void karat_each_row(const karat_row_walk *walk, karat_row_loop *loop, const void *constants,
                    const void *x, void *y) {
    karat_parallel_for(walk->threads, walk->count, do_rows,
                       &(row_call){walk, loop, constants, x, y});
}
