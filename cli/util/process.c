#include "util/process.h"
#include "util/cleanup.h"
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Each goes through a number above all others, so that none is replaced before it is copied. */
static void arrange_descriptors(posix_spawn_file_actions_t *actions, const int *descriptors,
                                int count, int kept) {
    posix_spawn_file_actions_adddup2(actions, kept, kept);
    int spare = kept < count ? count : kept + 1;
    for (int i = 0; i < count; i++) {
        spare = descriptors[i] >= spare ? descriptors[i] + 1 : spare;
    }
    for (int i = 0; i < count; i++) {
        if (descriptors[i] < 0) {
            posix_spawn_file_actions_addopen(actions, spare + i, "/dev/null", O_RDWR, 0);
        } else {
            posix_spawn_file_actions_adddup2(actions, descriptors[i], spare + i);
        }
    }
    for (int i = 0; i < count; i++) {
        posix_spawn_file_actions_adddup2(actions, spare + i, i);
        posix_spawn_file_actions_addclose(actions, spare + i);
    }
}

/* The child must not inherit the signals that this program blocks and ignores. */
static void arrange_signals(posix_spawnattr_t *attributes) {
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    sigaddset(&signals, SIGXFSZ);
    posix_spawnattr_setsigdefault(attributes, &signals);
    posix_spawnattr_setflags(attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                             POSIX_SPAWN_SETSIGDEF);
}

/* The child also inherits `kept`, under its own number. Returns 0 or an errno. */
static int spawn(const char *const *argv, const int *descriptors, int count, int kept,
                 pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    arrange_descriptors(&actions, descriptors, count, kept);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    arrange_signals(&attributes);

    cleanup_lock();
    const int error =
        posix_spawnp(child, argv[0], &actions, &attributes, (char *const *)argv, environ);
    if (error == 0) {
        cleanup_note(NULL, *child);
    }
    cleanup_unlock();

    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/*
 * Has Linux kill the group when the pipe loses its writer, as it does even if SIGKILL ends this
 * program. PR_SET_PDEATHSIG would reach a shell, but not the programs that the shell has started.
 */
static void kill_on_hangup(int read_end, pid_t leader) {
    fcntl(read_end, F_SETOWN, -leader);
    fcntl(read_end, F_SETSIG, SIGKILL);
    fcntl(read_end, F_SETFL, O_ASYNC);
}

bool process_start(const char *const *argv, const int *descriptors, size_t descriptor_count,
                   process *child, problem *why) {
    int lifeline[2];
    if (pipe2(lifeline, O_CLOEXEC) != 0) {
        return FAIL(why, "cannot start %s: %s", argv[0], strerror(errno));
    }
    pid_t id = 0;
    const int error = spawn(argv, descriptors, (int)descriptor_count, lifeline[0], &id);
    if (error == 0) {
        kill_on_hangup(lifeline[0], id);
        *child = (process){id, lifeline[1]};
    } else {
        close(lifeline[1]);
    }
    close(lifeline[0]);
    return error == 0 ||
           FAIL(why, "cannot start %s: %s", argv[0],
                error == ENOENT ? "it is not installed, or not on PATH" : strerror(error));
}

/* Leaves the child unreaped, so that its number cannot go to another process before the kill. */
static bool has_ended(pid_t child) {
    siginfo_t facts = {0};
    return waitid(P_PID, (id_t)child, &facts, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           facts.si_pid != 0;
}

bool process_finish(process *child, double seconds, int *status) {
    const double deadline = monotonic_seconds() + seconds;
    useconds_t pause = 100;
    while (!has_ended(child->id) && monotonic_seconds() < deadline) {
        usleep(pause);
        pause += pause < 20000 ? pause / 8 : 0;
    }
    cleanup_lock();
    const bool ended = has_ended(child->id);
    kill(-child->id, SIGKILL);
    kill(child->id, SIGKILL);
    waitpid(child->id, status, 0);
    cleanup_forget(NULL, child->id);
    cleanup_unlock();
    close(child->lifeline);
    child->id = 0;
    return ended;
}

size_t usable_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}
