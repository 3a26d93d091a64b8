/* Tensors as the CLI holds them: a karat_tensor whose arrays lie in a pool. */
#ifndef CLI_MODEL_TENSOR_H
#define CLI_MODEL_TENSOR_H

#include "util/pool.h"
#include "util/problem.h"
#include <karat/tensor.h>

enum { DTYPE_COUNT = KARAT_INT4 + 1 };

/* The most elements in one tensor. */
#define MAX_ELEMENTS ((size_t)1 << 28)

/* Indexed by karat_dtype, and NULL-terminated. */
extern const char *const dtype_names[DTYPE_COUNT + 1];

/* The product of the sizes from axis `begin` up to `end`, or to the last. */
size_t shape_product(const karat_shape *shape, size_t begin, size_t end);

/* The size of the last axis: 1 for a scalar. */
size_t shape_last(const karat_shape *shape);

/* From an element's index to its coordinates, and back. */
void shape_coordinates(const karat_shape *shape, size_t index, size_t coordinates[KARAT_MAX_RANK]);
size_t shape_index(const karat_shape *shape, const size_t *coordinates);

/* The element of `input` that NumPy's broadcasting pairs with an element of `output`. */
size_t broadcast_index(const karat_shape *input, const karat_shape *output, size_t index);

/* A negative axis counts from the end. */
size_t axis_from_front(int32_t axis, size_t rank);

/* bool or bit. */
bool dtype_is_truth(karat_dtype dtype);

/* Of an integer dtype, and not quantized. */
bool is_plain_integer(const karat_tensor *tensor);

size_t tensor_count(const karat_tensor *tensor);

/* Gives the tensor zeroed data, and returns that for writing. */
void *tensor_allocate(karat_tensor *tensor, pool *memory);

/* A tensor with the dtype, shape and quantization of `like`, and zeroed data. */
karat_tensor tensor_zeros(karat_tensor like, pool *memory);

/* A copy with only these indices of an axis, and their scales. Data that is NULL stays so. */
karat_tensor tensor_pick(const karat_tensor *tensor, size_t axis, const size_t *indices,
                         size_t count, pool *memory);

/* A copy that shares nothing. Data that is NULL stays so. */
karat_tensor tensor_clone(const karat_tensor *tensor, pool *memory);

/* A stored value: exact for every dtype but int64 past 2^53. */
double tensor_get(const karat_tensor *tensor, size_t index);

/* A stored value of an integer, bool or bit tensor. */
int64_t tensor_get_integer(const karat_tensor *tensor, size_t index);

/*
 * Store into data from tensor_allocate. A float dtype rounds to nearest even, once; an integer one
 * keeps the low bits of the value, which for tensor_set must be whole and within int64.
 */
void tensor_set(karat_tensor *tensor, size_t index, double value);
void tensor_set_integer(karat_tensor *tensor, size_t index, int64_t value);

/* Between tensors of one dtype, bit for bit. */
void tensor_copy_element(karat_tensor *to, size_t index, const karat_tensor *from, size_t at);

/* What a stored value stands for, in float64. */
double tensor_get_real(const karat_tensor *tensor, size_t index);

/* The value of a float dtype that is nearest, ties to even. */
double round_to_dtype(double value, karat_dtype dtype);

/* Where a float element stands among its dtype's values: neighbours are 1 apart, both zeros 0. */
int64_t tensor_float_rank(const karat_tensor *tensor, size_t index);

/* The scale (1 if unquantized) and zero point that hold for an element. */
float tensor_scale_at(const karat_tensor *tensor, size_t index);
int32_t tensor_zero_point_at(const karat_tensor *tensor, size_t index);

/* The axis of per-channel quantization, counted from the front. */
size_t tensor_channel_axis(const karat_tensor *tensor);

/* The number of its scales, and each with its zero point. One scale holds for every channel. */
size_t tensor_channel_count(const karat_tensor *tensor);
float tensor_channel_scale(const karat_tensor *tensor, size_t channel);
int32_t tensor_channel_zero_point(const karat_tensor *tensor, size_t channel);

/* The same dtype and quantization. Axes of channels are compared from the end. */
bool tensors_alike(const karat_tensor *a, const karat_tensor *b);

/* A hash of the elements' bits, all NaNs alike. */
uint64_t tensor_digest(const karat_tensor *tensor);

/*
 * Gives the shape to a tensor that is flat, or differs from it only by sizes of 1, as dumps often
 * do. Any other may have another layout, and keeps its own. Returns whether it now has the shape.
 */
bool tensor_adopt_shape(karat_tensor *tensor, const karat_shape *shape);

/* Sizes of 0 are left out of the count, so that no op can turn an empty tensor into a huge one. */
bool shape_within_limit(const karat_shape *shape, problem *why);

/* "[2, 3]" */
const char *shape_text(const karat_shape *shape, pool *memory);

/* An element's coordinates: "[0, 2]" */
const char *coordinates_text(const karat_shape *shape, size_t index, pool *memory);

/* "int8 [2, 3]" */
const char *tensor_type_text(const karat_tensor *tensor, pool *memory);

#endif
