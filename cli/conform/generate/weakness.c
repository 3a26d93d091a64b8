#include "conform/generate/weakness.h"

#include "conform/generate/values.h"
#include "model/compare.h"
#include <math.h>

/* Whether the expected values times a factor pass, though some are wrong by more than rounding. */
static bool passes_scaled(const test_case *subject, double factor, pool *memory) {
    const karat_tensor *want = &subject->expect;
    karat_tensor wrong = tensor_clone(want, memory);
    bool plainly = false;
    for (size_t i = 0, count = tensor_count(want); i < count; i++) {
        if (isfinite(tensor_get_real(want, i))) {
            set_real(&wrong, i, tensor_get_real(want, i) * factor);
            plainly |=
                element_steps(&wrong, want, i) > 1 && fabs(tensor_get_real(want, i)) > 0x1p-100;
        }
        if (!element_passes(&wrong, want, &subject->tolerance, i)) {
            return false;
        }
    }
    return plainly;
}

const char *wrong_output_that_passes(const test_case *subject, pool *memory) {
    if (!subject->has_tolerance) {
        return NULL;
    }
    return passes_scaled(subject, 0, memory)      ? "an output of zeros"
           : passes_scaled(subject, 0.97, memory) ? "an output that is 3% off throughout"
                                                  : NULL;
}
