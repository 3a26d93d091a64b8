/*
 * Measures the error of a math function on every float, or on samples. A double estimate clears
 * most inputs; MPFR judges each one that could be the worst so far, and spot-checks the estimate.
 */
#include "sweep/estimate.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char usage[] =
    "usage: math_sweep FUNCTION [FIRST LAST [STEP]]  bit patterns; by default 0 0xffffffff 1\n"
    "         for exp, log, tanh, sigmoid, lgamma, digamma or trigamma\n"
    "       math_sweep pow [SAMPLES]                 by default 100000000\n"
    "       math_sweep polygamma [SAMPLES]           for each order from 2; by default 100000\n";

enum { BATCH = 2048, SPOT_CHECK_EVERY = 256 * BATCH, EXIT_USAGE = 2 };

typedef struct batch {
    float a[BATCH], b[BATCH];
    size_t count;
} batch;

typedef struct tally {
    math_subject subject;
    uint64_t inputs, judged, failures;
    double worst;
    float worst_a, worst_b;
} tally;

static void judge(tally *so_far, float a, float b, float got, estimate guess) {
    const double truth = math_truth(so_far->subject, a, b);
    const double error = math_error(got, truth);
    const bool sound = isfinite((float)truth)
                           ? fabs(guess.value - truth) <= guess.scale * ESTIMATE_ERROR + 0x1p-200
                           : math_bits((float)guess.value) == math_bits((float)truth);
    so_far->judged++;
    if ((error >= 1 || !sound) && so_far->failures++ < 10) {
        printf("FAIL at %a, %a: got %a, estimated %a, true %a\n", a, b, got, guess.value, truth);
    }
    if (error > so_far->worst) {
        so_far->worst = error;
        so_far->worst_a = a;
        so_far->worst_b = b;
    }
}

/* The largest error that the estimate leaves possible. */
static double error_at_most(float got, estimate guess) {
    const double slack = guess.scale * ESTIMATE_ERROR;
    if (isfinite((float)guess.value)) {
        const double error = math_error(got, guess.value) + slack * math_ulps_per_unit(guess.value);
        return isfinite((float)(fabs(guess.value) + slack)) ? error : INFINITY;
    }
    return isfinite((float)(fabs(guess.value) - slack)) ? INFINITY : math_error(got, guess.value);
}

static void measure(tally *so_far, const batch *inputs) {
    float got[BATCH];
    estimate guesses[BATCH];
    math_call_array(so_far->subject, inputs->a, inputs->b, got, inputs->count);
    estimate_all(so_far->subject, inputs->a, inputs->b, guesses, inputs->count);
    const size_t spot =
        so_far->inputs % SPOT_CHECK_EVERY == 0 ? so_far->judged % inputs->count : BATCH;
    for (size_t i = 0; i < inputs->count; i++) {
        const double bound = error_at_most(got[i], guesses[i]);
        if (!(bound <= 0.5 || (bound <= so_far->worst && bound < 1)) || i == spot) {
            judge(so_far, inputs->a[i], inputs->b[i], got[i], guesses[i]);
        }
    }
    so_far->inputs += inputs->count;
}

/* Errors up to a half are not told apart, so a smaller worst error is printed as 0.5. */
static bool report(const char *name, const tally *all) {
    printf("%s", name);
    if (all->subject.order > 1) {
        printf("(%" PRId32 ")", all->subject.order);
    }
    printf(": %.4f ULP at %a", fmax(all->worst, 0.5), all->worst_a);
    if (all->subject.op == OP_POW) {
        printf(", %a", all->worst_b);
    }
    printf("; %" PRIu64 " inputs, %" PRIu64 " judged by MPFR, %" PRIu64 " failed\n", all->inputs,
           all->judged, all->failures);
    return all->failures == 0;
}

static bool sweep(const char *name, math_subject subject, const uint64_t range[3]) {
    tally all = {.subject = subject};
    batch inputs = {0};
    for (uint64_t bits = range[0]; bits <= range[1];) {
        size_t count = 0;
        for (; count < BATCH && bits <= range[1]; bits += range[2]) {
            inputs.a[count++] = math_float_from_bits((uint32_t)bits);
        }
        inputs.count = count;
        measure(&all, &inputs);
    }
    return report(name, &all);
}

static bool sample(const char *name, math_subject subject, uint64_t count) {
    tally all = {.subject = subject};
    rng source = rng_for((uint64_t)subject.order, name);
    batch inputs;
    while (all.inputs < count) {
        inputs.count = count - all.inputs < BATCH ? count - all.inputs : BATCH;
        math_draw(subject, &source, inputs.a, inputs.b, inputs.count);
        measure(&all, &inputs);
    }
    return report(name, &all);
}

static bool sample_orders(uint64_t count) {
    bool passed = true;
    for (int32_t order = 2; order <= KARAT_MAX_POLYGAMMA_ORDER; order++) {
        passed = sample("polygamma", (math_subject){OP_POLYGAMMA, order}, count) && passed;
    }
    return passed;
}

static bool read_numbers(char **words, int count, uint64_t *numbers) {
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = strtoull(words[i], &end, 0);
        if (end == words[i] || *end != '\0' || numbers[i] > UINT32_MAX) {
            return false;
        }
    }
    return true;
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        math_subject subject;
    } swept[] = {
        {"exp", {OP_EXP, 0}},
        {"log", {OP_LOG, 0}},
        {"tanh", {OP_TANH, 0}},
        {"sigmoid", {OP_SIGMOID, 0}},
        {"lgamma", {OP_LGAMMA, 0}},
        {"digamma", {OP_DIGAMMA, 0}},
        {"trigamma", {OP_POLYGAMMA, 1}},
    };
    uint64_t numbers[3] = {0, UINT32_MAX, 1};
    const bool readable = argc >= 2 && argc <= 5 && read_numbers(argv + 2, argc - 2, numbers);
    const char *name = readable ? argv[1] : "";
    const bool sampled = argc == 2 || (argc == 3 && numbers[0] > 0);
    if (strcmp(name, "pow") == 0 && sampled) {
        return !sample(name, (math_subject){OP_POW, 0}, argc == 3 ? numbers[0] : 100000000);
    }
    if (strcmp(name, "polygamma") == 0 && sampled) {
        return !sample_orders(argc == 3 ? numbers[0] : 100000);
    }
    for (size_t i = 0; i < sizeof swept / sizeof swept[0]; i++) {
        if (strcmp(name, swept[i].name) == 0 && numbers[0] <= numbers[1] && numbers[2] > 0) {
            return !sweep(name, swept[i].subject, numbers);
        }
    }
    fputs(usage, stderr);
    return EXIT_USAGE;
}
