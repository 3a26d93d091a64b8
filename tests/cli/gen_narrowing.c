/* What a narrowed suite promises holds in each of its cases. */
#include "conform/faults/score.h"
#include "conform/generate/generate.h"
#include "format/spec.h"
#include "support/shell.h"

typedef struct inspection {
    const generate_request *request;
    scorecard *card; /* or NULL */
    uint64_t digest;
} inspection;

static void expect_usual_weights(const test_case *made) {
    const karat_tensor *weights = &made->call.inputs[1];
    cr_expect(weights->dtype == KARAT_INT8 && weights->quantization.zero_point == 0, "%s",
              made->name);
    cr_expect_null(memchr(weights->data, 0x80, tensor_count(weights)), "%s", made->name);
    cr_expect(made->call.input_count == 2 || made->call.inputs[2].dtype == KARAT_INT32, "%s",
              made->name);
}

static bool inspect(void *context, test_case *made, pool *memory, problem *why) {
    inspection *seen = context;
    const generate_request *request = seen->request;
    const op_call *call = &made->call;
    cr_expect(request->max_bytes == 0 || call_bytes(call) <= request->max_bytes, "%s", made->name);
    cr_expect(!request->has_dtype || call->inputs[call->op->data_input].dtype == request->dtype,
              "%s", made->name);
    if (request->has_dtype && request->dtype == KARAT_INT8 && call->op->family == FAMILY_LINEAR) {
        expect_usual_weights(made);
    }
    op_call held = *call;
    for (size_t i = 0; i < request->params.count; i++) {
        cr_assert(param_assign(&held, request->params.items[i], memory, why), "%s", why->text);
    }
    for (const op_param *const *param = call->op->params; *param != NULL; param++) {
        cr_expect(param_equal(*param, &held, call), "%s: %s", made->name, (*param)->name);
    }
    for (size_t i = 0; i < call->input_count; i++) {
        seen->digest = seen->digest * 31 + tensor_digest(&call->inputs[i]);
    }
    if (seen->card != NULL) {
        scorecard_add(seen->card, made);
    }
    return true;
}

static size_t generate(op_id op, inspection *seen) {
    size_t made = 0;
    problem why;
    cr_assert(generate_cases(seen->request, op, inspect, seen, &made, &why));
    cr_expect_gt(made, 0, "%s: %s", op_of(op)->name, why.text);
    return made;
}

Test(gen_narrowing, every_op_keeps_to_a_dtype_and_a_size) {
    for (op_id op = 0; op < OP_COUNT; op++) {
        const generate_request request = {.has_dtype = true,
                                          .dtype = op % 2 ? KARAT_INT8 : KARAT_FLOAT32,
                                          .max_bytes = 160,
                                          .count = 20};
        cr_expect_geq(generate(op, &(inspection){.request = &request}), 4, "%s", op_of(op)->name);
    }
}

Test(gen_narrowing, params_hold_and_leave_many_cases) {
    static const struct {
        op_id op;
        const char *param;
    } rows[] = {
        {OP_CONV2D, "stride=[3,2]"},
        {OP_CONV2D, "padding=[1,2,0,4]"},
        {OP_DEPTHWISE_CONV2D, "activation=relu6"},
        {OP_TRANSPOSE_CONV2D, "output_size=[5,4]"},
        {OP_FULLY_CONNECTED, "requantize=float32"},
        {OP_FULLY_CONNECTED, "keep_dims=true"},
        {OP_MAX_POOL2D, "window=5"},
        {OP_AVG_POOL2D, "padding=[3,0,1,2]"},
        {OP_MEAN, "axes=[1,2]"},
        {OP_SUM, "axes=[-4]"},
        {OP_CHANNEL_SHUFFLE, "groups=5"},
        {OP_CONCAT, "axis=3"},
        {OP_RESHAPE, "shape=[2,-1,3]"},
        {OP_TRANSPOSE, "perm=[2,0,1,3]"},
        {OP_PAD, "paddings=[[1,2]]"},
        {OP_SLICE, "step=[-1,2]"},
        {OP_CLAMP, "min=4"},
        {OP_LEAKY_RELU, "alpha=0.01"},
        {OP_SOFTMAX, "beta=2"},
        {OP_POLYGAMMA, "n=3"},
        {OP_NLL_LOSS, "reduction=sum"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *params[] = {rows[i].param};
        const generate_request request = {.count = 30, .max_bytes = 1024, .params = {params, 1}};
        cr_expect_geq(generate(rows[i].op, &(inspection){.request = &request}), 30, "%s",
                      rows[i].param);
    }
}

Test(gen_narrowing, a_small_int8_suite_misses_only_what_needs_size) {
    const op_id ops[] = {OP_FULLY_CONNECTED, OP_CONV2D, OP_DEPTHWISE_CONV2D, OP_ADD, OP_AVG_POOL2D};
    const generate_request request = {
        .seed = 3, .thorough = true, .has_dtype = true, .dtype = KARAT_INT8, .max_bytes = 4096};
    scorecard card;
    scorecard_open(&card, OP_COUNT);
    for (size_t i = 0; i < COUNT_OF(ops); i++) {
        generate(ops[i], &(inspection){.request = &request, .card = &card});
    }
    for (const trial *next = card.trials; next < card.trials + card.count; next++) {
        cr_expect(!next->planted || next->caught_by != NULL || next->which->what->once_per_op,
                  "%s: %s", op_of(next->op)->name, mistake_text(next->which, &test_memory));
    }
    scorecard_close(&card);
}

/* A change to a recipe changes this digest; a change of machine or compiler must not. */
Test(gen_narrowing, the_inputs_are_the_same_everywhere) {
    const op_id ops[] = {OP_WHERE, OP_POW, OP_EXP, OP_TRANSPOSE_CONV2D, OP_AVG_POOL2D, OP_SLICE};
    const generate_request request = {.count = 40};
    inspection seen = {.request = &request};
    for (size_t i = 0; i < COUNT_OF(ops); i++) {
        generate(ops[i], &seen);
    }
    cr_expect_eq(seen.digest, 0x26b072c5d296738b, "the digest is now %#llx",
                 (unsigned long long)seen.digest);
}
