#include "karat_fence.h"

/* These two go through volatile pointers, or compilers would call memset and memmove. */
void karat_fill(void *data, unsigned char value, size_t bytes) {
    volatile unsigned char *const byte = data;
    for (size_t i = 0; i < bytes; i++) {
        byte[i] = value;
    }
}

void karat_move(void *to, const void *from, size_t bytes) {
    volatile unsigned char *const byte = to;
    while (bytes-- > 0) {
        byte[bytes] = ((const unsigned char *)from)[bytes];
    }
}

/* Unlike the poison, so that copying unwritten bytes over a guard shows. */
static unsigned char guard_value(const karat_fence *fence) {
    return (unsigned char)(fence->poison ^ (fence->sealed ? 0x33 : 0x66));
}

static int guard_holds(const karat_fence *fence, const unsigned char *guard) {
    for (size_t i = 0; i < KARAT_GUARD_BYTES; i++) {
        if (guard[i] != guard_value(fence)) {
            return 0;
        }
    }
    return 1;
}

static void write_guards(const karat_fence *fence) {
    karat_fill(fence->data - KARAT_GUARD_BYTES, guard_value(fence), KARAT_GUARD_BYTES);
    karat_fill(fence->data + fence->bytes, guard_value(fence), KARAT_GUARD_BYTES);
}

unsigned char *karat_arena_take(karat_arena *arena, size_t bytes, size_t alignment, size_t phase) {
    const size_t at = (size_t)(((uintptr_t)arena->next + KARAT_GUARD_BYTES) % alignment);
    const size_t front = KARAT_GUARD_BYTES + (phase + alignment - at) % alignment;
    if (bytes > arena->left || front + KARAT_GUARD_BYTES > arena->left - bytes) {
        return NULL;
    }
    unsigned char *const data = arena->next + front;
    arena->next = data + bytes + KARAT_GUARD_BYTES;
    arena->left -= front + bytes + KARAT_GUARD_BYTES;
    return data;
}

void karat_fence_raise(karat_fence *fence, unsigned char *data, size_t bytes,
                       unsigned char poison) {
    fence->data = data;
    fence->bytes = bytes;
    fence->poison = poison;
    fence->sealed = 0;
    write_guards(fence);
}

void karat_fence_poison(const karat_fence *fence) {
    karat_fill(fence->data, fence->poison, fence->bytes);
}

void karat_fence_seal(karat_fence *fence) {
    fence->hash = karat_hash(fence->data, fence->bytes);
    fence->sealed = 1;

    /* New guards, so that copying from past an input's end to past the output's shows too. */
    write_guards(fence);
}

int karat_fence_check(const karat_fence *fence) {
    if (!guard_holds(fence, fence->data + fence->bytes)) {
        return KARAT_WROTE_AFTER;
    }
    if (!guard_holds(fence, fence->data - KARAT_GUARD_BYTES)) {
        return KARAT_WROTE_BEFORE;
    }
    if (fence->sealed && karat_hash(fence->data, fence->bytes) != fence->hash) {
        return KARAT_CHANGED;
    }
    return KARAT_INTACT;
}

uint32_t karat_hash(const void *data, size_t bytes) {
    const unsigned char *const byte = data;
    uint32_t hash = 2166136261UL;
    for (size_t i = 0; i < bytes; i++) {
        hash = (uint32_t)((hash ^ byte[i]) * 16777619UL);
    }
    return hash;
}
