/* Measuring time. */
#ifndef CLI_UTIL_CLOCK_H
#define CLI_UTIL_CLOCK_H

/* Seconds on a clock that never goes back. */
double monotonic_seconds(void);

/*
 * What one call of `work` takes at best. It is repeated in rounds of at least `round_seconds`, so
 * that reading the clock does not count, for `total_seconds` and at least three rounds.
 */
double best_seconds(void (*work)(void *context), void *context, double round_seconds,
                    double total_seconds);

#endif
