#include "format/dump.h"
#include "format/binary.h"
#include "format/tensor_file.h"
#include "util/file.h"
#include <math.h>

/* False unless each real value is one that the quantized dtype stands for. */
static bool quantize_exactly(karat_tensor *dump, const karat_tensor *golden, pool *memory) {
    karat_tensor stored = {.dtype = KARAT_INT64, .shape = dump->shape};
    tensor_allocate(&stored, memory);
    for (size_t i = 0, count = tensor_count(dump); i < count; i++) {
        const double steps = tensor_get(dump, i) / tensor_scale_at(golden, i);
        if (!(fabs(steps - rint(steps)) < 0.02 && fabs(steps) < 0x1p32)) {
            return false;
        }
        tensor_set(&stored, i, rint(steps) + tensor_zero_point_at(golden, i));
    }
    *dump = stored;
    return tensor_convert(dump, golden->dtype, memory);
}

static size_t agreements(const karat_tensor *dump, const karat_tensor *golden) {
    size_t equal = 0;
    for (size_t i = 0, count = tensor_count(dump); i < count; i++) {
        equal += tensor_get(dump, i) == tensor_get(golden, i);
    }
    return equal;
}

/* A dump that cannot have the dtype stays as it is. */
static bool adopt_type(karat_tensor *dump, const karat_tensor *golden, pool *memory) {
    if (!tensor_adopt_shape(dump, &golden->shape) || dump->dtype == golden->dtype) {
        return dump->dtype == golden->dtype;
    }
    karat_tensor from_reals = *dump;
    const bool as_reals = karat_dtype_is_float(dump->dtype) && karat_tensor_is_quantized(golden) &&
                          quantize_exactly(&from_reals, golden, memory);
    const bool as_stored = tensor_convert(dump, golden->dtype, memory);
    if (as_reals && (!as_stored || agreements(&from_reals, golden) > agreements(dump, golden))) {
        *dump = from_reals;
    }
    return as_reals || as_stored;
}

/* Four bytes an element are floats, unless they are small enough for the dtype as integers. */
bool dump_decode(const void *data, size_t bytes, const karat_tensor *golden, pool *memory,
                 karat_tensor *dump, problem *why) {
    const karat_dtype dtypes[] = {golden->dtype, KARAT_INT32, KARAT_INT64, KARAT_FLOAT32};
    for (size_t i = 0; i < COUNT_OF(dtypes); i++) {
        *dump = (karat_tensor){.dtype = dtypes[i], .shape = golden->shape, .data = data};
        const bool plausible =
            karat_dtype_is_float(dtypes[i]) || !karat_dtype_is_float(golden->dtype);
        if (plausible && karat_tensor_bytes(dump) == bytes && adopt_type(dump, golden, memory)) {
            return true;
        }
    }
    return FAIL(why, "it has %zu bytes of data, where %s needs %zu", bytes,
                tensor_type_text(golden, memory), karat_tensor_bytes(golden));
}

bool dump_read(const char *path, const karat_tensor *golden, pool *memory, karat_tensor *dump,
               problem *why) {
    if (path_has_extension(path, ".bin")) {
        char *data = NULL;
        size_t bytes = 0;
        return file_read(path, MAX_ELEMENTS * sizeof(int64_t), memory, &data, &bytes, why) &&
               (dump_decode(data, bytes, golden, memory, dump, why) || FAIL_AT(why, "%s", path));
    }
    problem as_floats;
    if (!tensor_read(path, golden, memory, dump, why) &&
        !tensor_read(path, NULL, memory, dump, &as_floats)) {
        return false;
    }
    adopt_type(dump, golden, memory);
    return true;
}
