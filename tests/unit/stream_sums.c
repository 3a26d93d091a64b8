/* Sums, pools, softmax and the loss: worked values, and the order of docs/summation.md. */
#include "unit/stream_call.h"
#include "util/random.h"
#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

/* The documented order, written as the document says it. */
static float documented_sum(const float *x, size_t n) {
    if (n > 512) {
        size_t first = 512;
        while (2 * first < n) {
            first *= 2;
        }
        return documented_sum(x, first) + documented_sum(x + first, n - first);
    }
    float lanes[32] = {0};
    for (size_t i = 0; i < n; i++) {
        lanes[i % 32] += x[i];
    }
    for (size_t half = 16; half > 0; half /= 2) {
        for (size_t i = 0; i < half; i++) {
            lanes[i] += lanes[i + half];
        }
    }
    return lanes[0];
}

static stream_call reduction(stream_op op, karat_tensor x, karat_reduce_params params) {
    stream_call call = {.op = op, .params.reduce = params, .x = {x}};
    cr_assert_eq(stream_infer(&call), KARAT_OK);
    return call;
}

/* Sums [repeats, 2, rows, columns] over its first and third axes. */
static void expect_documented_order(size_t repeats, size_t rows, size_t columns) {
    const size_t terms = repeats * rows;
    float *const x = malloc(2 * terms * columns * sizeof *x);
    float *const line = malloc(terms * sizeof *line);
    float *const want = malloc(2 * columns * sizeof *want);
    rng source = rng_for(terms, "terms");
    for (size_t output = 0; output < 2 * columns; output++) {
        for (size_t i = 0; i < terms; i++) {
            line[i] = (float)(rng_unit(&source) - 0.4);
            x[((i / rows * 2 + output / columns) * rows + i % rows) * columns + output % columns] =
                line[i];
        }
        want[output] = documented_sum(line, terms);
    }
    const stream_call call =
        reduction(STREAM_SUM, (karat_tensor){.shape = {4, {repeats, 2, rows, columns}}, .data = x},
                  (karat_reduce_params){.axis_count = 2, .axes = {-2, 0}});
    stream_expect_bits(&call, want, "the documented order");
    free(x);
    free(line);
    free(want);
}

Test(stream_sums, have_one_order_along_any_axes) {
    static const size_t lengths[] = {1, 2, 7, 13, 31, 33, 49, 128, 129, 511, 512, 513, 1536, 3700};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        for (size_t repeats = 1; repeats <= 3; repeats += 2) {
            expect_documented_order(repeats, lengths[i], 1);
            expect_documented_order(repeats, lengths[i], 3);
            expect_documented_order(repeats, lengths[i], 75);
        }
    }
    expect_documented_order(1, 700001, 1);
    expect_documented_order(1, 600, 1100);
}

Test(stream_sums, a_lone_long_row_has_that_order_too) {
    static const size_t lengths[] = {65535, 65536, 65537, 196608, 230001};
    static float x[230001];
    rng source = rng_for(1, "lone row");
    for (size_t i = 0; i < sizeof x / sizeof *x; i++) {
        x[i] = (float)(rng_unit(&source) - 0.5);
    }
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        const stream_call call =
            reduction(STREAM_SUM, (karat_tensor){.shape = {1, {lengths[i]}}, .data = x},
                      (karat_reduce_params){.axis_count = 1});
        stream_expect_bits(&call, &(float){documented_sum(x, lengths[i])}, "a lone row");
    }
}

