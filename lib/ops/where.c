/* where and where_zeros. */
#include "backends/portable/map/select.h"
#include "ops/map.h"
#include <karat/where.h>

static karat_status begin(const karat_tensor *mask, const karat_call *call) {
    karat_shape shape;
    KARAT_TRY(karat_begin(mask, call->setup));
    KARAT_TRY(karat_tensor_check(call->a));
    KARAT_TRY(karat_tensor_check(call->b));
    KARAT_TRY(karat_shape_broadcast(&mask->shape, &call->a->shape, &shape));
    KARAT_TRY(karat_shape_broadcast(&shape, &call->b->shape, &shape));
    KARAT_TRY(karat_check_copy(call->a, call->y, &shape));
    return karat_tensors_alike(call->a, call->b) ? KARAT_OK : KARAT_ERROR_NOT_ALIKE;
}

/* Strips then start on whole bytes of the mask. */
static bool reads_bits_in_order(const karat_tensor *mask, const karat_call *call) {
    const size_t count = karat_element_count(call->y);
    const size_t a = karat_element_count(call->a);
    const size_t b = karat_element_count(call->b);
    return karat_element_count(mask) == count && (a == count || a == 1) && (b == count || b == 1);
}

/* `operand` has the mask, and gets the dtype that the loop takes it in. */
static karat_mask_kind choose_mask(const karat_call *call, karat_operand *operand) {
    const karat_tensor *const mask = operand->tensor;
    operand->dtype = mask->dtype;
    if (mask->dtype == KARAT_BIT && reads_bits_in_order(mask, call)) {
        return KARAT_MASK_BITS;
    }
    if (mask->dtype == KARAT_FLOAT32 && karat_dtype_bits(call->y->dtype) == 32) {
        return KARAT_MASK_FLOATS;
    }
    if (mask->dtype != KARAT_UINT8 || karat_tensor_is_quantized(mask)) {
        operand->dtype = KARAT_BOOL;
    }
    return KARAT_MASK_BYTES;
}

/* For where_zeros, the call's b is its a. */
static karat_status prepare(const karat_tensor *mask, const karat_call *call, bool zeros) {
    KARAT_TRY(begin(mask, call));
    const karat_tensor *const y = call->y;
    const karat_dtype dtype = y->dtype == KARAT_BIT ? KARAT_BOOL : y->dtype;
    const bool varied_zeros = zeros && y->quantization.zero_points != NULL;
    karat_select_params select = {
        .bytes = (uint8_t)(karat_dtype_bits(dtype) / 8),
        .has_b = !zeros || varied_zeros,
        .constant = y->quantization.zero_point,
    };
    karat_map map = {
        .kernel = KARAT_PICK_STREAM(karat_setup_isa(call->setup), select, karat_select_portable),
        .setup = call->setup,
        .operands = {{.tensor = mask}, {call->a, dtype}, {select.has_b ? call->b : NULL, dtype}},
        .result = {y, dtype},
        .reads_zero_points = varied_zeros,
    };
    select.mask = (uint8_t)choose_mask(call, &map.operands[0]);
    return KARAT_MAP_PLAN(&map, karat_select_params, &select);
}

karat_status karat_where_prepare(const karat_tensor *mask, const karat_tensor *a,
                                 const karat_tensor *b, const karat_tensor *y, karat_setup *setup) {
    return prepare(mask, &(karat_call){a, b, y, setup}, false);
}

karat_status karat_where_zeros_prepare(const karat_tensor *mask, const karat_tensor *x,
                                       const karat_tensor *y, karat_setup *setup) {
    return prepare(mask, &(karat_call){x, x, y, setup}, true);
}
