/* Poisoned buffers between guard bytes, for all firmware that runs cases. C99, no C library. */
#ifndef KARAT_FENCE_H
#define KARAT_FENCE_H

#include <stddef.h>
#include <stdint.h>

enum {
    KARAT_GUARD_BYTES = 32, /* on each side of a buffer */
    KARAT_WIDEST = 16,      /* the alignment of a buffer that is not misaligned on purpose */

    /* Each case runs twice. A byte that shows the poison both times was never stored. */
    KARAT_FIRST_POISON = 0xA5,
    KARAT_SECOND_POISON = 0x5A
};

/* What a kernel did to a buffer. */
enum { KARAT_INTACT, KARAT_WROTE_BEFORE, KARAT_WROTE_AFTER, KARAT_CHANGED };

/* The buffers that are not inputs, whose numbers count from 0. */
enum { KARAT_BUFFER_OUTPUT = -1, KARAT_BUFFER_SCRATCH = -2, KARAT_BUFFER_PLAN = -3 };

/* Memory that is handed out from the front. */
typedef struct karat_arena {
    unsigned char *next;
    size_t left;
} karat_arena;

typedef struct karat_fence {
    unsigned char *data;
    size_t bytes;
    uint32_t hash;
    unsigned char poison;
    unsigned char sealed;
} karat_fence;

/*
 * Room for `bytes` and the guards, at an address that is `phase` past a multiple of `alignment`.
 * NULL if the arena is too small.
 */
unsigned char *karat_arena_take(karat_arena *arena, size_t bytes, size_t alignment, size_t phase);

/* Writes the guards around a buffer from an arena, and leaves its contents. */
void karat_fence_raise(karat_fence *fence, unsigned char *data, size_t bytes, unsigned char poison);
void karat_fence_poison(const karat_fence *fence);

/* From now on, the contents must not change either. */
void karat_fence_seal(karat_fence *fence);

/* KARAT_INTACT, or the damage. */
int karat_fence_check(const karat_fence *fence);

void karat_fill(void *data, unsigned char value, size_t bytes);

/* The two may overlap if `to` is the higher. */
void karat_move(void *to, const void *from, size_t bytes);

/* FNV-1a, which any change of one byte alters. */
uint32_t karat_hash(const void *data, size_t bytes);

#endif
