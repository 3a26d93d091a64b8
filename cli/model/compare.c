#include "model/compare.h"
#include <math.h>

bool tolerance_is_exact(const tolerance *limits) {
    return !limits->has_bound && limits->ulp == 0 && limits->abs == 0 && limits->rel == 0;
}

bool comparable(const karat_tensor *got, const karat_tensor *want, problem *why) {
    if (got->dtype == want->dtype && karat_shape_equal(&got->shape, &want->shape)) {
        return true;
    }
    SCOPED pool memory = {0};
    return FAIL(why, "the %s differs: got %s, want %s",
                got->dtype == want->dtype ? "shape" : "dtype", tensor_type_text(got, &memory),
                tensor_type_text(want, &memory));
}

static uint64_t gap(int64_t a, int64_t b) {
    return a > b ? (uint64_t)a - (uint64_t)b : (uint64_t)b - (uint64_t)a;
}

uint64_t element_steps(const karat_tensor *got, const karat_tensor *want, size_t index) {
    return karat_dtype_is_float(want->dtype)
               ? gap(tensor_float_rank(got, index), tensor_float_rank(want, index))
               : gap(tensor_get_integer(got, index), tensor_get_integer(want, index));
}

double element_distance(const karat_tensor *got, const karat_tensor *want, size_t index) {
    if (!karat_dtype_is_float(want->dtype)) {
        return (double)element_steps(got, want, index);
    }
    const double a = tensor_get(got, index);
    const double b = tensor_get(want, index);
    if (a == b || (isnan(a) && isnan(b))) {
        return 0;
    }
    return isfinite(a) && isfinite(b) ? fabs(a - b) : INFINITY;
}

bool element_passes(const karat_tensor *got, const karat_tensor *want, const tolerance *limits,
                    size_t index) {
    const double distance = element_distance(got, want, index);
    if (distance == 0 || isinf(distance)) {
        return distance == 0;
    }
    return element_steps(got, want, index) <= limits->ulp ||
           distance <= limits->abs + limits->rel * fabs(tensor_get(want, index)) ||
           (limits->has_bound && distance <= tensor_get(&limits->bound, index));
}

comparison compare(const karat_tensor *got, const karat_tensor *want, const tolerance *limits) {
    comparison result = {.count = tensor_count(want)};
    double furthest = 0;
    for (size_t i = 0; i < result.count; i++) {
        if (element_passes(got, want, limits, i)) {
            continue;
        }
        if (result.wrong++ == 0) {
            result.first = i;
        }
        const double distance = element_distance(got, want, i);
        if (distance > furthest) {
            furthest = distance;
            result.worst = i;
        }
    }
    return result;
}
