/* The cases of where and where_zeros. */
#include "conform/generate/common.h"
#include "conform/generate/draft.h"
#include "conform/generate/values.h"

#define WHERE ONLY(OP_WHERE)

/* clang-format off */
#define MASKED(title, dtype, mask, reach, own_traits) \
    {title, dtype, mask, dtype, reach, .traits = (own_traits)}

static const form forms[] = {
    MASKED("float32", KARAT_FLOAT32, KARAT_BOOL, MAIN, 0),
    MASKED("float32_bit_mask", KARAT_FLOAT32, KARAT_BIT, MAIN, 0),
    MASKED("float32_float32_mask", KARAT_FLOAT32, KARAT_FLOAT32, SIDE, 0),
    MASKED("int8", KARAT_INT8, KARAT_BOOL, SIDE, 0),
    MASKED("int8_bit_mask", KARAT_INT8, KARAT_BIT, GLANCE, 0),
    MASKED("int8_int8_mask", KARAT_INT8, KARAT_INT8, GLANCE, 0),
    MASKED("float16", KARAT_FLOAT16, KARAT_BOOL, UNLISTED, 0),
    MASKED("float16_float16_mask", KARAT_FLOAT16, KARAT_FLOAT16, GLANCE, 0),
    MASKED("bfloat16", KARAT_BFLOAT16, KARAT_BOOL, UNLISTED, 0),
    MASKED("uint8", KARAT_UINT8, KARAT_BOOL, UNLISTED, 0),
    MASKED("int16", KARAT_INT16, KARAT_BOOL, UNLISTED, 0),
    MASKED("int32", KARAT_INT32, KARAT_BOOL, UNLISTED, 0),
    MASKED("int64", KARAT_INT64, KARAT_BOOL, UNLISTED, 0),
    MASKED("int64_int32_mask", KARAT_INT64, KARAT_INT32, GLANCE, EXOTIC),
    MASKED("bool", KARAT_BOOL, KARAT_BOOL, UNLISTED, 0),
    {0},
};

static const recipe recipes[] = {
    {"same_shape", "mask: it is true only where its real value is above 0",
     GLANCE, .shapes = "abc"},
    {"special", "mask: NaN and infinities in the mask, and in the side that is not taken",
     SIDE, "a", {ABOUT(4 * SPECIAL_COUNT)}, .values = SPECIAL, .kinds = FLOATS},
    {"broadcast", "layout: each input is broadcast along an axis of another",
     SIDE, .shapes = "a1c,b1,c"},
    {"square_row", "layout: a row of the mask against a square", MAIN, .shapes = "c,cc"},
    LENGTH_RECIPES("a"),
    ZERO_POINT_RECIPES(MAIN, NULL),
    {"square_column", "layout: a column of the mask against a square", FULL, .shapes = "c1,cc"},
    {"scalar_second", "layout: the second choice is one value",
     FULL, .shapes = "bc,bc,", .ops = WHERE},
    {"scalar_first", "layout: the first choice is one value", FULL, .shapes = "bc,,bc"},
    {0},
};
/* clang-format on */

static void lay_out(draft *made) {
    lay_out_pattern(made);
    KARAT_SWAP(made->call.inputs[0].dtype, made->call.inputs[1].dtype);
}

static void plant_specials(draft *made, karat_tensor *tensor) {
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
        /* Some tails end on a true and some on a false. Among numbers, 0 itself is false. */
        if (i + 1 == count) {
            set_real(mask, i, made->tail % 2 == 0);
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
        if (made->recipe->values == SPECIAL) {
            plant_specials(made, &call->inputs[i]);
        }
    }
    call->output.quantization = call->inputs[1].quantization;
}

const family where_family = {forms, recipes, "abc", {ABOUT(3), ABOUT(4), ABOUT(9)}, lay_out, fill};
