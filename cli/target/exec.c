/* Someone else's program, started once for each case. */
#include "format/spec.h"
#include "format/tensor_file.h"
#include "target/call_folder.h"
#include "target/target.h"
#include "util/file.h"
#include "util/process.h"
#include "util/words.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { DEFAULT_SECONDS = 30, EXIT_SKIP = 77, SEARCHED_BYTES = 16384, QUOTED_BYTES = 400 };

typedef enum placeholder { SPEC, OUT, CALL_FOLDER, OUT_BIN, STATE, PLACEHOLDERS } placeholder;

static const struct {
    const char *word;
    const char *file;
} placeholders[PLACEHOLDERS] = {
    {"{spec}", "spec.json"},  {"{out}", "out.json"}, {"{dir}", "case"},
    {"{out_bin}", "out.bin"}, {"{state}", "state"},
};

typedef struct invocation {
    const char *command;
    const char *folder; /* of its files */
    int printed;        /* the file that takes its stdout and stderr */
    pool *memory;
} invocation;

static bool uses(const invocation *self, placeholder which) {
    return strstr(self->command, placeholders[which].word) != NULL;
}

static const char *path_of(const invocation *self, placeholder which) {
    return path_join(self->folder, placeholders[which].file, self->memory);
}

/* Each placeholder becomes its path, as one word wherever it stands. */
static const char *shell_line(const invocation *self) {
    const char *line = "";
    const char *copied = self->command;
    char quote[2] = ""; /* the quotation mark that is open */
    for (const char *at = self->command; *at != '\0'; at++) {
        if (*at == '\\' && quote[0] != '\'' && at[1] != '\0') {
            at++;
        } else if (*at == quote[0]) {
            quote[0] = '\0';
        } else if (quote[0] == '\0' && (*at == '\'' || *at == '"')) {
            quote[0] = *at;
        }
        for (placeholder i = 0; i < PLACEHOLDERS; i++) {
            const size_t length = strlen(placeholders[i].word);
            if (strncmp(at, placeholders[i].word, length) == 0) {
                /* The user's quotes close before the path and open again after it. */
                line = pool_format(self->memory, "%s%.*s%s%s%s", line, (int)(at - copied), copied,
                                   quote, shell_word(path_of(self, i), self->memory), quote);
                copied = at + length;
            }
        }
    }
    return pool_format(self->memory, "%s%s", line, copied);
}

static bool write_spec(const char *path, const test_case *subject, problem *why) {
    output_file file;
    if (!output_open(&file, path, why)) {
        return false;
    }
    spec_print_json(file.stream, subject);
    return output_commit(&file, why);
}

static bool write_inputs(const invocation *self, const test_case *subject, problem *why) {
    return (!uses(self, STATE) || make_folders(path_of(self, STATE), why)) &&
           (!uses(self, SPEC) || write_spec(path_of(self, SPEC), subject, why)) &&
           (!uses(self, CALL_FOLDER) ||
            call_folder_write(path_of(self, CALL_FOLDER), &subject->call, self->memory, why));
}

/* Reads STEM.json, or else STEM.bin. */
static bool read_either(const invocation *self, const char *stem, const char *what,
                        const karat_tensor *like, karat_tensor *output, problem *why) {
    static const char *const extensions[] = {"json", "bin"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        const char *path = pool_format(self->memory, "%s/%s.%s", self->folder, stem, extensions[i]);
        struct stat facts;
        if (stat(path, &facts) == 0 && S_ISREG(facts.st_mode)) {
            return tensor_read(path, like, self->memory, output, why) ||
                   FAIL_AT(why, "its %s cannot be read", what);
        }
    }
    return FAIL(why, "the program wrote no %s", what);
}

static bool read_outputs(const invocation *self, const op_call *call, karat_tensor *outputs,
                         problem *why) {
    bool read = read_either(self, "out", "output", &call->output, outputs, why);
    if (!read && !uses(self, OUT) && !uses(self, OUT_BIN)) {
        return FAIL(why, "%s: the command has neither {out} nor {out_bin}", why->text);
    }
    for (size_t i = 1; i < call_output_count(call) && read && uses(self, STATE); i++) {
        const char *name = call_input_name(call, i, self->memory);
        read = read_either(self, pool_format(self->memory, "state/%s", name),
                           pool_format(self->memory, "`%s` in {state}", name), &call->outputs[i],
                           &outputs[i], why);
    }
    return read;
}

