/* The cases of the functions of one number. */
#include "ops/recipes.h"

#include <math.h>

#define CURVES "sqrt exp log tanh sigmoid lgamma digamma polygamma rsqrt elu hard_swish sin cos"
#define ASKED "arithmetic=integer"

/* clang-format off */
/* Where a fixed form has to be asked for, that is the usual one on int8 and int16. */
static const signature signatures[] = {
    {"int8", KARAT_INT8, .y = KARAT_INT8, 0, ASKED, "sigmoid", 0x1p-8F, -128},
    {"int8", KARAT_INT8, .y = KARAT_INT8, 0, ASKED, "tanh", 0x1p-7F, 0},
    {"int16", KARAT_INT16, .y = KARAT_INT16, 0, ASKED, "sigmoid tanh", 0x1p-15F, 0},
    {"int8", KARAT_INT8, .y = KARAT_INT8, .params = ASKED, .ops = "abs"},
    {"int16", KARAT_INT16, .y = KARAT_INT16, .params = ASKED, .ops = "abs"},
    {"int8_single_rounding", KARAT_INT8, .y = KARAT_INT8, UNUSUAL,
     .params = ASKED " requantize=single_rounding"},
    {0},
};

static const recipe recipes[] = {
    {"extremes", "overflow: the ends of the range, and values that no float holds",
     EXTREME, FOR_INTEGERS, .params = "rank=1 length=100"},
    {"special", "special_value: NaN, infinities, zeros, subnormals and the largest values",
     SPECIAL, FOR_FLOATS, .params = "rank=1 length=18"},
    {"binades", "accuracy: every exponent, with both signs",
     BINADES, FOR_FLOATS, .params = "rank=1 length=560"},
    {"landmarks", "accuracy: at and beside roots, poles and the borders of range reductions",
     LANDMARKS, FOR_FLOATS, "rank=1 length=900", .ops = CURVES " ceil floor round"},
    {"flat_ends", "saturation: inputs far past where the function is flat",
     EXTREME, FOR_QUANTIZED, "rank=1 length=256", .ops = "tanh sigmoid elu hard_swish"},
    {"power_of_two", "rounding: an input scale that is a power of two: 2^-12 for int16",
     TIES, FOR_QUANTIZED, "rank=1 length=400", .ops = "tanh sigmoid abs"},
    {"other_power", "rounding: twice that scale",
     HALVES, FOR_QUANTIZED, "rank=1 length=400", .ops = "tanh sigmoid abs"},
    {"even", "accuracy: evenly over the range in which the result changes",
     EVEN, FOR_FLOATS | FOR_QUANTIZED, "rank=1 length=1000", .ops = CURVES},
    {"digamma", "special_value: order 0 is digamma",
     LANDMARKS, FOR_FLOATS, "rank=1 length=200", .each = "n=0"},
    {"odd_order", "special_value: an odd order is +inf at a pole",
     LANDMARKS, FOR_FLOATS, "rank=1 length=200", .each = "n=1,3"},
    {"even_order", "special_value: an even order is NaN at a pole",
     LANDMARKS, FOR_FLOATS, "rank=1 length=200", .each = "n=2,4"},
    {"high_order", "overflow: an order whose factorial no float holds",
     EVEN, FOR_FLOATS, "rank=1 length=100", .each = "n=64,35,9"},
    {0},
};
/* clang-format on */

typedef struct domain {
    span usual; /* what models give it */
    span whole; /* where its result changes */
    const double *landmarks;
    size_t landmark_count;
} domain;

#define MARKS(...) (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__}))
#define LN2 M_LN2
#define WHOLE_NUMBERS                                                                              \
    0, 0.5, -0.5, 1, -1, 2.5, -3, 0x1p22, 0x1p23, -0x1p23, 0x1p24, 0x1p31, -0x1p31, 0x1p63
#define TURNS                                                                                      \
    0, M_PI / 4, M_PI / 2, M_PI, -M_PI, 1.5 * M_PI, 2 * M_PI, 100 * M_PI, 0x1p-12, 0x1.f37c8ap95

