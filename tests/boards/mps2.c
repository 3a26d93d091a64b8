/* The harness on QEMU's mps2-an386 board, in place of main.c. A fault resets the board. */
#include "karat_harness.h"

#define UART_DATA (*(volatile uint32_t *)0x40004000)
#define UART_STATE (*(volatile uint32_t *)0x40004004)
#define UART_CONTROL (*(volatile uint32_t *)0x40004008)
#define UART_DIVIDER (*(volatile uint32_t *)0x40004010)
#define COUNTER (*(volatile uint32_t *)0x40028018)
#define UNTOUCHED_RAM 0x21000000
#define AIRCR (*(volatile uint32_t *)0xE000ED0C)

enum { SENDING = 1, RECEIVED = 2, BOTH_WAYS = 3, RESET_REQUEST = 0x05FA0004 };

#ifndef MEMORY_BYTES
#define MEMORY_BYTES 0x40000
#endif

#ifdef KARAT_SERIAL
#define RUN(port) karat_serve(port)
#else
#define RUN(port) karat_run_suite(port, &karat_cases)
#endif

static void write_text(const char *text, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        while (UART_STATE & SENDING) {
        }
        UART_DATA = (unsigned char)text[i];
    }
}

static int read_byte(void) {
    while (!(UART_STATE & RECEIVED)) {
    }
    return (int)UART_DATA;
}

static void measure(void (*work)(void *), void *argument, karat_cost *cost) {
    const uint32_t started = COUNTER;
    work(argument);
    cost->count = COUNTER - started;
}

static void reset(void) {
    for (;;) {
        AIRCR = RESET_REQUEST;
    }
}

static void start(void) {
    static unsigned char memory[MEMORY_BYTES];
    static const karat_port port = {write_text, read_byte, memory, sizeof memory};
    UART_DIVIDER = 16;
    UART_CONTROL = BOTH_WAYS;
    (void)UART_DATA; /* wakes QEMU's side of the line */
    write_text("booted\r\n", 8);
    karat_board.progress = (karat_progress *)UNTOUCHED_RAM;
    karat_board.measure = measure;
    RUN(&port);
    __asm__ volatile("movs r0, #0x18\n ldr r1, =0x20026\n bkpt 0xAB" ::: "r0", "r1"); /* exit */
}

static const struct {
    uintptr_t stack;
    void (*handlers[3])(void);
} vectors __attribute__((section(".vectors"), used)) = {0x20400000, {start, reset, reset}};
