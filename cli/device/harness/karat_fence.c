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
    for (size_t i = 0; to != from && i < bytes; i++) {
        const size_t at = (uintptr_t)to < (uintptr_t)from ? i : bytes - 1 - i;
        byte[at] = ((const unsigned char *)from)[at];
    }
}

/* Unlike the poison and unlike an input's, so that copying either over a guard shows. */
static unsigned char guard_value(const karat_fence *fence) {
    return (unsigned char)(fence->poison ^ (fence->sealed ? 0x33 : 0x66));
}

static int guard_holds(const karat_fence *fence, int32_t start, int32_t hit[2]) {
    int holds = 1;
    for (int32_t at = start; at < start + KARAT_GUARD_BYTES; at++) {
        if (fence->data[at] != guard_value(fence)) {
            hit[0] = holds ? at : hit[0];
            hit[1] = at;
            holds = 0;
        }
    }
    return holds;
}

void karat_fence_raise(karat_fence *fence, unsigned char poison) {
    fence->poison = poison;
    karat_fill(fence->data - KARAT_GUARD_BYTES, guard_value(fence), KARAT_GUARD_BYTES);
    karat_fill(fence->data + fence->bytes, guard_value(fence), KARAT_GUARD_BYTES);
}

void karat_fence_seal(karat_fence *fence) {
    fence->hash = karat_hash(KARAT_HASH_START, fence->data, fence->bytes);
    fence->sealed = 1;
    karat_fence_raise(fence, fence->poison);
}

int karat_fence_check(const karat_fence *fence, int32_t hit[2]) {
    if (!guard_holds(fence, (int32_t)fence->bytes, hit)) {
        return KARAT_WROTE_AFTER;
    }
    if (!guard_holds(fence, -KARAT_GUARD_BYTES, hit)) {
        return KARAT_WROTE_BEFORE;
    }
    if (fence->sealed && karat_hash(KARAT_HASH_START, fence->data, fence->bytes) != fence->hash) {
        return KARAT_CHANGED;
    }
    return KARAT_INTACT;
}

uint32_t karat_hash(uint32_t hash, const void *data, size_t bytes) {
    const unsigned char *const byte = data;
    for (size_t i = 0; i < bytes; i++) {
        hash = (uint32_t)((hash ^ byte[i]) * 16777619UL);
    }
    return hash;
}