static const domain domains[OP_COUNT] = {
    [OP_NEG] = {{-5, 8}, .whole = {-5, 8}},
    [OP_ABS] = {{-5, 6}, .whole = {-8, 5}},
    [OP_CEIL] = {{-9, 9}, {-9, 9}, MARKS(WHOLE_NUMBERS)},
    [OP_FLOOR] = {{-9, 9}, {-9, 9}, MARKS(WHOLE_NUMBERS)},
    [OP_SQRT] = {{0.01, 30}, {0.5, 4.5}, MARKS(0, 1, 2, 4, 9, 0.25, 0x1p-126, 0x1p127)},
    [OP_EXP] = {{-4, 3},
                {-105, 90},
                MARKS(0, LN2 / 2, -LN2 / 2, LN2, -LN2, 1.5 * LN2, -2.5 * LN2, LN2 / 32, 1, 16 * LN2,
                      127 * LN2, 127.5 * LN2, 128 * LN2, -126 * LN2, -149 * LN2, -150 * LN2)},
    [OP_LOG] = {{0.05, 12},
                {0.3, 4.2},
                MARKS(1, 0, 0.5, 2, 0.7071067812, 1.414213562, 2.0 / 3, 4.0 / 3, 0.75, 1.5,
                      2.718281828, 0x1p-126)},
    [OP_TANH] = {{-3, 2.5},
                 {-10, 10},
                 MARKS(0, 0x1p-12, LN2 / 4, LN2 / 2, 0.5493061443, 0.625, -0.625, 1, -1, 4, 7.9,
                       9.010913, -9.010913, 64 * LN2)},
    [OP_SIGMOID] = {{-5, 6},
                    {-105, 20},
                    MARKS(0, LN2 / 2, -LN2 / 2, 1, -1, -8, 24 * LN2, 25 * LN2, -126 * LN2,
                          -128 * LN2, -149 * LN2, 128 * LN2)},
    [OP_LGAMMA] = {{0.1, 9},
                   {-20, 40},
                   MARKS(1, 2, 0, -1, -2, -7, -2.457024738, -2.747682647, -3.143580888,
                         -3.955294285, -4.039361840, 1.461632145, 0.5, 3, 8, 35.04, -0x1p23,
                         3.9e36)},
    [OP_DIGAMMA] = {{0.3, 9},
                    {-20, 40},
                    MARKS(1.461632145, 0, -1, -2, -7, -0.5040830083, -1.573498473, -2.610720868,
                          -3.635293366, -10.70874084, 1, 2, 6, 10, -0x1p23)},
    [OP_POLYGAMMA] = {{1.5, 3.5},
                      {-12, 40},
                      MARKS(0, -1, -2, -7, -0.5, -1.5, -6.5, 1, 10, -0x1p23)},
    [OP_RSQRT] = {{0.05, 6}, {0.5, 4.5}, MARKS(0, 1, 2, 4, 9, 0.25, 0x1p-126, 0x1p127)},
    [OP_ELU] = {{-4, 3},
                {-20, 2},
                MARKS(0, -LN2 / 2, -LN2, -1.5 * LN2, -1, -0x1p-12, -25 * LN2, -88)},
    [OP_HARD_SWISH] = {{-5, 5}, {-4, 4}, MARKS(-3, 3, 0, -1.5)},
    [OP_SIN] = {{-7, 7}, {-100, 100}, MARKS(TURNS)},
    [OP_COS] = {{-7, 7}, {-100, 100}, MARKS(TURNS)},
    [OP_ROUND] = {{-9, 9}, {-9, 9}, MARKS(WHOLE_NUMBERS, 1.5, -2.5, 0x1p22 + 0.5)},
};

static void lay_out(draft *made) {
    lay_out_elementwise(made);
    if (made->call.op->id == OP_POLYGAMMA && !draft_holds(made, "n")) {
        made->call.params.n = (int32_t)rng_between(&made->source, 1, 4);
    }
}

/* The landmarks themselves, then their neighbours, then ever farther from them on both sides. */
static double near_landmark(draft *made, karat_dtype dtype, size_t index) {
    const domain *own = &domains[made->call.op->id];
    const double mark = own->landmarks[index % own->landmark_count];
    const size_t ring = index / own->landmark_count;
    const double side = ring % 2 == 0 ? -1 : 1;
    if (ring <= 4 && (ring == 0 || mark != 0)) {
        return step_away(mark, dtype, side * ceil((double)ring / 2));
    }
    const double distance = ldexp(draw_between(made, 1, 2), -2 - (int)(ring / 2 * 7 % 22));
    return mark + side * distance * fmax(1, fabs(mark) / 8);
}

