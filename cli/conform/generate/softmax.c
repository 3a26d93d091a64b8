/* The cases of softmax, log_softmax and nll_loss. */
#include "conform/generate/common.h"
#include "conform/generate/draft.h"
#include "conform/generate/fit.h"
#include "oracle/oracle.h"
#include "oracle/resolved.h"
#include <math.h>
#include <string.h>

#define SOFTMAX ONLY(OP_SOFTMAX)

/* clang-format off */
static const form softmax_forms[] = {
    UNIFORM("float32", KARAT_FLOAT32, MAIN),
    {"int8", KARAT_INT8, KARAT_INT8, KARAT_INT8, MAIN, .ops = SOFTMAX},
    {"int8", KARAT_INT8, KARAT_INT8, KARAT_INT8, GLANCE, .ops = ONLY(OP_LOG_SOFTMAX)},
    UNIFORM("float16", KARAT_FLOAT16, GLANCE),
    UNIFORM("int16", KARAT_INT16, GLANCE),
    UNIFORM("bfloat16", KARAT_BFLOAT16, UNLISTED),
    UNIFORM("uint8", KARAT_UINT8, UNLISTED),
    OTHER_RULES(SOFTMAX),
    {"int8_to_float32", KARAT_INT8, KARAT_INT8, KARAT_FLOAT32, UNLISTED, .traits = EXOTIC},
    {0},
};

static const recipe softmax_recipes[] = {
    {"rows", "layout: each row of the last axis by itself", GLANCE, .shapes = "abc"},
    {"tipping_rows",
     "rounding: rows that the fixed-point exponential and a float one round differently", GLANCE,
     "ab", {ABOUT(24), 5}, .values = LANDMARKS, .kinds = QUANTIZED, .ops = SOFTMAX},
    {"huge_logits", "special_value: logits of +-200, whose exponentials no float holds",
     SIDE, "bc", {0, ABOUT(6)}, .values = EXTREME},
    {"beta", "geometry: beta scales the logits", MAIN, .params = "beta=0.4", .ops = SOFTMAX},
    {"square", "layout: a square, where the wrong axis does not crash", MAIN, .shapes = "cc"},
    {"masked", "special_value: -inf among the logits, and a row with NaN",
     MAIN, "bc", .values = SPECIAL, .kinds = FLOATS},
    {"gaps", "accuracy: logits at every distance from their row's largest",
     MAIN, "ab", {ABOUT(300), 2}, .values = SWEEP},
    {"tail", "tail: a row around a multiple of the vector width",
     MAIN, "ba", {TAIL, ABOUT(3)}, .tails = 6},
    ZERO_POINT_RECIPES(MAIN, NULL),
    {"row257", "index: a row longer than a byte counts", MAIN, "ba", .sizes = {257, ABOUT(2)}},
    {"row65537", "index: a row longer than 16 bits count", MAIN, "a", .sizes = {65537}},
    {"steep_beta", "overflow: a large beta", FULL, .params = "beta=3.5", .ops = SOFTMAX},
    {"row129", "index: a row longer than a signed byte counts",
     FULL, "ba", .sizes = {129, ABOUT(2)}},
    {"row32769", "index: a row longer than 15 bits count", FULL, "a", .sizes = {32769}},
    {"rows65537", "index: more rows than 16 bits count",
     FULL, "ab", {65537, 2}, .kinds = QUANTIZED},
    {0},
};

static const form loss_forms[] = {
    {"float32", KARAT_FLOAT32, KARAT_INT32, KARAT_FLOAT32, .depth = MAIN},
    {"float32_int64_target", KARAT_FLOAT32, KARAT_INT64, KARAT_FLOAT32, .depth = GLANCE},
    {"float16", KARAT_FLOAT16, KARAT_INT32, KARAT_FLOAT16, .depth = GLANCE},
    {"int8", KARAT_INT8, KARAT_INT32, KARAT_INT8, .depth = GLANCE},
    {"bfloat16", KARAT_BFLOAT16, KARAT_INT32, KARAT_BFLOAT16, .depth = UNLISTED},
    {"uint8", KARAT_UINT8, KARAT_INT32, KARAT_UINT8, .depth = UNLISTED},
    {"int16", KARAT_INT16, KARAT_INT32, KARAT_INT16, .depth = UNLISTED},
    {0},
};

