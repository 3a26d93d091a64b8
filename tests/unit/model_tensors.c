#include "model/tensor.h"
#include "support/shell.h"

Test(model_tensors, picks_indices_with_their_scales_in_every_dtype) {
    static const float scales[] = {0.5F, 1, 2};
    static const int32_t zero_points[] = {1, 2, 3};
    static const size_t indices[] = {2, 0, 0, 2};
    static const int64_t values[] = {1, 0, 1, 1, 0, 0, 0, 1, 1, 0, 1, 1};
    static const int64_t wanted[] = {0, 0, 1, 0, 1, 0, 0, 0, 1, 1, 0, 1, 0, 1, 1, 1};
    for (karat_dtype dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        const karat_quantization each = {.scales = scales, .zero_points = zero_points, .axis = -2};
        karat_tensor whole =
            tensor_zeros((karat_tensor){dtype, {3, {2, 3, 2}}, each, NULL}, &test_memory);
        for (size_t i = 0; i < COUNT_OF(values); i++) {
            tensor_set_integer(&whole, i, values[i]);
        }
        const karat_tensor picked = tensor_pick(&whole, 1, indices, 4, &test_memory);
        cr_assert_str_eq(shape_text(&picked.shape, &test_memory), "[2, 4, 2]");
        for (size_t i = 0; i < COUNT_OF(wanted); i++) {
            cr_expect_eq(tensor_get(&picked, i), (double)wanted[i], "%s, %zu", dtype_names[dtype],
                         i);
            cr_expect_eq(tensor_scale_at(&picked, i), scales[indices[i / 2 % 4]]);
            cr_expect_eq(tensor_zero_point_at(&picked, i), zero_points[indices[i / 2 % 4]]);
        }
    }
}
