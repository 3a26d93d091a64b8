#include "compile/harness.h"
#include "compile/c_text.h"
#include "compile/catalog.h"
#include "util/file.h"
#include "util/process.h"
#include <string.h>
#include <unistd.h>

enum { BUILD_SECONDS = 600 };

static const char *const own_files[] = {"board.h", "cortex_m.c", "cortex_m.ld", "run.c",
                                        "string.c"};

static void print_inputs(FILE *out, const graph *model) {
    for (size_t step = 0; step < model->steps; step++) {
        for (size_t k = 0; k < model->input_count; k++) {
            const graph_tensor *input = &model->tensors[model->inputs[k]];
            const size_t bytes = karat_tensor_bytes(&input->value);
            for (size_t i = step * bytes; i < (step + 1) * bytes; i++) {
                fprintf(out, "%d,%s", ((const uint8_t *)input->fed)[i], i % 32 ? "" : "\n");
            }
        }
    }
}

static const char *models_text(const harness_entry *entries, size_t count, pool *memory) {
    text_stream text;
    FILE *out = text_begin(&text);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "#include \"%s.h\"\n", entries[i].name);
    }
    fputs("#define HARNESS_MODELS(X)", out);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, " X(%s, %s, %zu)", entries[i].name, c_upper(entries[i].name, memory),
                entries[i].model->steps);
    }
    fputs("\nstatic const unsigned char harness_input[] = {\n", out);
    for (size_t i = 0; i < count; i++) {
        print_inputs(out, entries[i].model);
    }
    fputs("0};\n", out);
    return text_end(&text, memory);
}

bool harness_save(const harness_entry *entries, size_t count, const char *path, problem *why) {
    SCOPED pool memory = {0};
    for (size_t i = 0; i < COUNT_OF(own_files); i++) {
        if (!file_write(path_join(path, own_files[i], &memory), catalog_find(own_files[i])->text,
                        why)) {
            return false;
        }
    }
    return file_write(path_join(path, "harness_models.h", &memory),
                      models_text(entries, count, &memory), why);
}

static void add_source(string_list *words, const char *path, const char *file, pool *memory) {
    if (path_has_extension(file, ".c") || path_has_extension(file, ".S")) {
        list_append(words, memory, path_join(path, file, memory));
    }
}

bool harness_build(const folder *made, const char *flags, const char *path, const char *firmware,
                   problem *why) {
    pool *memory = made->memory;
    char *options =
        pool_format(memory,
                    "arm-none-eabi-gcc %s -mthumb -O2 -ffunction-sections -fdata-sections "
                    "-DHARNESS_BY_LAYER -nostdlib -Wl,--gc-sections",
                    flags);
    string_list words = {0};
    while (options) {
        list_append(&words, memory, strsep(&options, " "));
    }
    list_add(&words, memory, "-o%s", firmware);
    list_add(&words, memory, "-T%s/cortex_m.ld", path);
    for (size_t i = 0; i < COUNT_OF(own_files); i++) {
        add_source(&words, path, own_files[i], memory);
    }
    for (size_t i = 0; i < made->file_count; i++) {
        add_source(&words, path, made->files[i].path, memory);
    }
    list_append(&words, memory, "-lgcc");
    list_append(&words, memory, NULL);
    const int descriptors[] = {-1, STDERR_FILENO, STDERR_FILENO};
    process compiler;
    int status = 0;
    if (!process_start(words.items, descriptors, COUNT_OF(descriptors), &compiler, why)) {
        return FAIL_AT(why, "a model on Cortex-M needs the package gcc-arm-none-eabi");
    }
    return (process_finish(&compiler, BUILD_SECONDS, &status) && status == 0) ||
           FAIL(why, "the model cannot be built for QEMU's board, with 4 MB each of flash and RAM");
}

bool harness_read(harness_entry *entries, size_t count, const char *printed, size_t bytes,
                  pool *memory, problem *why) {
    size_t at = 0;
    for (harness_entry *entry = entries; entry != entries + count; entry++) {
        const graph *model = entry->model;
        entry->outputs =
            pool_alloc(memory, model->steps * model->output_count, sizeof(karat_tensor));
        for (size_t i = 0; i < model->steps * model->output_count && at <= bytes; i++) {
            karat_tensor *output = &entry->outputs[i];
            *output = model->tensors[model->outputs[i % model->output_count]].value;
            const size_t size = karat_tensor_bytes(output);
            output->data = pool_copy(memory, printed + at, KARAT_MIN(size, bytes - at));
            at += size;
        }
        if (at + sizeof entry->result > bytes) {
            return FAIL(why, "the firmware stopped before the end of %s", entry->name);
        }
        memcpy(&entry->result, printed + at, sizeof entry->result);
        at += sizeof entry->result;
    }
    return true;
}
