#include "device/emulator.h"
#include "util/clock.h"
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TRACE_PIPE_BYTES = 1 << 20, PIECE_BYTES = 1 << 16 };

void emulator_drain(emulator *self) {
    char text[PIECE_BYTES];
    ssize_t bytes = sizeof text;

    /* A short read has emptied the pipe. Going on would take QEMU's lines one by one. */
    while (self->profile && bytes == sizeof text &&
           (bytes = read(self->trace, text, sizeof text)) > 0) {
        profiler_feed(self->profile, text, (size_t)bytes);
    }
}

static void drain(void *context) {
    emulator_drain(context);
}

static bool start_process(emulator *self, int console, int trace, problem *why) {
    char range[32];
    snprintf(range, sizeof range, "%#x..0xffffffff", self->traced_from);

    /* clang-format off */
    const char *const argv[] = {
        "qemu-system-arm", "-M", self->board, "-kernel", self->firmware,
        "-display", "none", "-monitor", "none", "-serial", "none",
        "-semihosting-config", "enable=on,target=native",
        "-D", "/dev/fd/3", "-dfilter", range,
        self->profile ? "-d" : "-icount",
        self->profile ? "in_asm,exec,nochain" : "shift=7,align=off,sleep=off", NULL,
    };
    /* clang-format on */
    const int descriptors[] = {console, console, self->errors,
                               self->profile ? trace : self->errors};
    return process_start(argv, descriptors, COUNT_OF(descriptors), &self->qemu, why) ||
           FAIL_AT(why, "Cortex-M firmware needs QEMU (the package qemu-system-arm)");
}

static void close_descriptors(emulator *self) {
    close(self->console.descriptor);
    close(self->trace);
    close(self->errors);
}

bool emulator_start(emulator *self, problem *why) {
    int console[2] = {-1, -1};
    int trace[2] = {-1, -1};
    self->errors = memfd_create("qemu-stderr", MFD_CLOEXEC);
    const bool connected = self->errors >= 0 && pipe2(trace, O_CLOEXEC) == 0 &&
                           socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, console) == 0;
    const bool started = connected ? start_process(self, console[1], trace[1], why)
                                   : FAIL(why, "cannot connect to QEMU: %s", strerror(errno));
    self->trace = trace[0];
    self->console = (channel){.descriptor = console[0]};
    close(console[1]);
    close(trace[1]);
    if (!started) {
        close_descriptors(self);
        return false;
    }
    fcntl(console[0], F_SETFL, O_NONBLOCK);
    if (self->profile) {
        fcntl(self->trace, F_SETFL, O_NONBLOCK);
        fcntl(self->trace, F_SETPIPE_SZ, TRACE_PIPE_BYTES);
        self->console.idle = drain;
        self->console.context = self;
        profiler_restart(self->profile);
    }
    return true;
}

void emulator_stop(emulator *self, problem *reason) {
    if (self->qemu.id == 0) {
        return;
    }
    int status = 0;
    process_finish(&self->qemu, 0, &status);
    if (reason) {
        char text[256] = "";
        const bool spoke = pread(self->errors, text, sizeof text - 1, 0) > 0;
        problem_set(reason, "%.*s", spoke ? (int)strcspn(text, "\n") : -1,
                    spoke ? text : "QEMU gave no reason");
    }
    close_descriptors(self);
}

bool emulator_run(emulator *self, double seconds, pool *memory, char **printed, size_t *bytes,
                  problem *why) {
    if (!emulator_start(self, why)) {
        return false;
    }
    self->console.deadline = monotonic_seconds() + seconds;
    *printed = NULL;
    *bytes = 0;
    for (size_t some = 1; some > 0; *bytes += some) {
        *printed = pool_resize(memory, *printed, *bytes + PIECE_BYTES, 1);
        some = channel_read(&self->console, *printed + *bytes, PIECE_BYTES);
    }
    (*printed)[*bytes] = '\0';
    emulator_drain(self);
    siginfo_t end = {0};
    const bool exited =
        self->console.closed && waitid(P_PID, (id_t)self->qemu.id, &end, WEXITED | WNOWAIT) == 0;
    emulator_stop(self, why);
    if (!exited) {
        return FAIL(why, "the firmware did not end within %g s", seconds);
    }
    return end.si_status == 0 || FAIL_AT(why, "the firmware ended with status %d", end.si_status);
}
