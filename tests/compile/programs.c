/* What a graph's layers and RAM come to. boards.c runs such programs. */
#include "compile/batch.h"
#include "compile/builder.h"
#include "compile/program.h"
#include "support/shell.h"

static program program_of(const builder *made) {
    program code;
    problem why;
    cr_assert(program_make(&made->model, KARAT_ISA_ARMV7EM, &test_memory, &code, &why), "%s",
              why.text);
    return code;
}

static layer_recipe same(op_id op, size_t outputs, size_t window) {
    return (layer_recipe){op, outputs, window, .padding = KARAT_PADDING_SAME};
}

Test(programs, adjacent_elements_are_a_view_and_others_a_copy) {
    for (size_t axis = 1; axis < 4; axis++) {
        builder made = builder_start(1, KARAT_INT16);
        const size_t x = add_tensor(&made, GRAPH_INPUT, SHAPE(1, 4, 4, 4));
        const size_t part = add_slice(&made, x, axis, 1, 3);
        add_output(&made, add_reshape(&made, part, SHAPE(32)));
        const program code = program_of(&made);
        cr_assert_eq(code.layer_count, axis > 1);
        cr_assert_eq(code.places[code.model.outputs[0]].start, axis > 1 ? 0 : 32);
    }
}

Test(programs, a_variable_is_read_where_it_lies_unless_it_changes_first) {
    for (size_t changes_first = 0; changes_first < 2; changes_first++) {
        builder made = builder_start(2, KARAT_INT8);
        const size_t x = add_tensor(&made, GRAPH_INPUT, SHAPE(20));
        const size_t state = add_tensor(&made, GRAPH_STATE, SHAPE(20));
        const size_t old = add_read(&made, state);
        if (changes_first) {
            add_assign(&made, state, x);
        }
        add_output(&made, add_binary(&made, OP_SUB, x, old));
        add_assign(&made, state, x);
        const program code = program_of(&made);
        cr_assert_eq(code.places[old].where, changes_first ? REGION_ARENA : REGION_STATE);
        cr_assert_eq(code.state_bytes, 24);
    }
}

Test(programs, outputs_lie_over_inputs_that_are_used_up) {
    builder made = builder_start(3, KARAT_INT8);
    size_t x = add_tensor(&made, GRAPH_INPUT, SHAPE(1, 24, 10, 16));
    x = add_layer(&made, x, same(OP_CONV2D, 16, 1));
    x = add_unary(&made, OP_LEAKY_RELU, x);
    add_output(&made, add_layer(&made, x, same(OP_CONV2D, 16, 1)));
    cr_assert_lt(program_of(&made).arena_bytes, 3840 + 3840 / 8);
}

/* x + conv(x), or with a layer between whose output the last convolution can overwrite. */
static builder residual(karat_dtype dtype, layer_recipe recipe, bool has_layer_between) {
    builder made = builder_start(4, dtype);
    const size_t x = add_tensor(&made, GRAPH_INPUT, SHAPE(1, 62, 8, 8));
    const size_t from = has_layer_between ? add_layer(&made, x, recipe) : x;
    add_output(&made, add_binary(&made, OP_SUB, x, add_layer(&made, from, recipe)));
    return made;
}

Test(programs, an_add_is_fused_where_that_saves_ram) {
    builder made = residual(KARAT_INT8, same(OP_CONV2D, 8, 3), false);
    program code = program_of(&made);
    cr_assert_eq(code.layer_count, 1);
    cr_assert_str_eq(code.layers[0].name, "00_conv2d+01_sub");
    cr_assert_lt(code.arena_bytes, 3968 * 3 / 2);

    add_output(&made, made.model.calls[0].outputs[0]);
    cr_assert_eq(program_of(&made).layer_count, 2);
    made = residual(KARAT_INT8, same(OP_CONV2D, 8, 3), true);
    cr_assert_eq(program_of(&made).layer_count, 3);
}

