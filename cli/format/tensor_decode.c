#include "format/tensor_decode.h"
#include "format/data_file.h"
#include "format/list.h"
#include "format/literal.h"
#include "format/spec.h"
#include "util/file.h"
#include "util/words.h"
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { DTYPE, SHAPE, DATA, SCALE, ZERO_POINT, AXIS, DATA_FILE, ARRAY, VERSION, KEY_COUNT };

static const char *const tensor_keys[KEY_COUNT + 1] = {
    "dtype", "shape", "data", "scale", "zero_point", "axis", "file", "array", "version",
};

bool dtype_parse(const char *word, karat_dtype *dtype, problem *why) {
    static const char *const spellings[DTYPE_COUNT][3] = {
        [KARAT_FLOAT32] = {"f32", "fp32", "float"},
        [KARAT_FLOAT16] = {"f16", "fp16", "half"},
        [KARAT_BFLOAT16] = {"bf16"},
        [KARAT_INT4] = {"i4", "s4"},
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
    const karat_dtype dtype = tensor->dtype;
    data_facts facts = {values[DTYPE] ? &dtype : NULL, values[SHAPE] ? shape : NULL, NULL};
    const char *path = NULL;
    return path_decode(values[DATA_FILE], memory, &path, why) &&
           (!values[ARRAY] || node_text(values[ARRAY], "a name", &facts.array, why)) &&
           (data_file_read(path, facts, memory, tensor, why) || LOCATE(values[DATA_FILE], why));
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
    if (values[ARRAY] && values[DATA]) {
        return FAIL_IN(values[ARRAY], why, "it names an array in a `file`");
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

bool tensor_decode(const node *at, const karat_dtype *usual, pool *memory, karat_tensor *tensor,
                   problem *why) {
    const bool bare = at->kind != NODE_MAP;
    *tensor = (karat_tensor){.dtype = usual ? *usual : bare ? list_dtype(at) : KARAT_FLOAT32};
    return bare ? list_read(at, memory, tensor, why) : decode_mapping(at, memory, tensor, why);
}
