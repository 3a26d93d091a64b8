#include "ops/through_float.h"
#include "backends/portable/through_float.h"
#include <karat/base.h>

karat_status karat_plan_real(karat_setup *setup, karat_request *request, karat_named_kernel other,
                             const void *constants) {
    const karat_tensor *const x =
        request->more_inputs != NULL ? request->more_inputs : request->inputs[0];
    const karat_tensor *const y = request->outputs[0];
    if (x->dtype == KARAT_FLOAT32 && y->dtype == KARAT_FLOAT32) {
        return karat_plan_copy(setup, request, constants);
    }
    const karat_isa isa = karat_setup_isa(setup);
    const karat_float_ends ends = {karat_codec_for(x, isa), karat_codec_for(y, isa),
                                   KARAT_MAX(request->more_input_count, (size_t)1)};
    const size_t floats =
        karat_size_add(karat_size_mul(ends.input_count, ends.x.count), ends.y.count);
    const size_t bytes = request->bytes;
    const size_t ends_at = karat_reserve_array(request, 1, sizeof ends);
    request->kernel = other;
    request->scratch_bytes = karat_size_add(karat_size_mul(ends.input_count, sizeof(void *)),
                                            karat_size_mul(floats, sizeof(float)));
    karat_status status = KARAT_OK;
    void *const copy = karat_plan_make(setup, request, &status);
    if (copy != NULL) {
        karat_copy_bytes(copy, constants, bytes);
        *(karat_float_ends *)karat_at(copy, ends_at) = ends;
        *(const karat_float_ends **)copy = karat_at(copy, ends_at);
    }
    return status;
}
