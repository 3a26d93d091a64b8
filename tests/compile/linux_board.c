/* The board of the firmware in cli/compile/firmware, as a Linux process: on the host, or on RV32.
 */
#include "compile/firmware/board.h"

#ifdef __riscv
enum { WRITE = 64, EXIT = 93 };

static long system_call(long number, long a, const void *b, size_t c) {
    register long a0 __asm__("a0") = a;
    register const void *a1 __asm__("a1") = b;
    register size_t a2 __asm__("a2") = c;
    register long a7 __asm__("a7") = number;
    __asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a7) : "memory");
    return a0;
}

void harness_write(const void *data, size_t bytes) {
    system_call(WRITE, 1, data, bytes);
}

void _start(void);

void _start(void) {
    harness_main();
    system_call(EXIT, 0, NULL, 0);
}
#else
#include <stdio.h>

void harness_write(const void *data, size_t bytes) {
    fwrite(data, 1, bytes, stdout);
}

int main(void) {
    harness_main();
    return 0;
}
#endif

void harness_paint_stack(void) {
}

size_t harness_stack_used(void) {
    return 0;
}
