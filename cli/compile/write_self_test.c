/* NAME.self_test.c: a stored input, and a checksum of what each layer makes of it on the host. */
#include "compile/c_text.h"
#include "compile/constants.h"
#include "compile/writers.h"
#include "graph/host.h"
#include <inttypes.h>
#include <math.h>

static const char top[] = "/* The self-test of $origin, which `karat compile` wrote. */\n"
                          "#include \"$name.h\"\n"
                          "#include \"" KERNEL_FOLDER "/karat_prelude.h\"\n\n"
                          "typedef struct check {\n"
                          "    const char *name;\n"
                          "    int layer;\n"
                          "    uint32_t offset;\n"
                          "    uint32_t bytes;\n"
                          "    uint32_t checksum;\n"
                          "    uint8_t in_state;\n"
                          "    uint8_t is_float;\n"
                          "} check;\n";

static const char middle[] =
    "    {NULL, -1, 0, 0, 0, 0, 0},\n"
    "};\n\n"
    "/* A hash of the bytes, or of the floats, among which all NaNs count as one. */\n"
    "static uint32_t checksum(const unsigned char *data, const check *want) {\n"
    "    uint32_t sum = 0x811c9dc5U;\n"
    "    for (uint32_t i = 0; i < want->bytes; i += want->is_float ? 4 : 1) {\n"
    "        uint32_t value = data[i];\n"
    "        if (want->is_float) {\n"
    "            __builtin_memcpy(&value, data + i, 4);\n"
    "            value = (value & 0x7fffffffU) > 0x7f800000U ? 0x7fc00000U : value;\n"
    "        }\n"
    "        sum = (sum ^ value) * 0x01000193U;\n"
    "        sum ^= sum >> 16;\n"
    "    }\n"
    "    return sum;\n"
    "}\n\n"
    "static const char *first_wrong(unsigned char *arena, unsigned char *state) {\n"
    "    int layers_run = 0;\n"
    "    for (const check *want = checks; want->name != NULL; want++) {\n"
    "        if (want->layer == layers_run && $name_run_layer(arena, state, layers_run++) != 0) {\n"
    "            return want->name;\n"
    "        }\n"
    "        if (checksum((want->in_state ? state : arena) + want->offset, want) != "
    "want->checksum) {\n"
    "            return want->name;\n"
    "        }\n"
    "    }\n"
    "    return NULL;\n"
    "}\n\n"
    "const char *$name_self_test(void *arena, void *state) {\n"
    "    $name_reset(state);\n";

static const char bottom[] = "    const char *const wrong = first_wrong(arena, state);\n"
                             "    $name_reset(state);\n"
                             "    return wrong;\n"
                             "}\n";

/* As the text above has it. */
static uint32_t checksum(const karat_tensor *tensor) {
    const bool is_float = tensor->dtype == KARAT_FLOAT32;
    uint32_t sum = 0x811c9dc5U;
    for (size_t i = 0; i < (is_float ? tensor_count(tensor) : karat_tensor_bytes(tensor)); i++) {
        const uint32_t value = !is_float                      ? ((const uint8_t *)tensor->data)[i]
                               : isnan(tensor_get(tensor, i)) ? 0x7fc00000U
                                                              : ((const uint32_t *)tensor->data)[i];
        sum = (sum ^ value) * 0x01000193U;
        sum ^= sum >> 16;
    }
    return sum;
}

typedef struct recorder {
    const program *code;
    size_t next_layer;
    FILE *out;
} recorder;

static bool run_and_record(void *context, size_t index, const op_call *call, pool *memory,
                           karat_tensor *outputs, problem *why) {
    recorder *self = context;
    if (!graph_library(NULL, index, call, memory, outputs, why)) {
        return false;
    }
    const layer *step = &self->code->layers[self->next_layer];
    if (self->next_layer == self->code->layer_count || step->call != index) {
        return true;
    }
    for (size_t k = 0; k < step->output_count; k++) {
        const place *at = &self->code->places[step->outputs[k]];
        fprintf(self->out, "    {\"%s\", %zu, %zu, %zu, 0x%08" PRIx32 "U, %d, %d},\n", step->name,
                self->next_layer, at->offset, karat_tensor_bytes(&outputs[k]),
                checksum(&outputs[k]), at->where == REGION_STATE,
                outputs[k].dtype == KARAT_FLOAT32);
    }
    self->next_layer++;
    return true;
}

bool write_self_test(const folder *made, FILE *out, problem *why) {
    pool *memory = made->memory;
    const graph *model = &made->code->model;
    constant_printer printer = {.arrays = out, .memory = memory};
    const void **values = graph_start(model, memory);
    const char *copies = "";
    print_template(made, out, top);
    for (size_t i = 0; i < model->input_count; i++) {
        karat_tensor input = model->tensors[model->inputs[i]].value;
        input.data = made->test_inputs[model->inputs[i]];
        values[model->inputs[i]] = input.data;
        if (karat_tensor_bytes(&input) > 0) {
            const char *name =
                constants_print_tensor(&printer, pool_format(memory, "input_%zu", i), &input);
            copies = pool_format(memory,
                                 "%s    __builtin_memcpy(%s_input(arena, %zu), %s, sizeof %s);\n",
                                 copies, made->name, i, name, name);
        }
    }
    fputs("\nstatic const check checks[] = {\n", out);
    recorder record = {made->code, 0, out};
    if (!graph_step(model, values, run_and_record, &record, memory, why)) {
        return FAIL_AT(why, "the self-test's input");
    }
    print_template(made, out, middle);
    fputs(copies, out);
    print_template(made, out, bottom);
    return true;
}
