/* Causes that show in which elements are wrong. */
#include "conform/diagnose/mismatch.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* The bits of evidence that a region needs: chance puts the errors there once in 2^this. */
enum { CONVINCING = 9 };

/* A set of output elements. */
typedef struct region {
    enum { SPAN, REACH, START, LARGE_SUM, PADDED_SIDES, EDGE, CLAMPED, SPECIAL } kind;
    size_t begin; /* of a span's positions; a threshold; or the bits of the sides */
    size_t end;
    loop over;
} region;

static bool is_inside(const mismatch *facts, const observation *about, region area) {
    const resolved *params = &facts->sound.params;
    switch (area.kind) {
    case SPAN: {
        const size_t position = place_in_loop(&facts->got->shape, area.over, about->index).position;
        return position >= area.begin && position < area.end;
    }
    case REACH:
        return about->reach >= area.begin;
    case START:
        return about->start >= area.begin;
    case LARGE_SUM:
        return about->peak >= (double)area.begin;
    case PADDED_SIDES:
        return (about->padded_sides & area.begin) != 0;
    case EDGE:
        return about->at_edge;
    case CLAMPED:
        return facts->is_float ? about->exact < params->real_min || about->exact > params->real_max
                               : about->exact < params->activation_min + 0.5 ||
                                     about->exact > params->activation_max - 0.5;
    default:
        /* An overflow on the way shows as a NaN or an infinity where none belongs. */
        return about->special || (about->wrong && !isfinite(about->got) &&
                                  (about->magnitude > 40 || call_has(facts->call, APPROXIMATES)));
    }
}

typedef struct fit {
    double bits;     /* 0 if a wrong element lies outside */
    double coverage; /* the share of the region that is wrong */
} fit;

static fit fit_region(const mismatch *facts, region area) {
    double inside = 0;
    double wrong = 0;
    double all = 0;
    for (const observation *about = facts->observed; about < facts->observed_end; about++) {
        bool held = is_inside(facts, about, area);
        if (about->wrong && !held) {
            return (fit){0};
        }
        inside += held ? about->stands_for : 0;
        wrong += about->wrong ? about->stands_for : 0;
        all += about->stands_for;
    }

    /* The log of C(all, wrong) / C(inside, wrong). */
    double bits = 0;
    for (int i = 0; i < wrong && i < inside && bits < 1000; i++) {
        bits += log2((all - i) / (inside - i));
    }
    return (fit){bits, wrong / inside};
}

static bool convinces(const mismatch *facts, region area, double coverage) {
    fit found = fit_region(facts, area);
    return facts->wrong_count > 1 && found.bits >= CONVINCING && found.coverage >= coverage;
}

static const char *const loop_names[] = {
    [OVER_ELEMENTS] = "elements",
    [OVER_CHANNELS] = "positions of the last axis",
    [OVER_COLUMNS] = "positions of the last axis but one",
    [OVER_ROWS] = "positions of the last axis but two",
    [OVER_PIXELS] = "pixels",
};

/* Whether the errors start at that position of the loop, not later, and go on to its end. */
static bool wrong_from(const mismatch *facts, loop which, size_t begin) {
    const karat_shape *shape = &facts->got->shape;
    const size_t size = place_in_loop(shape, which, 0).size;
    if (begin == 0 || begin >= size || facts->wrong_count < 2) {
        return false;
    }
    size_t first = SIZE_MAX;
    for (size_t i = 0; i < facts->wrong_count && first >= begin; i++) {
        first = KARAT_MIN(first, place_in_loop(shape, which, facts->wrong[i]).position);
    }
    if (first < begin || first > begin + (which == OVER_ELEMENTS && size - begin > 4)) {
        return false;
    }
    fit found = fit_region(facts, (region){SPAN, begin, size, which});
    return found.coverage >= 0.4 && found.bits >= CONVINCING - (found.coverage > 0.99 ? 5 : 0);
}

bool by_position_limit(mismatch *facts) {
    static const size_t limits[] = {65536, 65535, 32768, 32767, 256, 255, 128, 127};
    for (loop which = 0; which < COUNT_OF(loop_names); which++) {
        for (size_t i = 0; i < COUNT_OF(limits); i++) {
            if (wrong_from(facts, which, limits[i])) {
                return conclude(facts, "index",
                                "The first %zu %s are right, and those after them wrong.",
                                limits[i], loop_names[which]);
            }
        }
    }
    return false;
}

bool by_tail(mismatch *facts) {
    for (loop which = 0; which < COUNT_OF(loop_names); which++) {
        size_t size = place_in_loop(&facts->got->shape, which, 0).size;
        for (size_t width = 2; width <= 64; width *= 2) {
            size_t rest = size % width;
            if (wrong_from(facts, which, size - rest)) {
                /* A size just past what a counter holds was chosen to try the counter. */
                return (rest == 1 && by_position_limit(facts)) ||
                       conclude(facts, "tail",
                                "Only the last %zu of %zu %s are wrong: those left over from "
                                "blocks of %zu.",
                                rest, size, loop_names[which], width);
            }
        }
    }
    return false;
}

bool by_last_elements(mismatch *facts) {
    size_t rest = facts->count - facts->wrong[0];
    return rest < 16 && wrong_from(facts, OVER_ELEMENTS, facts->wrong[0]) &&
           conclude(facts, "tail", "Only the last %zu elements are wrong.", rest);
}

bool by_reach(mismatch *facts) {
    static const size_t limits[] = {65536, 32768, 256, 128};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        double coverage = limits[i] > 256 ? 0.5 : 0.9;
        if (convinces(facts, (region){REACH, .begin = limits[i]}, coverage) ||
            convinces(facts, (region){START, .begin = limits[i]}, coverage)) {
            return conclude(facts, "index",
                            "Elements are right while every offset into a tensor is below %zu, and "
                            "wrong past that.",
                            limits[i]);
        }
    }
    return false;
}

