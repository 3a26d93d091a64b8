#include "backends/portable/pool/pool.h"
#include "core/parallel.h"

typedef struct fixed_call {
    const karat_pool_constants *pool;
    karat_pool_loop *loop;
    const uint8_t *x;
    uint8_t *y;
} fixed_call;

static void pool_pixels(const void *context, size_t begin, size_t end, size_t thread) {
    (void)thread;
    const fixed_call *const call = context;
    const karat_pool_constants *const pool = call->pool;
    const karat_pool_walk *const walk = &pool->walk;
    karat_pool_cursor at = karat_pool_cursor_at(walk, begin);
    for (size_t pixel = begin; pixel < end; pixel++) {
        karat_pool_step(walk, &at);
        call->loop(&(karat_pool_window){
            .x = call->x + at.first * pool->element_bytes,
            .y = call->y + pixel * walk->channels * pool->element_bytes,
            .rows = at.rows,
            .columns = at.columns,
            .channels = walk->channels,
            .row_stride = walk->width.input * walk->channels,
            .range = pool->range,
        });
    }
}

void karat_pool_run(const karat_pool_constants *pool, const void *x, void *y,
                    karat_pool_loop *loop) {
    karat_parallel_for(pool->threads, pool->walk.pixels, pool_pixels,
                       &(fixed_call){pool, loop, x, y});
}
