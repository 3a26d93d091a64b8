#include "format/tensor_file.h"
#include "format/binary.h"
#include "format/data_file.h"
#include "format/json_read.h"
#include "format/literal.h"
#include "format/tensor_decode.h"
#include "util/file.h"
#include "util/overwrite.h"
#include <string.h>

static bool decode_json(const char *text, const origin *source, const karat_dtype *usual,
                        pool *memory, karat_tensor *tensor, problem *why) {
    SCOPED pool scratch = {0};
    node *root = NULL;
    return json_read(text, source, &scratch, &root, why) &&
           tensor_decode(root, usual, memory, tensor, why);
}

bool tensor_read(const char *path, const karat_tensor *like, pool *memory, karat_tensor *tensor,
                 problem *why) {
    const data_facts facts = {like ? &like->dtype : NULL, like ? &like->shape : NULL, NULL};
    if (path_has_extension(path, ".npy")) {
        return npy_read(path, NULL, memory, tensor, why);
    }
    if (path_has_extension(path, ".bin")) {
        return data_file_read(path, facts, memory, tensor, why);
    }
    SCOPED pool scratch = {0};
    const bool piped = strcmp(path, "-") == 0;
    const origin source = {piped ? "stdin" : path, path_folder(path, &scratch)};
    char *text = NULL;
    if (!tensor_text_read(path, &scratch, &text, why)) {
        return false;
    }
    /* JSON may have any name. Under that of another kind of text, it is JSON if it reads so. */
    if (decode_json(text, &source, facts.dtype, memory, tensor, why)) {
        return true;
    }
    const char *start = text + strspn(text, " \t\r\n");
    const bool object = start[0] == '{' && start[1 + strspn(start + 1, " \t\r\n")] == '"';
    if (is_text_tensor(path) && !object) {
        return data_text_parse(path, text, facts, memory, tensor, why);
    }
    const bool meant_as_json =
        strchr("[{\"", start[0]) || path_has_extension(path, ".json") || piped;
    return meant_as_json ? false : refuse_tensor_file(path, "text that is not JSON", why);
}

bool tensor_decode_or_read(const node *at, pool *memory, karat_tensor *tensor, problem *why) {
    if (!node_is_scalar(at) || literal_is_value(at)) {
        return tensor_decode(at, NULL, memory, tensor, why);
    }
    const char *path = NULL;
    return path_decode(at, memory, &path, why) &&
           (tensor_read(path, NULL, memory, tensor, why) || LOCATE(at, why));
}

static bool is_inline(const char *argument) {
    const char *text = argument + strspn(argument, " \t\r\n");
    const node word = {.kind = NODE_WORD, .text = text, .length = strlen(text)};
    const bool named = path_has_extension(text, ".json") || path_has_extension(text, ".npy") ||
                       is_text_tensor(text);
    return !named && (strchr("[{\"", text[0]) || literal_is_value(&word));
}

bool tensor_read_argument(const char *argument, const karat_tensor *like, pool *memory,
                          karat_tensor *tensor, problem *why) {
    return is_inline(argument) ? decode_json(argument, &command_line, like ? &like->dtype : NULL,
                                             memory, tensor, why)
                               : tensor_read(argument, like, memory, tensor, why);
}

bool tensor_may_write(const char *path, problem *why) {
    const char *name = strrchr(path, '/') ? strrchr(path, '/') : path;
    const bool as_npy = path_has_extension(path, ".npy");
    const bool as_raw = path_has_extension(path, ".bin");
    if (!as_npy && !as_raw && !path_has_extension(path, ".json") && strchr(name, '.')) {
        return FAIL(why, "cannot write %s: a tensor's file ends in .json, .npy or .bin", path);
    }
    /* Nothing tells whose a raw file is. */
    const char *const earlier[] = {as_raw ? "*" : as_npy ? "?NUMPY*" : "{\"dtype\": \"*", NULL};
    return spares_inputs(path, why) && may_overwrite(path, earlier, "tensor", why);
}

bool tensor_write(const char *path, const karat_tensor *tensor, problem *why) {
    output_file file;
    if (!tensor_may_write(path, why) || !output_open(&file, path, why)) {
        return false;
    }
    if (path_has_extension(path, ".npy")) {
        npy_print(file.stream, tensor);
    } else if (path_has_extension(path, ".bin")) {
        raw_print(file.stream, tensor);
    } else {
        tensor_print(file.stream, tensor, NULL);
        fputc('\n', file.stream);
    }
    return output_commit(&file, why);
}
