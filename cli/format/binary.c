#include "format/binary.h"
#include "format/npy_header.h"
#include "util/file.h"
#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "tensors are written as they lie");

/* Conversions go a chunk at a time, so that they need no second copy of a tensor. */
enum { CHUNK = 4096 };

static size_t element_bytes(karat_dtype dtype) {
    return dtype == NPY_FLOAT64 ? sizeof(double) : karat_dtype_bits(dtype) / 8;
}

/* Before any memory is set aside for it. A pipe shows its size only as it is read. */
static bool check_rest(FILE *stream, size_t bytes, problem *why) {
    struct stat status;
    if (fstat(fileno(stream), &status) != 0 || !S_ISREG(status.st_mode)) {
        return true;
    }
    const size_t rest = (size_t)(status.st_size - ftello(stream));
    return rest == bytes ||
           FAIL(why, "it has %zu bytes of data, where its dtype and shape need %zu", rest, bytes);
}

static bool read_exactly(FILE *stream, void *data, size_t bytes, problem *why) {
    return fread(data, 1, bytes, stream) == bytes ||
           FAIL(why, "%s", ferror(stream) ? strerror(errno) : "the data is cut short");
}

/* Reads data that lies as it does in memory, and makes each true 1 and each spare bit 0. */
static bool read_in_place(FILE *stream, pool *memory, karat_tensor *tensor, problem *why) {
    const size_t bytes = karat_tensor_bytes(tensor);
    if (!check_rest(stream, bytes, why)) {
        return false;
    }
    uint8_t *data = tensor_allocate(tensor, memory);
    if (!read_exactly(stream, data, bytes, why)) {
        return false;
    }
    for (size_t i = 0; tensor->dtype == KARAT_BOOL && i < bytes; i++) {
        data[i] = data[i] != 0;
    }
    const size_t last_bits = tensor_count(tensor) * karat_dtype_bits(tensor->dtype) % 8;
    if (last_bits != 0) {
        data[bytes - 1] &= (uint8_t)((1U << last_bits) - 1);
    }
    return true;
}

/* Where the element that comes `position`th in Fortran's order lies in C's. */
static size_t row_major_index(const karat_shape *shape, size_t position) {
    size_t index = 0;
    for (size_t axis = 0; axis < shape->rank; axis++) {
        index = index * shape->sizes[axis] + position % shape->sizes[axis];
        position /= shape->sizes[axis];
    }
    return index;
}

static void swap_bytes(uint8_t *data, size_t count, size_t size) {
    for (; count > 0; count--, data += size) {
        for (size_t i = 0; i < size / 2; i++) {
            const uint8_t kept = data[i];
            data[i] = data[size - 1 - i];
            data[size - 1 - i] = kept;
        }
    }
}

/* False if `to`'s dtype cannot hold the value. Only a float may be rounded, and only to a float. */
static bool copy_element(const karat_tensor *from, size_t at, karat_tensor *to, size_t index) {
    const bool wide = from->dtype == NPY_FLOAT64;
    if (!wide && !karat_dtype_is_float(from->dtype)) {
        const int64_t value = tensor_get_integer(from, at);
        tensor_set_integer(to, index, value);
        return karat_dtype_is_float(to->dtype) ? tensor_get(to, index) == (double)value
                                               : tensor_get_integer(to, index) == value;
    }
    const double value = wide ? ((const double *)from->data)[at] : tensor_get(from, at);
    if (karat_dtype_is_float(to->dtype)) {
        tensor_set(to, index, value);
        return !isfinite(value) || isfinite(tensor_get(to, index));
    }
    tensor_set(to, index, fabs(value) < 0x1p63 ? value : 0);
    return tensor_get(to, index) == value;
}

bool tensor_convert(karat_tensor *tensor, karat_dtype dtype, pool *memory) {
    karat_tensor converted = {.dtype = dtype, .shape = tensor->shape};
    tensor_allocate(&converted, memory);
    for (size_t i = 0, count = tensor_count(tensor); i < count; i++) {
        if (!copy_element(tensor, i, &converted, i)) {
            pool_release(memory, converted.data);
            return false;
        }
    }
    *tensor = converted;
    return true;
}

