/* Plans that are made ahead of time for a microcontroller, and runs with lists of outputs. */
#include "backends/portable/map/lookup.h"
#include <criterion/criterion.h>
#include <karat/karat.h>
#include <string.h>

static char memory[4096];

static karat_setup setup_for(uint32_t flags, karat_isa isa) {
    return (karat_setup){.struct_size = sizeof(karat_setup),
                         .flags = flags,
                         .max_isa = isa,
                         .memory = memory,
                         .memory_bytes = sizeof memory};
}

static const karat_tensor image = {KARAT_INT8, {4, {1, 8, 8, 4}}, {.scale = 0.5F}, NULL};
static const karat_binary_params add = {.struct_size = sizeof add, .op = KARAT_ADD};

Test(plans, name_the_kernel_of_the_target_and_do_not_run) {
    const karat_tensor bias = {KARAT_INT8, {1, {4}}, {.scale = 0.5F}, NULL};
    const struct {
        karat_isa isa;
        const char *kernel;
    } targets[] = {{KARAT_ISA_ARMV7EM, "add_s8_armv7em"}, {KARAT_ISA_PORTABLE, "add_s8_portable"}};
    for (size_t i = 0; i < KARAT_COUNT_OF(targets); i++) {
        karat_setup setup = setup_for(KARAT_AHEAD_OF_TIME, targets[i].isa);
        cr_assert_eq(karat_binary_prepare(&add, &bias, &image, &image, &setup), KARAT_OK);
        const karat_plan_parts *const parts = karat_plan_parts_of(setup.plan);
        cr_assert_str_eq(parts->kernel, targets[i].kernel);
        cr_assert_str_eq(parts->constants_type, "karat_fixed_binary_params");
        cr_assert_eq(*(const void *const *)parts->constants, parts->arrays[0].data);
        cr_assert_eq(parts->in_place, 2, "only the image is as large as y");
        cr_assert_eq(parts->scratch_bytes, 136, "a strip of 128, and one period of the bias");
        int8_t data[2][256] = {{0}};
        char scratch[256];
        cr_assert_eq(karat_run(setup.plan, (const void *[]){data[0], data[0]}, 2, data[1], scratch,
                               sizeof scratch),
                     KARAT_ERROR_PARAMETER);
    }
}

Test(plans, are_made_ahead_of_time_for_microcontrollers_only) {
    const karat_isa others[] = {KARAT_ISA_BEST, KARAT_ISA_NEON, KARAT_ISA_AVX2, 99};
    for (size_t i = 0; i < KARAT_COUNT_OF(others); i++) {
        karat_setup setup = setup_for(KARAT_AHEAD_OF_TIME, others[i]);
        cr_assert_eq(karat_binary_prepare(&add, &image, &image, &image, &setup),
                     KARAT_ERROR_PARAMETER);
    }
    karat_setup setup = setup_for(0, KARAT_ISA_ARMV7EM);
    cr_assert_eq(karat_binary_prepare(&add, &image, &image, &image, &setup), KARAT_OK);
    cr_assert_str_eq(karat_plan_kernel(setup.plan), "add_s8_portable");
    cr_assert_null(karat_plan_parts_of(setup.plan));
}

Test(plans, tabulate_a_function_of_one_byte) {
    const karat_unary_params params = {.struct_size = sizeof params, .op = KARAT_LGAMMA};
    int8_t values[KARAT_BYTE_VALUES];
    for (size_t i = 0; i < sizeof values; i++) {
        values[i] = (int8_t)i;
    }
    char scratch[4096];
    karat_setup setup = setup_for(0, KARAT_ISA_BEST);
    cr_assert_eq(karat_unary_prepare(&params, &image, &image, &setup), KARAT_OK);
    cr_assert_eq(
        karat_run(setup.plan, (const void *[]){values}, 1, values, scratch, sizeof scratch),
        KARAT_OK);

    setup = setup_for(KARAT_AHEAD_OF_TIME, KARAT_ISA_ARMV7EM);
    cr_assert_eq(karat_unary_prepare(&params, &image, &image, &setup), KARAT_OK);
    const karat_plan_parts *const parts = karat_plan_parts_of(setup.plan);
    cr_assert_str_eq(parts->kernel, "lookup_portable");
    cr_assert_arr_eq(((const karat_lookup_constants *)parts->constants)->table, values,
                     sizeof values);
}

