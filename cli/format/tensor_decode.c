#include "format/tensor_decode.h"
#include "format/binary.h"
#include "format/list.h"
#include "format/literal.h"
#include "format/spec.h"
#include "util/file.h"
#include "util/words.h"
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { DTYPE, SHAPE, DATA, SCALE, ZERO_POINT, AXIS, DATA_FILE, VERSION, KEY_COUNT };

static const char *const tensor_keys[KEY_COUNT + 1] = {
    "dtype", "shape", "data", "scale", "zero_point", "axis", "file", "version",
};

bool dtype_parse(const char *word, karat_dtype *dtype, problem *why) {
    static const char *const spellings[DTYPE_COUNT][3] = {
        [KARAT_FLOAT32] = {"f32", "fp32", "float"},
        [KARAT_FLOAT16] = {"f16", "fp16", "half"},
        [KARAT_BFLOAT16] = {"bf16"},
        [KARAT_INT8] = {"i8", "s8", "int8_t"},
        [KARAT_UINT8] = {"u8", "uint8_t"},
        [KARAT_INT16] = {"i16", "s16", "int16_t"},
        [KARAT_INT32] = {"i32", "s32", "int32_t"},
        [KARAT_INT64] = {"i64", "s64", "int64_t"},
        [KARAT_BOOL] = {"boolean"},
    };
    for (karat_dtype i = 0; i < DTYPE_COUNT; i++) {
        for (size_t j = 0; j < COUNT_OF(spellings[i]) && spellings[i][j]; j++) {
            if (strcasecmp(word, spellings[i][j]) == 0) {
                *dtype = i;
                return true;
            }
        }
    }
    size_t index = 0;
    const bool found = word_find("dtype", word, dtype_names, &index, why);
    *dtype = (karat_dtype)index;
    return found;
}

bool dtype_decode(const node *at, karat_dtype *dtype, problem *why) {
    const char *word = NULL;
    return node_text(at, "a dtype", &word, why) &&
           (dtype_parse(word, dtype, why) || LOCATE(at, why));
}

bool version_decode(const node *map, problem *why) {
    const map_entry *entry = map_find(map, "version");
    int64_t version = 0;
    return !entry || (literal_is_integer(entry->value, &version) && version == 1) ||
           EXPECTED(entry->value, "1, the only version that this Karat reads", why);
}

/* Flat values take any shape of their count. Nested ones have theirs, up to a size of 0. */
static bool take_shape(const karat_shape *shape, pool *memory, karat_tensor *tensor, problem *why) {
    const karat_shape *found = &tensor->shape;
    const size_t count = karat_shape_product(shape, 0, shape->rank);
    if (tensor_count(tensor) != count) {
        return FAIL(why, "the shape %s needs %zu values, not %zu", shape_text(shape, memory), count,
                    tensor_count(tensor));
    }
    karat_shape compared = *shape;
    compared.rank = count == 0 && found->rank < shape->rank ? found->rank : shape->rank;
    if (found->rank > 1 && !karat_shape_equal(found, &compared)) {
        return FAIL(why, "the values are nested as %s, but the shape is %s",
                    shape_text(found, memory), shape_text(shape, memory));
    }
    tensor->shape = *shape;
    return true;
}

bool path_decode(const node *at, pool *memory, const char **path, problem *why) {
    if (!node_text(at, "a path", path, why)) {
        return false;
    }
    const char *folder = at->origin->folder;
    if (strcmp(*path, "-") == 0) {
        *path = "./-";
    }
    *path = folder ? path_join(folder, *path, memory) : *path;
    struct stat status;
    if (stat(*path, &status) != 0) {
        return FAIL_IN(at, why, "cannot read %s: %s", *path, strerror(errno));
    }
    return S_ISREG(status.st_mode) || FAIL_IN(at, why, "%s is not a regular file", *path);
}

static bool read_data_file(const node *const *values, const karat_shape *shape, pool *memory,
                           karat_tensor *tensor, problem *why) {
    const node *at = values[DATA_FILE];
    const char *path = NULL;
    if (!path_decode(at, memory, &path, why)) {
        return false;
    }
    if (path_has_extension(path, ".npy")) {
        const karat_dtype dtype = tensor->dtype;
        return npy_read(path, values[DTYPE] ? &dtype : NULL, memory, tensor, why) ||
               LOCATE(at, why);
    }
    if (!path_has_extension(path, ".bin")) {
        return EXPECTED(at, "a .npy or .bin file", why);
    }
    if (!values[DTYPE] || !values[SHAPE]) {
        return FAIL_IN(at, why, "a .bin file needs a `dtype` and a `shape`");
    }
    tensor->shape = *shape;
    return raw_read(path, memory, tensor, why) || LOCATE(at, why);
}

static bool decode_mapping(const node *map, pool *memory, karat_tensor *tensor, problem *why) {
    const node *values[KEY_COUNT];
    karat_shape shape = {0};
    if (!version_decode(map, why) || !map_unpack(map, "key", tensor_keys, values, why) ||
        (values[DTYPE] && !dtype_decode(values[DTYPE], &tensor->dtype, why)) ||
        (values[SHAPE] && !list_read_sizes(values[SHAPE], &shape, why))) {
        return false;
    }
    if (!values[DATA] == !values[DATA_FILE]) {
        return FAIL_IN(map, why, "a tensor needs either `data` or `file`%s",
                       values[DATA] ? ", not both" : "");
    }
    if (values[DATA] ? !list_read(values[DATA], memory, tensor, why)
                     : !read_data_file(values, &shape, memory, tensor, why)) {
        return false;
    }
    if (values[SHAPE] && !take_shape(&shape, memory, tensor, why)) {
        return LOCATE(values[values[DATA] ? DATA : DATA_FILE], why);
    }
    const quantization_nodes nodes = {values[SCALE], values[ZERO_POINT], values[AXIS]};
    return quantization_decode(&nodes, memory, tensor, why);
}

static bool holds_truth_values(const node *at) {
    bool truth = false;
    list_cursor cursor = list_start(at);
    if (at->kind != NODE_LIST) {
        return literal_is_truth(at, &truth);
    }
    int64_t number = 0;
    while (list_next_scalar(&cursor)) {
        if (!literal_is_integer(&cursor.item, &number) || number < 0 || number > 1) {
            return literal_is_truth(&cursor.item, &truth);
        }
    }
    return false;
}

bool tensor_decode(const node *at, const karat_dtype *bare_dtype, pool *memory,
                   karat_tensor *tensor, problem *why) {
    *tensor = (karat_tensor){.dtype = KARAT_FLOAT32};
    if (at->kind == NODE_MAP) {
        return decode_mapping(at, memory, tensor, why);
    }
    tensor->dtype = bare_dtype ? *bare_dtype : holds_truth_values(at) ? KARAT_BOOL : KARAT_FLOAT32;
    return list_read(at, memory, tensor, why);
}