Test(stream_sums, threads_that_share_a_tall_matrix_keep_that_order) {
    enum { COLUMNS = 21, MOST_ROWS = 40961 };
    static const size_t heights[] = {12500, 16384, 19457, MOST_ROWS};
    static float x[MOST_ROWS][COLUMNS];
    static float columns[COLUMNS][MOST_ROWS];
    rng source = rng_for(1, "tall");
    for (size_t i = 0; i < sizeof x / sizeof **x; i++) {
        x[i / COLUMNS][i % COLUMNS] = (float)(rng_unit(&source) - 0.5);
        columns[i % COLUMNS][i / COLUMNS] = x[i / COLUMNS][i % COLUMNS];
    }
    for (size_t i = 0; i < sizeof heights / sizeof *heights; i++) {
        float want[COLUMNS];
        for (size_t column = 0; column < COLUMNS; column++) {
            want[column] = documented_sum(columns[column], heights[i]);
        }
        const stream_call call =
            reduction(STREAM_SUM, (karat_tensor){.shape = {2, {heights[i], COLUMNS}}, .data = x},
                      (karat_reduce_params){.axis_count = 1});
        stream_expect_bits(&call, want, "a tall matrix");
    }
}

Test(stream_sums, a_million_tenths_stay_accurate_along_either_axis) {
    enum { N = 1000000 };
    static float x[2 * N];
    karat_fill_f32(x, 0.1F, sizeof x / sizeof *x);
    for (int32_t axis = 0; axis < 2; axis++) {
        const karat_tensor tenths = {.shape = {2, {axis == 0 ? N : 2, axis == 0 ? 2 : N}},
                                     .data = x};
        const stream_call call =
            reduction(STREAM_SUM, tenths, (karat_reduce_params){.axis_count = 1, .axes = {axis}});
        float sums[2];
        cr_assert_eq(stream_run(&call, (karat_setup){0}, -1, sums), KARAT_OK);
        cr_assert_float_eq(sums[1], 100000, 0.03);
    }
}

Test(stream_sums, nothing_and_negative_zeros_add_up_to_positive_zero) {
    const karat_reduce_params first_axis = {.axis_count = 1};
    stream_expect(reduction(STREAM_SUM, (karat_tensor){.shape = {2, {0, 2}}}, first_axis),
                  FLOATS(0, 0));
    stream_expect(reduction(STREAM_MEAN,
                            stream_shaped(FLOATS(-0.0F, 1, -0.0F, 2), (karat_shape){2, {2, 2}}),
                            first_axis),
                  FLOATS(0, 1.5F));
}

Test(stream_sums, the_fixed_point_mean_rescales_differences_from_the_zero_point) {
    const karat_tensor x =
        stream_quantized(VALUES(KARAT_INT8, int8_t, 10, 20, 60, -128, -128, -128), 0.5F, 10);
    stream_expect(reduction(STREAM_MEAN, stream_shaped(x, (karat_shape){2, {2, 3}}),
                            (karat_reduce_params){.axis_count = 1, .axes = {1}}),
                  stream_quantized(VALUES(KARAT_INT16, int16_t, 40, -276), 0.25F, 0));
}

Test(stream_pools, leave_padding_out) {
    const karat_shape row = {4, {1, 1, 3, 1}};
    const karat_tensor floats = stream_shaped(FLOATS(-1, -2, -7), row);
    const karat_tensor bytes =
        stream_quantized(stream_shaped(VALUES(KARAT_INT8, int8_t, -1, -2, 7), row), 1, 50);
    stream_call call = {.op = STREAM_AVG_POOL,
                        .params.pool = {.size = {2, 2}, .window.padding = KARAT_PADDING_SAME},
                        .x = {floats}};
    stream_expect(call, stream_shaped(FLOATS(-1.5F, -4.5F, -7), row));
    call.op = STREAM_MAX_POOL;
    stream_expect(call, floats);
    call.op = STREAM_AVG_POOL;
    call.x[0] = bytes;
    stream_expect(
        call, stream_quantized(stream_shaped(VALUES(KARAT_INT8, int8_t, -2, 3, 7), row), 1, 50));
}

static stream_call softmax(karat_tensor x, float beta) {
    return (stream_call){.op = STREAM_SOFTMAX, .params.softmax.beta = beta, .x = {x}, .y = x};
}

