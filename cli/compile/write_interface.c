#include "compile/c_text.h"
#include "compile/writers.h"
#include <string.h>

static void print_quantization(FILE *out, const char *macro, const karat_tensor *value) {
    if (!value->quantization.scales) {
        const float scale = tensor_scale_at(value, 0);
        fprintf(out, "#define %s_SCALE ", macro);
        c_print_real(out, &scale, sizeof scale);
        fprintf(out, "\n#define %s_ZERO_POINT (%d)\n", macro, value->quantization.zero_point);
        return;
    }
    fprintf(out, "#define %s_AXIS %zu\n#define %s_SCALES {", macro, tensor_channel_axis(value),
            macro);
    for (size_t c = 0; c < tensor_channel_count(value); c++) {
        fputs(c ? ", " : "", out);
        c_print_real(out, &value->quantization.scales[c], sizeof(float));
    }
    fprintf(out, "}\n#define %s_ZERO_POINTS {", macro);
    for (size_t c = 0; c < tensor_channel_count(value); c++) {
        fprintf(out, "%s%d", c ? ", " : "", tensor_channel_zero_point(value, c));
    }
    fputs("}\n", out);
}

static void print_macros(FILE *out, const char *macro, const graph_tensor *tensor, pool *memory) {
    const karat_tensor *value = &tensor->value;
    fprintf(out, "\n/* %s%s */\n", tensor_type_text(value, memory),
            karat_tensor_is_quantized(value) ? "; real = SCALE * (stored - ZERO_POINT)" : "");
    fprintf(out, "#define %s_NAME %s\n", macro, c_string(tensor->name, memory));
    fprintf(out, "#define %s_DTYPE \"%s\"\n", macro, dtype_names[value->dtype]);
    fprintf(out, "#define %s_TYPE %s\n", macro, dtype_c_type(value->dtype)->name);
    fprintf(out, "#define %s_RANK %zu\n#define %s_SHAPE {", macro, value->shape.rank, macro);
    for (size_t axis = 0; axis < value->shape.rank; axis++) {
        fprintf(out, "%s%zu", axis ? ", " : "", value->shape.sizes[axis]);
    }
    fputs(value->shape.rank ? "}\n" : "1}\n", out);
    fprintf(out, "#define %s_ELEMENTS %zu\n", macro, tensor_count(value));
    fprintf(out, "#define %s_BYTES %zu\n", macro, karat_tensor_bytes(value));
    print_quantization(out, macro, value);
}

/* `kind` is "input" or "output". */
static void write_ends(folder *made, const char *kind, const char *qualifier, const size_t *tensors,
                       size_t count) {
    pool *memory = made->memory;
    const char *function = pool_format(memory, "%s_%s", made->name, kind);
    const char *prefix = c_upper(function, memory);
    FILE *macros = blank(made, "macros");
    FILE *access = blank(made, "access");
    fprintf(macros, "\n#define %s_COUNT %zu\n", prefix, count);
    fprintf(access, "\n%svoid *%s(%svoid *arena, int index) {\n", qualifier, function, qualifier);
    fputs("    (void)arena;\n    switch (index) {\n", access);
    for (size_t i = 0; i < count; i++) {
        print_macros(macros, pool_format(memory, "%s%zu", prefix, i),
                     &made->code.model.tensors[tensors[i]], memory);
        fprintf(access, "    case %zu:\n        return (%sunsigned char *)arena + %zu;\n", i,
                qualifier, made->code.places[tensors[i]].offset);
    }
    fputs("    default:\n        return NULL;\n    }\n}\n", access);
    fprintf(access, "\nsize_t %s_bytes(int index) {\n    switch (index) {\n", function);
    for (size_t i = 0; i < count; i++) {
        fprintf(access, "    case %zu:\n        return %s%zu_BYTES;\n", i, prefix, i);
    }
    fputs("    default:\n        return 0;\n    }\n}\n", access);
}

static void write_reset(folder *made, constant_printer *printer, size_t tensor) {
    const karat_tensor *value = &made->code.model.tensors[tensor].value;
    const size_t offset = made->code.places[tensor].offset;
    const size_t bytes = karat_tensor_bytes(value);
    const unsigned char *data = value->data;
    FILE *out = blank(made, "reset");
    if (bytes > 0 && memcmp(data, data + 1, bytes - 1) == 0) {
        fprintf(out, "    __builtin_memset((unsigned char *)state + %zu, %d, %zu);\n", offset,
                data[0], bytes);
    } else if (bytes > 0) {
        const char *name = pool_format(made->memory, "state_%zu", offset);
        fprintf(out, "    __builtin_memcpy((unsigned char *)state + %zu, %s, %zu);\n", offset,
                constants_print_tensor(printer, name, value), bytes);
    }
}

void write_interface(folder *made, constant_printer *printer) {
    const graph *model = &made->code.model;
    const char *prefix = c_upper(made->name, made->memory);
    FILE *macros = blank(made, "macros");
    fputs(made->name, blank(made, "name"));
    fputs(prefix, blank(made, "NAME"));
    fputs(c_string(made->origin, made->memory), blank(made, "origin"));
    fputs(made->target.name, blank(made, "target"));
    fprintf(macros, "#define %s_ARENA_BYTES %zu\n", prefix, made->code.arena_bytes);
    fprintf(macros, "#define %s_STATE_BYTES %zu\n\n", prefix, made->code.state_bytes);
    fprintf(macros, "#define %s_LAYER_COUNT %zu\n", prefix, made->code.layer_count);
    write_ends(made, "input", "", model->inputs, model->input_count);
    write_ends(made, "output", "const ", model->outputs, model->output_count);
    for (size_t i = 0; i < made->code.state_count; i++) {
        write_reset(made, printer, made->code.states[i]);
    }
}
