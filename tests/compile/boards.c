/* Compiled code, built as users build it and run under QEMU. */
#include "compile/batch.h"
#include "compile/builder.h"
#include "conform/generate/generate.h"
#include "support/shell.h"
#include <stdlib.h>

enum { STEPS = 3, OPS_IN_A_MODEL = 8 };

/* KARAT_TEST_SCALE=N makes each test N times as large. */
static uint64_t scaled(uint64_t count) {
    const char *scale = getenv("KARAT_TEST_SCALE");
    return count * (scale ? strtoull(scale, NULL, 10) : 1);
}

static void add_random_graphs(batch *all, uint64_t first_seed, uint64_t count) {
    static const karat_dtype dtypes[] = {KARAT_INT8,    KARAT_INT16, KARAT_INT8,
                                         KARAT_FLOAT32, KARAT_INT8,  KARAT_UINT8};
    for (uint64_t seed = scaled(first_seed); seed < scaled(first_seed + count); seed++) {
        const graph model = random_graph(seed, dtypes[seed % COUNT_OF(dtypes)]);
        batch_add(all, pool_format(&test_memory, "graph_%zu", (size_t)seed), model,
                  random_inputs(&model, STEPS, seed), STEPS, NULL);
    }
}

/* Adds a call whose inputs are the model's, but for its state and what the prepare keeps. */
static void add_call_to(graph *model, const op_call *call, const void **inputs) {
    karat_setup setup = {.struct_size = sizeof setup};
    problem why;
    cr_assert(graph_prepare(call, &setup, &test_memory, &why), "%s", why.text);
    graph_call node = {.call = *call};
    node.source = model->operator_count;
    for (size_t k = 0; k < call->input_count; k++) {
        const graph_role role = k >= karat_plan_input_count(setup.plan) ? GRAPH_CONSTANT
                                : k > 0 && k < call_output_count(call)  ? GRAPH_STATE
                                                                        : GRAPH_INPUT;
        node.inputs[k] = graph_add_tensor(model, role, call->inputs[k]);
        node.call.inputs[k].data = role == GRAPH_CONSTANT ? call->inputs[k].data : NULL;
        if (role == GRAPH_INPUT) {
            inputs[node.inputs[k]] = call->inputs[k].data;
            model->tensors[node.inputs[k]].value.data = NULL;
            POOL_APPEND(&test_memory, model->inputs, model->input_count, node.inputs[k]);
        }
    }
    for (size_t k = 0; k < call_output_count(call); k++) {
        node.outputs[k] =
            k > 0 ? node.inputs[k] : graph_add_tensor(model, GRAPH_ACTIVATION, call->output);
        POOL_APPEND(&test_memory, model->outputs, model->output_count, node.outputs[k]);
    }
    POOL_APPEND(&test_memory, model->calls, model->call_count, node);
    POOL_APPEND(&test_memory, model->operators, model->operator_count, call->op->name);
}

/* One model of unrelated calls of these ops, with any dtypes and params. */
static void add_ops(batch *all, op_id first, op_id end, uint64_t first_seed) {
    enum { USUAL_CALLS = 4, MOST_CALLS = 40 };
    graph model = {.memory = &test_memory};
    const void **inputs = pool_alloc(
        &test_memory, scaled(MOST_CALLS) * (end - first) * (OP_MAX_INPUTS + 1), sizeof *inputs);
    for (op_id op = first; op < end; op++) {
        /* These have kernels for packed weights, which run nowhere but in compiled code. */
        const uint64_t count =
            op_of(op)->traits & (HAS_WEIGHTS | HAS_STATE) ? MOST_CALLS : USUAL_CALLS;
        for (uint64_t seed = scaled(first_seed); seed < scaled(first_seed + count); seed++) {
            const test_case drawn = generate_wild_case(op, seed, 2048, &test_memory);
            cr_assert_not_null(drawn.call.op, "%s has no cases to draw", op_of(op)->name);
            add_call_to(&model, &drawn.call, inputs);
        }
    }
    batch_add(all, pool_format(&test_memory, "from_%s", op_of(first)->name), model, inputs, 1,
              NULL);
}

static void check_graphs(const machine *where, const char *flags, uint64_t seed, uint64_t count) {
    batch all = {0};
    add_random_graphs(&all, seed, count);
    batch_check(&all, where, flags);
}

static void check_ops_and_graphs(const machine *where, const char *flags, uint64_t seed) {
    batch all = {0};
    for (op_id op = 0; op < OP_COUNT; op += OPS_IN_A_MODEL) {
        add_ops(&all, op, (op_id)KARAT_MIN((int)op + OPS_IN_A_MODEL, (int)OP_COUNT), seed);
    }
    add_random_graphs(&all, seed, 10);
    batch_check(&all, where, flags);
}

Test(boards, cortex_m4_by_gcc_unoptimized) {
    check_ops_and_graphs(&m4_gcc, "-O0", 1000);
}

Test(boards, cortex_m4_by_clang_for_size) {
    check_ops_and_graphs(&m4_clang, "-Os", 1100);
}

Test(boards, cortex_m4_without_an_fpu_by_gcc_for_size) {
    check_graphs(&m4_soft_gcc, "-Os -std=c99", 1200, 10);
}

Test(boards, cortex_m4_without_an_fpu_by_clang_unoptimized) {
    check_graphs(&m4_soft_clang, "-O0", 1300, 10);
}

/* In its default dialect, gcc fuses multiplies and adds wherever it may. */
Test(boards, cortex_m7_by_gcc) {
    check_ops_and_graphs(&m7_gcc, "-O2", 1400);
}

Test(boards, cortex_m7_by_clang) {
    check_graphs(&m7_clang, "-O2", 1500, 6);
}

Test(boards, cortex_m0plus_by_gcc) {
    check_graphs(&m0plus_gcc, "-O2", 1600, 8);
}

Test(boards, cortex_m0plus_by_clang) {
    check_graphs(&m0plus_clang, "-Os", 1700, 5);
}

Test(boards, rv32) {
    check_graphs(&rv32_gcc, "-Os", 1800, 10);
}

Test(boards, host_under_sanitizers) {
    check_graphs(&host_gcc, "-O0", 1900, 15);
}
