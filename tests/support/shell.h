/* Running the CLI as a user does, in a scratch folder that lasts for one test. */
#ifndef TESTS_SUPPORT_SHELL_H
#define TESTS_SUPPORT_SHELL_H

#include "util/pool.h"
#include <criterion/criterion.h>
#include <string.h>

/* Freed when the test ends. */
extern pool test_memory;

typedef struct shell_result {
    int status;
    const char *out;
    const char *err;
} shell_result;

/*
 * Runs a line of sh in the scratch folder, with this build's `karat` on PATH. $SOURCE is the
 * project's root, $BUILD the build's, and $SHARED the folder of further vectors, if there is one.
 */
__attribute__((format(printf, 1, 2))) shell_result shell(const char *format, ...);

/* A path in the scratch folder, in the project, and in the build. */
const char *scratch_path(const char *relative);
const char *source_path(const char *relative);
const char *build_path(const char *relative);

/* A path among the further vectors. Skips the test if they are not there. */
const char *shared_path(const char *relative);

/* Files in the scratch folder. Writing makes the folders between. */
void write_text(const char *relative, const char *text);
void write_bytes(const char *relative, const void *data, size_t bytes);
const char *read_text(const char *relative);

/* Skip the test if the program, or QEMU and the runners, are missing; under CI, fail it. */
void need_program(const char *name);
void need_cortex_m(void);

/* The same for Debian's Python, which is $PYTHON, and these modules of it: "numpy, yaml". */
void need_python(const char *modules);

void expect_status(shell_result result, int status);
void expect_contains(const char *text, const char *part);

#endif
