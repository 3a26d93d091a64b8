#include "bench/harness.h"
#include "util/options.h"
#include "util/process.h"
#include <karat/karat.h>
#include <math.h>
#include <omp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static string_list filters;
static uint64_t threads = 1;
static uint64_t rounds = 7;
static bool shows_gains;
static bool any_wrong;

bool bench_wanted(const char *label) {
    bool wanted = filters.count == 0;
    for (size_t i = 0; i < filters.count; i++) {
        wanted = wanted || strstr(label, filters.items[i]) != NULL;
    }
    return wanted;
}

size_t bench_threads(void) {
    return threads;
}

static double time_batch(const contender *entrant, size_t repeats) {
    const double start = monotonic_seconds();
    for (size_t i = 0; i < repeats; i++) {
        entrant->run(entrant->context);
    }
    return (monotonic_seconds() - start) / (double)repeats;
}

/* On a shared host only some batches run undisturbed, so quick work gets more rounds. */
static void race_in_turn(contender *contenders, size_t count, double least_seconds) {
    const double batch_seconds = 3e-4;
    const double end = monotonic_seconds() + least_seconds;
    for (size_t round = 0; round < rounds || monotonic_seconds() < end; round++) {
        for (contender *entrant = contenders; entrant < contenders + count; entrant++) {
            if (entrant->run != NULL) {
                const size_t repeats = (size_t)ceil(batch_seconds / fmax(entrant->seconds, 1e-8));
                entrant->seconds = fmin(entrant->seconds, time_batch(entrant, repeats));
            }
        }
    }
}

void bench_race(contender *contenders, size_t count) {
    const double least_seconds = 0.05 * (double)rounds;
    for (size_t i = 0; i < count; i++) {
        contenders[i].seconds = contenders[i].run != NULL ? time_batch(&contenders[i], 1) : 0;
    }
    if (threads == 1) {
        race_in_turn(contenders, count, least_seconds);
        return;
    }
    /* A pool's idle threads spin for a while, on the cores that the next library needs. */
    for (size_t i = 0; i < count; i++) {
        if (contenders[i].run != NULL) {
            nanosleep(&(struct timespec){.tv_nsec = 200000000}, NULL);
            race_in_turn(&contenders[i], 1, least_seconds);
        }
    }
}

static void use_threads(uint64_t count) {
    threads = count;
    omp_set_num_threads((int)count);
}

void bench_scale(void (*race_and_print)(const void *row), const void *row) {
    const uint64_t team = threads;
    if (team > 1) {
        use_threads(1);
        race_and_print(row);
        use_threads(team);
        shows_gains = true;
    }
    race_and_print(row);
    shows_gains = false;
}

/* Against the row printed before. */
static void print_gains(const contender *contenders, size_t count) {
    static double before[MOST_CONTENDERS];
    for (size_t i = 0; i < count; i++) {
        if (shows_gains && contenders[i].seconds > 0) {
            printf("%s %s %.2f", i == 0 ? "  || gain from threads:" : ",", contenders[i].name,
                   before[i] / contenders[i].seconds);
        }
        before[i] = contenders[i].seconds;
    }
}

void bench_print(const char *label, const contender *contenders, size_t count, double work,
                 const char *unit, double peak) {
    const double rate = work / contenders[0].seconds * 1e-9;
    printf("%-40s %s %.3g %s", label, contenders[0].name, rate, unit);
    if (peak > 0) {
        printf(" (%.0f%% of peak)", 100 * rate / peak);
    }
    for (size_t i = 1; i < count; i++) {
        if (contenders[i].seconds > 0) {
            printf("  | %.2fx %s (%.3g)", contenders[i].seconds / contenders[0].seconds,
                   contenders[i].name, work / contenders[i].seconds * 1e-9);
        }
    }
    print_gains(contenders, count);
    putchar('\n');
    fflush(stdout);
}

void bench_wrong(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("WRONG: ", stdout);
    vprintf(format, arguments);
    putchar('\n');
    va_end(arguments);
    any_wrong = true;
}

void *bench_alloc(size_t count, size_t size) {
    const size_t bytes = count * size / 64 * 64 + 192;
    void *block = aligned_alloc(64, bytes);
    if (block == NULL) {
        abort();
    }
    return memset(block, 0, bytes);
}

static void print_machine(void) {
    char line[256] = "";
    FILE *info = fopen("/proc/cpuinfo", "r");
    while (info != NULL && fgets(line, sizeof line, info) != NULL) {
        if (strncmp(line, "model name", 10) == 0) {
            printf("CPU%s", strchr(line, ':'));
            break;
        }
    }
    if (info != NULL) {
        fclose(info);
    }
    printf("Karat uses %s on %zu thread(s). 2.00x means that it is twice as fast as that peer.\n",
           karat_isa_name(karat_isa_select(KARAT_ISA_BEST)), bench_threads());
}

int main(int argc, char **argv) {
    static pool memory;
    const option options[] = {{"--threads", .count = &threads}, {"--rounds", .count = &rounds}};
    problem why;
    if (!options_parse(argc - 1, argv + 1, options, COUNT_OF(options), &memory, &filters, &why)) {
        complain("%s\nusage: tools/bench [--threads N] [--rounds N] [PART OF A ROW'S LABEL]...",
                 why.text);
        return EXIT_BAD_INPUT;
    }
    use_threads(KARAT_MAX(threads, 1U));
    print_machine();
    static void (*const volatile groups[])(void) = {bench_models,  bench_dense,   bench_conv,
                                                    bench_softmax, bench_streams, bench_math};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        if (groups[i] != NULL) {
            groups[i]();
        }
    }
    return any_wrong ? EXIT_MISMATCH : EXIT_PASSED;
}
