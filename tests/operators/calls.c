/* What the C API promises beyond the values: refusals, overlaps and earlier callers. */
#include "operators/run.h"
#include <string.h>

static karat_tensor list_of(karat_dtype dtype, size_t count, const void *data) {
    return (karat_tensor){dtype, {1, {count}}, .data = data};
}

Test(calls, gather_refuses_an_index_outside_its_axis_and_writes_nothing) {
    static const float table[] = {1, 2, 3};
    static const int64_t outside[] = {3, -1, (int64_t)1 << 32};
    pool memory = {0};
    for (size_t i = 0; i < 2 * COUNT_OF(outside); i++) {
        const int64_t indices[] = {0, outside[i / 2]};
        op_call call;
        op_call_init(&call, i % 2 == 0 ? OP_GATHER : OP_GATHER_ND);
        call.inputs[0] = call.output = list_of(KARAT_FLOAT32, 3, table);
        call.inputs[1] = (karat_tensor){KARAT_INT64, {2, {2, 1}}, .data = indices};
        call.input_count = 2;
        call.params.axis = 0;
        resolve(&call);
        float y[] = {7, 7};
        cr_assert_eq(run_library(&call, y, &memory), KARAT_ERROR_INDEX);
        cr_assert_eq(y[0], 7);
        problem why;
        karat_tensor outputs[OP_MAX_OUTPUTS];
        cr_assert_not(oracle_run(&call, &memory, outputs, &why));
        cr_assert_not_null(strstr(why.text, "element 1 of indices"), "%s", why.text);
    }
    pool_free(&memory);
}

Test(calls, update_slice_runs_in_place_and_moves_its_start) {
    int32_t x[] = {1, 2, 3, 4, 5};
    static const int32_t update[] = {8, 9};
    static const int32_t start[] = {INT32_MAX};
    pool memory = {0};
    op_call call;
    op_call_init(&call, OP_UPDATE_SLICE);
    call.inputs[0] = call.output = list_of(KARAT_INT32, 5, x);
    call.inputs[1] = list_of(KARAT_INT32, 2, update);
    call.inputs[2] = list_of(KARAT_INT32, 1, start);
    call.input_count = 3;
    cr_assert_eq(run_library(&call, x, &memory), KARAT_OK);
    cr_assert_arr_eq(x, ((int32_t[]){1, 2, 3, 8, 9}), sizeof x);
    pool_free(&memory);
}

Test(calls, integer_division_never_traps) {
    static const int64_t a[] = {INT64_MIN, 7, -7, 7};
    static const int64_t b[] = {-1, 0, 2, -2};
    static const op_id ops[] = {OP_DIV, OP_FLOOR_DIV, OP_FLOOR_MOD};
    static const int64_t want[][4] = {
        {INT64_MIN, 0, -3, -3}, {INT64_MIN, 0, -4, -4}, {0, 0, 1, -1}};
    pool memory = {0};
    for (size_t i = 0; i < COUNT_OF(ops); i++) {
        op_call call;
        op_call_init(&call, ops[i]);
        call.params.arithmetic = KARAT_ARITHMETIC_INTEGER;
        call.inputs[0] = call.output = list_of(KARAT_INT64, 4, a);
        call.inputs[1] = list_of(KARAT_INT64, 4, b);
        call.input_count = 2;
        int64_t y[4];
        cr_assert_eq(run_library(&call, y, &memory), KARAT_OK);
        cr_assert_arr_eq(y, want[i], sizeof y);
        expect_oracle(&call, 0);
    }
    pool_free(&memory);
}

/* tanh to this output has no fixed form, so asking for one is refused, and nothing else is. */
Test(calls, an_earlier_struct_asks_for_no_integer_arithmetic) {
    const karat_tensor x = {KARAT_INT8, {1, {4}}, .quantization = {.scale = 0.1F}};
    karat_setup setup = {.struct_size = sizeof setup};
    karat_unary_params params = {sizeof params, KARAT_TANH, .arithmetic = KARAT_ARITHMETIC_INTEGER};
    cr_assert_eq(karat_unary_prepare(&params, &x, &x, &setup), KARAT_ERROR_INTEGER_FORM);
    params.struct_size = offsetof(karat_unary_params, requantize);
    cr_assert_eq(karat_unary_prepare(&params, &x, &x, &setup), KARAT_OK);
}

