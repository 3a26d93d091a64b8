/* Poisoned buffers between guard bytes. */
#ifndef KARAT_FENCE_H
#define KARAT_FENCE_H

#include "karat_protocol.h"
#include <stddef.h>

enum {
    KARAT_GUARD_BYTES = 32, /* on each side of a buffer */

    /* Each case runs twice. A byte that shows the poison both times was never stored. */
    KARAT_FIRST_POISON = 0xA5,
    KARAT_SECOND_POISON = 0x5A
};

/* What a kernel did to a buffer. */
enum { KARAT_WROTE_BEFORE = 1, KARAT_WROTE_AFTER, KARAT_CHANGED };

/* The buffers that are not inputs or states, whose numbers count from 0. */
enum {
    KARAT_BUFFER_OUTPUT = -1,
    KARAT_BUFFER_SCRATCH = -2,
    KARAT_BUFFER_PLAN = -3,
    KARAT_BUFFER_PARAMS = -4,
    KARAT_BUFFER_SECOND_SCRATCH = -5 /* and so on, downwards */
};

typedef struct karat_fence {
    unsigned char *data;    /* NULL for a buffer that is not fenced */
    unsigned char *aligned; /* where it lies unless it is misaligned */
    size_t bytes;
    uint32_t hash;
    int16_t buffer; /* its number */
    unsigned char poison;
    unsigned char sealed;
} karat_fence;

/* Writes the guards, and leaves the contents. */
void karat_fence_raise(karat_fence *fence, unsigned char poison);

/* From now on, the contents must not change either. */
void karat_fence_seal(karat_fence *fence);

/* If it returns 0, the result gives the damage. */
int karat_fence_holds(const karat_fence *fence, karat_result *result);

/* Has the result name the buffer, and a range of offsets from its start. */
void karat_fence_locate(const karat_fence *fence, int32_t first, int32_t last,
                        karat_result *result);

void karat_fill(void *data, unsigned char value, size_t bytes);

/* The two may overlap. */
void karat_move(void *to, const void *from, size_t bytes);

/* FNV-1a, which any change of one byte alters. It goes on from `hash`. */
#define KARAT_HASH_START 2166136261UL
uint32_t karat_hash(uint32_t hash, const void *data, size_t bytes);

static inline uint32_t karat_hash_byte(uint32_t hash, unsigned char byte) {
    return (uint32_t)((hash ^ byte) * 16777619UL);
}

#endif
