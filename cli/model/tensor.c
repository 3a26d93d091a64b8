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

size_t shape_last(const karat_shape *shape) {
    return shape->rank > 0 ? shape->sizes[shape->rank - 1] : 1;
}

void shape_coordinates(const karat_shape *shape, size_t index, size_t coordinates[KARAT_MAX_RANK]) {
    for (size_t axis = shape->rank; axis-- > 0;) {
        coordinates[axis] = index % shape->sizes[axis];
        index /= shape->sizes[axis];
    }
}

size_t shape_index(const karat_shape *shape, const size_t *coordinates) {
    size_t index = 0;
    for (size_t axis = 0; axis < shape->rank; axis++) {
        index = index * shape->sizes[axis] + coordinates[axis];
    }
    return index;
}

size_t broadcast_index(const karat_shape *input, const karat_shape *output, size_t index) {
    size_t place = 0;
    size_t stride = 1;
    for (size_t back = 1; back <= input->rank; back++) {
        size_t size = output->sizes[output->rank - back];
        if (input->sizes[input->rank - back] != 1) {
            place += index % size * stride;
            stride *= size;
        }
        index /= size;
    }
    return place;
}

size_t axis_from_front(int32_t axis, size_t rank) {
    return axis < 0 ? rank + axis : (size_t)axis;
}

bool is_plain_integer(const karat_tensor *tensor) {
    return karat_dtype_is_integer(tensor->dtype) && !karat_tensor_is_quantized(tensor);
}

bool dtype_is_truth(karat_dtype dtype) {
    return dtype == KARAT_BOOL || dtype == KARAT_BIT;
}

size_t tensor_count(const karat_tensor *tensor) {
    return shape_product(&tensor->shape, 0, tensor->shape.rank);
}

void *tensor_allocate(karat_tensor *tensor, pool *memory) {
    void *data = pool_alloc(memory, karat_tensor_bytes(tensor), 1);
    tensor->data = data;
    return data;
}

karat_tensor tensor_zeros(karat_tensor like, pool *memory) {
    tensor_allocate(&like, memory);
    return like;
}

size_t tensor_channel_axis(const karat_tensor *tensor) {
    return axis_from_front(tensor->quantization.axis, tensor->shape.rank);
}

size_t tensor_channel_count(const karat_tensor *tensor) {
    return tensor->quantization.scales ? tensor->shape.sizes[tensor_channel_axis(tensor)] : 1;
}

float tensor_channel_scale(const karat_tensor *tensor, size_t channel) {
    const karat_quantization *of = &tensor->quantization;
    return of->scales != NULL ? of->scales[channel] : of->scale;
}

int32_t tensor_channel_zero_point(const karat_tensor *tensor, size_t channel) {
    const karat_quantization *of = &tensor->quantization;
    return of->zero_points != NULL ? of->zero_points[channel] : of->zero_point;
}

/* 0 if it has one scale, and 1 for the last axis. */
static size_t channel_axis_from_end(const karat_tensor *tensor) {
    return tensor->quantization.scales ? tensor->shape.rank - tensor_channel_axis(tensor) : 0;
}

bool tensors_alike(const karat_tensor *a, const karat_tensor *b) {
    bool alike = a->dtype == b->dtype && tensor_channel_count(a) == tensor_channel_count(b) &&
                 channel_axis_from_end(a) == channel_axis_from_end(b);
    for (size_t c = 0; alike && c < tensor_channel_count(a); c++) {
        alike = tensor_channel_scale(a, c) == tensor_channel_scale(b, c) &&
                tensor_channel_zero_point(a, c) == tensor_channel_zero_point(b, c);
    }
    return alike;
}

karat_tensor tensor_clone(const karat_tensor *tensor, pool *memory) {
    karat_tensor copy = *tensor;
    karat_quantization *quantization = &copy.quantization;
    if (tensor->data != NULL) {
        copy.data = pool_copy(memory, tensor->data, karat_tensor_bytes(tensor));
    }
    if (quantization->scales != NULL) {
        const size_t channels = tensor_channel_count(tensor);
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

static void store_bits(karat_tensor *tensor, size_t index, int64_t value) {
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
    case KARAT_FLOAT32:
        memcpy((uint32_t *)data + index, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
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
        store_bits(tensor, index, half_from_double(value, half_format_of(tensor->dtype)));
    } else {
        store_bits(tensor, index, (int64_t)value);
    }
}

void tensor_set_integer(karat_tensor *tensor, size_t index, int64_t value) {
    if (karat_dtype_is_float(tensor->dtype)) {
        tensor_set(tensor, index, (double)value);
    } else {
        store_bits(tensor, index, value);
    }
}

void tensor_copy_element(karat_tensor *to, size_t index, const karat_tensor *from, size_t at) {
    store_bits(to, index, load_bits(from, at));
}

karat_tensor tensor_pick(const karat_tensor *tensor, size_t axis, const size_t *indices,
                         size_t count, pool *memory) {
    karat_tensor picked = *tensor;
    picked.shape.sizes[axis] = count;
    if (tensor->quantization.scales != NULL && tensor_channel_axis(tensor) == axis) {
        float *scales = pool_alloc(memory, count, sizeof *scales);
        int32_t *zero_points = pool_alloc(memory, count, sizeof *zero_points);
        for (size_t i = 0; i < count; i++) {
            scales[i] = tensor_channel_scale(tensor, indices[i]);
            zero_points[i] = tensor_channel_zero_point(tensor, indices[i]);
        }
        picked.quantization.scales = scales;
        picked.quantization.zero_points = tensor->quantization.zero_points ? zero_points : NULL;
    }
    if (tensor->data == NULL) {
        return picked;
    }
    const size_t runs = shape_product(&picked.shape, 0, axis + 1);
    const size_t inner = shape_product(&picked.shape, axis + 1, KARAT_MAX_RANK);
    tensor_allocate(&picked, memory);
    for (size_t run = 0; count > 0 && run < runs; run++) {
        const size_t source = run / count * tensor->shape.sizes[axis] + indices[run % count];
        for (size_t i = 0; i < inner; i++) {
            tensor_copy_element(&picked, run * inner + i, tensor, source * inner + i);
        }
    }
    return picked;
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

double tensor_get_real(const karat_tensor *tensor, size_t index) {
    const double steps = tensor_get(tensor, index) - tensor_zero_point_at(tensor, index);
    return steps * tensor_scale_at(tensor, index);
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