Test(plans, let_a_pool_start_one_row_of_y_before_x) {
    const karat_pool2d_params params = {
        .struct_size = sizeof params, .size = {2, 2}, .window.stride = {2, 2}};
    const karat_tensor y = {KARAT_INT8, {4, {1, 4, 4, 4}}, {.scale = 0.5F}, NULL};
    karat_setup setup = setup_for(KARAT_AHEAD_OF_TIME, KARAT_ISA_ARMV7EM);
    cr_assert_eq(karat_max_pool2d_prepare(&params, &image, &y, &setup), KARAT_OK);
    cr_assert_eq(karat_plan_parts_of(setup.plan)->lead, 4 * 4);
}

Test(plans, run_with_as_many_outputs_as_they_have) {
    int8_t x[256] = {10};
    int8_t y[2][256];
    const void *const inputs[] = {x, x};
    void *const outputs[] = {y[0], y[1]};
    karat_setup setup = setup_for(0, KARAT_ISA_BEST);
    cr_assert_eq(karat_binary_prepare(&add, &image, &image, &image, &setup), KARAT_OK);
    cr_assert_eq(karat_plan_output_count(setup.plan), 1);
    cr_assert_eq(karat_run_many(setup.plan, inputs, 2, outputs, 2, NULL, 0),
                 KARAT_ERROR_OUTPUT_COUNT);
    cr_assert_eq(karat_run_many(setup.plan, inputs, 2, NULL, 1, NULL, 0), KARAT_ERROR_NULL);
    cr_assert_eq(karat_run_many(setup.plan, inputs, 2, outputs, 1, NULL, 0), KARAT_OK);
    cr_assert_eq(y[0][0], 20);
}

Test(plans, have_a_name_that_outlasts_them) {
    karat_setup setup = setup_for(0, KARAT_ISA_AVX2);
    cr_assert_eq(karat_binary_prepare(&add, &image, &image, &image, &setup), KARAT_OK);
    const char *const name = karat_plan_kernel(setup.plan);
    karat_fill_u8((uint8_t *)memory, 0, sizeof memory);
    cr_assert_eq(strncmp(name, "add_s8_", 7), 0);
    cr_assert_str_eq(name + 7, karat_isa_name(karat_isa_select(KARAT_ISA_AVX2)));
}

/* Each buffer in turn is put on each other one. Only state may stay where it is. */
Test(plans, refuse_every_overlap_but_that_of_state_with_itself) {
    enum { X, STATE, WEIGHTS, CONSTANTS, Y, NEW_STATE, SCRATCH, BUFFERS, ROOM = 1024 };
    static _Alignas(64) char data[BUFFERS][ROOM];
    const karat_quantization unit = {.scale = 1};
    const karat_tensor row = {KARAT_INT8, {2, {1, 2}}, unit, NULL};
    const karat_tensor state = {KARAT_INT8, {2, {1, 4}}, unit, NULL};
    const karat_tensor weights = {KARAT_INT8, {2, {2, 2}}, unit, data[WEIGHTS]};
    const karat_svdf_params params = {.struct_size = sizeof params, .rank = 1};
    karat_setup setup = {
        .struct_size = sizeof setup, .memory = data[CONSTANTS], .memory_bytes = ROOM};
    cr_assert_eq(karat_svdf_prepare(&params, &row, &state, &weights, &weights, NULL, &row, &setup),
                 KARAT_OK);
    cr_assert_gt(setup.scratch_bytes, 0);
    for (size_t written = Y; written < BUFFERS; written++) {
        for (size_t onto = 0; onto < BUFFERS; onto++) {
            for (size_t offset = 0; offset < 2; offset++) {
                void *at[BUFFERS] = {[Y] = data[Y], data[NEW_STATE], data[SCRATCH]};
                at[written] = data[onto] + offset;
                const bool allowed =
                    onto == written || (written == NEW_STATE && onto == STATE && offset == 0);
                cr_expect_eq(karat_run_many(setup.plan, (const void *[]){data[X], data[STATE]}, 2,
                                            at + Y, 2, at[SCRATCH], setup.scratch_bytes),
                             allowed ? KARAT_OK : KARAT_ERROR_OVERLAP, "%zu on %zu, plus %zu",
                             written, onto, offset);
            }
        }
    }
}
