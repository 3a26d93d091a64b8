/* Timing Karat beside its peers: the same work in the same run, interleaved, best of several. */
#ifndef TESTS_BENCH_HARNESS_H
#define TESTS_BENCH_HARNESS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct contender {
    const char *name;
    void (*run)(void *context); /* NULL if it cannot do this work */
    void *context;
    double seconds; /* of one run, after bench_race; 0 if it did not run */
} contender;

/* Whether the command line asks for this row. Its label is "group/what". */
bool bench_wanted(const char *label);

/* The threads that every contender should use: --threads, 1 by default. OpenMP's default too. */
size_t bench_threads(void);

enum { MOST_CONTENDERS = 8 };

void bench_race(contender *contenders, size_t count);

/* Given several threads, runs the row on one first, and prints what each contender gains. */
void bench_scale(void (*race_and_print)(const void *row), const void *row);

/*
 * Prints a row: `work` per nanosecond in `unit` for each, and how many times faster the first is
 * than each other. With a `peak` in the same unit, also the first's share of it.
 */
void bench_print(const char *label, const contender *contenders, size_t count, double work,
                 const char *unit, double peak);

/* Says that an output is wrong, and makes the program exit with 1. */
__attribute__((format(printf, 1, 2))) void bench_wrong(const char *format, ...);

/* One thread's best GFLOP/s so far of nothing but FMAs, with the widest vectors that Karat uses. */
double bench_fma_peak(void);

/* Zeroed, 64-byte aligned, with room behind it for peers that read past the end. Use free. */
void *bench_alloc(size_t count, size_t size);

/* The groups, each in the file of its name. */
void bench_math(void);
void bench_dense(void);
void bench_conv(void);
void bench_models(void);
void bench_softmax(void);
void bench_streams(void);

#endif
