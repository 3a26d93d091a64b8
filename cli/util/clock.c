#include "util/clock.h"
#include <math.h>
#include <time.h>

double monotonic_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double best_seconds(void (*work)(void *context), void *context, double round_seconds,
                    double total_seconds) {
    const double stop = monotonic_seconds() + total_seconds;
    double best = INFINITY;
    size_t repeats = 1;
    for (int rounds = 0; rounds < 3 || monotonic_seconds() < stop;) {
        const double start = monotonic_seconds();
        for (size_t i = 0; i < repeats; i++) {
            work(context);
        }
        const double seconds = monotonic_seconds() - start;
        if (seconds < round_seconds) {
            repeats *= 2;
        } else {
            best = fmin(best, seconds / (double)repeats);
            rounds++;
        }
    }
    return best;
}
