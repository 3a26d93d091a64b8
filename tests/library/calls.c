/* What callers do to the library: fork, pass NULL, and outlive the structs that they were built
 * with. */
#include "core/check.h"
#include "core/config.h"
#include "support/guarded.h"
#include <criterion/criterion.h>
#include <karat/karat.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

TestSuite(calls, .timeout = 60);

enum { MANY = 1 << 20 };

static bool negates_on_two_threads(float *x) {
    const karat_tensor tensor = {KARAT_FLOAT32, {1, {MANY}}, {.scale = 0}, NULL};
    const karat_unary_params params = {.struct_size = sizeof params, .op = KARAT_NEG};
    char memory[1024];
    karat_setup setup = {
        .struct_size = sizeof setup, .threads = 2, .memory = memory, .memory_bytes = sizeof memory};
    karat_fill_f32(x, 3, MANY);
    return karat_unary_prepare(&params, &tensor, &tensor, &setup) == KARAT_OK &&
           karat_run(setup.plan, (const void *[]){x}, 1, x, NULL, 0) == KARAT_OK && x[0] == -3 &&
           x[MANY - 1] == -3;
}

Test(calls, threads_work_on_both_sides_of_a_fork) {
    float *const x = malloc(MANY * sizeof *x);
    cr_assert(negates_on_two_threads(x));
    const pid_t child = fork();
    if (child == 0) {
        alarm(20);
        _exit(negates_on_two_threads(x) ? 0 : 1);
    }
    int status = -1;
    cr_assert_eq(waitpid(child, &status, 0), child);
    cr_assert_eq(status, 0, "the child hung or failed");
    cr_assert(negates_on_two_threads(x));
    free(x);
}

Test(calls, arrays_write_nothing_if_one_is_null) {
    enum { N = 100 };
    void (*const unary[])(const float *, float *, size_t) = {
        karat_neg_f32,  karat_abs_f32,     karat_sqrt_f32,   karat_exp_f32,    karat_log_f32,
        karat_tanh_f32, karat_sigmoid_f32, karat_lgamma_f32, karat_digamma_f32};
    void (*const binary[])(const float *, const float *, float *, size_t) = {
        karat_add_f32, karat_sub_f32, karat_mul_f32, karat_div_f32, karat_pow_f32};
    const float x[N] = {0};
    const uint8_t mask[N] = {0};
    float y[N];
    int8_t stored[N];
    karat_fill_f32(y, 7, N);
    karat_fill_s8(stored, 7, N);
    for (size_t i = 0; i < KARAT_COUNT_OF(unary); i++) {
        unary[i](NULL, y, N);
        unary[i](x, NULL, N);
    }
    for (int gone = 0; gone < 4; gone++) {
        const float *const a = gone == 0 ? NULL : x;
        const float *const b = gone == 1 ? NULL : x;
        float *const to = gone == 2 ? NULL : y;
        for (size_t i = 0; gone < 3 && i < KARAT_COUNT_OF(binary); i++) {
            binary[i](a, b, to, N);
        }
        karat_where_f32(gone == 3 ? NULL : mask, a, b, to, N);
        karat_where_positive_f32(gone == 3 ? NULL : x, a, b, to, N);
    }
    for (int gone = 0; gone < 2; gone++) {
        karat_where_zeros_f32(gone ? NULL : mask, gone ? y : NULL, N);
        karat_where_zeros_bits_f32(gone ? NULL : mask, gone ? y : NULL, N);
        karat_where_zeros_s8(gone ? NULL : mask, gone ? stored : NULL, 0, N);
        karat_where_zeros_bits_s8(gone ? NULL : mask, gone ? stored : NULL, 0, N);
    }
    karat_fill_u8(NULL, 1, N);
    karat_fill_s8(NULL, 1, N);
    karat_fill_s16(NULL, 1, N);
    karat_fill_s32(NULL, 1, N);
    karat_fill_s64(NULL, 1, N);
    karat_fill_f32(NULL, 1, N);
    for (size_t i = 0; i < N; i++) {
        cr_assert(y[i] == 7 && stored[i] == 7, "element %zu was written", i);
    }
}

typedef struct first_params {
    uint32_t struct_size;
    int32_t axis;
} first_params;

typedef struct grown_params {
    uint32_t struct_size;
    int32_t axis;
    int32_t added;
} grown_params;

static karat_status read_grown(const grown_params *params, int32_t *added) {
    KARAT_TRY(KARAT_CHECK_PARAMS(params, axis));
    *added = KARAT_PARAM(params, added);
    return KARAT_OK;
}

Test(calls, a_struct_that_grows_takes_its_first_size) {
    first_params *const old = guarded_alloc(&(first_params){sizeof *old, 1}, sizeof *old);
    int32_t added = -1;
    cr_assert_eq(read_grown((const void *)old, &added), KARAT_OK);
    cr_assert_eq(added, 0);
    cr_assert_eq(read_grown(&(grown_params){sizeof(grown_params), 1, 5}, &added), KARAT_OK);
    cr_assert_eq(added, 5);
    old->struct_size--;
    cr_assert_eq(read_grown((const void *)old, &added), KARAT_ERROR_STRUCT_SIZE);
    guarded_free(old, sizeof *old);
}

/* The words of a struct as release 1.0 laid it out, before a page that faults. */
#define RELEASED(...) released((uint32_t[]){0, __VA_ARGS__}, sizeof((uint32_t[]){0, __VA_ARGS__}))

static const void *released(uint32_t *words, size_t bytes) {
    words[0] = (uint32_t)bytes;
    return guarded_alloc(words, bytes);
}

Test(calls, prepares_read_no_further_than_the_structs_of_release_1_0) {
    const uint32_t one = 0x3F800000;
    const karat_tensor x = {
        KARAT_INT8, {2, {1, 4}}, {.scale = 1.0F / 256, .zero_point = -128}, NULL};
    karat_setup setup = {.struct_size = sizeof setup};
    cr_assert_eq(karat_unary_prepare(RELEASED(KARAT_SIGMOID, 0), &x, &x, &setup), KARAT_OK);
    cr_assert_eq(karat_binary_prepare(RELEASED(KARAT_DIV, 0, 0), &x, &x, &x, &setup), KARAT_OK);
    cr_assert_eq(karat_binary_prepare_s8(RELEASED(KARAT_ADD, 0, 0), &x, &x, &x, &setup), KARAT_OK);
    cr_assert_eq(karat_leaky_relu_prepare(RELEASED(one, 0), &x, &x, &setup), KARAT_OK);
    cr_assert_eq(karat_convert_prepare(RELEASED(0), &x, &x, &setup), KARAT_OK);
    cr_assert_eq(karat_softmax_prepare(RELEASED(one, 0), &x, &x, &setup), KARAT_OK);
    cr_assert_eq(karat_softmax_prepare(RELEASED(one), &x, &x, &setup), KARAT_ERROR_STRUCT_SIZE);
}
