/*
 * The harness on QEMU's mps2-an386 (Cortex-M4), mps2-an500 (M7) and mps3-an547 (M55), in place of
 * main.c. Link it with karat_qemu.ld. It serves `karat check --firmware` over semihosting.
 */
#include "karat_trial.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define CPUID REGISTER(0xE000ED00)
#define CCR REGISTER(0xE000ED14)
#define CFSR REGISTER(0xE000ED28)
#define MMFAR REGISTER(0xE000ED34)
#define BFAR REGISTER(0xE000ED38)
#define MPU_CTRL REGISTER(0xE000ED94)
#define MPU_RNR REGISTER(0xE000ED98)
#define MPU_RBAR REGISTER(0xE000ED9C)
#define MPU_RASR REGISTER(0xE000EDA0)
#define MPU_RLAR MPU_RASR /* ARMv8-M's use of that address */
#define MPU_MAIR0 REGISTER(0xE000EDC0)

#if __ARM_ARCH >= 8
#define FPGAIO 0x49302000
__asm__(".global karat_armv8m\n.set karat_armv8m, 1"); /* for karat and karat_qemu.ld */
#else
#define FPGAIO 0x40028000
#endif
#define CLOCK_100HZ REGISTER(FPGAIO + 0x14)
#define COUNTER REGISTER(FPGAIO + 0x18)

/* A soft-float build leaves the FPU off, like a core that has none. */
#if defined(__ARM_FP) || defined(__ARM_FEATURE_MVE)
#define FPU_ACCESS "0xF00000"
#else
#define FPU_ACCESS "0"
#endif

enum {
    CORTEX_M4_PART = 0xC24,
    TRAP_DIVIDE_BY_ZERO = 1 << 4,
    MMFAR_VALID = 1 << 7,
    MPU_ON_OVER_DEFAULT_MAP = 5,
    FLASH_BYTES = 4 << 20,
    LARGE_RAM_BYTES = 16 << 20,
    PAGE_BYTES = 1024, /* QEMU's: protecting anything smaller slows it */
    STACK_PAINT = 0x57AC57AC
};

/* Where two regions overlap, the later one holds; on ARMv8-M, any access there faults. */
enum { REGION_FLASH, REGION_NULL, REGION_STACK, REGION_PAGES, REGION_RAM = 8 };

/* With this, kernels may read past their inputs, so long as the output does not show it. */
#ifdef KARAT_ALLOW_OVERREAD
enum { PAGE_COUNT = 0 };
#else
enum { PAGE_COUNT = 5 };
#endif

enum { SYS_OPEN = 0x01, SYS_WRITE = 0x05, SYS_READ = 0x06, SYS_EXIT_EXTENDED = 0x20 };
enum { MODE_READ = 1, MODE_WRITE = 5, APPLICATION_EXIT = 0x20026 };

/* From karat_qemu.ld, and from the assembly below. */
extern unsigned char karat_ram_start[], karat_ram_end[], karat_stack_guard[];
extern void (*const karat_constructors[])(void), (*const karat_constructors_end[])(void);
extern uint32_t karat_stack_bottom[], karat_stack_top[];
uint32_t karat_stopwatch(void *argument, void (*work)(void *), volatile uint32_t *counter);
void karat_qemu_main(void);
void karat_qemu_fault(const uint32_t *frame);

__attribute__((weak)) void karat_qemu_assert(const char *file, int line, const char *function,
                                             const char *condition) __asm__("__assert_func");

#pragma weak karat_qemu_setup

/*
 * The harness gets a stack of its own, so that overflowing it can still be reported. The stopwatch
 * calls r1 with r0, and returns by how much the counter at r2 went up.
 */
__asm__(".syntax unified\n"
        ".pushsection .karat_vectors, \"a\"\n"
        "    .word karat_handler_stack_top, karat_qemu_reset\n"
        "    .rept 14\n    .word on_fault\n    .endr\n"
        ".section .karat_stopwatch, \"ax\"\n"
        ".global karat_qemu_reset, karat_stopwatch\n"
        ".thumb_func\nkarat_stopwatch:\n"
        "    push {r4, r5, r6, lr}\n    mov r4, r2\n    ldr r5, [r4]\n    blx r1\n"
        "karat_stopwatch_stop:\n"
        "    ldr r0, [r4]\n    subs r0, r0, r5\n    pop {r4, r5, r6, pc}\n"
        ".thumb_func\nkarat_qemu_reset:\n"
        "    ldr r0, =karat_stack_top\n    msr psp, r0\n    movs r0, #2\n    msr control, r0\n"
        "    ldr r0, =0xE000ED88\n    ldr r1, =" FPU_ACCESS "\n    str r1, [r0]\n" /* CPACR */
        "    dsb\n    isb\n    b karat_qemu_main\n"
        ".thumb_func\non_fault:\n"
        "    mrs r0, psp\n    b karat_qemu_fault\n"
        ".ltorg\n.popsection");

