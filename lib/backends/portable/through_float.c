#include "backends/portable/through_float.h"

void karat_through_float(karat_kernel *kernel, const void *constants, const void *const *inputs,
                         void *const *outputs, void *scratch) {
    const karat_float_ends *const ends = *(const karat_float_ends *const *)constants;
    const void **const decoded = (const void **)scratch;
    float *floats = (float *)(decoded + ends->input_count);
    for (size_t i = 0; i < ends->input_count; i++, floats += ends->x.count) {
        karat_decode(&ends->x, inputs[i], 0, 1, floats, ends->x.count);
        decoded[i] = floats;
    }
    void *const result = floats;
    kernel(constants, decoded, &result, NULL);
    karat_encode(&ends->y, floats, outputs[0], 0, ends->y.count);
}
