#include "format/data_file.h"
#include "format/binary.h"
#include "format/file_kind.h"
#include "format/input_limits.h"
#include "format/list.h"
#include "format/text_values.h"
#include "util/file.h"
#include <string.h>

static bool has_any_extension(const char *path, const char *const *extensions) {
    while (*extensions && !path_has_extension(path, *extensions)) {
        extensions++;
    }
    return *extensions != NULL;
}

static bool is_c_source(const char *path) {
    return has_any_extension(path,
                             (const char *[]){".h", ".c", ".hpp", ".cc", ".cpp", ".inc", NULL});
}

bool is_text_tensor(const char *path) {
    return is_c_source(path) ||
           has_any_extension(path, (const char *[]){".csv", ".tsv", ".txt", NULL});
}

bool refuse_tensor_file(const char *path, const char *kind, problem *why) {
    return FAIL(why,
                "%s is %s. Karat takes a tensor as .json, .npy, raw .bin, separated values (.csv, "
                ".tsv, .txt) or a C array (.h, .c)",
                path, kind);
}

bool tensor_text_read(const char *path, pool *memory, char **text, problem *why) {
    size_t length = 0;
    if (!file_read(path, MAX_TEXT_BYTES, memory, text, &length, why)) {
        return false;
    }
    const char *kind = foreign_kind(path, *text, length);
    *text += strncmp(*text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    return !kind || refuse_tensor_file(strcmp(path, "-") == 0 ? "stdin" : path, kind, why);
}

bool take_shape(const karat_shape *shape, pool *memory, karat_tensor *tensor, problem *why) {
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

/* list.h takes for granted that the brackets pair up, with one pair around all. */
static bool check_brackets(const node *list, problem *why) {
    list_cursor cursor = list_start(list);
    list_token token = list_next(&cursor);
    for (size_t depth = 1; depth > 0 && token != LIST_END;) {
        token = list_next(&cursor);
        depth = depth + (token == LIST_OPEN) - (token == LIST_CLOSE);
    }
    if (token == LIST_END) {
        return FAIL_IN(&cursor.item, why, "the text ends inside the list of values");
    }
    return list_next(&cursor) == LIST_END ||
           FAIL_IN(&cursor.item, why, "more text follows the list of values");
}

static void unify_line_ends(char *text) {
    char *to = text;
    for (const char *at = text; *at != '\0'; at++) {
        if (at[0] != '\r' || at[1] != '\n') {
            *to++ = *at == '\r' ? '\n' : *at;
        }
    }
    *to = '\0';
}

bool data_text_parse(const char *path, char *text, data_facts facts, pool *memory,
                     karat_tensor *tensor, problem *why) {
    SCOPED pool scratch = {0};
    const origin from = {path, path_folder(path, &scratch)};
    text_values values = {&from, text, facts.array, .has_dtype = facts.dtype != NULL,
                          .dtype = facts.dtype ? *facts.dtype : KARAT_FLOAT32};
    unify_line_ends(text);
    blank_comments(text);
    if ((is_c_source(path) && !c_array_parse(&values, &scratch, why)) ||
        (!values.list && !delimited_parse(&values, facts.shape != NULL, &scratch, why))) {
        return false;
    }
    const node list = {NODE_LIST, &from, 1, .text = values.list, .length = strlen(values.list)};
    *tensor = (karat_tensor){.dtype = values.has_dtype ? values.dtype : list_dtype(&list)};
    return check_brackets(&list, why) && list_read(&list, memory, tensor, why) &&
           (!values.has_shape || take_shape(&values.shape, memory, tensor, why) ||
            FAIL_AT(why, "%s", path));
}

bool data_file_read(const char *path, data_facts facts, pool *memory, karat_tensor *tensor,
                    problem *why) {
    if (path_has_extension(path, ".npy")) {
        return npy_read(path, facts.dtype, memory, tensor, why);
    }
    if (path_has_extension(path, ".bin")) {
        if (!facts.dtype || !facts.shape) {
            return FAIL(why,
                        "%s: a .bin file needs a dtype and a shape, as in "
                        "{\"file\": \"x.bin\", \"dtype\": \"int8\", \"shape\": [2, 3]}",
                        path);
        }
        *tensor = (karat_tensor){.dtype = *facts.dtype, .shape = *facts.shape};
        return raw_read(path, memory, tensor, why);
    }
    SCOPED pool scratch = {0};
    char *text = NULL;
    if (!tensor_text_read(path, &scratch, &text, why)) {
        return false;
    }
    return is_text_tensor(path)
               ? data_text_parse(path, text, facts, memory, tensor, why)
               : FAIL(why, "`file` takes a .npy, .bin, .csv, .tsv, .txt, .h or .c, not %s", path);
}
