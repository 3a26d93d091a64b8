/* Comparing an output with what was wanted. */
#ifndef CLI_MODEL_COMPARE_H
#define CLI_MODEL_COMPARE_H

#include "model/case.h"

typedef struct comparison {
    size_t count;
    size_t wrong;
    size_t first; /* these two are element indices, if any is wrong */
    size_t worst;
} comparison;

bool tolerance_is_exact(const tolerance *limits);

/* The same dtype and shape, which the calls below need; otherwise the problem gives both. */
bool comparable(const karat_tensor *got, const karat_tensor *want, problem *why);

bool element_passes(const karat_tensor *got, const karat_tensor *want, const tolerance *limits,
                    size_t index);

/* |got - want| in stored values; 0 if exact, and infinite if only one is finite or NaN. */
double element_distance(const karat_tensor *got, const karat_tensor *want, size_t index);

/* How many of the dtype's values apart two finite elements are. */
uint64_t element_steps(const karat_tensor *got, const karat_tensor *want, size_t index);

comparison compare(const karat_tensor *got, const karat_tensor *want, const tolerance *limits);

#endif
