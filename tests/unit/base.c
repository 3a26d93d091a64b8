#include "util/random.h"
#include <criterion/criterion.h>
#include <float.h>
#include <karat/karat.h>
#include <math.h>

Test(base, strings_compare_by_unsigned_bytes) {
    cr_expect_eq(karat_string_length(""), 0);
    cr_expect_eq(karat_string_length("karat"), 5);
    cr_expect_eq(karat_string_compare("ab", "ab"), 0);
    cr_expect_lt(karat_string_compare("a", "ab"), 0);
    cr_expect_gt(karat_string_compare("\xff", "a"), 0);
}

Test(base, copies_and_fills_touch_only_their_elements) {
    char text[] = "......";
    cr_expect_eq(karat_copy_bytes(text + 1, "abc", 3), text + 1);
    karat_fill_s8((int8_t *)text + 4, 'z', 1);
    cr_expect_str_eq(text, ".abcz.");
    int16_t shorts[3] = {0};
    int64_t longs[3] = {0};
    float floats[3] = {0};
    karat_fill_s16(shorts, -300, 2);
    karat_fill_s64(longs, INT64_MIN, 2);
    karat_fill_f32(floats, KARAT_FLOAT_LOWEST, 2);
    cr_expect(shorts[1] == -300 && shorts[2] == 0 && longs[1] == INT64_MIN && longs[2] == 0);
    cr_expect(floats[1] == -FLT_MAX && floats[2] == 0);
}

Test(base, ceil_and_floor_saturate) {
    cr_expect_eq(karat_ceil_to_s32(NAN), 0);
    cr_expect_eq(karat_floor_to_s32(0x1p31F), INT32_MAX);
    cr_expect_eq(karat_ceil_to_s32(-INFINITY), INT32_MIN);
    rng source = rng_for(1, "base");
    for (int i = 0; i < 10000; i++) {
        const double fraction = 2 * rng_unit(&source) - 1;
        const float x = (float)ldexp(fraction, (int)rng_between(&source, -3, 33));
        cr_assert_eq(karat_ceil_to_s32(x), fmax(fmin(ceilf(x), INT32_MAX), INT32_MIN), "%a", x);
        cr_assert_eq(karat_floor_to_s32(x), fmax(fmin(floorf(x), INT32_MAX), INT32_MIN), "%a", x);
    }
}

Test(base, generic_macros_evaluate_once_in_any_type) {
    int calls = 0;
    cr_expect_eq(KARAT_CLAMP(++calls + 10, 0, 5), 5);
    cr_expect_eq(KARAT_ABS(-++calls), 2);
    cr_expect_eq(calls, 2);
    cr_expect_eq(KARAT_MAX(INT64_MAX - 1, INT64_MAX), INT64_MAX);
    cr_expect_eq(KARAT_MIN(2, 1.5), 1.5);
    cr_expect_eq(KARAT_ABS((int8_t)-128), 128);
    cr_expect_not(signbit(KARAT_ABS(-0.0)));
    cr_expect(isnan(KARAT_CLAMP(NAN, 0.0F, 1.0F)));
    double pair[] = {1, 2};
    KARAT_SWAP(pair[0], pair[1]);
    cr_expect(pair[0] == 2 && pair[1] == 1);
}

Test(base, shapes_count_without_overflow_and_broadcast) {
    const karat_shape shape = {3, {2, 1, 5}};
    size_t count = 0;
    cr_expect(karat_shape_count(&shape, &count) == KARAT_OK && count == 10);
    cr_expect(karat_shape_count(&(karat_shape){0}, &count) == KARAT_OK && count == 1);
    cr_expect_eq(karat_shape_count(&(karat_shape){2, {SIZE_MAX / 2, 3}}, &count),
                 KARAT_ERROR_TOO_LARGE);
    cr_expect_eq(karat_shape_count(&(karat_shape){.rank = 7}, &count), KARAT_ERROR_RANK);
    cr_expect_eq(karat_shape_product(&shape, 1, 9), 5);
    karat_shape joined;
    cr_expect_eq(karat_shape_broadcast(&shape, &(karat_shape){2, {0, 1}}, &joined), KARAT_OK);
    cr_expect(karat_shape_equal(&joined, &(karat_shape){3, {2, 0, 5, 99}}));
    cr_expect_not(karat_shape_equal(&joined, &shape));
    cr_expect_eq(karat_shape_broadcast(&shape, &(karat_shape){1, {4}}, &joined),
                 KARAT_ERROR_BROADCAST);
}

Test(base, every_status_has_its_own_text) {
    for (karat_status a = KARAT_OK; a <= KARAT_ERROR_OUTPUT_SIZE; a++) {
        for (karat_status b = -1; b < a; b++) {
            cr_assert_str_neq(karat_status_text(a), karat_status_text(b));
        }
    }
}

Test(plan, memory_of_any_alignment_serves_and_too_little_is_refused) {
    float values[] = {1, 2, 3, 4, 5};
    const karat_tensor x = {.shape = {1, {4}}};
    const karat_unary_params params = {.struct_size = sizeof params, .op = KARAT_NEG};
    karat_setup setup = {.struct_size = sizeof setup};
    cr_assert_eq(karat_unary_prepare(&params, &x, &x, &setup), KARAT_OK);
    cr_assert(setup.plan == NULL && setup.plan_bytes < 2000 && setup.scratch_bytes == 0);
    char memory[2001];
    setup.memory = memory + 1;
    setup.memory_bytes = setup.plan_bytes - 1;
    cr_assert_eq(karat_unary_prepare(&params, &x, &x, &setup), KARAT_ERROR_PLAN_MEMORY);
    setup.memory_bytes++;
    cr_assert_eq(karat_unary_prepare(&params, &x, &x, &setup), KARAT_OK);
    const void *inputs[] = {values};
    cr_expect_eq(karat_run(setup.plan, inputs, 1, values + 1, NULL, 0), KARAT_ERROR_OVERLAP);
    cr_expect_eq(karat_run(setup.plan, inputs, 1, (void *)setup.plan, NULL, 0),
                 KARAT_ERROR_OVERLAP);
    cr_expect_eq(karat_run(setup.plan, inputs, 2, values, NULL, 0), KARAT_ERROR_INPUT_COUNT);
    cr_expect_eq(karat_run(setup.plan, inputs, 1, values, NULL, 0), KARAT_OK);
    cr_expect(values[0] == -1 && values[3] == -4 && values[4] == 5);
}
