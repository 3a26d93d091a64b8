/* Each layer's constants, and the calls of their kernels in order. */
#include "compile/c_text.h"
#include "compile/writers.h"
#include "oracle/resolved.h"
#include <inttypes.h>

typedef struct writer {
    folder *made;
    constant_printer *printer;
    name_map *needed;  /* of the catalog's entries */
    name_map declared; /* those that NAME.c includes or declares itself */
    size_t most_inputs;
    size_t most_outputs;
} writer;

/* Returns whether NAME.c has yet to declare it. */
static bool need(writer *self, const char *name) {
    catalog_need(name, self->needed, self->made->memory);
    return !name_map_put(&self->declared, name, self, self->made->memory);
}

static void include(writer *self, const char *header) {
    if (need(self, header)) {
        fprintf(blank(self->made, "includes"), "#include \"kernels/%s\"\n", header);
    }
}

static const char *declare(writer *self, const char *type, const char *name) {
    const char *symbol = pool_format(self->made->memory, "karat_%s", name);
    if (need(self, symbol)) {
        fprintf(blank(self->made, "declarations"), "%s %s;\n", type, symbol);
    }
    return symbol;
}

static const char *address_of(writer *self, const layer *step, operand which, const char *name) {
    pool *memory = self->made->memory;
    const program *code = &self->made->code;
    if (which.tensor == LAYER_SCRATCH) {
        return pool_format(memory, "arena + %zu", step->scratch_offset + which.start);
    }
    const place *at = &code->places[which.tensor];
    if (at->where == REGION_FLASH) {
        const char *array =
            constants_print_tensor(self->printer, name, &code->model.tensors[which.tensor].value);
        return which.start ? pool_format(memory, "(const char *)%s + %zu", array, which.start)
                           : array;
    }
    return pool_format(memory, "%s + %zu", at->where == REGION_ARENA ? "arena" : "state",
                       at->offset + which.start);
}

/* "03_conv2d: int8 [1, 8, 8, 4] -> int8 [1, 8, 8, 16]" */
static const char *describe(const layer *step, const kernel_call *part, pool *memory) {
    string_list inputs = {0};
    for (size_t k = 0; k < part->input_count; k++) {
        list_append(&inputs, memory, tensor_type_text(&part->call->inputs[k], memory));
    }
    return pool_format(memory, "%s: %s -> %s", step->name, list_join(&inputs, ", ", memory),
                       tensor_type_text(&part->call->output, memory));
}

static void write_part(writer *self, size_t index, const kernel_call *part) {
    pool *memory = self->made->memory;
    FILE *out = blank(self->made, "layers");
    const layer *step = &self->made->code.layers[index];
    const char *name = pool_format(memory, "layer_%zu", index);
    const char *constants =
        constants_print(self->printer, name, describe(step, part, memory), part->plan, part->call);
    include(self, catalog_find(part->plan->constants_type)->needs[0]);
    for (size_t k = 0; k < part->input_count; k++) {
        const char *array = pool_format(memory, "%s_input_%zu", name, k);
        fprintf(out, "        inputs[%zu] = %s;\n", k,
                address_of(self, step, part->inputs[k], array));
    }
    for (size_t k = 0; k < call_output_count(part->call); k++) {
        fprintf(out, "        outputs[%zu] = %s;\n", k,
                address_of(self, step, part->outputs[k], NULL));
    }
    if (part->plan->guard) {
        fprintf(out, "        if (!%s(&%s, inputs)) {\n            return %zu;\n        }\n",
                declare(self, "karat_guard", part->plan->guard), constants, index + 1);
    }
    fprintf(out, "        %s(&%s, inputs, outputs, %s);\n",
            declare(self, "karat_kernel", part->plan->kernel), constants,
            part->plan->scratch_bytes ? address_of(self, step, (operand){LAYER_SCRATCH, 0}, NULL)
                                      : "NULL");
    self->most_inputs = KARAT_MAX(self->most_inputs, part->input_count);
    self->most_outputs = KARAT_MAX(self->most_outputs, call_output_count(part->call));
}

static void write_layer(writer *self, size_t index) {
    pool *memory = self->made->memory;
    FILE *out = blank(self->made, "layers");
    const layer *step = &self->made->code.layers[index];
    const graph_tensor *output = &self->made->code.model.tensors[step->node->outputs[0]];
    fprintf(out, "    case %zu: /* %s -> %s%s%s */\n", index, step->name,
            tensor_type_text(&output->value, memory), *output->name ? " " : "",
            *output->name ? c_string(output->name, memory) : "");
    for (size_t i = 0; i < step->part_count; i++) {
        write_part(self, index, &step->parts[i]);
    }
    fputs("        break;\n", out);
}

static bool may_use_floats(const graph *model) {
    for (size_t i = 0; i < model->call_count; i++) {
        const op_call *call = &model->calls[i].call;
        const bool by_integers =
            call_is_fixed(call) && call->params.requantize <= KARAT_REQUANTIZE_SINGLE_ROUNDING;
        if (!by_integers && !call_has(call, MOVES_DATA)) {
            return true;
        }
    }
    return false;
}

static void write_requirements(folder *made) {
    FILE *out = blank(made, "requirements");
    if (made->target.isa == KARAT_ISA_ARMV7EM) {
        fputs(
            "\n#if !defined(__ARM_FEATURE_DSP) || !defined(__thumb2__)\n"
            "#error \"this core lacks the DSP instructions: use karat compile --target portable\"\n"
            "#endif\n",
            out);
    }
    if (may_use_floats(&made->code.model)) {
        fputs("\n#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__\n"
              "#error \"-ffast-math and -Ofast change this model's results: add -fno-fast-math\"\n"
              "#endif\n",
              out);
    }
    fprintf(blank(made, "version"), "%" PRIu32, catalog_version);
}

bool write_layers(folder *made, constant_printer *printer, name_map *needed, problem *why) {
    writer self = {made, printer, needed, .most_inputs = 1};
    need(&self, "karat_prelude.h");
    need(&self, "karat_eabi.c");
    include(&self, "karat_core_kernel.h");
    write_requirements(made);
    for (size_t i = 0; i < made->code.layer_count; i++) {
        layer *step = &made->code.layers[i];
        const size_t before = printer->flash_bytes;
        write_layer(&self, i);
        step->flash_bytes = printer->flash_bytes - before;
        if (printer->stray) {
            return FAIL(why, "%s cannot be compiled: %s points to none of the plan's arrays",
                        step->name, printer->stray);
        }
    }
    if (made->code.layer_count > 0) {
        fprintf(blank(made, "operands"), "    const void *inputs[%zu];\n    void *outputs[%zu];\n",
                self.most_inputs, self.most_outputs);
    }
    return true;
}
