/* Karat's own generator (SplitMix64), so that a seed gives the same bytes on any machine. */
#ifndef CLI_UTIL_RANDOM_H
#define CLI_UTIL_RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Draw in separate statements: C does not fix the order of arguments or operands. */
typedef struct rng {
    uint64_t state;
} rng;

/* A stream of its own for each seed and label. */
rng rng_for(uint64_t seed, const char *label);
uint64_t rng_next(rng *source);

/* From low to high, both included. */
int64_t rng_between(rng *source, int64_t low, int64_t high);

/* From 0 to count - 1. */
size_t rng_below(rng *source, size_t count);

/* In [0, 1). */
double rng_unit(rng *source);

/* True once in `times`. */
bool rng_one_in(rng *source, size_t times);

#endif
