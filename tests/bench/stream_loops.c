/* The loops that a user would write, vectorised by the compiler as well as it can. One thread. */
#include "bench/stream_work.h"
#include <string.h>

static size_t count_of(const stream_work *work) {
    return work->outer * work->middle * work->inner;
}

static void add_or_mul(void *context) {
    const stream_work *const work = context;
    const float *restrict const a = work->a.data;
    const float *restrict const b = work->b.data;
    float *restrict const y = work->output;
    const size_t n = count_of(work);
    const size_t run = work->kind == WORK_ADD_BIAS ? work->inner : n;
    const bool multiplies = work->kind == WORK_MUL;
    for (size_t first = 0; first < n; first += run) {
        for (size_t i = 0; i < run; i++) {
            y[first + i] = multiplies ? a[first + i] * b[i] : a[first + i] + b[i];
        }
    }
}

static void dequantize(void *context) {
    const stream_work *const work = context;
    const int8_t *restrict const x = work->a.data;
    float *restrict const y = work->output;
    const karat_quantization by = work->a.quantization;
    for (size_t i = 0, n = count_of(work); i < n; i++) {
        y[i] = (float)(x[i] - by.zero_point) * by.scale;
    }
}

static void quantize(void *context) {
    const stream_work *const work = context;
    const float *restrict const x = work->a.data;
    int8_t *restrict const y = work->output;
    const karat_quantization by = work->y.quantization;
    for (size_t i = 0, n = count_of(work); i < n; i++) {
        const float steps = x[i] / by.scale;
        const int32_t stored = (int32_t)(steps + __builtin_copysignf(0.5F, steps)) + by.zero_point;
        y[i] = (int8_t)KARAT_CLAMP(stored, INT8_MIN, INT8_MAX);
    }
}

/* Both sides are loaded first, or the compiler would branch. */
static void choose(void *context) {
    const stream_work *const work = context;
    const uint8_t *restrict const mask = work->truths;
    const float *restrict const a = work->a.data;
    const float *restrict const b = work->b.data;
    float *restrict const y = work->output;
    const size_t n = count_of(work);
    for (size_t i = 0; work->mask == KARAT_BIT && i < n; i += 32) {
        uint32_t word = 0;
        memcpy(&word, mask + i / 8, sizeof word);
        for (uint32_t k = 0; k < 32; k++) {
            const float otherwise = b != NULL ? b[i + k] : 0;
            const float taken = a[i + k];
            y[i + k] = (word >> k & 1) != 0 ? taken : otherwise;
        }
    }
    for (size_t i = 0, end = work->mask == KARAT_BOOL ? n : 0; i < end; i++) {
        const float otherwise = b != NULL ? b[i] : 0;
        const float taken = a[i];
        y[i] = mask[i] != 0 ? taken : otherwise;
    }
}

static float sum_of(const float *x, size_t n) {
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < n; i++) {
        sum += x[i];
    }
    return sum;
}

static void reduce(void *context) {
    const stream_work work = *(const stream_work *)context;
    const float divisor = work.kind == WORK_SUM ? 1 : (float)work.middle;
    for (size_t slab = 0; slab < work.outer; slab++) {
        const float *restrict const x =
            (const float *)work.a.data + slab * work.middle * work.inner;
        float *restrict const y = (float *)work.output + slab * work.inner;
        if (work.inner == 1) {
            *y = sum_of(x, work.middle) / divisor;
            continue;
        }
        memset(y, 0, work.inner * sizeof *y);
        for (size_t row = 0; row < work.middle; row++) {
            for (size_t i = 0; i < work.inner; i++) {
                y[i] += x[row * work.inner + i];
            }
        }
        for (size_t i = 0; i < work.inner; i++) {
            y[i] /= divisor;
        }
    }
}

static void shuffle(void *context) {
    const stream_work work = *(const stream_work *)context;
    const size_t groups = (size_t)work.groups;
    const size_t members = work.middle / groups;
    for (size_t first = 0; first < count_of(&work); first += work.middle * work.inner) {
        const float *restrict const x = (const float *)work.a.data + first;
        float *restrict const y = (float *)work.output + first;
        for (size_t group = 0; group < groups; group++) {
            for (size_t j = 0; work.inner == 1 && j < members; j++) {
                y[j * groups + group] = x[group * members + j];
            }
            for (size_t j = 0; work.inner > 1 && j < members; j++) {
                memcpy(y + (j * groups + group) * work.inner,
                       x + (group * members + j) * work.inner, work.inner * sizeof *y);
            }
        }
    }
}

contender stream_loop(stream_work *work) {
    static void (*const on_floats[WORK_SOFTMAX + 1])(void *) = {
        [WORK_ADD] = add_or_mul, [WORK_ADD_BIAS] = add_or_mul, [WORK_MUL] = add_or_mul,
        [WORK_WHERE] = choose,   [WORK_WHERE_ZEROS] = choose,  [WORK_SUM] = reduce,
        [WORK_MEAN] = reduce,    [WORK_SHUFFLE] = shuffle,
    };
    contender loop = {.name = "loop", .context = work};
    if (work->from == KARAT_FLOAT32 && work->to == KARAT_FLOAT32) {
        loop.run = on_floats[work->kind];
    } else if (work->from == KARAT_INT8 && work->to == KARAT_FLOAT32) {
        loop.run = dequantize;
    } else if (work->from == KARAT_FLOAT32 && work->to == KARAT_INT8) {
        loop.run = quantize;
    }
    return loop;
}
