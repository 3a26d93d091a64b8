/* NAME.cmake and NAME.mk. The sources are built with the flags of the firmware that takes them. */
#include "compile/writers.h"
#include "util/file.h"

static size_t print_sources(const folder *made, FILE *out, const char *extension,
                            const char *before, const char *after) {
    size_t count = 0;
    for (size_t i = 0; i < made->file_count; i++) {
        if (path_has_extension(made->files[i].path, extension)) {
            print_template(made, out, before);
            fprintf(out, "%s%s", made->files[i].path, after);
            count++;
        }
    }
    return count;
}

void write_cmake(const folder *made, FILE *out) {
    static const char before[] = "\n  \"${CMAKE_CURRENT_LIST_DIR}/";
    print_template(
        made, out,
        "# include(path/to/$name.cmake)\n"
        "# target_link_libraries(firmware PRIVATE karat::$name)\n"
        "include_guard(GLOBAL)\n"
        "add_library(karat::$name INTERFACE IMPORTED GLOBAL)\n"
        "target_include_directories(karat::$name INTERFACE \"${CMAKE_CURRENT_LIST_DIR}\")\n"
        "target_sources(karat::$name INTERFACE");
    print_sources(made, out, ".c", before, "\"");
    const size_t assembly = print_sources(made, out, ".S", before, "\"");
    fputs(assembly ? "\n)\nenable_language(ASM)\n" : "\n)\n", out);
}

void write_make(const folder *made, FILE *out) {
    static const char before[] = " \\\n  $($NAME_DIR)/";
    print_template(made, out,
                   "# include path/to/$name.mk, then build $($NAME_SOURCES) with $($NAME_CFLAGS).\n"
                   "# Two models in one folder share files, which $(sort ...) lists once.\n"
                   "$NAME_DIR := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))\n"
                   "$NAME_CFLAGS := -I$($NAME_DIR)\n"
                   "$NAME_C_SOURCES :=");
    print_sources(made, out, ".c", before, "");
    print_template(made, out, "\n$NAME_ASM_SOURCES :=");
    print_sources(made, out, ".S", before, "");
    print_template(made, out, "\n$NAME_HEADERS :=");
    print_sources(made, out, ".h", before, "");
    print_template(made, out, "\n$NAME_SOURCES := $($NAME_C_SOURCES) $($NAME_ASM_SOURCES)\n");
}
