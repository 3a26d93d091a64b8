/* The derived tolerances from both sides: sound float32 kernels pass, and sloppy ones fail. */
#include "model/compare.h"
#include "oracle/oracle.h"
#include "oracle/resolved.h"
#include "support/shell.h"
#include "util/random.h"

#include <math.h>

typedef enum data_kind {
    UNIFORM,
    POSITIVE,
    CANCELLING,
    SPREAD,
    SUBNORMAL,
    LARGE,
    DATA_KINDS
} data_kind;

static karat_tensor draw(rng *source, karat_shape shape, data_kind kind) {
    karat_tensor tensor = {.shape = shape};
    float *data = tensor_allocate(&tensor, &test_memory);
    for (size_t i = 0; i < tensor_count(&tensor); i++) {
        double unit = 2 * rng_unit(source) - 1;
        int exponent = (int)rng_between(source, -20, 20);
        const double values[] = {
            [UNIFORM] = unit,
            [POSITIVE] = 0.1,
            [CANCELLING] = (i % 2 == 0 ? 1000 : -1000) + unit,
            [SPREAD] = ldexp(unit, exponent),
            [SUBNORMAL] = ldexp(unit, -135),
            [LARGE] = ldexp(unit, 110),
        };
        data[i] = (float)values[kind];
    }
    return tensor;
}

static test_case golden(op_call *call) {
    problem why;
    test_case subject = {0};
    cr_assert(call_resolve(call, &why), "%s", why.text);
    subject.call = *call;
    cr_assert(oracle_complete(&subject, &test_memory, &why), "%s", why.text);
    return subject;
}

static op_call call_of(op_id op, karat_tensor x) {
    op_call call;
    op_call_init(&call, op);
    call.inputs[call.input_count++] = x;
    call_default_output(&call);
    return call;
}

/* Results are encoded here as a kernel would: this file takes only the limits from the oracle. */
static size_t count_wrong(const test_case *subject, const float *results) {
    karat_tensor got = subject->call.output;
    tensor_allocate(&got, &test_memory);
    for (size_t i = 0; i < tensor_count(&got); i++) {
        float scale = got.quantization.scale;
        tensor_set(
            &got, i,
            scale > 0
                ? fminf(fmaxf(isnan(results[i]) ? 0 : roundf(results[i] / scale), -32768), 32767)
                : results[i]);
    }
    return compare(&got, &subject->expect, &subject->tolerance).wrong;
}

static bool only_result_passes(const test_case *subject, float result) {
    cr_assert_eq(tensor_count(&subject->expect), 1);
    return count_wrong(subject, pool_copy(&test_memory, &result, sizeof result)) == 0;
}

typedef enum method {
    FORWARD,
    BACKWARD,
    FUSED,
    LANES,
    PAIRWISE,
    BY_SIGN,
    FIRST_SLOPPY,
    HALF_PRODUCTS = FIRST_SLOPPY,
    BFLOAT_PRODUCTS,
    HALF_SUM,
    BFLOAT_SUM,
    TERM_DROPPED,
    METHODS,
} method;

static float pairwise(const float *x, const float *w, size_t count) {
    return count == 1 ? x[0] * w[0]
                      : pairwise(x, w, count / 2) +
                            pairwise(x + count / 2, w + count / 2, count - count / 2);
}

static float dot(method how, const float *x, const float *w, size_t count) {
    float sums[16] = {0};
    for (size_t i = how == TERM_DROPPED; i < count; i++) {
        size_t k = how == BACKWARD ? count - 1 - i : i;
        float product = x[k] * w[k];
        float *sum = &sums[how == LANES ? k % 16 : how == BY_SIGN ? product < 0 : 0];
        karat_dtype half = how == HALF_PRODUCTS || how == HALF_SUM ? KARAT_FLOAT16 : KARAT_BFLOAT16;
        product = how == HALF_PRODUCTS || how == BFLOAT_PRODUCTS
                      ? (float)round_to_dtype(product, half)
                      : product;
        *sum = how == FUSED ? fmaf(x[k], w[k], *sum) : *sum + product;
        *sum = how == HALF_SUM || how == BFLOAT_SUM ? (float)round_to_dtype(*sum, half) : *sum;
    }
    for (size_t lane = 1; lane < 16; lane++) {
        sums[0] += sums[lane];
    }
    return how == PAIRWISE ? pairwise(x, w, count) : sums[0];
}

enum { ROWS = 24 };

