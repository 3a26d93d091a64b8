#include "firmware/stage.h"

enum { WORD = 4 };

void stage_open(stage *self, bool misaligned) {
    machine_arenas(self->arenas);
    self->buffer_count = 0;
    self->wall_count = 0;
    self->misaligned = misaligned;
    self->full = false;
}

/* `spare` more bytes are kept free behind it. Once the stage is full, its data is NULL. */
static stage_buffer *place(stage *self, int32_t owner, size_t bytes, size_t alignment, size_t phase,
                           size_t spare) {
    stage_buffer *const buffer = &self->buffers[self->buffer_count++];
    *buffer = (stage_buffer){.owner = owner};
    for (size_t i = 0; i < MACHINE_ARENAS && !self->full; i++) {
        unsigned char *data = karat_arena_take(&self->arenas[i], bytes + spare, alignment, phase);
        if (data) {
            karat_fence_raise(&buffer->fence, data, bytes,
                              self->misaligned ? KARAT_SECOND_POISON : KARAT_FIRST_POISON);
            return buffer;
        }
    }
    self->full = true;
    return buffer;
}

const void *stage_list(stage *self, int32_t owner, size_t count) {
    if (count == 0) {
        return NULL;
    }
    stage_buffer *const buffer = place(self, owner, count * WORD, WORD, 0, 0);
    buffer->sent = true;
    return buffer->fence.data;
}

/* Real memory ends at a word, so that is where a wall stands: at most 3 bytes behind the input. */
const void *stage_input(stage *self, int32_t owner, size_t bytes, size_t element_bytes) {
    const size_t offset = self->misaligned ? element_bytes % WORD : 0;
    const size_t to_wall = (offset + bytes + WORD - 1) / WORD * WORD - offset;
    const size_t phase = MACHINE_WALL_BYTES - to_wall % MACHINE_WALL_BYTES;
    stage_buffer *const buffer =
        place(self, owner, bytes, MACHINE_WALL_BYTES, phase, MACHINE_WALL_BYTES);
    buffer->sent = true;
    if (!self->full && self->wall_count < MACHINE_WALLS) {
        self->walls[self->wall_count++] = buffer->fence.data + to_wall;
    }
    return buffer->fence.data;
}

stage_buffer *stage_writable(stage *self, int32_t owner, size_t bytes, size_t element_bytes) {
    stage_buffer *const buffer =
        place(self, owner, bytes, KARAT_WIDEST, self->misaligned ? element_bytes : 0, 0);
    karat_fence_poison(&buffer->fence);
    return buffer;
}

void stage_receive(stage *self) {
    for (size_t i = 0; i < self->buffer_count; i++) {
        karat_fence *const fence = &self->buffers[i].fence;
        if (self->buffers[i].sent) {
            machine_read(fence->data, fence->bytes);
            karat_fence_seal(fence);
        }
    }
}

measurement stage_perform(const stage *self, void (*function)(void *), void *argument) {
    for (size_t i = 0; i < self->wall_count; i++) {
        machine_wall(i, self->walls[i]);
    }
    const measurement spent = machine_measure(function, argument);
    for (size_t i = 0; i < self->wall_count; i++) {
        machine_wall(i, NULL);
    }
    return spent;
}

bool stage_intact(const stage *self, runner_reply *reply) {
    for (size_t i = 0; i < self->buffer_count; i++) {
        const int damage = karat_fence_check(&self->buffers[i].fence);
        if (damage != KARAT_INTACT) {
            reply->detail = (uint32_t)damage;
            reply->buffer = self->buffers[i].owner;
            return false;
        }
    }
    return true;
}
