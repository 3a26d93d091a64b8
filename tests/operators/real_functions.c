/* The float32 functions against the oracle's, on floats of every exponent. */
#include "operators/run.h"
#include "util/random.h"
#include <string.h>

enum { COUNT = 20000 };

/* Half are any bit pattern, and half lie where models' values do. */
static karat_tensor draw_floats(rng *source, pool *memory) {
    karat_tensor x = {.dtype = KARAT_FLOAT32, .shape = {1, {COUNT}}};
    float *values = tensor_allocate(&x, memory);
    for (size_t i = 0; i < COUNT; i += 2) {
        const uint32_t bits = (uint32_t)rng_next(source);
        memcpy(&values[i], &bits, sizeof bits);
        values[i + 1] = (float)ldexp(2 * rng_unit(source) - 1, (int)rng_between(source, -3, 6));
    }
    return x;
}

static void expect_within(op_id op, int64_t ulp) {
    pool memory = {0};
    op_call call;
    op_call_init(&call, op);
    rng source = rng_for(1, call.op->name);
    while (call.input_count < call.op->required_inputs) {
        call.inputs[call.input_count++] = draw_floats(&source, &memory);
    }
    call.output = (karat_tensor){.dtype = KARAT_FLOAT32};
    expect_oracle(&call, ulp);
    pool_free(&memory);
}

Test(real_functions, are_within_one_ulp) {
    expect_within(OP_SIN, 1);
    expect_within(OP_COS, 1);
    expect_within(OP_ELU, 1);
}

Test(real_functions, are_exact) {
    static const op_id ops[] = {OP_ROUND, OP_RSQRT, OP_HARD_SWISH, OP_FLOOR_DIV, OP_FLOOR_MOD};
    for (size_t i = 0; i < COUNT_OF(ops); i++) {
        expect_within(ops[i], 0);
    }
}

Test(real_functions, cast_any_float_to_any_dtype) {
    pool memory = {0};
    rng source = rng_for(1, "cast");
    for (karat_dtype dtype = KARAT_FLOAT32; dtype <= KARAT_BIT; dtype++) {
        op_call call;
        op_call_init(&call, OP_CAST);
        call.inputs[call.input_count++] = draw_floats(&source, &memory);
        call.output = (karat_tensor){.dtype = dtype};
        expect_oracle(&call, 0);
    }
    pool_free(&memory);
}
