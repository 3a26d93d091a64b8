/* The cases of the functions of one float. */
#include "conform/generate/common.h"
#include "conform/generate/draft.h"
#include "conform/generate/fit.h"
#include <math.h>

#define SIGNS (ONLY(OP_NEG) | ONLY(OP_ABS))
#define POLYGAMMA ONLY(OP_POLYGAMMA)
#define CURVES (~(SIGNS | ONLY(OP_CEIL) | ONLY(OP_FLOOR)))

/* clang-format off */
static const form forms[] = {
    UNIFORM("float32", KARAT_FLOAT32, MAIN),
    UNIFORM("int8", KARAT_INT8, GLANCE),
    UNIFORM("float16", KARAT_FLOAT16, GLANCE),
    UNIFORM("bfloat16", KARAT_BFLOAT16, UNLISTED),
    UNIFORM("uint8", KARAT_UINT8, UNLISTED),
    UNIFORM("int16", KARAT_INT16, UNLISTED),
    {"int32", KARAT_INT32, KARAT_INT32, KARAT_INT32, GLANCE, .ops = SIGNS},
    {"int64", KARAT_INT64, KARAT_INT64, KARAT_INT64, GLANCE, .ops = SIGNS},
    {"int8_to_float32", KARAT_INT8, KARAT_INT8, KARAT_FLOAT32, UNLISTED,
     .traits = EXOTIC | CHANNELED_X},
    {0},
};

static const recipe recipes[] = {
    {"usual", "accuracy: the range that models use", GLANCE, .kinds = FLOATS | QUANTIZED},
    {"extremes", "overflow: the ends of the range, and values that no float holds",
     GLANCE, .values = EXTREME, .kinds = INTEGERS},
    {"special", "special_value: NaN, infinities, zeros, subnormals and the largest values",
     SIDE, "a", {ABOUT(SPECIAL_COUNT)}, .values = SPECIAL, .kinds = FLOATS},
    {"binades", "accuracy: every exponent, with both signs",
     MAIN, "a", {ABOUT(560)}, .values = BINADES, .kinds = FLOATS},
    {"landmarks", "accuracy: at and beside roots, poles and the borders of range reductions",
     MAIN, "a", {ABOUT(900)}, .values = LANDMARKS, .kinds = FLOATS, .ops = ~SIGNS},
    {"sweep", "accuracy: evenly over the range in which the result changes",
     MAIN, "a", {ABOUT(1000)}, .values = SWEEP, .kinds = FLOATS | QUANTIZED, .ops = CURVES},
    ZERO_POINT_RECIPES(MAIN, NULL),
    LENGTH_RECIPES("a"),
    {"order0", "special_value: order 0 is digamma",
     MAIN, "a", {ABOUT(200)}, "n=0", LANDMARKS, FLOATS, .ops = POLYGAMMA},
    {"order1", "special_value: an odd order is +inf at a pole",
     MAIN, "a", {ABOUT(200)}, "n=1", LANDMARKS, FLOATS, .ops = POLYGAMMA},
    {"order2", "special_value: an even order is NaN at a pole",
     MAIN, "a", {ABOUT(200)}, "n=2", LANDMARKS, FLOATS, .ops = POLYGAMMA},
    {"order9", "accuracy: a high order",
     MAIN, "a", {ABOUT(100)}, "n=9", SWEEP, FLOATS, .ops = POLYGAMMA},
    {"order64", "overflow: the highest order, whose factorial no float holds",
     MAIN, "a", {ABOUT(100)}, "n=64", SWEEP, FLOATS, .ops = POLYGAMMA},
    {0},
};
/* clang-format on */

enum { MOST_LANDMARKS = 18 };

typedef struct terrain {
    span usual;
    span whole;
    size_t landmark_count;
    double landmarks[MOST_LANDMARKS];
} terrain;

#define LN2 M_LN2
#define WHOLE_NUMBERS                                                                              \
    0, 0.5, -0.5, 1, -1, 2.5, -3, 0x1p22, 0x1p23, -0x1p23, 0x1p24, 0x1p31, -0x1p31, 0x1p63

