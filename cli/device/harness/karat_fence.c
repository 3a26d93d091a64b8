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

void karat_fence_locate(const karat_fence *fence, int32_t first, int32_t last,
                        karat_result *result) {
    result->buffer = fence->buffer;
    result->buffer_bytes = (uint32_t)fence->bytes;
    result->first = first;
    result->last = last;
}

static int broken(const karat_fence *fence, uint32_t damage, int32_t first, int32_t last,
                  karat_result *result) {
    result->status = KARAT_RESULT_DAMAGED;
    result->detail = damage;
    karat_fence_locate(fence, first, last, result);
    return 0;
}

static int guard_holds(const karat_fence *fence, int32_t first, uint32_t damage,
                       karat_result *result) {
    int32_t last = first + KARAT_GUARD_BYTES - 1;
    while (first <= last && fence->data[first] == guard_value(fence)) {
        first++;
    }
    while (first < last && fence->data[last] == guard_value(fence)) {
        last--;
    }
    return first > last || broken(fence, damage, first, last, result);
}

int karat_fence_holds(const karat_fence *fence, karat_result *result) {
    return guard_holds(fence, (int32_t)fence->bytes, KARAT_WROTE_AFTER, result) &&
           guard_holds(fence, -KARAT_GUARD_BYTES, KARAT_WROTE_BEFORE, result) &&
           (!fence->sealed ||
            karat_hash(KARAT_HASH_START, fence->data, fence->bytes) == fence->hash ||
            broken(fence, KARAT_CHANGED, 0, 0, result));
}

uint32_t karat_hash(uint32_t hash, const void *data, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        hash = karat_hash_byte(hash, ((const unsigned char *)data)[i]);
    }
    return hash;
}
