#include "support/shell.h"
#include "util/file.h"
#include <stdarg.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

pool test_memory;

static const char shared_root[] = SOURCE_ROOT "/../shared";

/* Holds the scratch folder and what commands print, until the test's process exits. */
static const char *test_folder(void) {
    static const char *folder;
    problem why;
    if (folder == NULL) {
        cr_assert(temporary_folder(&test_memory, &folder, &why), "%s", why.text);
        cr_assert(make_folders(path_join(folder, "scratch", &test_memory), &why), "%s", why.text);
    }
    return folder;
}

const char *scratch_path(const char *relative) {
    return path_join(path_join(test_folder(), "scratch", &test_memory), relative, &test_memory);
}

const char *source_path(const char *relative) {
    return path_join(SOURCE_ROOT, relative, &test_memory);
}

const char *build_path(const char *relative) {
    return path_join(BUILD_ROOT, relative, &test_memory);
}

const char *shared_path(const char *relative) {
    if (access(shared_root, R_OK) != 0) {
        cr_skip_test("there are no further vectors beside the project");
    }
    return path_join(shared_root, relative, &test_memory);
}

void write_bytes(const char *relative, const void *data, size_t bytes) {
    const char *path = scratch_path(relative);
    problem why;
    output_file file;
    cr_assert(make_folders(path_folder(path, &test_memory), &why) && output_open(&file, path, &why),
              "%s", why.text);
    fwrite(data, 1, bytes, file.stream);
    cr_assert(output_commit(&file, &why), "%s", why.text);
}

void write_text(const char *relative, const char *text) {
    write_bytes(relative, text, strlen(text));
}

const char *read_text(const char *relative) {
    char *text = NULL;
    size_t bytes = 0;
    problem why;
    cr_assert(file_read(scratch_path(relative), (size_t)1 << 30, &test_memory, &text, &bytes, &why),
              "%s", why.text);
    return text;
}

shell_result shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *line = NULL;
    const int length = vasprintf(&line, format, arguments);
    va_end(arguments);
    cr_assert(length >= 0);
    setenv("SOURCE", SOURCE_ROOT, 1);
    setenv("BUILD", BUILD_ROOT, 1);
    setenv("SHARED", shared_root, 1);
    setenv("PYTHON", "/usr/bin/python3", 0);
    setenv("SCRATCH", scratch_path("."), 1);
    /* Criterion's sandbox would take a child that inherits this for one of its own. */
    unsetenv("BXFI_MAP");
    const char *script = pool_format(
        &test_memory,
        "cd \"$SCRATCH\" && PATH=\"$BUILD/cli:$PATH\" && (\n%s\n) </dev/null >../out 2>../err",
        line);
    free(line);
    const int status = system(script);
    return (shell_result){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                          read_text("../out"), read_text("../err")};
}

static void need(bool present, const char *what) {
    if (!present) {
        cr_assert(getenv("CI") == NULL, "%s is missing, and CI skips nothing", what);
        cr_skip_test("%s is missing", what);
    }
}

void need_program(const char *name) {
    need(shell("command -v '%s'", name).status == 0, name);
}

void need_python(const char *modules) {
    need(shell("\"$PYTHON\" -c 'import %s'", modules).status == 0,
         pool_format(&test_memory, "Python with %s", modules));
}

void need_cortex_m(void) {
    need_program("qemu-system-arm");
    need(access(build_path("cli/karat-runner-cortex-m4.elf"), R_OK) == 0, "the runner firmware");
}

void expect_status(shell_result result, int status) {
    cr_expect_eq(result.status, status, "exit status %d, not %d\n%.3000s%.3000s", result.status,
                 status, result.out, result.err);
}

void expect_contains(const char *text, const char *part) {
    cr_expect_not_null(strstr(text, part), "\"%s\" is not in:\n%.3000s", part, text);
}
