/* Which form of an op a call takes: fixed-point, integer or real. */
#ifndef KARAT_OPS_FORMS_H
#define KARAT_OPS_FORMS_H

#include "backends/portable/fixed_output.h"
#include "backends/portable/map/map.h"
#include "backends/portable/map/real.h"
#include "core/check.h"

/* The tensors of an op with one or two data inputs. With one, b is a too. */
typedef struct karat_signature {
    const karat_tensor *a;
    const karat_tensor *b;
    const karat_tensor *y;
} karat_signature;

/* Begins the setup and checks that the tensors are valid, and y of the inputs' broadcast shape. */
karat_status karat_begin_elementwise(const karat_signature *call, karat_setup *setup);

/*
 * Sets `fixed` if the call takes the fixed-point form. Per-channel tensors take the real one.
 * A rule that only dense layers and convolutions have is an error.
 */
karat_status karat_choose_form(const karat_signature *call, karat_requantize rule, bool *fixed);

/* For typed prepares: why the call does not take the fixed-point form, or KARAT_OK. */
karat_status karat_require_fixed(const karat_signature *call, karat_requantize rule);

/* For typed prepares: every tensor has this dtype. */
karat_status karat_require_dtype(const karat_signature *call, karat_dtype dtype);

static inline bool karat_all_of_dtype(const karat_signature *call, karat_dtype dtype) {
    return karat_require_dtype(call, dtype) == KARAT_OK;
}

/* Unquantized int32 or int64: what the integer forms take. */
static inline bool karat_is_wide_integer(const karat_tensor *tensor) {
    return (tensor->dtype == KARAT_INT32 || tensor->dtype == KARAT_INT64) &&
           !karat_tensor_is_quantized(tensor);
}

/* All but the multiplier. */
karat_fixed_output karat_fixed_output_for(const karat_tensor *y, karat_activation activation,
                                          karat_requantize rule);

/* A map whose loop takes and makes stored elements, until karat_map_through names a dtype. */
karat_map karat_map_for(const karat_signature *call, size_t operand_count,
                        karat_named_kernel kernel);
void karat_map_through(karat_map *map, karat_dtype dtype);

/* A map whose loop works in float32. */
karat_status karat_plan_real_map(karat_map *map, const karat_real_params *real, karat_setup *setup);

#endif
