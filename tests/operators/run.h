/* Running a call in the library, to hold it against the oracle. */
#ifndef TESTS_OPERATORS_RUN_H
#define TESTS_OPERATORS_RUN_H

#include "oracle/oracle.h"
#include "oracle/resolved.h"
#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

/* For a resolved call. The caller has allocated `output`. */
static inline karat_status run_library(const op_call *call, void *output, pool *memory) {
    karat_setup setup = {.struct_size = sizeof setup, .threads = 1};
    cr_assert_eq(call->op->prepare(call, &setup), KARAT_OK);
    setup.memory_bytes = setup.plan_bytes;
    setup.memory = pool_alloc(memory, setup.plan_bytes, 1);
    cr_assert_eq(call->op->prepare(call, &setup), KARAT_OK);
    const void *inputs[OP_MAX_INPUTS];
    for (size_t i = 0; i < call->input_count; i++) {
        inputs[i] = call->inputs[i].data;
    }
    return karat_run(setup.plan, inputs, call->input_count, output,
                     pool_alloc(memory, setup.scratch_bytes + 1, 1), setup.scratch_bytes);
}

static inline void resolve(op_call *call) {
    problem why;
    cr_assert(call_resolve(call, &why), "%s", why.text);
}

/* Fails unless every output lies within so many neighbouring values of the oracle's. */
static inline void expect_oracle(op_call *call, int64_t steps) {
    pool memory = {0};
    problem why;
    resolve(call);
    karat_tensor want[OP_MAX_OUTPUTS];
    karat_tensor got = call->output;
    cr_assert(oracle_run(call, &memory, want, &why), "%s", why.text);
    cr_assert_eq(run_library(call, tensor_allocate(&got, &memory), &memory), KARAT_OK);
    int64_t (*const rank)(const karat_tensor *, size_t) =
        karat_dtype_is_float(got.dtype) ? tensor_float_rank : tensor_get_integer;
    for (size_t i = 0; i < tensor_count(&got); i++) {
        const bool both_nan = isnan(tensor_get(&got, i)) && isnan(tensor_get(want, i));
        if (!both_nan && llabs(rank(&got, i) - rank(want, i)) > steps) {
            cr_assert_fail("%s at scale %a, element %zu: %a for %a", call->op->name,
                           call->inputs[0].quantization.scale, i, tensor_get(&got, i),
                           tensor_get(want, i));
        }
    }
    pool_free(&memory);
}

#endif