static const size_t depths[] = {1, 2, 3, 9, 64, 257, 3000};

static test_case dense_case(rng *source, size_t depth, data_kind kind, karat_tensor output) {
    op_call call = call_of(OP_FULLY_CONNECTED, draw(source, (karat_shape){2, {ROWS, depth}}, kind));
    call.inputs[call.input_count++] =
        draw(source, (karat_shape){2, {depth, 1}},
             kind == POSITIVE || kind == CANCELLING ? POSITIVE : UNIFORM);
    call.output = output;
    return golden(&call);
}

static size_t wrong_rows(const test_case *subject, method how, const float *weights,
                         float divisor) {
    const karat_tensor *x = &subject->call.inputs[0];
    size_t depth = x->shape.sizes[1];
    float results[ROWS];
    for (size_t row = 0; row < ROWS; row++) {
        results[row] =
            dot(how, (const float *)x->data + row * depth, weights, depth) * (1 / divisor);
    }
    return count_wrong(subject, results);
}

static const karat_tensor outputs[] = {
    {.dtype = KARAT_FLOAT32},
    {.dtype = KARAT_FLOAT16},
    {.dtype = KARAT_BFLOAT16},
    {.dtype = KARAT_INT16, .quantization.scale = 0.0007F},
};

Test(oracle_tolerance, passes_dot_products_in_any_order) {
    rng source = rng_for(1, "dot");
    for (size_t i = 0; i < COUNT_OF(depths) * DATA_KINDS * COUNT_OF(outputs); i++) {
        size_t depth = depths[i % COUNT_OF(depths)];
        data_kind kind = i / COUNT_OF(depths) % DATA_KINDS;
        test_case subject =
            dense_case(&source, depth, kind, outputs[i / COUNT_OF(depths) / DATA_KINDS]);
        for (method how = 0; how < FIRST_SLOPPY; how++) {
            cr_expect_eq(wrong_rows(&subject, how, subject.call.inputs[1].data, 1), 0,
                         "case %zu: depth %zu, data %d, method %d", i, depth, kind, how);
        }
    }
}

Test(oracle_tolerance, fails_sloppy_dot_products) {
    rng source = rng_for(2, "dot");
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        test_case subject = dense_case(&source, depths[i], UNIFORM, outputs[0]);

        /* Rounded products err less than a long sum may in its worst order. */
        for (method how = depths[i] > 300 ? HALF_SUM : FIRST_SLOPPY; how < METHODS; how++) {
            cr_expect_gt(wrong_rows(&subject, how, subject.call.inputs[1].data, 1), 0,
                         "depth %zu, method %d", depths[i], how);
        }
    }
}

Test(oracle_tolerance, fails_a_bfloat16_accumulator_behind_any_output) {
    rng source = rng_for(3, "dot");
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        test_case subject = dense_case(&source, 64, UNIFORM, outputs[i]);
        cr_expect_gt(wrong_rows(&subject, BFLOAT_SUM, subject.call.inputs[1].data, 1), ROWS / 4);
    }
}

Test(oracle_tolerance, holds_sums_and_means_from_both_sides) {
    rng source = rng_for(4, "sum");
    float *ones = pool_alloc(&test_memory, 3000, sizeof(float));
    for (size_t k = 0; k < 3000; k++) {
        ones[k] = 1;
    }
    for (size_t i = 0; i < COUNT_OF(depths) * DATA_KINDS * 2; i++) {
        size_t depth = depths[i % COUNT_OF(depths)];
        data_kind kind = i / COUNT_OF(depths) % DATA_KINDS;
        bool mean = i >= COUNT_OF(depths) * DATA_KINDS;
        op_call call =
            call_of(mean ? OP_MEAN : OP_SUM, draw(&source, (karat_shape){2, {ROWS, depth}}, kind));
        call.params.axes = (op_list){1, {1}};
        test_case subject = golden(&call);
        for (method how = 0; how < METHODS; how++) {
            size_t wrong = wrong_rows(&subject, how, ones, mean ? (float)depth : 1);
            bool must_fail = kind == UNIFORM && how >= HALF_SUM;
            cr_expect(how < FIRST_SLOPPY ? wrong == 0 : wrong > 0 || !must_fail,
                      "case %zu, method %d", i, how);
        }
    }
}

