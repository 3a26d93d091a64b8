/* The input that the model is fed, and a checksum of what each layer makes of it on the host. */
#include "compile/writers.h"
#include "graph/step.h"
#include <inttypes.h>
#include <math.h>

/* As templates/model.self_test.c.in has it. */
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

static void write_inputs(folder *made) {
    const graph *model = &made->code.model;
    constant_printer printer = {.arrays = blank(made, "test_inputs"), .memory = made->memory};
    for (size_t i = 0; i < model->input_count; i++) {
        karat_tensor input = model->tensors[model->inputs[i]].value;
        input.data = model->tensors[model->inputs[i]].fed;
        if (karat_tensor_bytes(&input) > 0) {
            const char *name =
                constants_print_tensor(&printer, pool_format(made->memory, "input_%zu", i), &input);
            fprintf(blank(made, "test_copies"),
                    "    __builtin_memcpy(%s_input(arena, %zu), %s, sizeof %s);\n", made->name, i,
                    name, name);
        }
    }
}

bool write_self_test(folder *made, problem *why) {
    const program *code = &made->code;
    const void **values = graph_start(&code->model, made->memory);
    fprintf(blank(made, "self_test"),
            "\n/*\n"
            " * Runs a stored input. Returns NULL, or the name of the first layer whose checksum "
            "is wrong.\n"
            " * It leaves the state reset.\n"
            " */\n"
            "const char *%s_self_test(void *arena, void *state);\n",
            made->name);
    write_inputs(made);
    for (size_t i = 0, call = 0; i < code->layer_count; i++) {
        const layer *step = &code->layers[i];
        for (; &code->model.calls[call] <= step->node; call++) {
            if (!graph_call_run(&code->model, call, values, graph_library, NULL, made->memory,
                                why)) {
                return FAIL_AT(why, "the self-test's input");
            }
        }
        for (size_t k = 0; k < call_output_count(&step->node->call); k++) {
            const place *at = &code->places[step->node->outputs[k]];
            karat_tensor output = code->model.tensors[step->node->outputs[k]].value;
            output.data = values[step->node->outputs[k]];
            fprintf(blank(made, "checks"),
                    "    {\"%s\", %zu, %zu, %zu, 0x%08" PRIx32 "U, %d, %d},\n", step->name, i,
                    at->offset, karat_tensor_bytes(&output), checksum(&output),
                    at->where == REGION_STATE, output.dtype == KARAT_FLOAT32);
        }
    }
    return true;
}
