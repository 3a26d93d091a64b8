#include "oracle/oracle.h"

#include "oracle/definition.h"

static bool check_data(const op_call *call, problem *why) {
    return definition_of(call)->check_data == NULL || definition_of(call)->check_data(call, why);
}

bool oracle_run(const op_call *call, pool *memory, karat_tensor *output, problem *why) {
    if (!check_data(call, why)) {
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
        return check_data(&subject->call, why);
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
    if (!call_is_fixed(call) || !call_has(call, RESCALES | SUMS_TERMS)) {
        return false;
    }
    pool scratch = {0};
    reference oracle = reference_open(call, &scratch);
    *accumulator = reference_compute(&oracle, index)->integer;
    pool_free(&scratch);
    return true;
}
