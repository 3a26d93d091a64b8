/* NAME.c: each layer's constants, and the calls of their kernels in order. */
#include "compile/c_text.h"
#include "compile/constants.h"
#include "compile/writers.h"
#include "oracle/resolved.h"
#include <inttypes.h>
#include <string.h>

typedef struct writer {
    folder *made;
    const program *code;
    constant_printer printer;
    FILE *calls;
    bool *needed;   /* of the catalog's files */
    bool *included; /* those that NAME.c includes itself */
    name_map declared;
    FILE *declarations;
    size_t most_inputs;
    size_t most_outputs;
} writer;

static void include(writer *self, size_t file) {
    self->included[file] = true;
    catalog_mark(file, self->needed);
}

static const char *declare(writer *self, const char *type, const char *name) {
    const char *symbol = pool_format(self->made->memory, "karat_%s", name);
    const catalog_symbol *entry = catalog_find_symbol(symbol);
    if (entry && !name_map_put(&self->declared, symbol, entry, self->made->memory)) {
        catalog_mark(entry->file, self->needed);
        fprintf(self->declarations, "%s %s;\n", type, symbol);
    }
    return symbol;
}

static const char *address_of(writer *self, const layer *step, operand which, const char *name) {
    pool *memory = self->made->memory;
    if (which.tensor == LAYER_SCRATCH) {
        return pool_format(memory, "arena + %zu", step->scratch_offset + which.start);
    }
    const place *at = &self->code->places[which.tensor];
    if (at->where == REGION_FLASH) {
        const char *array = constants_print_tensor(&self->printer, name,
                                                   &self->code->model.tensors[which.tensor].value);
        return which.start ? pool_format(memory, "(const char *)%s + %zu", array, which.start)
                           : array;
    }
    return pool_format(memory, "%s + %zu", at->where == REGION_ARENA ? "arena" : "state",
                       at->offset + which.start);
}

/* "int8 [1, 8, 8, 4] -> int8 [1, 8, 8, 16]" */
static const char *describe(const op_call *call, size_t input_count, pool *memory) {
    const char *text = "";
    for (size_t k = 0; k < input_count; k++) {
        text = pool_format(memory, "%s%s%s", text, k ? ", " : "",
                           tensor_type_text(&call->inputs[k], memory));
    }
    return pool_format(memory, "%s -> %s", text, tensor_type_text(&call->output, memory));
}

typedef struct span_list {
    karat_span *items;
    size_t count;
} span_list;

static void add_span(span_list *spans, const void *data, size_t bytes, pool *memory) {
    if (data) {
        POOL_APPEND(memory, spans->items, spans->count, ((karat_span){data, bytes}));
    }
}

/* All that a kernel's constants may point into. */
static span_list spans_of(const karat_plan_parts *plan, const op_call *call, pool *memory) {
    span_list spans = {0};
    for (size_t i = 0; i < plan->array_count; i++) {
        add_span(&spans, plan->arrays[i].data, plan->arrays[i].bytes, memory);
    }
    for (size_t k = 0; k < call->input_count + call_output_count(call); k++) {
        const karat_tensor *tensor =
            k < call->input_count ? &call->inputs[k] : &call->outputs[k - call->input_count];
        const karat_quantization *given = &tensor->quantization;
        const size_t channels =
            given->scales ? tensor->shape.sizes[tensor_channel_axis(tensor)] : 0;
        add_span(&spans, tensor->data, karat_tensor_bytes(tensor), memory);
        add_span(&spans, given->scales, channels * sizeof *given->scales, memory);
        add_span(&spans, given->zero_points, channels * sizeof *given->zero_points, memory);
    }
    return spans;
}

/* Returns their name, or NULL. */
static const char *define_constants(writer *self, const layer *step, const kernel_call *part,
                                    const char *name, problem *why) {
    pool *memory = self->made->memory;
    const span_list spans = spans_of(part->plan, part->call, memory);
    const catalog_type *type = catalog_find_type(part->plan->constants_type);
    include(self, type->header);
    const char *comment =
        pool_format(memory, "%s: %s", step->name, describe(part->call, part->input_count, memory));
    const constant_struct wanted = {name,        comment,    type->type, part->plan->constants,
                                    spans.items, spans.count};
    return constants_print(&self->printer, &wanted, why);
}

