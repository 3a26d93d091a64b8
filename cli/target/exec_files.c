#include "target/exec_files.h"
#include "format/number.h"
#include "format/spec.h"
#include "format/tensor_file.h"
#include "oracle/resolved.h"
#include "util/file.h"
#include "util/words.h"
#include <math.h>
#include <string.h>

const char *exec_command_line(const char *pattern, const exec_paths *paths, pool *memory) {
    const char *const placeholders[][2] = {{"{spec}", paths->spec},
                                           {"{out}", paths->out},
                                           {"{dir}", paths->dir},
                                           {"{out_bin}", paths->out_bin},
                                           {"{state}", paths->state}};
    const char *line = "";
    const char *copied = pattern;
    char quote[2] = ""; /* the quotation mark that is open */
    for (const char *at = pattern; *at != '\0'; at++) {
        if (*at == '\\' && quote[0] != '\'' && at[1] != '\0') {
            at++;
        } else if (*at == quote[0]) {
            quote[0] = '\0';
        } else if (quote[0] == '\0' && (*at == '\'' || *at == '"')) {
            quote[0] = *at;
        }
        for (size_t i = 0; i < COUNT_OF(placeholders); i++) {
            const size_t length = strlen(placeholders[i][0]);
            if (strncmp(at, placeholders[i][0], length) == 0) {
                /* The user's quotes close before the path and open again after it. */
                line = pool_format(memory, "%s%.*s%s%s%s", line, (int)(at - copied), copied, quote,
                                   shell_word(placeholders[i][1], memory), quote);
                copied = at + length;
            }
        }
    }
    return pool_format(memory, "%s%s", line, copied);
}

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

static bool write_folder(const char *folder, const op_call *call, pool *memory, problem *why) {
    bool written = make_folders(folder, why);
    for (size_t i = 0; i < call->input_count && written; i++) {
        const char *path =
            pool_format(memory, "%s/%s.bin", folder, call_input_name(call, i, memory));
        written = tensor_write(path, &call->inputs[i], why);
    }
    output_file text = {0};
    output_file json = {0};
    written = written && output_open(&text, path_join(folder, "params.txt", memory), why) &&
              output_open(&json, path_join(folder, "params.json", memory), why);
    if (written) {
        print_parameters((parameter_files){text.stream, json.stream}, call, memory);
        written = output_commit(&text, why) && output_commit(&json, why);
    }
    output_discard(&text);
    output_discard(&json);
    return written;
}

static bool write_spec(const char *path, const test_case *subject, problem *why) {
    output_file file;
    if (!output_open(&file, path, why)) {
        return false;
    }
    spec_print_json(file.stream, subject);
    return output_commit(&file, why);
}

bool exec_write_inputs(const char *pattern, const exec_paths *paths, const test_case *subject,
                       pool *memory, problem *why) {
    return (strstr(pattern, "{state}") == NULL || make_folders(paths->state, why)) &&
           (strstr(pattern, "{spec}") == NULL || write_spec(paths->spec, subject, why)) &&
           (strstr(pattern, "{dir}") == NULL ||
            write_folder(paths->dir, &subject->call, memory, why));
}
