#include "target/call_folder.h"
#include "format/number.h"
#include "format/tensor_file.h"
#include "oracle/resolved.h"
#include "util/file.h"
#include <math.h>

/* The parameters go to two files at once: one for fscanf and one for a JSON reader. */
typedef struct parameter_files {
    FILE *text;
    FILE *json;
} parameter_files;

static void print_word(parameter_files files, const char *name, const char *word) {
    fprintf(files.text, "%s %s\n", name, word);
    fprintf(files.json, ",\n \"%s\": \"%s\"", name, word);
}

static void print_numbers(parameter_files files, const char *name, const karat_tensor *value) {
    const bool list = value->shape.rank > 0;
    fputs(name, files.text);
    fprintf(files.json, ",\n \"%s\": %s", name, list ? "[" : "");
    for (size_t i = 0; i < tensor_count(value); i++) {
        const number_text number = element_text(value, i);
        const char *quote = isfinite(tensor_get(value, i)) ? "" : "\"";
        fprintf(files.text, " %s", number.text);
        fprintf(files.json, "%s%s%s%s", i == 0 ? "" : ", ", quote, number.text, quote);
    }
    fputc('\n', files.text);
    fputs(list ? "]" : "", files.json);
}

static void print_type(parameter_files files, const char *name, const karat_tensor *tensor,
                       pool *memory) {
    karat_tensor sizes = {.dtype = KARAT_INT64, .shape = {1, {tensor->shape.rank}}};
    tensor_allocate(&sizes, memory);
    for (size_t axis = 0; axis < tensor->shape.rank; axis++) {
        tensor_set_integer(&sizes, axis, (int64_t)tensor->shape.sizes[axis]);
    }
    print_word(files, pool_format(memory, "%s_dtype", name), dtype_names[tensor->dtype]);
    print_numbers(files, pool_format(memory, "%s_shape", name), &sizes);
}

static void print_parameters(parameter_files files, const op_call *call, pool *memory) {
    fprintf(files.text, "op %s\n", call->op->name);
    fprintf(files.json, "{\"op\": \"%s\"", call->op->name);
    for (size_t i = 0; i < call->input_count; i++) {
        print_type(files, call_input_name(call, i, memory), &call->inputs[i], memory);
    }
    print_type(files, "output", &call->output, memory);
    resolved_field *fields = NULL;
    const size_t count = resolved_fields(call, memory, &fields);
    for (size_t i = 0; i < count; i++) {
        const op_param *param = op_param_named(call->op, fields[i].name);
        if (param != NULL && param->type == PARAM_WORD) {
            print_word(files, fields[i].name,
                       param->words[tensor_get_integer(&fields[i].value, 0)]);
        } else {
            print_numbers(files, fields[i].name, &fields[i].value);
        }
    }
    fputs("}\n", files.json);
}

bool call_folder_write(const char *folder, const op_call *call, pool *memory, problem *why) {
    bool written = make_folders(folder, why);
    for (size_t i = 0; i < call->input_count && written; i++) {
        const char *path =
            pool_format(memory, "%s/%s.bin", folder, call_input_name(call, i, memory));
        written = tensor_write(path, &call->inputs[i], why);
    }
    text_stream streams[2];
    print_parameters((parameter_files){text_begin(&streams[0]), text_begin(&streams[1])}, call,
                     memory);
    const char *text = text_end(&streams[0], memory);
    const char *json = text_end(&streams[1], memory);
    return written && file_write(path_join(folder, "params.txt", memory), text, why) &&
           file_write(path_join(folder, "params.json", memory), json, why);
}