static bool write_part(writer *self, size_t index, const kernel_call *part, problem *why) {
    pool *memory = self->made->memory;
    const layer *step = &self->code->layers[index];
    const char *name = pool_format(memory, "layer_%zu", index);
    const char *constants = define_constants(self, step, part, name, why);
    if (!constants) {
        return FAIL_AT(why, "%s cannot be compiled", step->name);
    }
    for (size_t k = 0; k < part->input_count; k++) {
        const char *array = pool_format(memory, "%s_input_%zu", name, k);
        fprintf(self->calls, "        inputs[%zu] = %s;\n", k,
                address_of(self, step, part->inputs[k], array));
    }
    for (size_t k = 0; k < call_output_count(part->call); k++) {
        fprintf(self->calls, "        outputs[%zu] = %s;\n", k,
                address_of(self, step, part->outputs[k], NULL));
    }
    if (part->plan->guard) {
        fprintf(self->calls,
                "        if (!%s(&%s, inputs)) {\n            return %zu;\n        }\n",
                declare(self, "karat_guard", part->plan->guard), constants, index + 1);
    }
    fprintf(self->calls, "        %s(&%s, inputs, outputs, %s);\n",
            declare(self, "karat_kernel", part->plan->kernel), constants,
            part->plan->scratch_bytes ? address_of(self, step, (operand){LAYER_SCRATCH, 0}, NULL)
                                      : "NULL");
    self->most_inputs = KARAT_MAX(self->most_inputs, part->input_count);
    self->most_outputs = KARAT_MAX(self->most_outputs, call_output_count(part->call));
    return true;
}

static bool write_layer(writer *self, size_t index, problem *why) {
    pool *memory = self->made->memory;
    const layer *step = &self->code->layers[index];
    const graph_tensor *output = &self->code->model.tensors[step->outputs[0]];
    fprintf(self->calls, "    case %zu: /* %s -> %s%s%s */\n", index, step->name,
            tensor_type_text(&output->value, memory), *output->name ? " " : "",
            *output->name ? c_string(output->name, memory) : "");
    bool written = true;
    for (size_t i = 0; i < step->part_count && written; i++) {
        written = write_part(self, index, &step->parts[i], why);
    }
    fputs("        break;\n", self->calls);
    return written;
}

static void write_run(const writer *self, FILE *out, const char *calls) {
    print_template(self->made, out,
                   "\nint $name_run_layer(void *arena_block, void *state_block, int layer) {\n"
                   "    unsigned char *const arena = arena_block;\n"
                   "    unsigned char *const state = state_block;\n");
    if (*calls) {
        fprintf(out, "    const void *inputs[%zu];\n    void *outputs[%zu];\n",
                KARAT_MAX(self->most_inputs, (size_t)1), self->most_outputs);
    }
    fprintf(out, "    (void)arena;\n    (void)state;\n    switch (layer) {\n%s", calls);
    print_template(self->made, out,
                   "    default:\n"
                   "        return -1;\n"
                   "    }\n"
                   "    return 0;\n"
                   "}\n\n"
                   "int $name_run(void *arena, void *state) {\n"
                   "    int status = 0;\n"
                   "    for (int layer = 0; layer < $NAME_LAYER_COUNT && status == 0; layer++) {\n"
                   "        status = $name_run_layer(arena, state, layer);\n"
                   "    }\n"
                   "    return status;\n"
                   "}\n");
}

static void write_reset(writer *self, FILE *out) {
    print_template(self->made, out, "\nvoid $name_reset(void *state) {\n");
    for (size_t i = 0; i < self->code->state_count; i++) {
        const size_t tensor = self->code->states[i];
        const karat_tensor *value = &self->code->model.tensors[tensor].value;
        const size_t offset = self->code->places[tensor].offset;
        const size_t bytes = karat_tensor_bytes(value);
        const unsigned char *data = value->data;
        if (bytes > 0 && memcmp(data, data + 1, bytes - 1) == 0) {
            fprintf(out, "    __builtin_memset((unsigned char *)state + %zu, %d, %zu);\n", offset,
                    data[0], bytes);
        } else if (bytes > 0) {
            const char *name = pool_format(self->made->memory, "state_%zu", i);
            fprintf(out, "    __builtin_memcpy((unsigned char *)state + %zu, %s, %zu);\n", offset,
                    constants_print_tensor(&self->printer, name, value), bytes);
        }
    }
    fputs(self->code->state_bytes ? "}\n" : "    (void)state;\n}\n", out);
}