/* Lines that say more than the end of the output does, the most specific first. */
static const struct {
    const char *start;
    const char *cause;
} diagnostics[] = {
    {"SUMMARY: AddressSanitizer: heap-", "memory"},
    {"SUMMARY: AddressSanitizer: stack-buffer-", "memory"},
    {"SUMMARY: AddressSanitizer: dynamic-stack-buffer-", "memory"},
    {"SUMMARY: AddressSanitizer: global-buffer-", "memory"},
    {"SUMMARY: AddressSanitizer: ", NULL},
    {"*** stack smashing detected ***", "memory"},
    {"*** buffer overflow detected ***", "memory"},
};

static const char *quote(const char *lead, char *text, size_t length, pool *memory) {
    for (size_t i = 0; i < length; i++) {
        text[i] = (unsigned char)text[i] < ' ' ? ' ' : text[i];
    }
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    return length == 0 ? "" : pool_format(memory, "; it printed: %s%.*s", lead, (int)length, text);
}

/* What the program printed last, ready to follow a message. `cause` is set if it names one. */
static const char *printed_last(const invocation *self, const char **cause) {
    char text[SEARCHED_BYTES + 1] = "";
    const off_t from = lseek(self->printed, 0, SEEK_END) - SEARCHED_BYTES;
    const ssize_t got = pread(self->printed, text, SEARCHED_BYTES, KARAT_MAX(from, 0));
    const size_t length = got > 0 ? (size_t)got : 0;
    for (size_t i = 0; i < COUNT_OF(diagnostics); i++) {
        char *line = memmem(text, length, diagnostics[i].start, strlen(diagnostics[i].start));
        if (line != NULL) {
            *cause = diagnostics[i].cause;
            return quote("", line, KARAT_MIN(strcspn(line, "\n"), (size_t)QUOTED_BYTES),
                         self->memory);
        }
    }
    const size_t cut = length > QUOTED_BYTES ? length - QUOTED_BYTES : 0;
    return quote(cut > 0 ? "..." : "", text + cut, length - cut, self->memory);
}

/* sh turns a signal that killed its child into a status above 128. */
static bool ended_well(int code, problem *why) {
    if (code > 128 && code < 128 + SIGRTMIN) {
        return FAIL(why, "the program crashed with signal %d (%s)", code - 128,
                    strsignal(code - 128));
    }
    if (code == EXIT_SKIP) {
        return FAIL(why, "the program skipped it");
    }
    return code == 0 || FAIL(why, "the program exited with status %d", code);
}

static bool run_program(const invocation *self, double seconds, const op_call *call,
                        outcome *result, problem *why) {
    const char *const argv[] = {"/bin/sh", "-c", shell_line(self), NULL};
    const int descriptors[] = {-1, self->printed, self->printed};
    process child;
    if (!process_start(argv, descriptors, COUNT_OF(descriptors), &child, why)) {
        return false;
    }
    int status = 0;
    problem trouble;
    const bool ended =
        process_finish(&child, seconds, &status) ||
        FAIL(&trouble, "the program timed out after %g seconds (--timeout)", seconds);
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    if (!ended || !ended_well(code, &trouble) ||
        !read_outputs(self, call, result->outputs, &trouble)) {
        const bool skipped = ended && code == EXIT_SKIP;
        const char *cause = NULL;
        outcome_set(result, skipped ? OUTCOME_SKIPPED : OUTCOME_BROKE,
                    pool_format(self->memory, "%s%s", trouble.text, printed_last(self, &cause)));
        result->cause = skipped ? NULL : cause;
    }
    return true;
}

static bool run_exec(target *self, const test_case *subject, pool *memory, outcome *result,
                     cost *spent, problem *why) {
    (void)spent;
    invocation program = {self->options.exec, .memory = memory};
    if (!temporary_folder(memory, &program.folder, why)) {
        return false;
    }
    result->kernel = program.command;
    program.printed = open(path_join(program.folder, "printed", memory),
                           O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    const double seconds = self->options.timeout > 0 ? self->options.timeout : DEFAULT_SECONDS;
    const bool alive = (program.printed >= 0 ||
                        FAIL(why, "cannot write in %s: %s", program.folder, strerror(errno))) &&
                       write_inputs(&program, subject, why) &&
                       run_program(&program, seconds, &subject->call, result, why);
    close(program.printed);
    temporary_remove(program.folder);
    return alive;
}

bool target_open_exec(target *self, problem *why) {
    (void)why;
    self->jobs = self->options.jobs != 0 ? self->options.jobs : usable_cores();
    self->run = run_exec;
    return true;
}
