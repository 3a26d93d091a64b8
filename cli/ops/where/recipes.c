/* The cases of where and where_zeros. */
#include "ops/recipes.h"

/* clang-format off */
static const signature signatures[] = {
    {"float32_bit_mask", KARAT_FLOAT32, KARAT_BIT, .y = KARAT_FLOAT32},
    {"float32_float32_mask", KARAT_FLOAT32, KARAT_FLOAT32, .y = KARAT_FLOAT32},
    {"int8_bit_mask", KARAT_INT8, KARAT_BIT, .y = KARAT_INT8},
    {"int8_int8_mask", KARAT_INT8, KARAT_INT8, .y = KARAT_INT8},
    {"float16_float16_mask", KARAT_FLOAT16, KARAT_FLOAT16, .y = KARAT_FLOAT16},
    {"int64_int32_mask", KARAT_INT64, KARAT_INT32, KARAT_INT64, .flags = UNUSUAL},
    {0},
};

static const recipe recipes[] = {
    {"special", "mask: NaN and infinities in the mask, and in the side that is not taken",
     SPECIAL, FOR_FLOATS, .params = "rank=1 length=72"},
    {"in_place", "tail: a last element that is masked, which a kernel in place must still clear",
     NEGATIVE, .params = "rank=1", .each = "length=33"},
    {0},
};
/* clang-format on */

static void fill_specials(draft *made, karat_tensor *tensor) {
    const size_t start = rng_below(&made->source, SPECIAL_COUNT);
    for (size_t i = 0; karat_dtype_is_float(tensor->dtype) && i < tensor_count(tensor); i++) {
        /* The first few are the ones that a product with 0 does not clear. */
        const size_t turn = i % 2 == 0 ? start + i / 2 : rng_below(&made->source, 5);
        tensor_set(tensor, i, special_value(tensor->dtype, turn));
    }
}

static void fill(draft *made) {
    op_call *call = &made->call;
    karat_tensor *mask = &call->inputs[0];
    const span reals = draw_span(made, 5);
    fill_span(made, mask, (span){-1.2, 2});
    for (size_t i = 0, count = tensor_count(mask); i < count; i++) {
        /* A dropped tail shows on a true, or in place on a false. Among numbers, 0 is false. */
        if (i + 2 >= count) {
            set_real(mask, i, (i + 1 == count) != (made->values == NEGATIVE));
        } else if (i == 0 && count % 128 == 1) {
            set_real(mask, i, 0); /* unlike the last, which a wrapped counter takes it for */
        } else if (i % 7 == 2 || i % 7 == 3 || i % 7 == 6) {
            set_real(mask, i, i % 7 != 2);
        }
    }
    for (size_t i = 0; i < call->input_count; i++) {
        if (i > 0) {
            fill_span(made, &call->inputs[i], reals);
        }
        if (made->values == SPECIAL) {
            fill_specials(made, &call->inputs[i]);
        }
    }
    call->output.quantization = call->inputs[1].quantization;
}

static const generator selections = {
    .signatures = signatures,
    .other_dtype = "bool",
    .recipes = {recipes, length_recipes},
    .features = {shape_features},
    .measure = measure_elementwise,
    .lay_out = lay_out_elementwise,
    .fill = fill,
    .keeps_quantization = true,
};

#define SIGNATURES                                                                                 \
    "float32 float32_bit_mask float32_float32_mask int8 int8_bit_mask int8_int8_mask float16 "     \
    "float16_float16_mask bfloat16 uint8 int16 int32 int64 int64_int32_mask bool"

const op_generator where_generators[] = {
    {OP_WHERE, &selections, SIGNATURES, "float32 int8 int16"},
    {OP_WHERE_ZEROS, &selections, SIGNATURES, NULL},
    {0},
};
