/* The cases of cast. */
#include "ops/recipes.h"

#define RAW (UNSCALED_X | UNSCALED_Y)

/* clang-format off */
static const signature signatures[] = {
    {"float32_to_int8", KARAT_FLOAT32, .y = KARAT_INT8, .flags = RAW},
    {"int8_to_float32", KARAT_INT8, .y = KARAT_FLOAT32, .flags = RAW},
    {"int32_to_int8", KARAT_INT32, .y = KARAT_INT8, .flags = RAW},
    {"int8_to_int16", KARAT_INT8, .y = KARAT_INT16, .flags = RAW},
    {"int64_to_uint8", KARAT_INT64, .y = KARAT_UINT8, .flags = RAW},
    {0},
};

static const recipe recipes[] = {
    {"extremes", "overflow: the ends of the range, and values that no float holds",
     EXTREME, FOR_INTEGERS, .params = "rank=1 length=100"},
    {0},
};
/* clang-format on */

/* Floats stay within int8, since C leaves the cast of one that does not fit undefined. */
static void fill(draft *made) {
    karat_tensor *x = &made->call.inputs[0];
    fill_span(made, x, (span){-120, 120});
    for (size_t i = 0; made->call.output.dtype == KARAT_BOOL && i < tensor_count(x);
         i += 2 + i % 3) {
        tensor_set(x, i, 0);
    }
}

static const generator casts = {
    .signatures = signatures,
    .recipes = {recipes, length_recipes},
    .features = {shape_features},
    .measure = measure_elementwise,
    .lay_out = lay_out_elementwise,
    .fill = fill,
};

#define CASTS                                                                                      \
    "float32_to_int32 float32_to_int8 int8_to_float32 int32_to_float32 int32_to_int8 "             \
    "int8_to_int16 bool_to_int32"

const op_generator cast_generators[] = {
    {OP_CAST, &casts, CASTS " int64_to_uint8 float16_to_bool", CASTS},
    {0},
};
