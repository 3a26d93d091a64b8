#include "compile/folder.h"
#include "compile/c_text.h"
#include "compile/writers.h"
#include "util/words.h"
#include <string.h>

bool compile_target_find(const char *name, compile_target *target, problem *why) {
    static const char *const names[] = {"cortex-m4", "cortex-m7", "portable", NULL};
    static const karat_isa isas[] = {KARAT_ISA_ARMV7EM, KARAT_ISA_ARMV7EM, KARAT_ISA_PORTABLE};
    size_t index = 0;
    const bool found = word_find("target", name, names, &index, why);
    *target = (compile_target){names[index], isas[index]};
    return found;
}

static void add_file(folder *made, const char *start, const char *ending, const char *text) {
    const folder_file file = {pool_format(made->memory, "%s%s", start, ending), text};
    POOL_APPEND(made->memory, made->files, made->file_count, file);
}

static void add_template(folder *made, const char *ending) {
    const char *name = pool_format(made->memory, "model%s.in", ending);
    add_file(made, made->name, ending, catalog_find(name)->text);
}

/* The sources are built with the flags of the firmware that takes them. */
static void list_sources(folder *made) {
    pool *memory = made->memory;
    for (size_t i = 0; i < made->file_count; i++) {
        const char *path = made->files[i].path;
        const char *extension = strrchr(path, '.');
        fprintf(blank(made, pool_format(memory, "make%s", extension)), " \\\n  $(%s_DIR)/%s",
                c_upper(made->name, memory), path);
        fprintf(blank(made, pool_format(memory, "cmake%s", extension)),
                "\n  \"${CMAKE_CURRENT_LIST_DIR}/%s\"", path);
    }
    if (name_map_get(&made->blanks, "cmake.S")) {
        fputs("\nenable_language(ASM)", blank(made, "languages"));
    }
}

bool folder_make(folder *made, const graph *model, problem *why) {
    static const char *const endings[] = {".h", ".c", ".weights.h", ".cmake", ".mk"};
    if (!program_make(model, made->target.isa, made->memory, &made->code, why)) {
        return false;
    }
    constant_printer printer = {blank(made, "arrays"), blank(made, "structs"),
                                .memory = made->memory};
    name_map needed = {0};
    const bool written = write_layers(made, &printer, &needed, why) &&
                         (!made->has_self_test || write_self_test(made, why));
    write_interface(made, &printer);
    made->flash_bytes = printer.flash_bytes;
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        add_template(made, endings[i]);
    }
    if (made->has_self_test) {
        add_template(made, ".self_test.c");
    }
    const size_t templates = made->file_count;
    for (const catalog_entry *entry = catalog; entry->name; entry++) {
        if (entry->text && name_map_get(&needed, entry->name)) {
            add_file(made, "kernels/", entry->name, entry->text);
        }
    }
    list_sources(made);
    fill_blanks(made, templates);
    return written;
}
