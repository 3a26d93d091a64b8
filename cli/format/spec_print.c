#include "format/spec_print.h"
#include "format/json_write.h"
#include "format/literal.h"
#include "format/number.h"
#include "format/param.h"
#include "format/spec.h"
#include "format/tensor_file.h"
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

/* In quotes unless every version of YAML takes it for text as it is. */
static void print_text(FILE *stream, const char *text) {
    const node word = {.kind = NODE_WORD, .text = text, .length = strlen(text)};
    bool truth = false;
    bool plain = word.length > 1 && isalpha((unsigned char)text[0]) && !node_is_null(&word) &&
                 !literal_is_truth(&word, &truth) && text[word.length - 1] != ' ';
    for (const char *at = text; plain && *at; at++) {
        plain = isalnum((unsigned char)*at) || strchr("_-+./, ()", *at);
    }
    if (plain) {
        fputs(text, stream);
    } else {
        json_print_string(stream, text);
    }
}

const char *params_text(const op_call *call, bool json, pool *memory) {
    op_call *defaults = pool_alloc(memory, 1, sizeof *defaults);
    op_call_init(defaults, call->op->id);
    const char *quote = json ? "\"" : "";
    const char *text = "";
    for (const op_param *const *param = call->op->params; *param; param++) {
        if (!(*param)->fallback || !param_equal(*param, call, defaults)) {
            text = pool_format(memory, "%s%s%s%s%s: %s", text, text[0] ? ", " : "", quote,
                               (*param)->name, quote, param_text(*param, call, json, memory));
        }
    }
    return text;
}

static void print_tolerance(FILE *stream, const tolerance *limits, const char *bound_file) {
    SCOPED pool memory = {0};
    string_list keys = {0};
    if (limits->ulp > 0) {
        list_add(&keys, &memory, "ulp: %" PRIu64, limits->ulp);
    }
    if (limits->abs > 0) {
        list_add(&keys, &memory, "abs: %s", double_text(limits->abs).text);
    }
    if (limits->rel > 0) {
        list_add(&keys, &memory, "rel: %s", double_text(limits->rel).text);
    }
    fprintf(stream, "tolerance: {%s", list_join(&keys, ", ", &memory));
    if (limits->has_bound) {
        fputs(keys.count > 0 ? ", bound: " : "bound: ", stream);
        tensor_print(stream, &limits->bound, bound_file);
    }
    fputs(keys.count > 0 || limits->has_bound ? "}\n" : "} # exact\n", stream);
}

static void print_golden(FILE *stream, const test_case *subject, const tensor_files *files,
                         size_t index) {
    const char *indent = index == 0 ? "" : "    ";
    if (subject->has_expect && (index == 0 || subject->expects[index].data)) {
        fprintf(stream, "%sexpect: ", indent);
        tensor_print(stream, &subject->expects[index], files->expects[index]);
        fputc('\n', stream);
    }
    if (subject->has_tolerance) {
        fputs(indent, stream);
        print_tolerance(stream, &subject->tolerances[index], files->bounds[index]);
    }
}

static void print_layer(FILE *stream, const test_case *subject, pool *memory) {
    const layer_facts *layer = &subject->layer;
    fputs(layer->sources || layer->inexact ? "layer:\n" : "", stream);
    if (layer->sources) {
        const char *separator = "";
        fputs("  sources: {", stream);
        for (size_t i = 0; i < subject->call.input_count; i++) {
            if (layer->sources[i]) {
                fprintf(stream, "%s%s: ", separator, call_input_name(&subject->call, i, memory));
                json_print_string(stream, layer->sources[i]);
                separator = ", ";
            }
        }
        fputs("}\n", stream);
    }
    if (layer->inexact) {
        fputs("  inexact: ", stream);
        print_text(stream, layer->inexact);
        fputc('\n', stream);
    }
    if (layer->inexact && layer->inexact_by > 0) {
        fprintf(stream, "  inexact_by: %s\n", double_text(layer->inexact_by).text);
    }
}

void spec_print_yaml(FILE *stream, const test_case *subject, const tensor_files *files) {
    const op_call *call = &subject->call;
    SCOPED pool memory = {0};
    fputs("version: 1\nname: ", stream);
    print_text(stream, subject->name);
    if (subject->note) {
        fputs("\nnote: ", stream);
        print_text(stream, subject->note);
    }
    fprintf(stream, "\nop: %s\n", call->op->name);
    const char *params = params_text(call, false, &memory);
    if (params[0]) {
        fprintf(stream, "params: {%s}\n", params);
    }
    fputs("inputs:", stream);
    for (size_t i = 0; i < call->input_count; i++) {
        fprintf(stream, "\n  %s: ", call_input_name(call, i, &memory));
        tensor_print(stream, &call->inputs[i], files->inputs[i]);
    }
    fputs("\noutput: ", stream);
    tensor_print_type(stream, &call->output);
    fputc('\n', stream);
    print_golden(stream, subject, files, 0);
    for (size_t i = 1;
         i < call_output_count(call) && (subject->has_expect || subject->has_tolerance); i++) {
        fprintf(stream, "%s  %s:\n", i == 1 ? "state:\n" : "", call_input_name(call, i, &memory));
        print_golden(stream, subject, files, i);
    }
    print_layer(stream, subject, &memory);
}

void spec_print_json(FILE *stream, const test_case *subject) {
    const op_call *call = &subject->call;
    SCOPED pool memory = {0};
    fputs("{\n  \"version\": 1,\n  \"name\": ", stream);
    json_print_string(stream, subject->name);
    fprintf(stream, ",\n  \"op\": \"%s\",\n  \"params\": {%s},\n  \"inputs\": {", call->op->name,
            params_text(call, true, &memory));
    for (size_t i = 0; i < call->input_count; i++) {
        fprintf(stream, "%s\n    \"%s\": ", i > 0 ? "," : "", call_input_name(call, i, &memory));
        tensor_print(stream, &call->inputs[i], NULL);
    }
    fputs("\n  },\n  \"output\": ", stream);
    tensor_print_type(stream, &call->output);
    fputs("\n}\n", stream);
}
