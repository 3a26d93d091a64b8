#include "compile/c_text.h"
#include "compile/constants.h"
#include "compile/writers.h"

static const char top[] =
    "/*\n"
    " * The model $origin, which `karat compile` wrote for the target $target.\n"
    " *\n"
    " *     static _Alignas(16) unsigned char arena[$NAME_ARENA_BYTES];\n"
    " *     static _Alignas(16) unsigned char state[$NAME_STATE_BYTES + 1];\n"
    " *\n"
    " *     $name_reset(state);\n"
    " *     memcpy($name_input(arena, 0), samples, $NAME_INPUT0_BYTES);\n"
    " *     if ($name_run(arena, state) == 0) {\n"
    " *         const $NAME_OUTPUT0_TYPE *scores = $name_output(arena, 0);\n"
    " *     }\n"
    " */\n"
    "#ifndef $NAME_KARAT_MODEL_H\n"
    "#define $NAME_KARAT_MODEL_H\n\n"
    "#include <stddef.h>\n"
    "#include <stdint.h>\n\n"
    "/*\n"
    " * You own both blocks, and align them to 16 bytes. The arena holds the inputs, the outputs "
    "and\n"
    " * all between them. It keeps nothing from one run to the next, so models may share one. The\n"
    " * state is kept between runs, and may be NULL if it has no bytes.\n"
    " */\n";

static const char functions[] =
    "\n#ifdef __cplusplus\n"
    "extern \"C\" {\n"
    "#endif\n\n"
    "/*\n"
    " * Where an input goes and an output comes, in row-major order; NULL and 0 for a wrong "
    "index.\n"
    " * An output may lie where an input does, so read it before you write the next inputs.\n"
    " */\n"
    "void *$name_input(void *arena, int index);\n"
    "const void *$name_output(const void *arena, int index);\n"
    "size_t $name_input_bytes(int index);\n"
    "size_t $name_output_bytes(int index);\n\n"
    "/* Gives the state its first values. Call it before the first run. */\n"
    "void $name_reset(void *state);\n\n"
    "/*\n"
    " * Returns 0, or 1 + the number of a layer that refused its values, such as an index that is "
    "out\n"
    " * of range. It may overwrite the inputs.\n"
    " */\n"
    "int $name_run(void *arena, void *state);\n\n"
    "/* The same in parts, for each layer from 0 in turn: to do other work between, or to time "
    "them. */\n"
    "int $name_run_layer(void *arena, void *state, int layer);\n\n";

static const char self_test[] = "/*\n"
                                " * Runs a stored input. Returns NULL, or the name of the first "
                                "layer whose checksum is wrong.\n"
                                " * It leaves the state reset.\n"
                                " */\n"
                                "const char *$name_self_test(void *arena, void *state);\n\n";

static const char bottom[] = "#ifdef __cplusplus\n"
                             "}\n"
                             "#endif\n\n"
                             "#endif\n";

static void print_quantization(FILE *out, const char *macro, const karat_tensor *value) {
    char scale[C_NUMBER_BYTES];
    if (!value->quantization.scales) {
        c_float(tensor_scale_at(value, 0), scale);
        fprintf(out, "#define %s_SCALE %s\n", macro, scale);
        fprintf(out, "#define %s_ZERO_POINT (%d)\n", macro, value->quantization.zero_point);
        return;
    }
    const size_t axis = tensor_channel_axis(value);
    const int32_t *zero_points = value->quantization.zero_points;
    fprintf(out, "#define %s_AXIS %zu\n#define %s_SCALES {", macro, axis, macro);
    for (size_t i = 0; i < value->shape.sizes[axis]; i++) {
        c_float(value->quantization.scales[i], scale);
        fprintf(out, "%s%s", i ? ", " : "", scale);
    }
    fprintf(out, "}\n#define %s_ZERO_POINTS {", macro);
    for (size_t i = 0; i < value->shape.sizes[axis]; i++) {
        fprintf(out, "%s%d", i ? ", " : "",
                zero_points ? zero_points[i] : value->quantization.zero_point);
    }
    fputs("}\n", out);
}

static void print_tensors(const folder *made, FILE *out, const char *kind, const size_t *tensors,
                          size_t count) {
    const char *prefix = c_upper(made->name, made->memory);
    fprintf(out, "\n#define %s_%s_COUNT %zu\n", prefix, kind, count);
    for (size_t i = 0; i < count; i++) {
        const graph_tensor *tensor = &made->code->model.tensors[tensors[i]];
        const karat_tensor *value = &tensor->value;
        const char *macro = pool_format(made->memory, "%s_%s%zu", prefix, kind, i);
        fprintf(out, "\n/* %s%s */\n", tensor_type_text(value, made->memory),
                karat_tensor_is_quantized(value) ? "; real = SCALE * (stored - ZERO_POINT)" : "");
        fprintf(out, "#define %s_NAME %s\n", macro, c_string(tensor->name, made->memory));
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
}

void write_header(const folder *made, FILE *out) {
    const program *code = made->code;
    const char *prefix = c_upper(made->name, made->memory);
    print_template(made, out, top);
    fprintf(out, "#define %s_ARENA_BYTES %zu\n", prefix, code->arena_bytes);
    fprintf(out, "#define %s_STATE_BYTES %zu\n\n", prefix, code->state_bytes);
    fprintf(out, "#define %s_LAYER_COUNT %zu\n", prefix, code->layer_count);
    print_tensors(made, out, "INPUT", code->model.inputs, code->model.input_count);
    print_tensors(made, out, "OUTPUT", code->model.outputs, code->model.output_count);
    print_template(made, out, functions);
    print_template(made, out, made->test_inputs ? self_test : "");
    fputs(bottom, out);
}
