#include "compile/folder.h"
#include "compile/c_text.h"
#include "compile/catalog.h"
#include "compile/writers.h"
#include "util/words.h"

bool compile_target_find(const char *name, compile_target *target, problem *why) {
    static const char *const names[] = {"cortex-m4", "cortex-m7", "portable", NULL};
    static const karat_isa isas[] = {KARAT_ISA_ARMV7EM, KARAT_ISA_ARMV7EM, KARAT_ISA_PORTABLE};
    size_t index = 0;
    const bool found = word_find("target", name, names, &index, why);
    *target = (compile_target){names[index], isas[index]};
    return found;
}

static void add_file(folder *made, const char *stem, const char *ending, text_buffer *buffer) {
    const folder_file file = {pool_format(made->memory, "%s%s", stem, ending),
                              text_close(buffer, made->memory)};
    POOL_APPEND(made->memory, made->files, made->file_count, file);
}

static void add_kernels(folder *made, const bool *needed) {
    for (size_t i = 0; catalog_files[i].name; i++) {
        if (needed[i]) {
            text_buffer buffer;
            catalog_print(&catalog_files[i], text_open(&buffer));
            add_file(made, KERNEL_FOLDER "/", catalog_files[i].name, &buffer);
        }
    }
}

bool folder_make(folder *made, problem *why) {
    bool *needed = pool_alloc(made->memory, catalog_file_count(), sizeof *needed);
    text_buffer text;
    text_buffer weights;
    write_header(made, text_open(&text));
    add_file(made, made->name, ".h", &text);
    bool done = write_layers(made, text_open(&text), text_open(&weights), needed, why);
    add_file(made, made->name, ".c", &text);
    add_file(made, made->name, ".weights.h", &weights);
    if (done && made->test_inputs) {
        done = write_self_test(made, text_open(&text), why);
        add_file(made, made->name, ".self_test.c", &text);
    }
    add_kernels(made, needed);
    write_cmake(made, text_open(&text));
    add_file(made, made->name, ".cmake", &text);
    write_make(made, text_open(&text));
    add_file(made, made->name, ".mk", &text);
    return done;
}
