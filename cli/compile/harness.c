#include "compile/harness.h"
#include "compile/c_text.h"
#include "compile/catalog.h"
#include "util/file.h"
#include <string.h>

static void print_inputs(FILE *out, const harness_entry *entry) {
    for (size_t step = 0; step < entry->steps; step++) {
        for (size_t k = 0; k < entry->model->input_count; k++) {
            const size_t input = entry->model->inputs[k];
            const size_t bytes = karat_tensor_bytes(&entry->model->tensors[input].value);
            for (size_t i = step * bytes; i < (step + 1) * bytes; i++) {
                fprintf(out, "%d,%s", ((const uint8_t *)entry->inputs[input])[i],
                        i % 32 ? "" : "\n");
            }
        }
    }
}

static void print_models(FILE *out, const harness_entry *entries, size_t count, pool *memory) {
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "#include \"%s.h\"\n", entries[i].name);
    }
    fputs("#define HARNESS_MODELS(X)", out);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, " X(%s, %s, %zu)", entries[i].name, c_upper(entries[i].name, memory),
                entries[i].steps);
    }
    fputs("\nstatic const unsigned char harness_input[] = {\n", out);
    for (size_t i = 0; i < count; i++) {
        print_inputs(out, &entries[i]);
    }
    fputs("0};\n", out);
}

bool harness_save(const harness_entry *entries, size_t count, const char *path, problem *why) {
    static const char *const names[] = {"board.h", "cortex_m.c", "cortex_m.ld",     "result.h",
                                        "run.c",   "string.c",   "harness_models.h"};
    pool memory = {0};
    bool saved = true;
    for (size_t i = 0; i < COUNT_OF(names) && saved; i++) {
        const catalog_file *source = catalog_find_file(names[i]);
        output_file file;
        saved = output_open(&file, path_join(path, names[i], &memory), why);
        if (saved && source) {
            catalog_print(source, file.stream);
        } else if (saved) {
            print_models(file.stream, entries, count, &memory);
        }
        saved = saved && output_commit(&file, why);
    }
    pool_free(&memory);
    return saved;
}

bool harness_read(harness_entry *entries, size_t count, const char *printed, size_t bytes,
                  pool *memory, problem *why) {
    size_t at = 0;
    for (harness_entry *entry = entries; entry != entries + count; entry++) {
        const graph *model = entry->model;
        entry->outputs =
            pool_alloc(memory, entry->steps * model->output_count, sizeof(karat_tensor));
        for (size_t i = 0; i < entry->steps * model->output_count && at <= bytes; i++) {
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
