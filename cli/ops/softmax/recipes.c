/* The cases of the ops that normalize each row of the last axis. */
#include "ops/recipes.h"

#include "oracle/oracle.h"
#include <math.h>
#include <string.h>

enum { BETA = SHAPE_FEATURE_COUNT };

/* clang-format off */
static const signature signatures[] = {
    {"int8", KARAT_INT8, .y = KARAT_INT8, 0, "arithmetic=integer", "log_softmax", 0x1p-4F, 127},
    {"int8", KARAT_INT8, .y = KARAT_INT8, .y_scale = 0x1p-8F, -128},
    {"int16", KARAT_INT16, .y = KARAT_INT16, 0, "arithmetic=integer", "softmax", 0x1p-15F, 0},
    {"int8_to_int16", KARAT_INT8, .y = KARAT_INT16, UNUSUAL, "arithmetic=integer",
     .y_scale = 0x1p-16F, -32768},
    {"uint8", KARAT_UINT8, .y = KARAT_UINT8, .ops = "softmax", 0x1p-8F, 0},
    {"int16_real", KARAT_INT16, .y = KARAT_INT16, UNUSUAL, .y_scale = 0x1p-15F},
    {"int8_single_rounding", KARAT_INT8, .y = KARAT_INT8, UNUSUAL, "requantize=single_rounding",
     .y_scale = 0x1p-8F, -128},
    {"int8_dequantize", KARAT_INT8, .y = KARAT_INT8, UNUSUAL, "requantize=dequantize",
     .y_scale = 0x1p-8F, -128},
    {0},
};

static const feature features[MOST_OWN_FEATURES] = {
    [BETA] = {"beta", .kinds = {"beta = 1", "beta < 1", "beta > 1"}},
};

static const recipe recipes[] = {
    {"tipping_rows",
     "rounding: rows that the fixed-point exponential and a float one round differently",
     LANDMARKS, FOR_QUANTIZED, "rank=2 rows=24 length=5", .ops = "softmax"},
    {"huge_logits", "special_value: logits of +-200, whose exponentials no float holds",
     EXTREME, .params = "rank=2 rows=6 length=9"},
    {"masked", "special_value: -inf among the logits, and a row with NaN",
     SPECIAL, FOR_FLOATS, .params = "rank=2 rows=4 length=9"},
    {"gaps", "accuracy: logits at every distance from their row's largest",
     EVEN, .params = "rank=2 rows=300 length=2"},
    {"rows", "index: more rows than a byte counts",
     .params = "rank=2 length=2", .each = "rows=257"},
    {0},
};
/* clang-format on */

static void lay_out(draft *made) {
    lay_out_elementwise(made);
    set_rank(made, &made->call.inputs[0].shape,
             KARAT_MAX(made->call.inputs[0].shape.rank, (size_t)1));
    const double other = short_decimal(draw_between(made, 0.25, 0.8));
    if (op_param_named(made->call.op, "beta") != NULL && !draft_holds(made, "beta")) {
        made->call.params.beta = (float)(made->chosen[BETA] == 0   ? 1
                                         : made->chosen[BETA] == 1 ? other
                                                                   : 5 * other);
    }
}

static void measure(const op_call *call, int64_t *values) {
    measure_elementwise(call, values);
    if (op_param_named(call->op, "beta") != NULL) {
        values[BETA] = (call->params.beta != 1) + (call->params.beta > 1);
    }
}

/* The logit at this place of a row, from 0 at the top of the range down to -1. */
static double draw_logit(draft *made, size_t row, size_t rows, size_t at, size_t length) {
    const double drawn = rng_unit(&made->source);
    if (made->values == EVEN) {
        return at % 2 == row % 2 ? 0 : -((double)row + drawn) / (double)rows;
    }
    if (made->values == EXTREME) {
        return row % 3 == 0 || (row % 3 == 2 && at % 2 == 0) ? -drawn / 100 : drawn / 100 - 1;
    }
    /* A few logits of a long row carry its weight, or each output would be the smallest. */
    const bool leads = at + 1 == length ||
                       rng_below(&made->source, length + length / 4) < (length > 128 ? 24 : length);
    const double top = length > 64 ? 0 : 0.15 * (double)(row % 4);
    return leads ? -top - drawn * 0.22 : -1 + drawn * (length > 1024 ? 0.1 : 0.6);
}

