/* Yours to edit: how the harness moves bytes, and its memory. -DKARAT_SERIAL is for --serial. */
#if defined(__unix__) && !defined(_POSIX_C_SOURCE)
#define _POSIX_C_SOURCE 200809L /* NOLINT: POSIX has programs define it */
#endif
#include "karat_harness.h"

#if __STDC_HOSTED__

#include <stdio.h>
#include <stdlib.h>

static void write_text(const char *text, size_t bytes) {
    fwrite(text, 1, bytes, stdout);
    if (text[bytes - 1] == '\n') {
        fflush(stdout); /* so that the log shows which case a crash was in */
    }
}

static int read_byte(void) {
    return getchar();
}

/* As much as there is, up to a gigabyte. */
static void find_memory(karat_port *port) {
    port->memory_bytes = (size_t)(SIZE_MAX / 2 < 1UL << 30 ? SIZE_MAX / 2 : 1UL << 30);
    while ((port->memory = malloc(port->memory_bytes)) == NULL && port->memory_bytes > 0) {
        port->memory_bytes /= 2;
    }
}

#else

/* Send these bytes: to a UART, RTT or semihosting. */
static void write_text(const char *text, size_t bytes) {
    (void)text;
    (void)bytes;
}

/* For --serial only: wait for a byte from the UART, and return it. */
static int read_byte(void) {
    return -1;
}

/* Give it all the RAM that you can spare. */
static void find_memory(karat_port *port) {
    static unsigned char memory[32 * 1024UL];
    port->memory = memory;
    port->memory_bytes = sizeof memory;
}

#endif

#if __STDC_HOSTED__ && (defined(__unix__) || defined(__APPLE__))

#include <setjmp.h>
#include <signal.h>

static sigjmp_buf restart;

static void on_crash(int number) {
    siglongjmp(restart, number);
}

/* A crash starts the harness again, as a board's reset does, and it goes on with the next case. */
static void survive_crashes(void (*work)(void)) {
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
    static karat_progress progress;
    static struct sigaction action;
    karat_board.progress = &progress;
    action.sa_handler = on_crash;
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++) {
        sigaction(crashes[i], &action, NULL);
    }
    (void)sigsetjmp(restart, 1);
    work();
}

#else

/*
 * For the log to go on after a crash, have your fault handler reset the board, and point
 * karat_board.progress to a karat_progress that start-up leaves alone, as in a .noinit section.
 */
static void survive_crashes(void (*work)(void)) {
    work();
}

#endif

static karat_port port = {write_text, read_byte, NULL, 0};

static void run(void) {
#ifdef KARAT_SERIAL
    karat_serve(&port);
#else
    karat_run_suite(&port, &karat_cases);
#endif
}

int main(void) {
    find_memory(&port);
    survive_crashes(run);
    return 0;
}
