#include "export/adapters.h"
#include "compile/c_text.h"
#include <string.h>

enum { COMMENT_COLUMNS = 96 };

void op_usage_add(op_usage *usage, const op_call *call, const adapter_params *params,
                  pool *lasting) {
    usage->dtypes |= 1U << call->inputs[call->op->data_input].dtype;
    for (size_t i = 0; i < params->uses.count; i++) {
        if (!name_map_put(&usage->listed, params->uses.items[i], usage, lasting)) {
            list_add(&usage->fields, lasting, "%s", params->uses.items[i]);
        }
    }
}

static void write_heading(FILE *stream, const op_def *op, const string_list *fields) {
    fprintf(
        stream,
        "/*\n * Yours to fill in: call your %s here. Exporting again leaves this file alone.\n"
        " *\n * The cases set these, as fields of job->params or by name (see karat_adapter.h):",
        op->name);
    int column = COMMENT_COLUMNS;
    for (size_t i = 0; i < fields->count; i++) {
        if (column + (int)strlen(fields->items[i]) >= COMMENT_COLUMNS) {
            column = fprintf(stream, "\n *  ");
        }
        column += fprintf(stream, " %s%s", fields->items[i], i + 1 < fields->count ? "," : "");
    }
    fputs("\n */\n#include \"karat_adapter.h\"\n\n", stream);
}

const char *adapter_text(const op_def *op, const op_usage *usage, pool *memory) {
    text_stream text;
    FILE *const stream = text_begin(&text);
    write_heading(stream, op, &usage->fields);
    fprintf(stream, "karat_adapter adapter_%s;\n\nint adapter_%s(const karat_job *job) {\n",
            op->name, op->name);
    for (size_t i = 0; op->inputs[i]; i++) {
        fprintf(stream, "    /* job->inputs[%zu] is %s%s. */\n", i, op->inputs[i],
                i > 0 && i <= op->states  ? ", state to update through job->state"
                : i < op->required_inputs ? ""
                                          : ", whose data is NULL if the case has none");
    }
    if (!op->inputs[0]) {
        fputs("    /* There are job->input_count inputs. */\n", stream);
    }

    /* The example is for int8, which most kernels take, if any case has it. */
    const int dtype = usage->dtypes & 1U << KARAT_INT8 ? KARAT_INT8 : __builtin_ctz(usage->dtypes);
    fprintf(stream,
            "    if (job->inputs[%zu].dtype != KARAT_TYPE_%s) {\n"
            "        return KARAT_SKIP;\n"
            "    }\n\n"
            "    /*\n"
            "     * Have your kernel write to job->result, then return KARAT_DONE.\n"
            "     * For working memory, call karat_scratch(job, bytes, alignment).\n"
            "     */\n"
            "    return KARAT_SKIP;\n"
            "}\n",
            op->data_input, c_upper(dtype_names[dtype], memory));
    return text_end(&text, memory);
}

const char *adapter_list_text(const bool present[OP_COUNT], pool *memory) {
    const char *declarations = "";
    const char *cases = "";
    for (op_id id = 0; id < OP_COUNT; id++) {
        const char *const name = op_of(id)->name;
        if (present[id]) {
            declarations = pool_format(memory, "%skarat_adapter adapter_%s;\n", declarations, name);
            cases = pool_format(memory, "%s    case %d:\n        return adapter_%s;\n", cases,
                                (int)id, name);
        }
    }
    return pool_format(memory,
                       "/* Written by `karat export`: the adapters in this folder. */\n"
                       "#include \"karat_adapter.h\"\n\n%s\n"
                       "karat_adapter *karat_adapter_for(uint32_t op) {\n    switch (op) {\n%s"
                       "    default:\n        return NULL;\n    }\n}\n",
                       declarations, cases);
}