/* A shortcut with a stride, whose input is needed later too. */
static builder shortcut(karat_dtype dtype) {
    builder made = builder_start(5, dtype);
    const size_t x = add_tensor(&made, GRAPH_INPUT, SHAPE(1, 37, 6, 4));
    const size_t other = add_tensor(&made, GRAPH_INPUT, SHAPE(1, 19, 3, 40));
    layer_recipe recipe = same(OP_CONV2D, 40, 3);
    recipe.stride = 2;
    add_output(&made, add_binary(&made, OP_ADD, add_layer(&made, x, recipe), other));
    add_output(&made, x);
    return made;
}

Test(programs, fused_adds_keep_their_bits) {
    static const karat_dtype dtypes[] = {KARAT_INT8, KARAT_INT16, KARAT_FLOAT32};
    batch all = {0};
    for (size_t i = 0; i < COUNT_OF(dtypes); i++) {
        const builder cases[] = {residual(dtypes[i], same(OP_CONV2D, 8, 1), false),
                                 residual(dtypes[i], same(OP_CONV2D, 8, 4), false),
                                 residual(dtypes[i], same(OP_DEPTHWISE_CONV2D, 1, 3), false),
                                 shortcut(dtypes[i])};
        for (size_t k = 0; k < COUNT_OF(cases); k++) {
            cr_expect_eq(program_of(&cases[k]).layer_count, 1, "%zu %zu", i, k);
            batch_add(&all, pool_format(&test_memory, "fused_%zu_%zu", i, k), cases[k].model,
                      random_inputs(&cases[k].model, 1, k), 1, NULL);
        }
    }
    batch_check(&all, &m4_gcc, "-O0");
}

Test(programs, a_transposed_convolution_goes_by_rows_where_it_can) {
    batch all = {0};
    size_t by_rows = 0;
    for (size_t i = 0; i < 30; i++) {
        builder made = builder_start(i, KARAT_INT8);
        const size_t x = add_tensor(&made, GRAPH_INPUT, SHAPE(1, 1 + i % 4, 3 + i % 7, 1 + i % 9));
        const layer_recipe recipe = {OP_TRANSPOSE_CONV2D,
                                     1 + i % 4,
                                     1 + i % 5,
                                     1 + (int32_t)i % 3,
                                     i % 2 ? KARAT_PADDING_SAME : KARAT_PADDING_VALID,
                                     .no_bias = i % 7 == 0};
        add_output(&made, add_layer(&made, x, recipe));
        by_rows += strstr(program_of(&made).layers[0].kernel, "transposed") == NULL;
        batch_add(&all, pool_format(&test_memory, "transposed_%zu", i), made.model,
                  random_inputs(&made.model, 1, i), 1, NULL);
    }
    cr_expect(by_rows >= 15 && by_rows < 30, "%zu", by_rows);
    batch_check(&all, &m4_gcc, "-O0");
}

Test(programs, a_dense_layer_too_deep_for_one_packed_sum_goes_in_parts) {
    static const size_t sizes[][3] = {{1, 1101, 37}, {2, 1536, 5}, {1, 2050, 64}, {1, 66561, 2}};
    batch all = {0};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        builder made = builder_start(i, KARAT_INT8);
        const size_t x = add_tensor(&made, GRAPH_INPUT, SHAPE(sizes[i][0], sizes[i][1]));
        const layer_recipe recipe = {OP_FULLY_CONNECTED, sizes[i][2],
                                     .activation = (karat_activation)(i % 3)};
        add_output(&made, add_layer(&made, x, recipe));
        cr_expect_str_eq(program_of(&made).layers[0].kernel, "dense_parts_s8_armv7em");
        batch_add(&all, pool_format(&test_memory, "deep_%zu", i), made.model,
                  random_inputs(&made.model, 2, i), 2, NULL);
    }
    batch_check(&all, &m4_gcc, "-O1");
}
