#include "export/adapters.h"
#include "device/params.h"
#include <ctype.h>
#include <string.h>

enum { COMMENT_COLUMNS = 96 };

void op_usage_add(op_usage *usage, const op_call *call, pool *lasting) {
    pool memory = {0};
    const adapter_params params = adapter_params_of(call, &memory);
    usage->cases++;
    usage->dtypes |= 1U << call->inputs[call->op->data_input].dtype;
    for (size_t i = 0; i < params.use_count; i++) {
        size_t known = 0;
        while (known < usage->field_count && strcmp(usage->fields[known], params.uses[i]) != 0) {
            known++;
        }
        if (known == usage->field_count) {
            POOL_APPEND(lasting, usage->fields, usage->field_count,
                        pool_string(lasting, params.uses[i]));
        }
    }
    pool_free(&memory);
}

static void write_heading(FILE *stream, const op_def *op, const op_usage *usage) {
    fprintf(
        stream,
        "/*\n * Yours to fill in: call your %s here. Exporting again leaves this file alone.\n"
        " *\n * The cases set these, as fields of job->params or by name (see karat_adapter.h):",
        op->name);
    int column = COMMENT_COLUMNS;
    for (size_t i = 0; i < usage->field_count; i++) {
        if (column + (int)strlen(usage->fields[i]) >= COMMENT_COLUMNS) {
            column = fprintf(stream, "\n *  ");
        }
        column += fprintf(stream, " %s%s", usage->fields[i], i + 1 < usage->field_count ? "," : "");
    }
    fputs("\n */\n#include \"karat_adapter.h\"\n\n", stream);
}

/* The example is for int8, which most kernels take, if any case has it. */
static void write_dtype(FILE *stream, uint32_t dtypes) {
    const int dtype = dtypes & 1U << KARAT_INT8 ? KARAT_INT8 : __builtin_ctz(dtypes);
    fputs("KARAT_TYPE_", stream);
    for (const char *letter = dtype_names[dtype]; *letter; letter++) {
        fputc(toupper((unsigned char)*letter), stream);
    }
}

void adapter_write(FILE *stream, const op_def *op, const op_usage *usage) {
    write_heading(stream, op, usage);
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
    fprintf(stream, "    if (job->inputs[%zu].dtype != ", op->data_input);
    write_dtype(stream, usage->dtypes);
    fputs(") {\n"
          "        return KARAT_SKIP;\n"
          "    }\n\n"
          "    /*\n"
          "     * Have your kernel write to job->result, then return KARAT_DONE.\n"
          "     * For working memory, call karat_scratch(job, bytes, alignment).\n"
          "     */\n"
          "    return KARAT_SKIP;\n"
          "}\n",
          stream);
}

void adapter_list_write(FILE *stream, const bool present[OP_COUNT]) {
    fputs("/* Written by `karat export`: the adapters in this folder. */\n"
          "#include \"karat_adapter.h\"\n\n",
          stream);
    for (op_id id = 0; id < OP_COUNT; id++) {
        if (present[id]) {
            fprintf(stream, "karat_adapter adapter_%s;\n", op_of(id)->name);
        }
    }
    fputs("\nkarat_adapter *karat_adapter_for(uint32_t op) {\n    switch (op) {\n", stream);
    for (op_id id = 0; id < OP_COUNT; id++) {
        if (present[id]) {
            fprintf(stream, "    case %d:\n        return adapter_%s;\n", (int)id, op_of(id)->name);
        }
    }
    fputs("    default:\n        return NULL;\n    }\n}\n", stream);
}