Test(stream_softmax, does_not_overflow_and_passes_nan_on) {
    stream_expect(softmax(FLOATS(200, -200, 200, -INFINITY), 1), FLOATS(0.5F, 0, 0.5F, 0));
    stream_expect(softmax(FLOATS(200, -200), -1), FLOATS(0, 1));
    stream_expect(softmax(FLOATS(1, NAN, 2), 1), FLOATS(NAN, NAN, NAN));
    stream_expect((stream_call){.op = STREAM_LOG_SOFTMAX, .x = {FLOATS(200, -200)}},
                  FLOATS(0, -400));
}

Test(stream_softmax, keeps_its_relative_accuracy_down_to_subnormals) {
    enum { N = 6600 };
    static float x[N];
    static float y[N];
    double total = 0;
    for (int i = 0; i < N; i++) {
        x[i] = (float)-i / 64;
        total += exp((double)x[i]);
    }
    const stream_call call = softmax((karat_tensor){.shape = {1, {N}}, .data = x}, 1);
    cr_assert_eq(stream_run(&call, (karat_setup){0}, -1, y), KARAT_OK);
    for (int i = 0; i < N; i++) {
        const double want = exp((double)x[i]) / total;
        cr_assert_leq(fabs(y[i] - want), 6e-7 * want + 0x1p-150, "at %g", x[i]);
    }
}

static void expect_even_shares(size_t n, int8_t share) {
    static const int8_t equals[1 << 17] = {0};
    static int8_t want[sizeof equals];
    karat_fill_s8(want, share, n);
    const karat_tensor x = {
        .dtype = KARAT_INT8, .shape = {1, {n}}, .quantization.scale = 0.1F, .data = equals};
    karat_tensor y = stream_quantized(x, 1.0F / 256, INT8_MIN);
    y.data = want;
    stream_expect(softmax(x, 1), y);
}

Test(stream_softmax, int8_saturates_and_its_sum_does_not_wrap) {
    expect_even_shares(1, 127);
    expect_even_shares(4, -64);
    expect_even_shares(511, -127);
    expect_even_shares(5000, -128);
    expect_even_shares(1 << 13, -128);
    expect_even_shares(1 << 17, -128);
}

Test(stream_softmax, int8_finds_a_peak_anywhere_in_a_row_of_any_length) {
    static const size_t lengths[] = {2, 4, 7, 8, 9, 15, 16, 17, 33, 1031, 1050};
    static int8_t data[1050];
    static int8_t want[sizeof data];
    for (const size_t *n = lengths; n < lengths + sizeof lengths / sizeof *lengths; n++) {
        for (size_t peak = *n < 40 ? 0 : *n - 30; peak < *n; peak++) {
            karat_fill_s8(data, INT8_MIN, *n);
            karat_fill_s8(want, INT8_MIN, *n);
            /* Two equal peaks get a half each. */
            data[peak] = data[(peak + *n / 2) % *n] = 100;
            want[peak] = want[(peak + *n / 2) % *n] = 0;
            const karat_tensor x = {
                .dtype = KARAT_INT8, .shape = {1, {*n}}, .quantization.scale = 0.1F, .data = data};
            karat_tensor y = stream_quantized(x, 1.0F / 256, INT8_MIN);
            y.data = want;
            stream_expect(softmax(x, 1), y);
        }
    }
}

Test(stream_loss, picks_the_targets_and_refuses_a_wrong_one_before_writing) {
    stream_call call = {.op = STREAM_NLL_LOSS,
                        .x = {stream_shaped(FLOATS(-1, -2, -3, -5), (karat_shape){2, {2, 2}}),
                              VALUES(KARAT_INT64, int64_t, 1, 0)}};
    stream_expect(call, stream_shaped(FLOATS(2.5F), (karat_shape){0}));
    call.params.loss.reduction = KARAT_REDUCTION_NONE;
    stream_expect(call, FLOATS(2, 3));
    call.y.shape = call.x[1].shape;
    call.x[1] = VALUES(KARAT_INT64, int64_t, 1, 1LL << 32);
    uint32_t poisoned[2];
    cr_assert_eq(stream_run(&call, (karat_setup){0}, -1, poisoned), KARAT_ERROR_TARGET);
    cr_assert_eq(poisoned[0], 0xA5A5A5A5U);
}
