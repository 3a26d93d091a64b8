#include "model/tensor.h"
#include <math.h>
#include <string.h>

const char *const dtype_names[DTYPE_COUNT + 1] = {
    "float32", "float16", "bfloat16", "int8", "uint8", "int16",
    "int32",   "int64",   "bool",     "bit",  "int4",  NULL,
};

size_t shape_product(const karat_shape *shape, size_t begin, size_t end) {
    size_t product = 1;
    for (size_t axis = begin; axis < end && axis < shape->rank; axis++) {
        product *= shape->sizes[axis];
    }
    return product;
}

size_t tensor_count(const karat_tensor *tensor) {
    return shape_product(&tensor->shape, 0, tensor->shape.rank);
}

void *tensor_allocate(karat_tensor *tensor, pool *memory) {
    void *data = pool_alloc(memory, karat_tensor_bytes(tensor), 1);
    tensor->data = data;
    return data;
}

size_t tensor_channel_axis(const karat_tensor *tensor) {
    const int32_t axis = tensor->quantization.axis;
    return axis < 0 ? tensor->shape.rank + (size_t)axis : (size_t)axis;
}

karat_tensor tensor_clone(const karat_tensor *tensor, pool *memory) {
    karat_tensor copy = *tensor;
    karat_quantization *quantization = &copy.quantization;
    if (tensor->data != NULL) {
        copy.data = pool_copy(memory, tensor->data, karat_tensor_bytes(tensor));
    }
    if (quantization->scales != NULL) {
        const size_t channels = tensor->shape.sizes[tensor_channel_axis(tensor)];
        quantization->scales = pool_copy(memory, quantization->scales, channels * sizeof(float));
        if (quantization->zero_points != NULL) {
            quantization->zero_points =
                pool_copy(memory, quantization->zero_points, channels * sizeof(int32_t));
        }
    }
    return copy;
}

/* The two 16-bit floats differ only in how they divide their bits. */
typedef struct half_format {
    int fraction_bits;
    int bias;
} half_format;

static half_format half_format_of(karat_dtype dtype) {
    return dtype == KARAT_FLOAT16 ? (half_format){10, 15} : (half_format){7, 127};
}

static double half_to_double(uint16_t bits, half_format format) {
    const int unit = 1 << format.fraction_bits;
    const int field = (bits & 0x7fff) / unit;
    const int fraction = bits % unit;
    double magnitude = fraction == 0 ? INFINITY : NAN;
    if (field <= 2 * format.bias) {
        magnitude = ldexp(field == 0 ? 2 * fraction : unit + fraction,
                          field - format.bias - format.fraction_bits);
    }
    return bits & 0x8000 ? -magnitude : magnitude;
}

static uint16_t half_from_double(double value, half_format format) {
    const int infinity = (2 * format.bias + 1) << format.fraction_bits;
    if (isnan(value)) {
        return (uint16_t)(infinity | 1 << (format.fraction_bits - 1));
    }
    int bits = infinity;
    if (fabs(value) < ldexp(2, format.bias)) {
        const int exponent = fabs(value) < ldexp(2, -format.bias) ? 1 - format.bias : ilogb(value);
        /* The leading bit, and any carry out of it, add to the exponent field. */
        bits = ((exponent + format.bias - 1) << format.fraction_bits) +
               (int)nearbyint(ldexp(fabs(value), format.fraction_bits - exponent));
    }
    return (uint16_t)(signbit(value) ? bits | 0x8000 : bits);
}

double round_to_dtype(double value, karat_dtype dtype) {
    if (dtype == KARAT_FLOAT32) {
        return (float)value;
    }
    return half_to_double(half_from_double(value, half_format_of(dtype)), half_format_of(dtype));
}

/* An element's bits as a signed integer of its size. */
static int64_t load_bits(const karat_tensor *tensor, size_t index) {
    switch (karat_dtype_bits(tensor->dtype)) {
    case 1:
        return ((const uint8_t *)tensor->data)[index / 8] >> (index % 8) & 1;
    case 4:
        return (((const uint8_t *)tensor->data)[index / 2] >> (index % 2 * 4) & 7) -
               (((const uint8_t *)tensor->data)[index / 2] >> (index % 2 * 4) & 8);
    case 8:
        return ((const int8_t *)tensor->data)[index];
    case 16:
        return ((const int16_t *)tensor->data)[index];
    case 32: {
        int32_t bits = 0;
        memcpy(&bits, (const int32_t *)tensor->data + index, sizeof bits);
        return bits;
    }
    default:
        return ((const int64_t *)tensor->data)[index];
    }
}

int64_t tensor_get_integer(const karat_tensor *tensor, size_t index) {
    const int64_t bits = load_bits(tensor, index);
    if (tensor->dtype == KARAT_BOOL) {
        return bits != 0;
    }
    return tensor->dtype == KARAT_UINT8 ? (uint8_t)bits : bits;
}

double tensor_get(const karat_tensor *tensor, size_t index) {
    switch (tensor->dtype) {
    case KARAT_FLOAT32:
        return ((const float *)tensor->data)[index];
    case KARAT_FLOAT16:
    case KARAT_BFLOAT16:
        return half_to_double(((const uint16_t *)tensor->data)[index],
                              half_format_of(tensor->dtype));
    case KARAT_INT8:
        return ((const int8_t *)tensor->data)[index];
    default:
        return (double)tensor_get_integer(tensor, index);
    }
}

