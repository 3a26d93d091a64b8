#include "cmd/commands.h"
#include "util/cleanup.h"
#include "util/problem.h"
#include "util/words.h"
#include <errno.h>
#include <karat/version.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

static const command *const commands[] = {
    &command_run,    &command_gen,    &command_check,   &command_diff,
    &command_bench,  &command_import, &command_compile, &command_export,
    &command_shrink, &command_score,  &command_ops,
};

static void print_help(FILE *stream) {
    fputs("Karat runs tensor ops, writes golden vectors and checks kernels against them.\n\n"
          "usage: karat COMMAND [ARGUMENT]...\n\ncommands:\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        fprintf(stream, "  %-8s %s\n", commands[i]->name, commands[i]->summary);
    }
    fputs("\nexamples:\n"
          "  karat run add a=[1,2] b=[10,20]\n"
          "  karat gen conv2d --dtype int8 --out vectors\n"
          "  karat check vectors --backend cortex-m4\n"
          "  karat check vectors --exec './my_conv {spec} {out}'\n"
          "  karat compile model.tflite --out model\n"
          "  karat import model.tflite --out layers\n\n"
          "`karat COMMAND --help` tells more, and `karat --version` gives the version.\n"
          "Exit status: 0 all passed; 1 a mismatch, or nothing ran; 2 bad usage or input.\n",
          stream);
}

static bool is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static int run_command(const char *name, bool help, int argc, char **argv) {
    const char *names[COUNT_OF(commands) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        names[i] = commands[i]->name;
    }
    size_t found = 0;
    problem why;
    if (!word_find("command", name, names, &found, &why)) {
        return refuse(&why);
    }
    for (int i = 0; i < argc && strcmp(argv[i], "--") != 0; i++) {
        help = help || is_help(argv[i]);
    }
    if (help) {
        fputs(commands[found]->help, stdout);
        return EXIT_PASSED;
    }
    SCOPED pool memory = {0};
    return commands[found]->main(argc, argv, &memory);
}

static int dispatch(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return EXIT_BAD_INPUT;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("karat %s\n", karat_version());
        return EXIT_PASSED;
    }
    if (!is_help(argv[1]) && strcmp(argv[1], "help") != 0) {
        return run_command(argv[1], false, argc - 2, argv + 2);
    }
    if (argc > 2) {
        return run_command(argv[2], true, 0, NULL);
    }
    print_help(stdout);
    return EXIT_PASSED;
}

int main(int argc, char **argv) {
    /* A closed pipe or a file size limit becomes a failed write, which can be explained. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    cleanup_on_interrupt();
    const int status = dispatch(argc, argv);
    const bool flushed = fflush(stdout) == 0;
    if (status != EXIT_BAD_INPUT && (!flushed || ferror(stdout))) {
        complain("cannot write to stdout: %s", flushed ? "it is closed or full" : strerror(errno));
        return EXIT_BAD_INPUT;
    }
    return status;
}