bool by_special_inputs(mismatch *facts) {
    double bits = 0;
    for (const observation *about = facts->observed; about < facts->observed_end; about++) {
        if (about->wrong && !is_inside(facts, about, (region){.kind = SPECIAL})) {
            return false;
        }
        bool telling = facts->is_float &&
                       (!isfinite(about->got) || about->got == 0 || fabs(about->got) == FLT_MAX);
        bits += about->wrong && telling ? 7 : 0;

        /* A round number in place of a NaN or an infinity is a kernel's own idea of it. */
        bits += about->wrong && !telling && !isfinite(about->want) && fmod(about->got, 0.5) == 0
                    ? 5
                    : 0;
    }
    bits += fit_region(facts, (region){.kind = SPECIAL}).bits;
    return bits >= CONVINCING - 2 && (facts->wrong_count > 1 || facts->is_float) &&
           conclude(facts, call_has(facts->call, HAS_MASK) ? "mask" : "special_value",
                    "Only elements that involve NaN, an infinity, a zero, a subnormal or an "
                    "overflow are wrong.");
}

bool by_clamped_elements(mismatch *facts) {
    return convinces(facts, (region){.kind = CLAMPED}, 0.1) &&
           conclude(facts, "saturation", "Only elements that should be clamped are wrong.");
}

bool by_border(mismatch *facts) {
    for (size_t sides = 15; sides > 0; sides--) {
        if (convinces(facts, (region){PADDED_SIDES, .begin = sides}, sides == 15 ? 0.05 : 0.4)) {
            return conclude(facts, "padding", "Only elements that involve the padding are wrong.");
        }
    }
    return convinces(facts, (region){.kind = EDGE}, 0.5) &&
           conclude(facts, "padding", "Only elements at the image's border are wrong.");
}

bool by_large_sums(mismatch *facts) {
    static const int widths[] = {32, 24, 16};
    for (size_t i = 0; i < COUNT_OF(widths) && facts->sound.params.form == FORM_FIXED; i++) {
        region area = {LARGE_SUM, .begin = (size_t)1 << (widths[i] - 1)};
        if (fit_region(facts, area).bits >= 2 * CONVINCING) {
            return conclude(
                facts, "overflow",
                "Only elements whose products or partial sums exceed %d bits are wrong.",
                widths[i]);
        }
    }
    return false;
}

bool by_one_channel(mismatch *facts) {
    size_t channel = place_in_loop(&facts->got->shape, OVER_CHANNELS, facts->wrong[0]).position;
    bool has_channels =
        call_has(facts->call, HAS_WEIGHTS) && karat_tensor_is_quantized(&facts->call->inputs[1]);
    region area = {SPAN, channel, channel + 1, OVER_CHANNELS};
    fit found = fit_region(facts, area);
    return facts->wrong_count > 1 && found.bits >= CONVINCING - 3 && found.coverage >= 0.4 &&
           facts->got->shape.rank > 1 && shape_last(&facts->got->shape) > 2 &&
           conclude(facts, has_channels ? "per_channel" : "unexplained",
                    "Only channel %zu is wrong.", channel);
}

bool by_first_window(mismatch *facts) {
    static const loop loops[] = {OVER_ROWS, OVER_COLUMNS, OVER_PIXELS};
    static const char *const names[] = {"row", "column", "pixel"};
    for (size_t i = 0; i < COUNT_OF(loops) && call_has(facts->call, HAS_WINDOW); i++) {
        fit found = fit_region(facts, (region){SPAN, 1, SIZE_MAX, loops[i]});
        if (found.bits >= CONVINCING && found.coverage >= 0.7) {
            return conclude(
                facts, "geometry",
                "The first %s is right and most others are not: the window moves wrongly.",
                names[i]);
        }
    }
    return false;
}

static int by_input(const void *left, const void *right) {
    double a = ((const observation *)left)->input;
    double b = ((const observation *)right)->input;
    return (a > b) - (a < b);
}

bool by_input_range(mismatch *facts) {
    if (!call_has(facts->call, APPROXIMATES) || !call_has(facts->call, IS_UNARY)) {
        return false;
    }
    observation *sorted =
        pool_alloc(facts->memory, facts->observed_end - facts->observed, sizeof *sorted);
    size_t count = 0;
    size_t wrong = 0;
    for (const observation *about = facts->observed; about < facts->observed_end; about++) {
        if (isfinite(about->input)) {
            sorted[count++] = *about;
            wrong += about->wrong;
        }
    }
    qsort(sorted, count, sizeof(observation), by_input);
    double changes = 0;
    double steps = 0;
    double alike = 0;
    for (size_t i = 1; i < count; i++) {
        changes += sorted[i].wrong != sorted[i - 1].wrong;
        double agreement =
            (sorted[i].got - sorted[i - 1].got) * (sorted[i].want - sorted[i - 1].want);
        steps += agreement != 0 && sorted[i].wrong;
        alike += agreement > 0 && sorted[i].wrong;
    }
    if (steps >= 8 && alike >= 0.95 * steps) {
        return conclude(
            facts, "accuracy",
            "The output rises and falls with the function, but does not keep close to it.");
    }

    /* Wrong and right elements in random order would take turns this often. */
    double by_chance = 2.0 * (double)wrong * (double)(count - wrong) / (double)(count + 1);
    return wrong > 2 && changes <= by_chance / 2 - 1 &&
           conclude(facts, "accuracy",
                    "The function is right on some ranges of its input and wrong on others.");
}
