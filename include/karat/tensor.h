/* Dtypes, shapes and tensors. These structs are fixed: they never grow. */
#ifndef KARAT_TENSOR_H
#define KARAT_TENSOR_H

#include <karat/status.h>

KARAT_BEGIN_DECLS

typedef int32_t karat_dtype;

enum {
    KARAT_FLOAT32 = 0,
    KARAT_FLOAT16 = 1,
    KARAT_BFLOAT16 = 2,
    KARAT_INT8 = 3,
    KARAT_UINT8 = 4,
    KARAT_INT16 = 5,
    KARAT_INT32 = 6,
    KARAT_INT64 = 7,
    KARAT_BOOL = 8, /* one byte: any but 0 is read as true, and 1 is written */
    KARAT_BIT = 9,  /* element i is bit i % 8 of byte i / 8; spare bits are written as 0 */
    /* For a layer's weights only. Two to a byte, the low half first; a spare half is 0. */
    KARAT_INT4 = 10,
};

enum { KARAT_MAX_RANK = 6 };

/* Row-major. A size may be 0; rank 0 is one element. */
typedef struct karat_shape {
    size_t rank;
    size_t sizes[KARAT_MAX_RANK];
} karat_shape;

/*
 * real = scale * (stored - zero_point), for the integer dtypes. All zeros means unquantized.
 * Per channel, `scales` has one entry for each index of `axis`, and so has `zero_points` unless it
 * is NULL, when all channels share `zero_point`.
 */
typedef struct karat_quantization {
    float scale;
    int32_t zero_point;
    const float *scales;
    const int32_t *zero_points;
    int32_t axis; /* negative: counted from the end */
} karat_quantization;

/* A dense tensor. Prepare reads `data` only of weights and biases. */
typedef struct karat_tensor {
    karat_dtype dtype;
    karat_shape shape;
    karat_quantization quantization;
    const void *data; /* aligned as one element is */
} karat_tensor;

/* The bits in one element, or 0 for a value that is no dtype. */
KARAT_API size_t karat_dtype_bits(karat_dtype dtype);

/* float32, float16 or bfloat16. */
KARAT_API bool karat_dtype_is_float(karat_dtype dtype);

/* int4, int8, uint8, int16, int32 or int64: the dtypes that can be quantized. */
KARAT_API bool karat_dtype_is_integer(karat_dtype dtype);

/* The lowest and highest stored value of an integer, bool or bit dtype; 0 for any other. */
KARAT_API int64_t karat_dtype_lowest(karat_dtype dtype);
KARAT_API int64_t karat_dtype_highest(karat_dtype dtype);

/* The number of elements. KARAT_ERROR_TOO_LARGE if the sizes other than 0 overflow together. */
KARAT_API karat_status karat_shape_count(const karat_shape *shape, size_t *count);

/*
 * The product of sizes[begin] to sizes[end - 1]: 1 for an empty range. `end` is cut to the rank.
 * It cannot overflow for a shape that karat_shape_count accepts.
 */
KARAT_API size_t karat_shape_product(const karat_shape *shape, size_t begin, size_t end);

/* The same rank and sizes. */
KARAT_API bool karat_shape_equal(const karat_shape *a, const karat_shape *b);

/* NumPy's broadcasting. `result` may be a or b. */
KARAT_API karat_status karat_shape_broadcast(const karat_shape *a, const karat_shape *b,
                                             karat_shape *result);

/* Checks the dtype, shape and quantization, as every prepare does. */
KARAT_API karat_status karat_tensor_check(const karat_tensor *tensor);

/* The same for a layer's weights, which may also be int4. */
KARAT_API karat_status karat_weights_check(const karat_tensor *tensor);

/* The size of the data of a tensor that either check accepts. */
KARAT_API size_t karat_tensor_bytes(const karat_tensor *tensor);

/* Whether it has a scale, or one per channel. */
KARAT_API bool karat_tensor_is_quantized(const karat_tensor *tensor);

KARAT_END_DECLS

#endif
