#include "oracle/oracle.h"

#include "oracle/reference.h"
#include <inttypes.h>

static bool check_targets(const op_call *call, problem *why) {
    if (call->op->id != OP_NLL_LOSS) {
        return true;
    }
    const karat_tensor *targets = &call->inputs[1];
    int64_t classes = (int64_t)call->inputs[0].shape.sizes[1];
    for (size_t row = 0; row < tensor_count(targets); row++) {
        int64_t target = tensor_get_integer(targets, row);
        if (target < 0 || target >= classes) {
            return FAIL(why, "target[%zu] is %" PRId64 ", outside the classes 0 to %" PRId64, row,
                        target, classes - 1);
        }
    }
    return true;
}

bool oracle_run(const op_call *call, pool *memory, karat_tensor *output, problem *why) {
    if (!check_targets(call, why)) {
        return false;
    }
    pool scratch = {0};
    reference oracle = reference_open(call, &scratch);
    *output = call->output;
    tensor_allocate(output, memory);
    size_t count = tensor_count(output);
    for (size_t i = 0; i < count; i++) {
        cell_set(output, i, reference_compute(&oracle, i)->stored);
    }
    pool_free(&scratch);
    return true;
}

bool oracle_complete(test_case *subject, pool *memory, problem *why) {
    if (subject->has_expect) {
        return check_targets(&subject->call, why);
    }
    if (!oracle_run(&subject->call, memory, &subject->expect, why)) {
        return false;
    }
    subject->has_expect = true;
    if (!subject->has_tolerance) {
        subject->tolerance = oracle_tolerance(&subject->call, &subject->expect, memory);
        subject->has_tolerance = true;
    }
    return true;
}

bool oracle_accumulator(const op_call *call, size_t index, int64_t *accumulator) {
    op_id op = call->op->id;
    if (call_form(call) != FORM_FIXED || op == OP_MAX_POOL2D || op == OP_SOFTMAX) {
        return false;
    }
    pool scratch = {0};
    reference oracle = reference_open(call, &scratch);
    *accumulator = reference_compute(&oracle, index)->integer;
    pool_free(&scratch);
    return true;
}
