#include "oracle/oracle.h"

#include "oracle/definition.h"

static bool check_data(const op_call *call, problem *why) {
    return definition_of(call)->check_data == NULL || definition_of(call)->check_data(call, why);
}

bool oracle_run(const op_call *call, pool *memory, karat_tensor *outputs, problem *why) {
    if (!check_data(call, why)) {
        return false;
    }
    SCOPED pool scratch = {0};
    if (definition_of(call)->compose != NULL) {
        definition_of(call)->compose(call, &(composer){.memory = &scratch}, outputs);
        for (size_t i = 0; i < call_output_count(call); i++) {
            outputs[i] = tensor_clone(&outputs[i], memory);
        }
        return true;
    }
    reference oracle = reference_open(call, &scratch);
    *outputs = tensor_zeros(call->output, memory);
    for (size_t i = 0, count = tensor_count(outputs); i < count; i++) {
        stored_set(outputs, i, reference_compute(&oracle, i)->stored);
    }
    return true;
}

karat_tensor compose_part(composer *by, op_call *part) {
    karat_tensor output;
    problem why;
    if (!call_resolve(part, &why) || !oracle_run(part, by->memory, &output, &why)) {
        /* Only a planted fault makes a part invalid. */
        return tensor_zeros(part->output, by->memory);
    }
    if (by->spoil != NULL) {
        by->spoil(by, part, &output);
    }
    return output;
}

bool oracle_complete(test_case *subject, pool *memory, problem *why) {
    const op_call *call = &subject->call;
    if (subject->has_expect) {
        return check_data(call, why);
    }
    if (!oracle_run(call, memory, subject->expects, why)) {
        return false;
    }
    for (size_t i = 0; i < call_output_count(call) && !subject->has_tolerance; i++) {
        subject->tolerances[i] = oracle_tolerance(call, i, &subject->expects[i], memory);
    }
    subject->has_expect = subject->has_tolerance = true;
    return true;
}

bool oracle_accumulator(const op_call *call, size_t index, int64_t *accumulator) {
    if (!call_is_fixed(call) || !call_has(call, RESCALES | SUMS_TERMS)) {
        return false;
    }
    SCOPED pool scratch = {0};
    reference oracle = reference_open(call, &scratch);
    *accumulator = reference_compute(&oracle, index)->integer;
    return true;
}
