#include "util/random.h"

rng rng_for(uint64_t seed, const char *label) {
    rng source = {seed};
    source.state = rng_next(&source);
    for (const char *at = label; *at != '\0'; at++) {
        source.state = rng_next(&source) ^ (unsigned char)*at;
    }
    return source;
}

uint64_t rng_next(rng *source) {
    source->state += 0x9e3779b97f4a7c15U;
    uint64_t mixed = source->state;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebU;
    return mixed ^ (mixed >> 31);
}

int64_t rng_between(rng *source, int64_t low, int64_t high) {
    const uint64_t choices = (uint64_t)high - (uint64_t)low + 1;
    const uint64_t drawn = rng_next(source);
    return (int64_t)((uint64_t)low + (choices == 0 ? drawn : drawn % choices));
}

size_t rng_below(rng *source, size_t count) {
    return (size_t)(rng_next(source) % count);
}

double rng_unit(rng *source) {
    return (double)(rng_next(source) >> 11) * 0x1p-53;
}

bool rng_one_in(rng *source, size_t times) {
    return rng_below(source, times) == 0;
}