static void mask_logits(karat_tensor *x, size_t length) {
    const size_t count = tensor_count(x);
    for (size_t i = 0; karat_dtype_is_float(x->dtype) && i < count; i++) {
        if (i % length != length - 1 && i % 3 == 0) {
            tensor_set(x, i, i == 0 && count > length ? NAN : -INFINITY);
        }
    }
}

enum { TRIED_ROWS = 4096, MOST_BATCHES = 24, TIPPING_ROWS = 6 };

/* About one row in thousands tells the two forms apart, so such rows are searched for. */
static void find_tipping_rows(draft *made, karat_tensor *x, size_t length) {
    const size_t wanted = KARAT_MIN(tensor_count(x) / length, (size_t)TIPPING_ROWS);
    op_call fixed = made->call;
    fixed.inputs[0].shape = (karat_shape){2, {TRIED_ROWS, length}};
    problem why;
    if (x->dtype != KARAT_INT8 || fixed.output.dtype != KARAT_INT8 || !call_resolve(&fixed, &why) ||
        !call_is_fixed(&fixed)) {
        return;
    }
    int8_t *rows = tensor_allocate(&fixed.inputs[0], made->memory);
    op_call real = fixed;
    real.params.requantize = KARAT_REQUANTIZE_DEQUANTIZE;
    for (size_t batch = 0, found = 0; batch < MOST_BATCHES && found < wanted; batch++) {
        karat_tensor outputs[2];
        for (size_t i = 0; i < TRIED_ROWS * length; i++) {
            rows[i] = (int8_t)rng_between(&made->source, 40, 127);
        }
        if (!oracle_run(&fixed, made->memory, &outputs[0], &why) ||
            !oracle_run(&real, made->memory, &outputs[1], &why)) {
            return;
        }
        for (size_t at = 0; at < TRIED_ROWS * length && found < wanted; at += length) {
            if (memcmp((const int8_t *)outputs[0].data + at, (const int8_t *)outputs[1].data + at,
                       length) != 0) {
                memcpy((int8_t *)x->data + length * found++, rows + at, length);
            }
        }
    }
}

static void fill_logits(draft *made) {
    karat_tensor *x = &made->call.inputs[0];
    const value_kind kind = made->values;
    const size_t length = shape_last(&x->shape);
    const size_t count = tensor_count(x);
    const double far = karat_dtype_is_float(x->dtype) ? 50 : 4;
    span reals = draw_span(made, kind == EVEN ? far : length > 1024 ? 14 : 7);
    if (kind == EXTREME) {
        reals = (span){-200, 200};
    }
    fill_span(made, x, reals);
    reals = cover_span(made, x, reals);
    for (size_t i = 0; i < count; i++) {
        const double logit = draw_logit(made, i / length, count / length, i % length, length);
        set_real(x, i, short_decimal(reals.high + logit * (reals.high - reals.low)));
    }
    if (kind == SPECIAL) {
        mask_logits(x, length);
    }
    fit_output(made);
    if (kind == LANDMARKS) {
        find_tipping_rows(made, x, length);
    }
}

static const generator normalizations = {
    .signatures = signatures,
    .recipes = {recipes, length_recipes},
    .features = {shape_features, features},
    .measure = measure,
    .lay_out = lay_out,
    .fill = fill_logits,
};

const op_generator softmax_generators[] = {
    {OP_SOFTMAX, &normalizations,
     "float32 int8 int16 int8_to_int16 uint8 int16_real float16 bfloat16" AND_RULES
     " int8_to_float32",
     "float32 int8 int16 int8_to_int16"},
    {OP_LOG_SOFTMAX, &normalizations,
     "float32 int8 int8_real int16 uint8 float16 bfloat16 int8_to_float32", "float32 int8"},
    {0},
};
