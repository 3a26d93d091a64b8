/* Someone else's program, started once for each case. */
#include "format/tensor_file.h"
#include "target/exec_files.h"
#include "target/exec_printed.h"
#include "target/target.h"
#include "util/file.h"
#include "util/process.h"
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { DEFAULT_TIMEOUT_SECONDS = 30, EXIT_SKIP = 77 };

typedef struct exec_target {
    target base;
    const char *command;
    double timeout;
} exec_target;

/* sh turns a signal that killed its child into a status above 128. */
static const char *ending_text(int status, pool *memory) {
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return code > 128 && code < 128 + SIGRTMIN
               ? pool_format(memory, "the program crashed with signal %d (%s)", code - 128,
                             strsignal(code - 128))
               : pool_format(memory, "the program exited with status %d", code);
}

/* Reads whichever of the two files is there. NULL if that works; otherwise why not. */
static const char *read_either(const char *json, const char *raw, const char *what,
                               const karat_tensor *like, pool *memory, karat_tensor *output) {
    const char *const paths[] = {json, raw};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        struct stat facts;
        problem why;
        if (stat(paths[i], &facts) == 0 && S_ISREG(facts.st_mode)) {
            return tensor_read(paths[i], like, memory, output, &why)
                       ? NULL
                       : pool_format(memory, "its %s cannot be read: %s", what, why.text);
        }
    }
    return pool_format(memory, "the program wrote no %s", what);
}

static const char *read_outputs(const char *command, const exec_paths *paths, const op_call *call,
                                pool *memory, outcome *result) {
    const char *trouble =
        read_either(paths->out, paths->out_bin, "output", &call->output, memory, &result->output);
    if (trouble != NULL && strstr(command, "{out}") == NULL &&
        strstr(command, "{out_bin}") == NULL) {
        return pool_format(memory, "%s: the command has neither {out} nor {out_bin}", trouble);
    }
    for (size_t i = 1; i < call_output_count(call) && !trouble && strstr(command, "{state}"); i++) {
        const char *name = call_input_name(call, i, memory);
        trouble = read_either(pool_format(memory, "%s/%s.json", paths->state, name),
                              pool_format(memory, "%s/%s.bin", paths->state, name),
                              pool_format(memory, "`%s` in {state}", name), &call->outputs[i],
                              memory, &result->outputs[i]);
    }
    return trouble;
}

static bool run_program(const exec_target *exec, const exec_paths *paths, int printed,
                        const op_call *call, pool *memory, outcome *result, problem *why) {
    const char *const argv[] = {"/bin/sh", "-c", exec_command_line(exec->command, paths, memory),
                                NULL};
    const int descriptors[] = {-1, printed, printed};
    process child;
    if (!process_start(argv, descriptors, COUNT_OF(descriptors), &child, why)) {
        return false;
    }
    int status = 0;
    const char *trouble = NULL;
    result->status = OUTCOME_BROKE;
    if (!process_finish(&child, exec->timeout, &status)) {
        trouble = pool_format(memory, "the program timed out after %g seconds (--timeout)",
                              exec->timeout);
    } else if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SKIP) {
        result->status = OUTCOME_SKIPPED;
        trouble = "the program skipped it";
    } else {
        trouble = status != 0 ? ending_text(status, memory)
                              : read_outputs(exec->command, paths, call, memory, result);
    }
    if (trouble == NULL) {
        result->status = OUTCOME_RAN;
    } else {
        const last_words said = read_last_words(printed, memory);
        result->message = pool_format(memory, "%s%s", trouble, said.quotation);
        result->cause = result->status == OUTCOME_BROKE ? said.cause : NULL;
    }
    return true;
}

static bool run_exec(target *self, const test_case *subject, pool *memory, outcome *result,
                     cost *spent, problem *why) {
    (void)spent;
    const exec_target *exec = (exec_target *)self;
    const char *folder = NULL;
    if (!temporary_folder(memory, &folder, why)) {
        return false;
    }
    result->kernel = exec->command;
    const exec_paths paths = {
        path_join(folder, "spec.json", memory), path_join(folder, "out.json", memory),
        path_join(folder, "case", memory), path_join(folder, "out.bin", memory),
        path_join(folder, "state", memory)};
    const int printed =
        open(path_join(folder, "printed", memory), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    const bool alive =
        (printed >= 0 || FAIL(why, "cannot write in %s: %s", folder, strerror(errno))) &&
        exec_write_inputs(exec->command, &paths, subject, memory, why) &&
        run_program(exec, &paths, printed, &subject->call, memory, result, why);
    if (printed >= 0) {
        close(printed);
    }
    temporary_remove(folder);
    return alive;
}

static size_t usable_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

bool target_open_exec(const target_options *options, target **opened, problem *why) {
    (void)why;
    const size_t jobs = options->jobs != 0 ? options->jobs : usable_cores();
    exec_target *exec = target_new(sizeof *exec, (target){.jobs = jobs, .run = run_exec});
    exec->command = options->exec;
    exec->timeout = options->timeout > 0 ? options->timeout : DEFAULT_TIMEOUT_SECONDS;
    *opened = &exec->base;
    return true;
}