/* Release 1.0's struct ended in padding, which its callers leave as it comes. */
Test(calls, the_padding_of_an_earlier_reduce_struct_is_not_read) {
    const karat_tensor x = {KARAT_INT8, {1, {4}}, .quantization = {.scale = 0.1F}};
    const karat_tensor y = {KARAT_INT8, .quantization = {.scale = 0.1F}};
    karat_setup setup = {.struct_size = sizeof setup};
    karat_reduce_params params = {offsetof(karat_reduce_params, arithmetic), true, .reserved = -1,
                                  .arithmetic = -1};
    cr_assert_eq(karat_sum_prepare(&params, &x, &y, &setup), KARAT_OK);
    params.struct_size = sizeof params;
    cr_assert_eq(karat_sum_prepare(&params, &x, &y, &setup), KARAT_ERROR_PARAMETER);
}

Test(calls, a_conversion_between_bytes_is_a_table_on_every_microcontroller) {
    static char memory[2048];
    const karat_tensor x = {KARAT_UINT8, {1, {4}}, {.scale = 0.5F, .zero_point = 128}, NULL};
    const karat_tensor y = {KARAT_INT8, {1, {4}}, {.scale = 0.5F}, NULL};
    const karat_convert_params params = {.struct_size = sizeof params};
    static const karat_isa targets[] = {KARAT_ISA_ARMV7EM, KARAT_ISA_PORTABLE};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        karat_setup setup = {.struct_size = sizeof setup,
                             .flags = KARAT_AHEAD_OF_TIME,
                             .max_isa = targets[i],
                             .memory = memory,
                             .memory_bytes = sizeof memory};
        cr_assert_eq(karat_convert_prepare(&params, &x, &y, &setup), KARAT_OK);
        const karat_plan_parts *const parts = karat_plan_parts_of(setup.plan);
        cr_assert_str_eq(parts->kernel, "lookup_portable");
        for (int stored = 0; stored <= UINT8_MAX; stored++) {
            cr_assert_eq(((const int8_t *)parts->constants)[stored], stored - 128);
        }
    }
}

Test(calls, a_padded_size_that_overflows_is_refused_even_without_elements) {
    const karat_shape x = {2, {0, SIZE_MAX - 1}};
    const karat_mirror_pad_params params = {
        .struct_size = sizeof params, .rank = 2, .paddings = {{0, 0}, {2, 2}}};
    karat_shape y;
    cr_assert_eq(karat_mirror_pad_shape(&params, &x, &y), KARAT_ERROR_TOO_LARGE);
}

Test(calls, float_pools_and_sums_are_reported_by_what_they_do) {
    static char memory[2048];
    karat_setup setup = {.struct_size = sizeof setup,
                         .max_isa = KARAT_ISA_PORTABLE,
                         .memory = memory,
                         .memory_bytes = sizeof memory};
    const karat_tensor x = {.shape = {4, {1, 2, 2, 2}}};
    const karat_tensor pixel = {.shape = {4, {1, 1, 1, 2}}};
    const karat_pool2d_params pool2d = {.struct_size = sizeof pool2d, .size = {2, 2}};
    cr_assert_eq(karat_max_pool2d_prepare(&pool2d, &x, &pixel, &setup), KARAT_OK);
    cr_assert_str_eq(karat_plan_kernel(setup.plan), "max_pool_f32_portable");
    cr_assert_eq(karat_avg_pool2d_prepare_f32(&pool2d, &x, &pixel, &setup), KARAT_OK);
    cr_assert_str_eq(karat_plan_kernel(setup.plan), "avg_pool_f32_portable");

    karat_reduce_params sum = {
        .struct_size = sizeof sum, .axes = {1, 2}, .axis_count = 2, .keep_dims = true};
    cr_assert_eq(karat_mean_prepare(&sum, &x, &pixel, &setup), KARAT_OK);
    cr_assert_str_eq(karat_plan_kernel(setup.plan), "sum_columns_f32_portable");
    sum = (karat_reduce_params){.struct_size = sizeof sum, .all_axes = true};
    cr_assert_eq(karat_sum_prepare_f32(&sum, &x, &(karat_tensor){0}, &setup), KARAT_OK);
    cr_assert_str_eq(karat_plan_kernel(setup.plan), "sum_rows_f32_portable");
}
