/* A board on a bad line, in place of main.c: bytes flip and vanish, and now and then it resets. */
#include "karat_harness.h"
#include <stdio.h>

#ifndef BYTES_PER_ERROR
#define BYTES_PER_ERROR 400
#define BYTES_PER_RESET 2500
#endif

static uint32_t state = 1;
static unsigned long bytes_read;

static uint32_t draw(uint32_t limit) {
    state = state * 1664525 + 1013904223;
    return (state >> 8) % limit;
}

static int garble(int byte) {
    return draw(BYTES_PER_ERROR) == 0 ? byte ^ 1 << draw(8) : byte;
}

static void write_text(const char *text, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        if (draw(BYTES_PER_ERROR) != 0) {
            putchar(garble((unsigned char)text[i]));
        }
    }
    fflush(stdout);
}

static int read_byte(void) {
    const int byte = getchar();
    return byte < 0 || ++bytes_read % BYTES_PER_RESET == 0 ? -1 : garble(byte);
}

int main(void) {
    static unsigned char memory[1 << 16];
    const karat_port port = {write_text, read_byte, memory, sizeof memory};
    while (!feof(stdin) && !ferror(stdin)) {
        fputs("reset\n", stderr);
        karat_serve(&port);
    }
    return 0;
}