static bool read_converting(FILE *stream, const npy_header *header, pool *memory,
                            karat_tensor *tensor, problem *why) {
    const size_t count = tensor_count(tensor);
    const size_t size = element_bytes(header->dtype);
    if (!check_rest(stream, count * size, why)) {
        return false;
    }
    tensor_allocate(tensor, memory);
    void *buffer = pool_alloc(memory, CHUNK, size);
    const karat_tensor chunk = {.dtype = header->dtype, .shape = {1, {CHUNK}}, .data = buffer};
    for (size_t start = 0; start < count; start += CHUNK) {
        const size_t length = count - start < CHUNK ? count - start : CHUNK;
        if (!read_exactly(stream, buffer, length * size, why)) {
            return false;
        }
        swap_bytes(buffer, header->big_endian ? length : 0, size);
        for (size_t i = 0; i < length; i++) {
            const size_t index =
                header->fortran_order ? row_major_index(&tensor->shape, start + i) : start + i;
            if (!copy_element(&chunk, i, tensor, index)) {
                return FAIL(why, "the value at %s is out of range for %s",
                            coordinates_text(&tensor->shape, index, memory),
                            dtype_names[tensor->dtype]);
            }
        }
    }
    pool_release(memory, buffer);
    return true;
}

karat_dtype npy_dtype(karat_dtype dtype) {
    return dtype == KARAT_BIT        ? KARAT_BOOL
           : dtype == KARAT_INT4     ? KARAT_INT8
           : dtype == KARAT_BFLOAT16 ? KARAT_FLOAT32
                                     : dtype;
}

static bool choose_dtype(karat_dtype stored, const karat_dtype *wanted, karat_dtype *dtype,
                         problem *why) {
    if (!wanted) {
        *dtype = stored == NPY_FLOAT64 ? KARAT_FLOAT32 : stored;
        return stored != KARAT_BFLOAT16 ||
               FAIL(why, "its dtype is opaque ('V2'); if it is bfloat16, say so with `dtype`");
    }
    *dtype = *wanted;
    return stored == *wanted || stored == npy_dtype(*wanted) || stored == KARAT_INT64 ||
           (stored == NPY_FLOAT64 && karat_dtype_is_float(*wanted)) ||
           FAIL(why, "it holds %s, but the dtype is given as %s",
                stored == NPY_FLOAT64 ? "float64" : dtype_names[stored], dtype_names[*wanted]);
}

bool npy_read(const char *path, const karat_dtype *wanted, pool *memory, karat_tensor *tensor,
              problem *why) {
    FILE *stream = NULL;
    if (!input_open(path, &stream, why)) {
        return false;
    }
    npy_header header = {0};
    *tensor = (karat_tensor){0};
    bool read = npy_header_read(stream, &header, why) &&
                choose_dtype(header.dtype, wanted, &tensor->dtype, why);
    if (read) {
        tensor->shape = header.shape;
        read = header.dtype == tensor->dtype && !header.big_endian && !header.fortran_order
                   ? read_in_place(stream, memory, tensor, why)
                   : read_converting(stream, &header, memory, tensor, why);
    }
    fclose(stream);
    if (read && header.dtype == NPY_FLOAT64) {
        complain("note: %s holds float64, which is narrowed to %s", path,
                 dtype_names[tensor->dtype]);
    }
    return read || FAIL_AT(why, "%s", path);
}

bool raw_read(const char *path, pool *memory, karat_tensor *tensor, problem *why) {
    FILE *stream = NULL;
    if (!input_open(path, &stream, why)) {
        return false;
    }
    const bool read = read_in_place(stream, memory, tensor, why);
    fclose(stream);
    return read || FAIL_AT(why, "%s", path);
}

static void print_as(FILE *stream, const karat_tensor *tensor, karat_dtype dtype) {
    /* Whole integers have one spelling each; NaN, true and spare bits have several. */
    if (dtype == tensor->dtype && karat_dtype_is_integer(dtype) && karat_dtype_bits(dtype) >= 8) {
        fwrite(tensor->data, 1, karat_tensor_bytes(tensor), stream);
        return;
    }
    const size_t count = tensor_count(tensor);
    for (size_t start = 0; start < count && !ferror(stream); start += CHUNK) {
        SCOPED pool memory = {0};
        const size_t length = count - start < CHUNK ? count - start : CHUNK;
        karat_tensor chunk = {.dtype = dtype, .shape = {1, {length}}};
        tensor_allocate(&chunk, &memory);
        for (size_t i = 0; i < length; i++) {
            if (karat_dtype_is_float(dtype)) {
                const double value = tensor_get(tensor, start + i);
                tensor_set(&chunk, i, isnan(value) ? NAN : value);
            } else {
                tensor_set_integer(&chunk, i, tensor_get_integer(tensor, start + i));
            }
        }
        fwrite(chunk.data, 1, karat_tensor_bytes(&chunk), stream);
    }
}

void npy_print(FILE *stream, const karat_tensor *tensor) {
    npy_header_print(stream, npy_dtype(tensor->dtype), &tensor->shape);
    print_as(stream, tensor, npy_dtype(tensor->dtype));
}

void raw_print(FILE *stream, const karat_tensor *tensor) {
    print_as(stream, tensor, tensor->dtype);
}
