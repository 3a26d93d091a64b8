#include <karat/tensor.h>

karat_status karat_shape_count(const karat_shape *shape, size_t *count) {
    if (shape == NULL || count == NULL) {
        return KARAT_ERROR_NULL;
    }
    if (shape->rank > KARAT_MAX_RANK) {
        return KARAT_ERROR_RANK;
    }
    size_t product = 1;
    bool empty = false;
    for (size_t axis = 0; axis < shape->rank; axis++) {
        if (shape->sizes[axis] == 0) {
            empty = true;
        } else if (__builtin_mul_overflow(product, shape->sizes[axis], &product)) {
            return KARAT_ERROR_TOO_LARGE;
        }
    }
    *count = empty ? 0 : product;
    return KARAT_OK;
}

size_t karat_shape_product(const karat_shape *shape, size_t begin, size_t end) {
    size_t product = 1;
    for (size_t axis = begin; axis < end && axis < shape->rank && axis < KARAT_MAX_RANK; axis++) {
        product *= shape->sizes[axis];
    }
    return product;
}

bool karat_shape_equal(const karat_shape *a, const karat_shape *b) {
    bool equal = a->rank == b->rank;
    for (size_t axis = 0; equal && axis < a->rank && axis < KARAT_MAX_RANK; axis++) {
        equal = a->sizes[axis] == b->sizes[axis];
    }
    return equal;
}

static size_t size_from_end(const karat_shape *shape, size_t back) {
    return back <= shape->rank ? shape->sizes[shape->rank - back] : 1;
}

karat_status karat_shape_broadcast(const karat_shape *a, const karat_shape *b,
                                   karat_shape *result) {
    if (a == NULL || b == NULL || result == NULL) {
        return KARAT_ERROR_NULL;
    }
    karat_shape joined = {.rank = a->rank > b->rank ? a->rank : b->rank};
    if (joined.rank > KARAT_MAX_RANK) {
        return KARAT_ERROR_RANK;
    }
    for (size_t back = 1; back <= joined.rank; back++) {
        const size_t of_a = size_from_end(a, back);
        const size_t of_b = size_from_end(b, back);
        if (of_a != of_b && of_a != 1 && of_b != 1) {
            return KARAT_ERROR_BROADCAST;
        }
        joined.sizes[joined.rank - back] = of_a == 1 ? of_b : of_a;
    }
    *result = joined;
    return KARAT_OK;
}