enum { STOPWATCH_STACK_BYTES = 16, STOPWATCH_INSTRUCTIONS = 2, INSTRUCTION_NANOSECONDS = 128 };

#define UNTRACED __attribute__((section(".karat_untraced")))

static uintptr_t from_host;
static uintptr_t to_host;
static unsigned char received[256];
static size_t received_bytes;
static size_t read_bytes;
static uint32_t counter_mhz;

static uintptr_t semihost(uintptr_t operation, uintptr_t first, uintptr_t second, uintptr_t third) {
    const uintptr_t arguments[] = {first, second, third};
    register uintptr_t r0 __asm__("r0") = operation;
    register const uintptr_t *r1 __asm__("r1") = arguments;
    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

/* Returns how many bytes moved. The firmware ends when the host has gone. */
static size_t transfer(uintptr_t operation, uintptr_t handle, const void *data, size_t bytes) {
    const size_t left = semihost(operation, handle, (uintptr_t)data, bytes);
    if (left >= bytes) {
        semihost(SYS_EXIT_EXTENDED, APPLICATION_EXIT, 0, 0);
    }
    return bytes - left;
}

static UNTRACED int read_byte(void) {
    if (read_bytes == received_bytes) {
        received_bytes = transfer(SYS_READ, from_host, received, sizeof received);
        read_bytes = 0;
    }
    return received[read_bytes++];
}

static UNTRACED void read_block(void *data, size_t bytes) {
    unsigned char *const to = data;
    for (size_t done = 0; done < bytes;) {
        if (read_bytes < received_bytes) {
            to[done++] = received[read_bytes++];
        } else {
            done += transfer(SYS_READ, from_host, to + done, bytes - done);
        }
    }
}

static void write_text(const char *text, size_t bytes) {
    for (size_t done = 0; done < bytes;) {
        done += transfer(SYS_WRITE, to_host, text + done, bytes - done);
    }
}

static void write_block(const void *data, size_t bytes) {
    write_text(data, bytes);
}

/* On ARMv7-M `bytes` is a power of two. 0 is for no region. */
static void set_region(size_t region, const void *address, uint32_t bytes, int is_flash) {
    MPU_RNR = region;
    MPU_RASR = 0;
    if (bytes > 0) {
#if __ARM_ARCH >= 8
        enum { READ_ONLY = 3 << 1, READ_WRITE = 1 << 1 };
        MPU_RBAR = (uintptr_t)address | (is_flash ? READ_ONLY : READ_WRITE);
        MPU_RLAR = ((uintptr_t)address + bytes - 32) | 1;
#else
        enum { READ_ONLY = 6 << 24, NO_ACCESS = 1 << 28 };
        MPU_RBAR = (uintptr_t)address;
        MPU_RASR =
            (is_flash ? READ_ONLY : NO_ACCESS) | (uint32_t)(__builtin_ctz(bytes) - 1) << 1 | 1;
#endif
    }
    __asm__ volatile("dsb\n isb" ::: "memory");
}

static void protect(size_t index, const void *page) {
    set_region(REGION_PAGES + index, page, page ? PAGE_BYTES : 0, 0);
}

/* It differs from board to board. While QEMU traces, the answer means nothing and is not used. */
static UNTRACED uint32_t find_counter_mhz(void) {
    enum { TURNS = 4000, MICROSECONDS = 2 * TURNS * INSTRUCTION_NANOSECONDS / 1000 };
    uint32_t turns = TURNS;
    const uint32_t started = COUNTER;
    __asm__ volatile("1: subs %0, #1\n bne 1b" : "+r"(turns) : : "cc", "memory");
    const uint32_t mhz = (COUNTER - started + MICROSECONDS / 2) / MICROSECONDS;
    return mhz > 0 ? mhz : 1;
}

static UNTRACED void measure(void (*work)(void *), void *argument, karat_cost *cost) {
    volatile uint32_t *top;
    __asm__ volatile("mov %0, sp" : "=r"(top));
    volatile uint32_t *word = karat_stack_bottom;
    for (; word < top; word++) {
        *word = STACK_PAINT;
    }

    const uint32_t started = CLOCK_100HZ;
    const uint32_t fine = karat_stopwatch(argument, work, &COUNTER);
    const uint64_t coarse = (uint64_t)(CLOCK_100HZ - started) * counter_mhz * 10000;

    for (word = karat_stack_bottom; *word == STACK_PAINT; word++) {
    }
    cost->stack_bytes = (uint32_t)(top - word) * sizeof *word - STOPWATCH_STACK_BYTES;

    /* The slow clock tells how often the fast one wrapped. */
    const uint64_t ticks = (coarse + (1U << 31) - fine) >> 32 << 32 | fine;
    const uint64_t nanoseconds = ticks * 1000 / counter_mhz;
    cost->count = (nanoseconds + INSTRUCTION_NANOSECONDS / 2) / INSTRUCTION_NANOSECONDS -
                  STOPWATCH_INSTRUCTIONS;
}

/* Every fault escalates to HardFault, where the MPU is off. */
void karat_qemu_fault(const uint32_t *frame) {
    enum { STACKED_PC = 6 };
    const int stacked = frame >= karat_stack_bottom && frame < karat_stack_top;
    const uint32_t status = CFSR;
    if (!karat_report_fault(status, stacked ? frame[STACKED_PC] : 0,
                            status & MMFAR_VALID ? MMFAR : BFAR)) {
        semihost(SYS_EXIT_EXTENDED, APPLICATION_EXIT, 1, 0);
    }
    CFSR = status; /* which clears it */
}

/* newlib's own would print, and then wait for ever. */
void karat_qemu_assert(const char *file, int line, const char *function, const char *condition) {
    (void)file;
    (void)line;
    (void)function;
    karat_trial_say(&karat_current, condition);
    karat_report_fault(0, (uintptr_t)__builtin_return_address(0) - 3, 0);
    semihost(SYS_EXIT_EXTENDED, APPLICATION_EXIT, 1, 0);
}

void karat_qemu_main(void) {
    CCR |= TRAP_DIVIDE_BY_ZERO;
    set_region(REGION_FLASH, NULL, FLASH_BYTES, 1);
#if __ARM_ARCH >= 8
    MPU_MAIR0 = 0x44; /* normal memory, which all that is to fault overlaps */
    set_region(REGION_RAM, karat_stack_guard, 0x60000000, 0);
#endif
    set_region(REGION_STACK, karat_stack_guard,
               (uintptr_t)karat_stack_bottom - (uintptr_t)karat_stack_guard, 0);
    MPU_CTRL = MPU_ON_OVER_DEFAULT_MAP;
    set_region(REGION_NULL, NULL, PAGE_BYTES, 0);
    from_host = semihost(SYS_OPEN, (uintptr_t) ":tt", MODE_READ, 3);
    to_host = semihost(SYS_OPEN, (uintptr_t) ":tt", MODE_WRITE, 3);

    counter_mhz = find_counter_mhz();
    karat_board.measure = measure;
    karat_board.read_block = read_block;
    karat_board.write_block = write_block;
    karat_board.protect = protect;
    karat_board.page_count = PAGE_COUNT;
    karat_board.page_bytes = PAGE_BYTES;
    karat_board.more_memory =
        (CPUID >> 4 & 0xFFF) == CORTEX_M4_PART ? (void *)0x21000000 : (void *)0x60000000;
    karat_board.more_memory_bytes = LARGE_RAM_BYTES;
    const uintptr_t constructors =
        (uintptr_t)karat_constructors_end - (uintptr_t)karat_constructors;
    for (size_t i = 0; i < constructors / sizeof *karat_constructors; i++) {
        karat_constructors[i]();
    }
    if (karat_qemu_setup) {
        karat_qemu_setup();
    }
    static karat_port port = {write_text, read_byte, karat_ram_start, 0};
    port.memory_bytes = (uintptr_t)karat_ram_end - (uintptr_t)karat_ram_start;
    karat_serve(&port);
}
