#include "target/qemu_machine.h"
#include "link/runner.h"
#include "util/file.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

enum { BOOT_SECONDS = 30, TRACE_PIPE_BYTES = 1 << 20 };

static bool find_runner(qemu_machine *self, const char *backend, pool *memory, problem *why) {
    char *const program = realpath("/proc/self/exe", NULL);
    if (!program) {
        return FAIL(why, "cannot find karat's own folder: %s", strerror(errno));
    }
    const char *const folder = path_folder(program, memory);
    free(program);
    static const char *const places[] = {"", "../share/karat/"};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        self->runner = pool_format(memory, "%s/%skarat-runner-%s.elf", folder, places[i], backend);
        if (access(self->runner, F_OK) == 0) {
            return true;
        }
    }
    return FAIL(why,
                "the runner firmware karat-runner-%s.elf is neither in %s nor in ../share/karat "
                "from there; install gcc-arm-none-eabi and build Karat again",
                backend, folder);
}

bool qemu_machine_choose(qemu_machine *self, const target_options *options, pool *memory,
                         problem *why) {
    const bool m7 = strcmp(options->backend, "cortex-m7") == 0;
    self->board = m7 ? "mps2-an500" : "mps2-an386";
    if (options->cycles && m7) {
        return FAIL(why, "--cycles has a model of the cortex-m4 only");
    }
    self->cycles = options->cycles ? cycle_counter_new(memory) : NULL;
    if (options->firmware) {
        self->runner = options->firmware;
    } else if (!find_runner(self, m7 ? "cortex-m7" : "cortex-m4", memory, why)) {
        return false;
    }
    if (access(self->runner, R_OK) != 0) {
        return FAIL(why, "%s: %s", self->runner, strerror(errno));
    }
    return true;
}

void qemu_machine_drain(qemu_machine *self) {
    char text[1 << 16];
    ssize_t bytes = sizeof text;

    /* A short read has emptied the pipe. Going on would take QEMU's lines one by one. */
    while (bytes == sizeof text && (bytes = read(self->trace, text, sizeof text)) > 0) {
        cycle_counter_feed(self->cycles, text, (size_t)bytes);
    }
}

static void drain(void *context) {
    qemu_machine_drain(context);
}

/* `console` is the runner's stdin and stdout; QEMU logs to `trace`. */
static bool start(qemu_machine *self, int console, int trace, problem *why) {
    char range[32];
    snprintf(range, sizeof range, "%#x..%#x", RUNNER_STOPWATCH, RUNNER_FLASH_END - 1);
    const char *const tracing[] = {"-d", "in_asm,exec,nochain", "-D", "/dev/fd/3", "-dfilter",
                                   range};
    const char *const counting[] = {"-icount", "shift=7,align=off,sleep=off"};
    const char *argv[24] = {
        "qemu-system-arm",
        "-M",
        self->board,
        "-display",
        "none",
        "-monitor",
        "none",
        "-serial",
        "none",
        "-semihosting-config",
        "enable=on,target=native",
        "-kernel",
        self->runner,
    };
    size_t count = 0;
    while (argv[count]) {
        count++;
    }
    memcpy(argv + count, self->cycles ? tracing : counting,
           self->cycles ? sizeof tracing : sizeof counting);
    const int descriptors[] = {console, console, self->errors, trace};
    return process_start(argv, descriptors, COUNT_OF(descriptors), &self->qemu, why) ||
           FAIL_AT(why, "the Cortex-M backends need QEMU (the package qemu-system-arm)");
}

static void close_descriptors(qemu_machine *self) {
    close(self->link.descriptor);
    close(self->trace);
    close(self->errors);
}

static bool connect_and_start(qemu_machine *self, problem *why) {
    int console[2] = {-1, -1};
    int trace[2] = {-1, -1};
    self->errors = memfd_create("qemu-stderr", MFD_CLOEXEC);
    const bool connected = self->errors >= 0 && pipe2(trace, O_CLOEXEC) == 0 &&
                           socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, console) == 0;
    const bool started = connected ? start(self, console[1], trace[1], why)
                                   : FAIL(why, "cannot connect to QEMU: %s", strerror(errno));
    self->trace = trace[0];
    self->link = (channel){.descriptor = console[0]};
    close(console[1]);
    close(trace[1]);
    if (!started) {
        close_descriptors(self);
        return false;
    }
    fcntl(console[0], F_SETFL, O_NONBLOCK);
    if (self->cycles) {
        fcntl(self->trace, F_SETFL, O_NONBLOCK);
        fcntl(self->trace, F_SETPIPE_SZ, TRACE_PIPE_BYTES);
        self->link.idle = drain;
        self->link.context = self;
        cycle_counter_restart(self->cycles);
    }
    return true;
}

bool qemu_machine_boot(qemu_machine *self, problem *why) {
    if (!connect_and_start(self, why)) {
        return false;
    }
    runner_hello hello;
    self->link.deadline = monotonic_seconds() + BOOT_SECONDS;
    if (!channel_read(&self->link, &hello, sizeof hello)) {
        qemu_machine_stop(self, why);
        return FAIL_AT(why, "%s did not start under qemu-system-arm", self->runner);
    }
    if (memcmp(&hello, &RUNNER_HELLO, sizeof hello) != 0) {
        qemu_machine_stop(self, NULL);
        return FAIL(why, "%s is not the runner of this version of karat", self->runner);
    }
    return true;
}

void qemu_machine_stop(qemu_machine *self, problem *last_words) {
    if (self->qemu.id == 0) {
        return;
    }
    int status = 0;
    process_finish(&self->qemu, 0, &status);
    if (last_words) {
        char text[256] = "";
        const bool spoke = pread(self->errors, text, sizeof text - 1, 0) > 0;
        problem_set(last_words, "%.*s", spoke ? (int)strcspn(text, "\n") : -1,
                    spoke ? text : "QEMU gave no reason");
    }
    close_descriptors(self);
}