static void store_integer(karat_tensor *tensor, size_t index, int64_t value) {
    void *data = (void *)tensor->data;
    switch (tensor->dtype) {
    case KARAT_INT4: {
        uint8_t *byte = (uint8_t *)data + index / 2;
        const unsigned shift = index % 2 * 4;
        *byte = (uint8_t)((*byte & ~(15U << shift)) | ((unsigned)value & 15) << shift);
        break;
    }
    case KARAT_BIT: {
        uint8_t *byte = (uint8_t *)data + index / 8;
        *byte = (uint8_t)((*byte & ~(1U << index % 8)) | (unsigned)(value != 0) << index % 8);
        break;
    }
    case KARAT_BOOL:
        ((uint8_t *)data)[index] = value != 0;
        break;
    case KARAT_INT8:
    case KARAT_UINT8:
        ((uint8_t *)data)[index] = (uint8_t)value;
        break;
    case KARAT_INT32:
        ((uint32_t *)data)[index] = (uint32_t)value;
        break;
    case KARAT_INT64:
        ((int64_t *)data)[index] = value;
        break;
    default:
        ((uint16_t *)data)[index] = (uint16_t)value;
    }
}

void tensor_set(karat_tensor *tensor, size_t index, double value) {
    if (tensor->dtype == KARAT_FLOAT32) {
        ((float *)tensor->data)[index] = (float)value;
    } else if (karat_dtype_is_float(tensor->dtype)) {
        store_integer(tensor, index, half_from_double(value, half_format_of(tensor->dtype)));
    } else {
        store_integer(tensor, index, (int64_t)value);
    }
}

void tensor_set_integer(karat_tensor *tensor, size_t index, int64_t value) {
    if (karat_dtype_is_float(tensor->dtype)) {
        tensor_set(tensor, index, (double)value);
    } else {
        store_integer(tensor, index, value);
    }
}

int64_t tensor_float_rank(const karat_tensor *tensor, size_t index) {
    const int64_t bits = load_bits(tensor, index);
    const int64_t magnitude = bits & (tensor->dtype == KARAT_FLOAT32 ? INT32_MAX : INT16_MAX);
    return bits < 0 ? -magnitude : magnitude;
}

static size_t channel_at(const karat_tensor *tensor, size_t index) {
    const size_t axis = tensor_channel_axis(tensor);
    return index / shape_product(&tensor->shape, axis + 1, tensor->shape.rank) %
           tensor->shape.sizes[axis];
}

float tensor_scale_at(const karat_tensor *tensor, size_t index) {
    if (tensor->quantization.scales != NULL) {
        return tensor->quantization.scales[channel_at(tensor, index)];
    }
    return tensor->quantization.scale != 0 ? tensor->quantization.scale : 1.0F;
}

int32_t tensor_zero_point_at(const karat_tensor *tensor, size_t index) {
    return tensor->quantization.zero_points != NULL
               ? tensor->quantization.zero_points[channel_at(tensor, index)]
               : tensor->quantization.zero_point;
}

uint64_t tensor_digest(const karat_tensor *tensor) {
    const bool is_float = karat_dtype_is_float(tensor->dtype);
    const size_t count = tensor_count(tensor);
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < count; i++) {
        const bool is_nan = is_float && isnan(tensor_get(tensor, i));
        hash = (hash ^ (uint64_t)(is_nan ? INT64_MAX : load_bits(tensor, i))) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 29;
    }
    return hash;
}

static karat_shape squeezed(const karat_shape *shape) {
    karat_shape kept = {0};
    for (size_t axis = 0; axis < shape->rank; axis++) {
        if (shape->sizes[axis] != 1) {
            kept.sizes[kept.rank++] = shape->sizes[axis];
        }
    }
    return kept;
}

bool tensor_adopt_shape(karat_tensor *tensor, const karat_shape *shape) {
    const karat_shape has = squeezed(&tensor->shape);
    const karat_shape wanted = squeezed(shape);
    const bool flat =
        tensor->shape.rank == 1 && tensor_count(tensor) == shape_product(shape, 0, shape->rank);
    if (tensor->quantization.scales == NULL && (flat || karat_shape_equal(&has, &wanted))) {
        tensor->shape = *shape;
    }
    return karat_shape_equal(&tensor->shape, shape);
}

bool shape_within_limit(const karat_shape *shape, problem *why) {
    size_t count = 1;
    for (size_t axis = 0; axis < shape->rank; axis++) {
        const size_t size = shape->sizes[axis] ? shape->sizes[axis] : 1;
        if (size > MAX_ELEMENTS / count) {
            return FAIL(why, "the shape is past the limit of %zu elements", MAX_ELEMENTS);
        }
        count *= size;
    }
    return true;
}

void shape_coordinates(const karat_shape *shape, size_t index, size_t coordinates[KARAT_MAX_RANK]) {
    for (size_t axis = shape->rank; axis-- > 0;) {
        coordinates[axis] = index % shape->sizes[axis];
        index /= shape->sizes[axis];
    }
}

const char *shape_text(const karat_shape *shape, pool *memory) {
    const char *sizes = "";
    for (size_t axis = 0; axis < shape->rank; axis++) {
        sizes = pool_format(memory, "%s%s%zu", sizes, axis == 0 ? "" : ", ", shape->sizes[axis]);
    }
    return pool_format(memory, "[%s]", sizes);
}

const char *coordinates_text(const karat_shape *shape, size_t index, pool *memory) {
    karat_shape place = {.rank = shape->rank};
    shape_coordinates(shape, index, place.sizes);
    return shape_text(&place, memory);
}

const char *tensor_type_text(const karat_tensor *tensor, pool *memory) {
    return pool_format(memory, "%s %s", dtype_names[tensor->dtype],
                       shape_text(&tensor->shape, memory));
}