static const terrain terrains[OP_COUNT] = {
    [OP_NEG] = {{-5, 8}, .whole = {-5, 8}},
    [OP_ABS] = {{-8, 5}, .whole = {-8, 5}},
    [OP_CEIL] = {{-9, 9}, {-9, 9}, 14, {WHOLE_NUMBERS}},
    [OP_FLOOR] = {{-9, 9}, {-9, 9}, 14, {WHOLE_NUMBERS}},
    [OP_SQRT] = {{0.01, 30}, {0.5, 4.5}, 8, {0, 1, 2, 4, 9, 0.25, 0x1p-126, 0x1p127}},
    [OP_EXP] = {{-4, 3},
                {-105, 90},
                16,
                {0, LN2 / 2, -LN2 / 2, LN2, -LN2, 1.5 * LN2, -2.5 * LN2, LN2 / 32, 1, 16 * LN2,
                 127 * LN2, 127.5 * LN2, 128 * LN2, -126 * LN2, -149 * LN2, -150 * LN2}},
    [OP_LOG] = {{0.05, 12},
                {0.3, 4.2},
                12,
                {1, 0, 0.5, 2, 0.7071067812, 1.414213562, 2.0 / 3, 4.0 / 3, 0.75, 1.5, 2.718281828,
                 0x1p-126}},
    [OP_TANH] = {{-3, 2.5},
                 {-10, 10},
                 14,
                 {0, 0x1p-12, LN2 / 4, LN2 / 2, 0.5493061443, 0.625, -0.625, 1, -1, 4, 7.9,
                  9.010913, -9.010913, 64 * LN2}},
    [OP_SIGMOID] = {{-5, 6},
                    {-105, 20},
                    12,
                    {0, LN2 / 2, -LN2 / 2, 1, -1, -8, 24 * LN2, 25 * LN2, -126 * LN2, -128 * LN2,
                     -149 * LN2, 128 * LN2}},
    [OP_LGAMMA] = {{0.1, 9},
                   {-20, 40},
                   18,
                   {1, 2, 0, -1, -2, -7, -2.457024738, -2.747682647, -3.143580888, -3.955294285,
                    -4.039361840, 1.461632145, 0.5, 3, 8, 35.04, -0x1p23, 3.9e36}},
    [OP_DIGAMMA] = {{0.3, 9},
                    {-20, 40},
                    15,
                    {1.461632145, 0, -1, -2, -7, -0.5040830083, -1.573498473, -2.610720868,
                     -3.635293366, -10.70874084, 1, 2, 6, 10, -0x1p23}},
    [OP_POLYGAMMA] = {{1.5, 3.5}, {-12, 40}, 10, {0, -1, -2, -7, -0.5, -1.5, -6.5, 1, 10, -0x1p23}},
};

static void lay_out(draft *made) {
    const int32_t order = (int32_t)rng_between(&made->source, 1, 4);
    lay_out_pattern(made);
    if (made->call.op->id == OP_POLYGAMMA && !draft_has_param(made, "n") && !made->random) {
        made->call.params.n = order;
    }
}

/* The landmarks themselves, then their neighbours, then ever farther from them on both sides. */
static double near_landmark(draft *made, karat_dtype dtype, size_t index) {
    const terrain *land = &terrains[made->call.op->id];
    const double mark = land->landmarks[index % land->landmark_count];
    const size_t ring = index / land->landmark_count;
    const double side = ring % 2 == 0 ? -1 : 1;
    if (ring <= 4 && (ring == 0 || mark != 0)) {
        return step_away(mark, dtype, side * ceil((double)ring / 2));
    }
    const double distance = ldexp(draw_between(made, 1, 2), -2 - (int)(ring / 2 * 7 % 22));
    return mark + side * distance * fmax(1, fabs(mark) / 8);
}

static double listed_value(draft *made, karat_dtype dtype, size_t index, size_t count) {
    const terrain *land = &terrains[made->call.op->id];
    const size_t place = dealt_index(made, index);
    const double jitter = made->recipe->values == SWEEP ? rng_unit(&made->source) : 0;
    const double share = ((double)place + jitter) / (double)(count * made->parts);
    switch (made->recipe->values) {
    case SPECIAL:
        return special_value(dtype, place);
    case BINADES:
        return draw_in_binade(made, dtype, share) * (place % 2 == 0 ? 1 : -1);
    case SWEEP:
        return land->whole.low + share * (land->whole.high - land->whole.low);
    default:
        return near_landmark(made, dtype, made->part * count + index);
    }
}

static void fill(draft *made) {
    karat_tensor *x = &made->call.inputs[0];
    const values kind = made->recipe->values;
    const size_t count = tensor_count(x);
    span reals = terrains[made->call.op->id].usual;
    if (count > LONG_COUNT) {
        /* Ops share these inputs, and the oracle is quickest far from the gamma family's poles. */
        const bool gamma = made->call.op->id >= OP_LGAMMA;
        reals = gamma ? (span){300, 9000} : (span){0.1, 5};
    } else if (reals.low < 0) {
        reals.low *= kind == LOW_ZERO ? 0 : draw_between(made, 0.8, 1.2);
        reals.high *= kind != HIGH_ZERO;
    }
    fill_span(made, x, reals);
    if (kind >= SPECIAL && karat_dtype_is_float(x->dtype)) {
        for (size_t i = 0; i < count; i++) {
            tensor_set(x, i, listed_value(made, x->dtype, i, count));
        }
    } else if (kind == SWEEP) {
        for (size_t i = 0; i < count; i++) {
            const double share = (double)dealt_index(made, i) / (double)(count * made->parts);
            set_real(x, i, reals.low + share * (reals.high - reals.low));
        }
    }
    channel_input(made, x);
    fit_output(made);
}

const family math_family = {forms, recipes, "abc", {ABOUT(3), ABOUT(5), ABOUT(9)}, lay_out, fill};
