/* Yours to edit: how the harness moves bytes, and its memory. -DKARAT_SERIAL is for --serial. */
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

#ifdef KARAT_SERIAL
#define RUN(port) karat_serve(port)
#else
#define RUN(port) karat_run_suite(port, &karat_cases)
#endif

int main(void) {
    static karat_port port = {write_text, read_byte, NULL, 0};
    find_memory(&port);
    RUN(&port);
    return 0;
}
