#include "conform/allowance.h"
#include "model/compare.h"
#include "oracle/oracle.h"
#include <float.h>
#include <math.h>

static bool within_slack(const karat_tensor *got, const karat_tensor *want, const tolerance *limits,
                         size_t index, double slack) {
    if (element_passes(got, want, limits, index)) {
        return true;
    }
    const double distance = element_distance(got, want, index);
    const double step = distance / (double)element_steps(got, want, index);
    const double allowed = fmax(
        fmax(limits->abs + limits->rel * fabs(tensor_get(want, index)), step * (double)limits->ulp),
        limits->has_bound ? tensor_get(&limits->bound, index) : 0);
    return isfinite(distance) && distance <= allowed + slack;
}

bool passes_with_slack(const karat_tensor *got, const karat_tensor *want, const tolerance *limits,
                       double slack) {
    for (size_t i = 0, count = tensor_count(want); i < count; i++) {
        if (!within_slack(got, want, limits, i, slack)) {
            return false;
        }
    }
    return true;
}

/* float16's subnormals are normal numbers in float32, where kernels compute. */
static bool is_subnormal(double value) {
    return value != 0 && fabs(value) < FLT_MIN;
}

/* Returns whether the tensor had any. */
static bool flush(karat_tensor *tensor, pool *memory) {
    bool found = false;
    const size_t count = karat_dtype_is_float(tensor->dtype) ? tensor_count(tensor) : 0;
    for (size_t i = 0; i < count; i++) {
        const double value = tensor_get(tensor, i);
        if (is_subnormal(value)) {
            *tensor = found ? *tensor : tensor_clone(tensor, memory);
            tensor_set(tensor, i, copysign(0, value));
            found = true;
        }
    }
    return found;
}

bool passes_flushed(const test_case *subject, size_t output, const karat_tensor *got,
                    pool *memory) {
    test_case *flushed = pool_copy(memory, subject, sizeof *subject);
    op_call *call = &flushed->call;
    size_t terms = 0;
    for (size_t i = 0; i < call->input_count; i++) {
        flushed->has_expect = !flush(&call->inputs[i], memory) && flushed->has_expect;
        terms += call_has(call, SUMS_TERMS) ? tensor_count(&call->inputs[i]) : 0;
    }
    problem why;
    flushed->has_tolerance = true;
    if (!oracle_complete(flushed, memory, &why)) {
        return false;
    }
    const tolerance *limits = &subject->tolerances[output];
    for (size_t i = 0, count = tensor_count(got); i < count; i++) {
        /* Each flush loses less than FLT_MIN: that of the result, and of each product and sum. */
        const double value = tensor_get(got, i);
        const double slack = (double)(terms + (value == 0)) * FLT_MIN;
        /* A kernel that only picks among its inputs hands on a subnormal that it took for zero. */
        const bool picked = is_subnormal(value) && !call_has(call, APPROXIMATES) &&
                            flushed->expects[output].data != subject->expects[output].data &&
                            tensor_get(&flushed->expects[output], i) == 0;
        if (!picked && !within_slack(got, &subject->expects[output], limits, i, slack) &&
            !within_slack(got, &flushed->expects[output], limits, i, slack)) {
            return false;
        }
    }
    return true;
}