Test(oracle_tolerance, is_exact_for_sums_that_cannot_round) {
    static const float whole[] = {3, -1000, 0.25F, 4096};
    op_call call = call_of(OP_SUM, (karat_tensor){.shape = {1, {4}}, .data = whole});
    cr_expect(!golden(&call).tolerance.has_bound);
    static const float too_fine[] = {0x1p24F, 1, 1, 1};
    call.inputs[0].data = too_fine;
    test_case subject = golden(&call);
    cr_expect(only_result_passes(&subject, 0x1p24F));
}

Test(oracle_tolerance, lets_a_sum_of_inputs_round_whichever_of_them_is_finest) {
    static const float coarse = 1;
    static const float fine = 0x1p-24F;
    for (size_t first_fine = 0; first_fine < 5; first_fine++) {
        karat_tensor inputs[6];
        float chain = 0;
        for (size_t i = 0; i < COUNT_OF(inputs); i++) {
            const bool is_fine = i == first_fine || i == first_fine + 1;
            inputs[i] = (karat_tensor){.data = is_fine ? &fine : &coarse};
            chain += is_fine ? fine : coarse;
        }
        op_call call = op_call_of(OP_ADD_N, inputs, COUNT_OF(inputs), (karat_tensor){0});
        const test_case subject = golden(&call);
        cr_expect(only_result_passes(&subject, nextafterf(chain, 5)), "%zu", first_fine);
        cr_expect(!only_result_passes(&subject, chain + 0x1p-16F), "%zu", first_fine);
    }
}

Test(oracle_tolerance, overflows_where_float32_does) {
    static const float x[] = {3e38F, 3e38F, -3e38F};
    static const float w[] = {1, 1, 1};
    op_call call = call_of(OP_FULLY_CONNECTED, (karat_tensor){.shape = {2, {1, 3}}, .data = x});
    call.inputs[call.input_count++] = (karat_tensor){.shape = {2, {3, 1}}, .data = w};
    test_case dense = golden(&call);
    cr_expect(only_result_passes(&dense, dot(FUSED, x, w, 3)));
    call = call_of(OP_MEAN, (karat_tensor){.shape = {1, {2}}, .data = x});
    test_case mean = golden(&call);
    cr_expect(only_result_passes(&mean, INFINITY));
}

static float exp_by_exp2(float x) {
    return exp2f(x * 1.442695F);
}

static float exp_of_five_terms(float x) {
    float halvings = roundf(x * 1.442695F);
    float t = (float)(x - halvings * M_LN2);
    return ldexpf(1 + t * (1 + t * (0.5F + t * (1.0F / 6 + t / 24))), (int)halvings);
}

static float plain_sigmoid(float x) {
    return 1 / (1 + expf(-x));
}

static float sigmoid_by_tanh(float x) {
    return 0.5F + 0.5F * tanhf(x / 2);
}

static float tanh_by_exp(float x) {
    return 1 - 2 / (expf(2 * x) + 1);
}

static float log_through_half(float x) {
    return logf((float)round_to_dtype(x, KARAT_FLOAT16));
}

static float lgamma_by_double(float x) {
    return (float)lgamma((double)x);
}

static float lgamma_by_gamma(float x) {
    return logf(fabsf(tgammaf(x)));
}

Test(oracle_tolerance, holds_functions_from_both_sides) {
    enum { COUNT = 600 };
    static const struct {
        op_id op;
        float (*sound)(float);
        float (*sloppy)(float);
        double range;
    } functions[] = {
        {OP_EXP, expf, exp_by_exp2, 103},
        {OP_EXP, expf, exp_of_five_terms, 1},
        {OP_LOG, logf, log_through_half, 10},
        {OP_TANH, tanhf, tanh_by_exp, 3},
        {OP_SIGMOID, plain_sigmoid, sigmoid_by_tanh, 110},
        {OP_LGAMMA, lgamma_by_double, lgamma_by_gamma, 4},
    };
    rng source = rng_for(5, "function");
    for (size_t f = 0; f < COUNT_OF(functions); f++) {
        float x[COUNT];
        float results[2][COUNT];
        for (size_t i = 0; i < COUNT; i++) {
            x[i] = (float)((2 * rng_unit(&source) - 1) * functions[f].range);
            results[0][i] = functions[f].sound(x[i]);
            results[1][i] = functions[f].sloppy(x[i]);
        }
        op_call call = call_of(functions[f].op, (karat_tensor){.shape = {1, {COUNT}}, .data = x});
        for (size_t i = 0; i < COUNT_OF(outputs); i++) {
            call.output = outputs[i];
            test_case subject = golden(&call);
            cr_expect_eq(count_wrong(&subject, results[0]), 0, "function %zu, output %zu", f, i);
            cr_expect(i > 0 || count_wrong(&subject, results[1]) > 0, "function %zu", f);
        }
    }
}

