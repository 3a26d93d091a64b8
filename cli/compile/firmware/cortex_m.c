/* Any Cortex-M under QEMU, with semihosting. cortex_m.ld leaves harness_ names out of the sizes. */
#include "board.h"
#include <stdint.h>

enum { OPEN = 0x01, WRITE = 0x05, EXIT = 0x20, FOR_WRITING = 5, FAULT_STATUS = 70 };

static const uint32_t harness_paint = 0xc5c5c5c5U;

extern uint32_t harness_stack_bottom[], harness_stack_top[];
volatile uintptr_t harness_painted_top;

static uintptr_t harness_semihost(uintptr_t operation, uintptr_t a, uintptr_t b, uintptr_t c) {
    const uintptr_t arguments[] = {a, b, c};
    register uintptr_t r0 __asm__("r0") = operation;
    register const uintptr_t *r1 __asm__("r1") = arguments;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

static void harness_exit(uintptr_t status) {
    enum { APPLICATION_EXIT = 0x20026 };
    harness_semihost(EXIT, APPLICATION_EXIT, status, 0);
}

void harness_write(const void *data, size_t bytes) {
    static const char harness_console_name[] = ":tt";
    static uintptr_t harness_console;
    if (harness_console == 0) {
        harness_console = harness_semihost(OPEN, (uintptr_t)harness_console_name, FOR_WRITING, 3);
    }
    for (size_t left = bytes; left > 0;) {
        left = harness_semihost(WRITE, harness_console, (uintptr_t)data + bytes - left, left);
    }
}

/* It has no frame, so that it sees its caller's stack pointer and may paint right up to that. */
__attribute__((naked)) void harness_paint_stack(void) {
    __asm__ volatile("mov r1, sp\n"
                     "ldr r0, =harness_painted_top\n"
                     "str r1, [r0]\n"
                     "ldr r0, =harness_stack_bottom\n"
                     "ldr r2, =0xc5c5c5c5\n"
                     "1: stmia r0!, {r2}\n"
                     "cmp r0, r1\n"
                     "bne 1b\n"
                     "bx lr\n"
                     ".ltorg\n");
}

size_t harness_stack_used(void) {
    const volatile uint32_t *word = harness_stack_bottom;
    while (*word == harness_paint) {
        word++;
    }
    return harness_painted_top - (uintptr_t)word;
}

/* QEMU's loader fills .data, and memory starts as zeros. */
static void harness_reset(void) {
#ifdef __ARM_FP
    *(volatile uint32_t *)0xe000ed88 |= 0xfU << 20; /* CPACR: the FPU on */
    __asm__ volatile("dsb\nisb" ::: "memory");
#endif
    harness_main();
    harness_exit(0);
}

static void harness_fault(void) {
    harness_exit(FAULT_STATUS);
}

/* Faults that are not enabled become hard faults. */
__attribute__((used, section(".vectors"))) static const struct {
    uint32_t *stack;
    void (*handlers[3])(void);
} harness_vectors = {harness_stack_top, {harness_reset, harness_fault, harness_fault}};
