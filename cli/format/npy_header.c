#include "format/npy_header.h"
#include "format/input_limits.h"
#include "format/list.h"
#include "format/literal.h"
#include "format/yaml_tree.h"
#include <ctype.h>
#include <string.h>

static const char magic[] = "\x93NUMPY";

enum { MAGIC_BYTES = 6, ALIGNMENT = 64 };

/* The ml_dtypes package saves bfloat16 as two opaque bytes. */
static const char *const type_codes[NPY_FLOAT64 + 1] = {
    [KARAT_FLOAT32] = "f4", [KARAT_FLOAT16] = "f2", [KARAT_BFLOAT16] = "V2", [KARAT_INT8] = "i1",
    [KARAT_UINT8] = "u1",   [KARAT_INT16] = "i2",   [KARAT_INT32] = "i4",    [KARAT_INT64] = "i8",
    [KARAT_BOOL] = "b1",    [NPY_FLOAT64] = "f8",
};

static bool parse_dtype(const node *descr, npy_header *header, problem *why) {
    if (!node_is_scalar(descr)) {
        return FAIL(why, "structured dtypes are not supported");
    }
    header->big_endian = descr->text[0] == '>';
    const char *code = descr->text + strspn(descr->text, "<>|=");
    for (header->dtype = 0; header->dtype <= NPY_FLOAT64; header->dtype++) {
        if (type_codes[header->dtype] && strcmp(code, type_codes[header->dtype]) == 0) {
            return true;
        }
    }
    return FAIL(why,
                "the dtype '%.20s' is not supported: save it as float16, float32, float64, int8, "
                "uint8, int16, int32, int64 or bool",
                descr->text);
}

/* A Python dict is YAML, once its tuples are lists and Python 2's 3L is 3. */
static bool parse_dict(char *text, pool *memory, npy_header *header, problem *why) {
    static const char *const keys[] = {"descr", "fortran_order", "shape", NULL};
    static const origin from = {.name = "the header"};
    for (char *at = text; *at; at++) {
        const bool suffix = *at == 'L' && at > text && isdigit((unsigned char)at[-1]);
        *at = *at == '(' ? '[' : *at == ')' ? ']' : suffix ? ' ' : *at;
    }
    const node *dict = NULL;
    const node *values[3];
    if (!yaml_read_text(text, &from, memory, &dict, why) ||
        !map_unpack(dict, "key", keys, values, why) || !values[0] || !values[1] || !values[2]) {
        return FAIL(why, "the header is not a dict of descr, fortran_order and shape");
    }
    return parse_dtype(values[0], header, why) &&
           literal_bool(values[1], &header->fortran_order, why) &&
           list_read_sizes(values[2], &header->shape, why);
}

bool npy_header_read(FILE *stream, npy_header *header, problem *why) {
    unsigned char start[MAGIC_BYTES + 2] = {0};
    if (fread(start, sizeof start, 1, stream) != 1 || memcmp(start, magic, MAGIC_BYTES) != 0) {
        return FAIL(why, "not a .npy file%s",
                    memcmp(start, "PK", 2) == 0 ? " but an archive, such as a .npz: unzip it" : "");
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
    SCOPED pool memory = {0};
    char *text = pool_alloc(&memory, (size_t)length + 1, 1);
    *header = (npy_header){0};
    if (!has_length || fread(text, 1, length, stream) != length) {
        return FAIL(why, "the file ends inside its header");
    }
    return parse_dict(text, &memory, header, why);
}

void npy_header_print(FILE *stream, karat_dtype dtype, const karat_shape *shape) {
    SCOPED pool memory = {0};
    const char *sizes = shape_text(shape, &memory);
    const char *dict =
        pool_format(&memory, "{'descr': '%c%s', 'fortran_order': False, 'shape': (%.*s%s), }",
                    karat_dtype_bits(dtype) == 8 ? '|' : '<', type_codes[dtype],
                    (int)strlen(sizes) - 2, sizes + 1, shape->rank == 1 ? "," : "");
    const size_t before = MAGIC_BYTES + 4;
    const int length = (int)((before + strlen(dict) + ALIGNMENT) / ALIGNMENT * ALIGNMENT - before);
    fprintf(stream, "%s%c%c%c%c%-*s\n", magic, 1, 0, length % 256, length / 256, length - 1, dict);
}