static const recipe loss_recipes[] = {
    {"none", "layout: each row's own target", GLANCE, .params = "reduction=none"},
    {"mean", "geometry: the sum is divided by the rows", SIDE, .params = "reduction=mean"},
    {"sum", "layout: a square, where the wrong axis does not crash",
     SIDE, "aa,a", .params = "reduction=sum"},
    {"special", "mask: -inf and NaN in the classes that are not the target",
     MAIN, .values = SPECIAL, .kinds = FLOATS},
    {"tail", "tail: rows around a multiple of the vector width", MAIN, .sizes = {TAIL}, .tails = 3},
    {"classes257", "index: a target past what a byte holds",
     MAIN, .sizes = {ABOUT(3), 257}, .params = "reduction=none"},
    {"classes65537", "index: a target past what 16 bits hold", MAIN, .sizes = {1, 65537}},
    {"rows257", "index: more rows than a byte counts", MAIN, .sizes = {257, ABOUT(2)}},
    {"rows65537", "index: more rows than 16 bits count",
     FULL, .sizes = {65537, ABOUT(2)}, .params = "reduction=none"},
    {0},
};
/* clang-format on */

/* The logit at this place of a row, from 0 at the top of the range down to -1. */
static double draw_logit(draft *made, size_t row, size_t rows, size_t at, size_t length) {
    const double drawn = rng_unit(&made->source);
    if (made->recipe->values == SWEEP) {
        return at % 2 == row % 2 ? 0 : -((double)row + drawn) / (double)rows;
    }
    if (made->recipe->values == EXTREME) {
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
    if (!call_resolve(&fixed, &why) || !call_is_fixed(&fixed) || made->random) {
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
    karat_tensor *y = &made->call.output;
    const values kind = made->recipe->values;
    const size_t length = x->shape.sizes[x->shape.rank - 1];
    const size_t count = tensor_count(x);
    const double far = karat_dtype_is_float(x->dtype) ? 50 : 4;
    span reals = draw_span(made, kind == SWEEP ? far : length > 1024 ? 14 : 7);
    if (kind == EXTREME) {
        reals = (span){-200, 200};
    }
    fill_span(made, x, reals);
    for (size_t i = 0; i < count; i++) {
        const double logit = draw_logit(made, i / length, count / length, i % length, length);
        set_real(x, i, short_decimal(reals.high + logit * (reals.high - reals.low)));
    }
    if (kind == SPECIAL) {
        mask_logits(x, length);
    }
    if (made->call.op->id == OP_SOFTMAX && is_scaled(made, y)) {
        const bool wide = y->dtype == KARAT_INT16;
        y->quantization.scale = wide ? 0x1p-15F : 0x1p-8F;
        y->quantization.zero_point = y->dtype == KARAT_INT8 ? -128 : 0;
        if (kind == LANDMARKS) {
            find_tipping_rows(made, x, length);
        }
    } else {
        fit_output(made);
    }
}

static void fill_loss(draft *made) {
    karat_tensor *x = &made->call.inputs[0];
    karat_tensor *target = &made->call.inputs[1];
    const size_t rows = x->shape.sizes[0];
    const size_t classes = x->shape.sizes[1];
    fill_span(made, x, (span){-draw_between(made, 4, 9), -0.05});
    tensor_allocate(target, made->memory);
    for (size_t row = 0; row < rows; row++) {
        const size_t chosen = row + 1 == rows ? classes - 1 : rng_below(&made->source, classes);
        tensor_set_integer(target, row, (int64_t)chosen);
        if (made->recipe->values == SPECIAL && classes > 1 && karat_dtype_is_float(x->dtype)) {
            tensor_set(x, row * classes + (chosen + 1) % classes, row % 2 == 0 ? -INFINITY : NAN);
        }
    }
    fit_output(made);
}

const family softmax_family = {
    softmax_forms,   softmax_recipes, "abc", {ABOUT(2), ABOUT(4), ABOUT(9)},
    lay_out_pattern, fill_logits,
};

const family loss_family = {
    loss_forms, loss_recipes, "ab,a", {ABOUT(13), ABOUT(6)}, lay_out_pattern, fill_loss,
};
