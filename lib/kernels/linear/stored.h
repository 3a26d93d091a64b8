/* Elements of the three dtypes that the fixed-point form takes. */
#ifndef KARAT_KERNELS_LINEAR_STORED_H
#define KARAT_KERNELS_LINEAR_STORED_H

#include "core/config.h"
#include <karat/tensor.h>

KARAT_INLINE int32_t karat_load_stored(const void *data, karat_dtype dtype, size_t index) {
    if (dtype == KARAT_INT16) {
        return ((const int16_t *)data)[index];
    }
    return dtype == KARAT_INT8 ? ((const int8_t *)data)[index] : ((const uint8_t *)data)[index];
}

KARAT_INLINE void karat_put_stored(void *data, karat_dtype dtype, size_t index, int32_t value) {
    if (dtype == KARAT_INT16) {
        ((int16_t *)data)[index] = (int16_t)value;
    } else {
        ((uint8_t *)data)[index] = (uint8_t)value;
    }
}

#endif
