/* The same bits from every way of calling the math functions, and no access out of bounds. */
#include "support/guarded.h"
#include "support/math_subject.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <stdlib.h>

/* The digests pin every bit: stored exact outputs depend on them, as do the sweeps' results. */
static const struct {
    math_subject subject;
    karat_unary_op unary;
    uint32_t digest;
} functions[] = {
    {{OP_EXP, 0}, KARAT_EXP, 0x9DAB23BBU},
    {{OP_LOG, 0}, KARAT_LOG, 0xAC1AD6F7U},
    {{OP_TANH, 0}, KARAT_TANH, 0x1FE2B917U},
    {{OP_SIGMOID, 0}, KARAT_SIGMOID, 0x841C319DU},
    {{OP_LGAMMA, 0}, KARAT_LGAMMA, 0x7621B372U},
    {{OP_DIGAMMA, 0}, KARAT_DIGAMMA, 0xA6B3B222U},
    {{OP_POLYGAMMA, 1}, KARAT_POLYGAMMA, 0xDCB09BBDU},
    {{OP_POLYGAMMA, 2}, KARAT_POLYGAMMA, 0x8A02B772U},
    {{OP_POLYGAMMA, 37}, KARAT_POLYGAMMA, 0x111971E4U},
    {{OP_POW, 0}, .digest = 0x8ACFB6ABU},
};

enum { FUNCTIONS = sizeof functions / sizeof functions[0], LONG = 70001, SHORT = 4099 };

static float a[LONG];
static float b[LONG];
static float got[LONG];
static float want[LONG];

static void draw_and_call_scalars(math_subject subject, size_t n) {
    rng source = rng_for(n, "math calls");
    math_draw(subject, &source, a, b, n);
    for (size_t i = 0; i < n; i++) {
        want[i] = math_call_scalar(subject, a[i], b[i]);
    }
}

static void expect_wanted_bits(size_t function, const float *y, size_t n) {
    for (size_t i = 0; i < n; i++) {
        if (math_bits(y[i]) != math_bits(want[i])) {
            cr_assert_fail("function %zu gives %a, not %a, at %a, %a", function, y[i], want[i],
                           a[i], b[i]);
        }
    }
}

Test(math_calls, every_tail_stays_in_bounds_and_works_in_place) {
    for (size_t f = 0; f < FUNCTIONS; f++) {
        for (size_t n = 0; n <= 49; n++) {
            const size_t bytes = n * sizeof(float);
            draw_and_call_scalars(functions[f].subject, n);
            float *first = guarded_alloc(a, bytes);
            float *second = guarded_alloc(b, bytes);
            float *y = guarded_alloc(NULL, bytes);
            math_call_array(functions[f].subject, first, second, y, n);
            expect_wanted_bits(f, y, n);
            float *in_place = functions[f].subject.op == OP_POW && n % 2 == 0 ? second : first;
            math_call_array(functions[f].subject, first, second, in_place, n);
            expect_wanted_bits(f, in_place, n);
            guarded_free(first, bytes);
            guarded_free(second, bytes);
            guarded_free(y, bytes);
        }
    }
}

Test(math_calls, an_array_long_enough_for_threads_has_the_scalar_bits) {
    for (size_t f = 0; f < FUNCTIONS; f++) {
        draw_and_call_scalars(functions[f].subject, LONG);
        math_call_array(functions[f].subject, a, b, got, LONG);
        expect_wanted_bits(f, got, LONG);
    }
}

static void run_plan(size_t function, karat_isa isa) {
    static char memory[1 << 14];
    const math_subject subject = functions[function].subject;
    const karat_tensor tensor = {.dtype = KARAT_FLOAT32, .shape = {1, {SHORT}}};
    const karat_unary_params unary = {
        .struct_size = sizeof unary, .op = functions[function].unary, .order = subject.order};
    const karat_binary_params binary = {.struct_size = sizeof binary, .op = KARAT_POW};
    karat_setup setup = {sizeof setup, .max_isa = isa, .memory = memory,
                         .memory_bytes = sizeof memory};
    cr_assert_eq(subject.op == OP_POW
                     ? karat_binary_prepare(&binary, &tensor, &tensor, &tensor, &setup)
                     : karat_unary_prepare(&unary, &tensor, &tensor, &setup),
                 KARAT_OK);
    void *scratch = malloc(setup.scratch_bytes + 1);
    const karat_status status =
        karat_run(setup.plan, (const void *[]){a, b}, karat_plan_input_count(setup.plan), got,
                  scratch, setup.scratch_bytes);
    free(scratch);
    cr_assert_eq(status, KARAT_OK);
}

Test(math_calls, every_instruction_set_has_the_same_bits) {
    for (size_t f = 0; f < FUNCTIONS; f++) {
        draw_and_call_scalars(functions[f].subject, SHORT);
        for (karat_isa isa = KARAT_ISA_PORTABLE; karat_isa_name(isa) != NULL; isa++) {
            if (karat_isa_select(isa) == isa) {
                run_plan(f, isa);
                expect_wanted_bits(f, got, SHORT);
            }
        }
    }
}

Test(math_calls, the_bits_never_change) {
    for (uint32_t i = 0; i < SHORT; i++) {
        /* Both signs, from 2^-8 to 2^8. Unlike math_draw's, these need no C library. */
        const uint32_t mixed = i * 0x9E3779B1U;
        a[i] = math_float_from_bits((mixed & 0x87FFFFFFU) + 0x3B800000U);
        b[i] = (float)(i % 97) / 4 - 12;
    }
    for (size_t f = 0; f < FUNCTIONS; f++) {
        math_call_array(functions[f].subject, a, b, got, SHORT);
        uint32_t digest = 0;
        for (size_t i = 0; i < SHORT; i++) {
            digest = (digest ^ math_bits(got[i])) * 0x01000193U;
        }
        cr_expect_eq(digest, functions[f].digest, "function %zu: 0x%08" PRIX32, f, digest);
    }
}

Test(math_calls, bad_arguments_write_nothing) {
    const float x = 1;
    float y = 7;
    const int32_t orders[] = {-1, KARAT_MAX_POLYGAMMA_ORDER + 1, INT32_MIN, INT32_MAX};
    for (size_t i = 0; i < sizeof orders / sizeof orders[0]; i++) {
        cr_expect_eq(karat_polygamma_f32(orders[i], &x, &y, 1), KARAT_ERROR_PARAMETER);
        cr_expect(isnan(karat_polygammaf(orders[i], x)));
    }
    cr_expect_eq(karat_polygamma_f32(1, NULL, &y, 1), KARAT_ERROR_NULL);
    cr_expect_eq(karat_polygamma_f32(1, &x, NULL, 1), KARAT_ERROR_NULL);
    cr_expect_eq(karat_polygamma_f32(1, NULL, NULL, 0), KARAT_OK);
    for (size_t f = 0; f < FUNCTIONS; f++) {
        math_call_array(functions[f].subject, NULL, &x, &y, 1);
        math_call_array(functions[f].subject, &x, &x, NULL, 1);
    }
    karat_pow_f32(&x, NULL, &y, 1);
    cr_expect_eq(y, 7);
}
