/* Writing cases that reach each branch of the Cortex-M kernels, and checking them under QEMU. */
#ifndef TESTS_CONFORMANCE_ARMV7EM_CASES_H
#define TESTS_CONFORMANCE_ARMV7EM_CASES_H

#include "support/shell.h"
#include "util/random.h"
#include <cJSON.h>
#include <stdio.h>

typedef struct m4_suite {
    FILE *file;
    rng source;
    size_t count;
} m4_suite;

/* Sizes end at the first 0. */
typedef struct m4_shape {
    size_t sizes[4];
} m4_shape;

/* Skips the test without QEMU. */
m4_suite m4_suite_open(const char *label);

/* Starts a case, whose inputs follow. `params` and `output`, which may be NULL, are YAML keys. */
void m4_case(m4_suite *suite, const char *op, const char *params, const char *output);

/* An input with values drawn from low to high. `keys` are its dtype and quantization. */
void m4_input(m4_suite *suite, const char *name, const char *keys, m4_shape shape, int64_t low,
              int64_t high);

/* The keys of an int8 or int16 tensor. */
const char *m4_quantized(int bits, const char *scale, int zero_point);

/* A YAML list of drawn values. */
const char *m4_list(m4_suite *suite, size_t count, int64_t low, int64_t high);

/* Expects every case to give the oracle's values on both cores, from a DSP kernel. */
void m4_suite_check(m4_suite *suite);

/* The cases of `karat bench`'s report on the suite. The caller deletes them. */
cJSON *m4_suite_costs(m4_suite *suite);

#endif
