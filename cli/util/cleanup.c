#include "util/cleanup.h"
#include "util/pool.h"
#include <ftw.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct leftover {
    const char *path; /* or NULL, for a process group */
    pid_t leader;
} leftover;

/* Recursive, because a thread that holds it may run out of memory and exit. */
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static pool memory;
static leftover *leftovers;
static size_t leftover_count;
static sigset_t interrupts;

void cleanup_lock(void) {
    pthread_mutex_lock(&lock);
}

void cleanup_unlock(void) {
    pthread_mutex_unlock(&lock);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk) {
    (void)facts;
    (void)kind;
    (void)walk;
    remove(path);
    return 0;
}

void remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

/* Keeps the lock, so that no other thread leaves anything new. Children go first: they write. */
static void clean_up(void) {
    cleanup_lock();
    for (size_t i = 0; i < leftover_count; i++) {
        if (leftovers[i].path == NULL) {
            kill(-leftovers[i].leader, SIGKILL);
            waitpid(leftovers[i].leader, NULL, 0);
        }
    }
    for (size_t i = 0; i < leftover_count; i++) {
        if (leftovers[i].path != NULL) {
            remove_tree(leftovers[i].path);
        }
    }
    leftover_count = 0;
}

static void *await_interrupt(void *unused) {
    (void)unused;
    int number = 0;
    sigwait(&interrupts, &number);
    clean_up();
    dprintf(STDERR_FILENO, "\nkarat: interrupted\n");
    /* Dying of the signal tells the shell, which then stops its own loop or script. */
    pthread_sigmask(SIG_UNBLOCK, &interrupts, NULL);
    raise(number);
    _exit(128 + number);
}

void cleanup_on_interrupt(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    sigemptyset(&interrupts);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction inherited;
        sigaction(numbers[i], NULL, &inherited);
        if (inherited.sa_handler != SIG_IGN) { /* as under nohup */
            sigaddset(&interrupts, numbers[i]);
        }
    }
    pthread_sigmask(SIG_BLOCK, &interrupts, NULL);
    pthread_t waiter;
    if (pthread_create(&waiter, NULL, await_interrupt, NULL) == 0) {
        pthread_detach(waiter);
    } else {
        pthread_sigmask(SIG_UNBLOCK, &interrupts, NULL);
    }
}

void cleanup_note(const char *path, pid_t leader) {
    cleanup_lock();
    if (leftovers == NULL) {
        atexit(clean_up);
    }
    const leftover added = {path == NULL ? NULL : pool_string(&memory, path), leader};
    POOL_APPEND(&memory, leftovers, leftover_count, added);
    cleanup_unlock();
}

void cleanup_forget(const char *path, pid_t leader) {
    cleanup_lock();
    for (size_t i = leftover_count; i-- > 0;) {
        if (leftovers[i].leader == leader &&
            (path == NULL || strcmp(leftovers[i].path, path) == 0)) {
            pool_release(&memory, leftovers[i].path);
            leftovers[i] = leftovers[--leftover_count];
            break;
        }
    }
    cleanup_unlock();
}
