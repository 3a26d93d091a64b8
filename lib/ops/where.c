/* where and where_zeros. */
#include "backends/portable/map/select.h"
#include "ops/forms.h"
#include <karat/where.h>

static karat_status begin(const karat_tensor *mask, const karat_signature *data,
                          karat_setup *setup) {
    KARAT_TRY(karat_setup_begin(setup));
    KARAT_TRY(karat_tensor_check(mask));
    KARAT_TRY(karat_tensor_check(data->a));
    KARAT_TRY(karat_tensor_check(data->b));
    karat_shape shape;
    KARAT_TRY(karat_shape_broadcast(&mask->shape, &data->a->shape, &shape));
    KARAT_TRY(karat_shape_broadcast(&shape, &data->b->shape, &shape));
    KARAT_TRY(karat_check_output(data->y, &shape));
    const bool alike =
        karat_tensors_alike(data->a, data->b) && karat_tensors_alike(data->a, data->y);
    return alike ? KARAT_OK : KARAT_ERROR_NOT_ALIKE;
}

/* Strips then start on whole bytes of the mask. */
static bool reads_bits_in_order(const karat_tensor *mask, const karat_signature *data) {
    const size_t count = karat_element_count(data->y);
    const size_t a = karat_element_count(data->a);
    const size_t b = karat_element_count(data->b);
    return karat_element_count(mask) == count && (a == count || a == 1) && (b == count || b == 1);
}

static karat_mask_kind choose_mask(const karat_signature *data, karat_operand *mask) {
    const karat_tensor *const tensor = mask->tensor;
    mask->bits = 8;
    if (tensor->dtype == KARAT_BIT && reads_bits_in_order(tensor, data)) {
        mask->bits = 1;
        return KARAT_MASK_BITS;
    }
    if (tensor->dtype == KARAT_FLOAT32 && karat_dtype_bits(data->y->dtype) == 32) {
        mask->bits = 32;
        return KARAT_MASK_FLOATS;
    }
    const bool plain_bytes = tensor->dtype == KARAT_UINT8 && !karat_tensor_is_quantized(tensor);
    mask->converted = tensor->dtype != KARAT_BOOL && !plain_bytes;
    return KARAT_MASK_BYTES;
}

static karat_status prepare(const karat_tensor *mask, const karat_signature *data, bool zeros,
                            karat_setup *setup) {
    KARAT_TRY(begin(mask, data, setup));
    const karat_isa isa = karat_setup_isa(setup);
    const bool packed = data->y->dtype == KARAT_BIT;
    const uint8_t bits = packed ? 8 : (uint8_t)karat_dtype_bits(data->y->dtype);
    const bool varied_zeros = zeros && data->y->quantization.zero_points != NULL;
    karat_select_params select = {
        .bytes = bits / 8,
        .has_b = !zeros || varied_zeros,
        .constant = data->y->quantization.zero_point,
    };
    karat_map map = {
        .kernel = KARAT_PICK_STREAM(isa, select, karat_select_portable),
        .operands = {{.tensor = mask},
                     {data->a, packed, bits},
                     {data->b, packed || varied_zeros, bits}},
        .result = {data->y, packed, bits},
        .operand_count = select.has_b ? 3 : 2,
        .reads_last_twice = varied_zeros,
    };
    select.mask = (uint8_t)choose_mask(data, &map.operands[0]);
    return KARAT_MAP_PLAN(&map, karat_select_params, &select, setup);
}

karat_status karat_where_prepare(const karat_tensor *mask, const karat_tensor *a,
                                 const karat_tensor *b, const karat_tensor *y, karat_setup *setup) {
    const karat_signature data = {a, b, y};
    return prepare(mask, &data, false, setup);
}

karat_status karat_where_zeros_prepare(const karat_tensor *mask, const karat_tensor *x,
                                       const karat_tensor *y, karat_setup *setup) {
    const karat_signature data = {x, x, y};
    return prepare(mask, &data, true, setup);
}