static size_t wrong_softmax(const test_case *subject, float (*exponential)(float),
                            bool scales_first) {
    const float *x = subject->call.inputs[0].data;
    size_t count = tensor_count(&subject->expect);
    float beta = subject->call.params.beta;
    float *y = pool_alloc(&test_memory, count, sizeof(float));
    float largest = -INFINITY;
    float sum = 0;
    for (size_t i = 0; i < count; i++) {
        largest = fmaxf(largest, x[i]);
    }
    for (size_t i = 0; i < count; i++) {
        y[i] = scales_first ? x[i] * beta - largest * beta : (x[i] - largest) * beta;
        sum += exponential(y[i]);
    }
    for (size_t i = 0; i < count; i++) {
        float log_share = scales_first ? x[i] - (largest + logf(sum)) : y[i] - logf(sum);
        y[i] = subject->call.op->id == OP_SOFTMAX ? exponential(y[i]) * (1 / sum) : log_share;
    }
    return count_wrong(subject, y);
}

Test(oracle_tolerance, holds_softmax_from_both_sides) {
    rng source = rng_for(6, "softmax");
    for (size_t i = 0; i < COUNT_OF(depths) * 12; i++) {
        size_t depth = depths[i % COUNT_OF(depths)];
        size_t round = i / COUNT_OF(depths);
        data_kind kind = round % 4;
        op_call call = call_of(round < 8 ? OP_SOFTMAX : OP_LOG_SOFTMAX,
                               draw(&source, (karat_shape){1, {depth}}, kind));
        call.params.beta = round < 4 ? 17.3F : 1;
        test_case subject = golden(&call);
        cr_expect_eq(wrong_softmax(&subject, expf, false), 0, "case %zu", i);
        cr_expect_eq(wrong_softmax(&subject, expf, true), 0, "case %zu", i);
        if (kind == UNIFORM && round == 4 && depth > 8 && depth < 300) {
            cr_expect_gt(wrong_softmax(&subject, exp_of_five_terms, false), 0, "case %zu", i);
        }
    }
}

static bool passes_times(const test_case *subject, double factor) {
    karat_tensor got = tensor_clone(&subject->expect, &test_memory);
    for (size_t i = 0; i < tensor_count(&got); i++) {
        tensor_set(&got, i, tensor_get(&got, i) * factor);
    }
    return compare(&got, &subject->expect, &subject->tolerance).wrong == 0;
}

Test(oracle_tolerance, stays_tight_for_equal_huge_logits) {
    const float betas[] = {0.125F, 0.3F};
    for (size_t i = 0; i < COUNT_OF(betas); i++) {
        const float x[] = {-1e9F, -1e9F, -1e9F, -1e9F};
        op_call call = call_of(OP_SOFTMAX, (karat_tensor){.shape = {1, {4}}, .data = x});
        call.params.beta = betas[i];
        const test_case subject = golden(&call);
        cr_expect(count_wrong(&subject, (const float[]){0.25F, 0.25F, 0.25F, 0.25F}) == 0);
        cr_expect_not(passes_times(&subject, 1.0001));
    }
}

Test(oracle_tolerance, tells_one_percent_in_a_long_dot_product) {
    rng source = rng_for(7, "long");
    const test_case subject = dense_case(&source, 25088, UNIFORM, outputs[0]);
    cr_expect_not(passes_times(&subject, 1.01));
}

/* Adding one value again and again rounds the same way each time, which chance does not cover. */
Test(oracle_tolerance, passes_a_plain_chain_over_a_million_equal_terms_but_not_five_percent_less) {
    enum { COUNT = 1 << 20 };
    rng source = rng_for(8, "drift");
    op_call call = call_of(OP_SUM, draw(&source, (karat_shape){1, {COUNT}}, POSITIVE));
    const test_case subject = golden(&call);
    for (size_t lanes = 1; lanes <= 64; lanes *= 2) {
        float lane = 0;
        for (size_t k = 0; k < COUNT / lanes; k++) {
            lane += 0.1F;
        }
        cr_expect_eq(count_wrong(&subject, &(float){lane * (float)lanes}), 0, "%zu lanes", lanes);
    }
    cr_expect_not(passes_times(&subject, 0.95));
}
