/* The vector kernels that round by estimate, on the inputs where an estimate could be wrong. */
#include "unit/stream_call.h"
#include "util/random.h"
#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static float draw_scale(rng *source, int spread) {
    const float fraction = 1.0F + (float)rng_unit(source);
    return ldexpf(fraction, (int)rng_between(source, -spread, spread));
}

static karat_tensor draw_int8(rng *source, const void *data, size_t n, int spread) {
    const float scale = draw_scale(source, spread);
    return stream_quantized((karat_tensor){.dtype = KARAT_INT8, .shape = {1, {n}}, .data = data},
                            scale, (int32_t)rng_between(source, INT8_MIN, INT8_MAX));
}

Test(stream_estimates, int8_add_sub_and_mul_are_exact_on_every_pair) {
    enum { PAIRS = 256 * 256 };
    static uint8_t a[PAIRS];
    static uint8_t b[PAIRS];
    static int8_t want[PAIRS];
    for (size_t i = 0; i < PAIRS; i++) {
        a[i] = (uint8_t)i;
        b[i] = (uint8_t)(i / 256);
    }
    for (int seed = 0; seed < 120; seed++) {
        rng source = rng_for((uint64_t)seed, "pairs");
        stream_call call = {.op = STREAM_BINARY,
                            .params.binary = {.op = seed % 3, .requantize = seed % 2}};
        call.x[0] = draw_int8(&source, a, PAIRS, 1);
        call.x[1] = draw_int8(&source, b, PAIRS, 1);
        call.y = draw_int8(&source, NULL, PAIRS, seed % 5 == 0 ? 7 : 1);
        call.y.quantization.scale *= call.params.binary.op == KARAT_MUL ? 64 : 1;
        cr_assert_eq(stream_run(&call, (karat_setup){.max_isa = KARAT_ISA_PORTABLE}, -1, want),
                     KARAT_OK);
        stream_expect_bits(&call, want, "every pair");
    }
}

Test(stream_estimates, quantizing_is_exact_beside_every_tie) {
    /* One value in each run of SPACING, so that its neighbours cannot send it the exact way. */
    enum { TIES = 520, STEPS = 13, SPACING = 64, N = TIES * STEPS * SPACING };
    static float x[N];
    static int8_t want[N];
    for (uint64_t seed = 0; seed < 12; seed++) {
        rng source = rng_for(seed, "ties");
        const karat_tensor y = draw_int8(&source, want, N, 110);
        const karat_quantization by = y.quantization;
        memset(want, by.zero_point, sizeof want);
        for (int i = 0; i < TIES * STEPS; i++) {
            const int tie = i / STEPS - TIES / 2;
            const int step = i % STEPS - STEPS / 2;
            const float real = ((float)tie + 0.5F) * by.scale * (1 + (float)step * 0x1p-23F);
            x[i * SPACING] = real;
            want[i * SPACING] =
                (int8_t)KARAT_CLAMP(lroundf(real / by.scale) + by.zero_point, INT8_MIN, INT8_MAX);
        }
        stream_expect((stream_call){.op = STREAM_CONVERT, .x = {{.shape = y.shape, .data = x}}}, y);
    }
}