static void write_access(const writer *self, FILE *out, const char *kind, const char *qualifier,
                         const size_t *tensors, size_t count) {
    const char *name = self->made->name;
    fprintf(out, "\n%svoid *%s_%s(%svoid *arena, int index) {\n", qualifier, name, kind, qualifier);
    fputs(count ? "    switch (index) {\n" : "    (void)arena;\n    switch (index) {\n", out);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "    case %zu:\n        return (%sunsigned char *)arena + %zu;\n", i,
                qualifier, self->code->places[tensors[i]].offset);
    }
    fputs("    default:\n        return NULL;\n    }\n}\n", out);
    fprintf(out, "\nsize_t %s_%s_bytes(int index) {\n    switch (index) {\n", name, kind);
    for (size_t i = 0; i < count; i++) {
        const char *macro = pool_format(self->made->memory, "%s_%s%zu_bytes", name, kind, i);
        fprintf(out, "    case %zu:\n        return %s;\n", i, c_upper(macro, self->made->memory));
    }
    fputs("    default:\n        return 0;\n    }\n}\n", out);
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

static void write_top(const writer *self, FILE *out) {
    const folder *made = self->made;
    print_template(
        made, out,
        "/* The layers of $origin, which `karat compile` wrote for the target $target. */\n"
        "#include \"$name.h\"\n"
        "#include \"" KERNEL_FOLDER "/karat_prelude.h\"\n\n");
    for (size_t i = 0; catalog_files[i].name; i++) {
        if (self->included[i]) {
            fprintf(out, "#include \"" KERNEL_FOLDER "/%s\"\n", catalog_files[i].name);
        }
    }
    print_template(made, out, "\n#include \"$name.weights.h\"\n\n");
    if (made->target.isa == KARAT_ISA_ARMV7EM) {
        fputs(
            "#if !defined(__ARM_FEATURE_DSP) || !defined(__thumb2__)\n"
            "#error \"this core lacks the DSP instructions: use karat compile --target portable\"\n"
            "#endif\n\n",
            out);
    }
    if (may_use_floats(&self->code->model)) {
        fputs("#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__\n"
              "#error \"-ffast-math and -Ofast change this model's results: add -fno-fast-math\"\n"
              "#endif\n\n",
              out);
    }
    fprintf(out,
            "/* Models share their kernels, so those from two versions of Karat must not link. */\n"
            "#ifdef __ELF__\n"
            "__asm__(\".globl karat_compile_all_models_with_one_version\\n\"\n"
            "        \".set karat_compile_all_models_with_one_version, %" PRIu32 "\\n\");\n"
            "#endif\n\n",
            catalog_version);
}

static size_t file_named(const char *name) {
    return (size_t)(catalog_find_file(name) - catalog_files);
}

bool write_layers(folder *made, FILE *out, FILE *weights, bool *needed, problem *why) {
    pool *memory = made->memory;
    const graph *model = &made->code->model;
    text_buffer constants;
    text_buffer calls;
    text_buffer declarations;
    writer self = {
        .made = made,
        .code = made->code,
        .printer = {.arrays = weights, .structs = text_open(&constants), .memory = memory},
        .calls = text_open(&calls),
        .declarations = text_open(&declarations),
        .needed = needed,
        .included = pool_alloc(memory, catalog_file_count(), sizeof(bool)),
    };
    catalog_mark(file_named("karat_prelude.h"), needed);
    catalog_mark(file_named("karat_eabi.c"), needed);
    include(&self, file_named("karat_core_kernel.h"));
    print_template(made, weights,
                   "/* The arrays of $origin. Only $name.c includes this file. */\n");
    made->layer_flash_bytes = pool_alloc(memory, self.code->layer_count, sizeof(size_t));
    bool written = true;
    for (size_t i = 0; i < self.code->layer_count && written; i++) {
        const size_t before = self.printer.flash_bytes;
        written = write_layer(&self, i, why);
        made->layer_flash_bytes[i] = self.printer.flash_bytes - before;
    }
    write_top(&self, out);
    fputs(text_close(&declarations, memory), out);
    fputs(text_close(&constants, memory), out);
    write_run(&self, out, text_close(&calls, memory));
    write_reset(&self, out);
    write_access(&self, out, "input", "", model->inputs, model->input_count);
    write_access(&self, out, "output", "const ", model->outputs, model->output_count);
    made->flash_bytes = self.printer.flash_bytes;
    return written;
}