static double listed_value(draft *made, karat_dtype dtype, size_t index, size_t count) {
    const domain *own = &domains[made->call.op->id];
    const size_t place = dealt_index(made, index);
    const double jitter = made->values == EVEN ? rng_unit(&made->source) : 0;
    const double share = ((double)place + jitter) / (double)(count * made->parts);
    switch (made->values) {
    case SPECIAL:
        return special_value(dtype, place);
    case BINADES:
        return draw_in_binade(made, dtype, share) * (place % 2 == 0 ? 1 : -1);
    case EVEN:
        return own->whole.low + share * (own->whole.high - own->whole.low);
    default:
        return near_landmark(made, dtype, made->part * count + index);
    }
}

static void fill(draft *made) {
    karat_tensor *x = &made->call.inputs[0];
    const value_kind kind = made->values;
    const size_t count = tensor_count(x);
    span reals = domains[made->call.op->id].usual;
    if (count > LONG_COUNT) {
        /* Ops share these inputs, and the oracle is quickest far from the gamma family's poles. */
        const op_id op = made->call.op->id;
        const bool gamma = op == OP_LGAMMA || op == OP_DIGAMMA || op == OP_POLYGAMMA;
        reals = gamma ? (span){300, 9000} : (span){0.1, 5};
    } else if (kind == EXTREME && is_scaled(made, x)) {
        reals = (span){-24, 20};
    } else if (reals.low < 0) {
        reals.low *= draw_between(made, 0.7, 1.5);
    }
    fill_span(made, x, reals);
    if (kind >= SPECIAL && karat_dtype_is_float(x->dtype)) {
        for (size_t i = 0; i < count; i++) {
            tensor_set(x, i, listed_value(made, x->dtype, i, count));
        }
    } else if (kind == EVEN) {
        for (size_t i = 0; i < count; i++) {
            const double share = (double)dealt_index(made, i) / (double)(count * made->parts);
            set_real(x, i, reals.low + share * (reals.high - reals.low));
        }
    }
    channel_input(made, x);
    if ((kind == TIES || kind == HALVES) && x->quantization.scale > 0) {
        x->quantization.scale =
            (x->dtype == KARAT_INT16 ? 0x1p-12F : 0x1p-4F) * (kind == TIES ? 1.0F : 2.0F);
        fit_output_at_ratio(made, kind == TIES ? 4 : 2);
    } else {
        fit_output(made);
    }
}

static const generator functions = {
    .signatures = signatures,
    .recipes = {recipes, length_recipes},
    .features = {shape_features},
    .measure = measure_elementwise,
    .lay_out = lay_out,
    .fill = fill,
};

const op_generator unary_generators[] = {
    {OP_NEG, &functions, UNIFORM_SIGNATURES AND_INTEGERS, "float32"},
    {OP_ABS, &functions,
     UNIFORM_SIGNATURES " int8_single_rounding int8_real" AND_INTEGERS " int8_per_channel",
     "float32 int8 int16"},
    {OP_CEIL, &functions, UNIFORM_SIGNATURES, "float32"},
    {OP_FLOOR, &functions, UNIFORM_SIGNATURES, "float32"},
    {OP_SQRT, &functions, UNIFORM_SIGNATURES, "float32"},
    {OP_EXP, &functions, UNIFORM_SIGNATURES " int8_per_channel", "float32"},
    {OP_LOG, &functions, UNIFORM_SIGNATURES, "float32"},
    {OP_TANH, &functions, UNIFORM_SIGNATURES " int8_real", "float32 int8 int16"},
    {OP_SIGMOID, &functions, UNIFORM_SIGNATURES " int8_real", "float32 int8 int16"},
    {OP_LGAMMA, &functions, UNIFORM_SIGNATURES, NULL},
    {OP_DIGAMMA, &functions, UNIFORM_SIGNATURES, NULL},
    {OP_POLYGAMMA, &functions, UNIFORM_SIGNATURES, NULL},
    {OP_RSQRT, &functions, FEW_SIGNATURES, "float32 int8"},
    {OP_ELU, &functions, FEW_SIGNATURES, "float32 int8"},
    {OP_HARD_SWISH, &functions, FEW_SIGNATURES, "float32 int8"},
    {OP_SIN, &functions, FEW_SIGNATURES, "float32"},
    {OP_COS, &functions, FEW_SIGNATURES, "float32"},
    {OP_ROUND, &functions, FEW_SIGNATURES, "float32"},
    {0},
};
