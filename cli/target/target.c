#include "target/target.h"

void *target_new(size_t bytes, target base) {
    target *const self = pool_alloc(&base.memory, 1, bytes);
    *self = base;
    self->jobs = base.jobs != 0 ? base.jobs : 1;
    self->close = base.close != NULL ? base.close : target_free;
    return self;
}

void target_free(target *self) {
    pool memory = self->memory;
    pool_free(&memory);
}
