#include "format/npy_header.h"
#include "format/input_limits.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char magic[] = "\x93NUMPY";

enum { MAGIC_BYTES = 6, ALIGNMENT = 64 };

/* The ml_dtypes package saves bfloat16 as two opaque bytes. */
static const char *const type_codes[NPY_FLOAT64 + 1] = {
    [KARAT_FLOAT32] = "f4", [KARAT_FLOAT16] = "f2", [KARAT_BFLOAT16] = "V2", [KARAT_INT8] = "i1",
    [KARAT_UINT8] = "u1",   [KARAT_INT16] = "i2",   [KARAT_INT32] = "i4",    [KARAT_INT64] = "i8",
    [KARAT_BOOL] = "b1",    [NPY_FLOAT64] = "f8",
};

/* The header is a Python dict. Each take_ moves past what it finds there, and the spaces before. */
static bool take(char **at, const char *word) {
    *at += strspn(*at, " \t\r\n");
    const bool found = strncmp(*at, word, strlen(word)) == 0;
    *at += found ? strlen(word) : 0;
    return found;
}

static const char *take_string(char **at) {
    if (!take(at, "'") && !take(at, "\"")) {
        return NULL;
    }
    const char *text = *at;
    char *end = strchr(*at, (*at)[-1]);
    if (!end) {
        return NULL;
    }
    *end = 0;
    *at = end + 1;
    return text;
}

static bool take_dtype(char **at, npy_header *header, problem *why) {
    const char *descr = take_string(at);
    if (!descr) {
        return FAIL(why, "structured dtypes are not supported");
    }
    header->big_endian = descr[0] == '>';
    const char *code = descr + (descr[0] && strchr("<>|=", descr[0]));
    for (header->dtype = 0; header->dtype <= NPY_FLOAT64; header->dtype++) {
        if (type_codes[header->dtype] && strcmp(code, type_codes[header->dtype]) == 0) {
            return true;
        }
    }
    return FAIL(why,
                "the dtype '%.20s' is not supported: save it as float16, float32, float64, int8, "
                "uint8, int16, int32, int64 or bool",
                descr);
}

static bool take_shape(char **at, npy_header *header, problem *why) {
    karat_shape *shape = &header->shape;
    bool more = take(at, "(");
    while (more && !take(at, ")")) {
        if (!isdigit((unsigned char)**at)) {
            return FAIL(why, "the shape holds something other than sizes");
        }
        if (shape->rank == KARAT_MAX_RANK) {
            return FAIL(why, "the shape is past the limit of rank %d", KARAT_MAX_RANK);
        }
        shape->sizes[shape->rank++] = strtoul(*at, at, 10);
        take(at, "L"); /* Python 2 */
        more = take(at, ",") || **at == ')';
    }
    return more ? shape_within_limit(shape, why) : FAIL(why, "the shape is not a tuple");
}

static bool take_order(char **at, npy_header *header, problem *why) {
    header->fortran_order = take(at, "True");
    return header->fortran_order || take(at, "False") ||
           FAIL(why, "fortran_order is neither True nor False");
}

static bool parse_dict(char *at, npy_header *header, problem *why) {
    static const struct {
        const char *key;
        bool (*take)(char **at, npy_header *header, problem *why);
    } fields[] = {{"descr", take_dtype}, {"fortran_order", take_order}, {"shape", take_shape}};
    unsigned seen = 0;
    bool more = take(&at, "{");
    while (more && !take(&at, "}")) {
        const char *key = take_string(&at);
        size_t i = 0;
        while (key && i < COUNT_OF(fields) && strcmp(key, fields[i].key) != 0) {
            i++;
        }
        more = key && i < COUNT_OF(fields) && !(seen >> i & 1) && take(&at, ":");
        if (more && !fields[i].take(&at, header, why)) {
            return false;
        }
        seen |= 1U << i;
        more = more && (take(&at, ",") || *at == '}');
    }
    return (more && seen == (1U << COUNT_OF(fields)) - 1 && at[strspn(at, " \t\r\n")] == 0) ||
           FAIL(why, "the header is not a dict of descr, fortran_order and shape");
}

bool npy_header_read(FILE *stream, npy_header *header, problem *why) {
    unsigned char start[MAGIC_BYTES + 2];
    if (fread(start, sizeof start, 1, stream) != 1 || memcmp(start, magic, MAGIC_BYTES) != 0) {
        return FAIL(why, "not a .npy file");
    }
    const int major = start[MAGIC_BYTES];
    if (major < 1 || major > 3 || start[MAGIC_BYTES + 1] != 0) {
        return FAIL(why, "version %d.%d of .npy is not supported", major, start[MAGIC_BYTES + 1]);
    }
    uint32_t length = 0;
    const bool has_length = fread(&length, major == 1 ? 2 : 4, 1, stream) == 1;
    if (length > MAX_NPY_HEADER_BYTES) {
        return FAIL(why, "the header is past the limit of %d MiB", MAX_NPY_HEADER_BYTES >> 20);
    }
    pool memory = {0};
    char *text = pool_alloc(&memory, (size_t)length + 1, 1);
    *header = (npy_header){0};
    const bool read = has_length && fread(text, 1, length, stream) == length
                          ? parse_dict(text, header, why)
                          : FAIL(why, "the file ends inside its header");
    pool_free(&memory);
    return read;
}

void npy_header_print(FILE *stream, karat_dtype dtype, const karat_shape *shape) {
    pool memory = {0};
    const char *sizes = shape_text(shape, &memory);
    const char *dict =
        pool_format(&memory, "{'descr': '%c%s', 'fortran_order': False, 'shape': (%.*s%s), }",
                    karat_dtype_bits(dtype) == 8 ? '|' : '<', type_codes[dtype],
                    (int)strlen(sizes) - 2, sizes + 1, shape->rank == 1 ? "," : "");
    const size_t before = MAGIC_BYTES + 4;
    const int length = (int)((before + strlen(dict) + ALIGNMENT) / ALIGNMENT * ALIGNMENT - before);
    fprintf(stream, "%s%c%c%c%c%-*s\n", magic, 1, 0, length % 256, length / 256, length - 1, dict);
    pool_free(&memory);
}
