#include "firmware/machine.h"
#include "link/runner.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define CPUID REGISTER(0xE000ED00)
#define CCR REGISTER(0xE000ED14)
#define CFSR REGISTER(0xE000ED28)
#define MMFAR REGISTER(0xE000ED34)
#define BFAR REGISTER(0xE000ED38)
#define CPACR REGISTER(0xE000ED88)
#define MPU_CTRL REGISTER(0xE000ED94)
#define MPU_RNR REGISTER(0xE000ED98)
#define MPU_RBAR REGISTER(0xE000ED9C)
#define MPU_RASR REGISTER(0xE000EDA0)
#define TIMER_CTRL REGISTER(0x40000000)
#define TIMER_VALUE REGISTER(0x40000004)
#define TIMER_RELOAD REGISTER(0x40000008)
#define CLOCK_100HZ REGISTER(0x40028014)

/* A soft-float build leaves the FPU off, like a core that has none. */
#ifdef __ARM_FP
enum { FPU_ACCESS = 0xF << 20 };
#else
enum { FPU_ACCESS = 0 };
#endif

enum {
    CORTEX_M7_PART = 0xC27,
    TRAP_DIVIDE_BY_ZERO = 1 << 4,
    MMFAR_VALID = 1 << 7,
    MPU_ON_OVER_DEFAULT_MAP = 5,
    READ_ONLY = 6 << 24,
    NO_ACCESS = 1 << 28,
    LARGE_RAM_BYTES = 16 << 20,
    TICKS_PER_100HZ = 250000,
    STOPWATCH_STACK_BYTES = 16,
    STACK_PAINT = 0x57AC57AC,
};

/* Where two regions overlap, the later one holds. */
enum { REGION_FLASH, REGION_NULL, REGION_STACK, REGION_WALLS };

enum { SYS_OPEN = 0x01, SYS_WRITE = 0x05, SYS_READ = 0x06, SYS_EXIT_EXTENDED = 0x20 };
enum { MODE_READ = 1, MODE_WRITE = 5, APPLICATION_EXIT = 0x20026 };

/* From runner.ld and start.S. */
extern unsigned char machine_ram_start[], machine_ram_end[], machine_stack_wall[];
extern uint32_t machine_stack_bottom[];
uintptr_t machine_semihost(uintptr_t operation, const uintptr_t *arguments);
uint32_t *machine_stack_pointer(void);
void machine_sync(void);
uint32_t machine_stopwatch(void *argument, void (*function)(void *), volatile uint32_t *timer);

static uintptr_t from_cli;
static uintptr_t to_cli;

static _Noreturn void stop(uintptr_t status) {
    for (;;) {
        machine_semihost(SYS_EXIT_EXTENDED, (const uintptr_t[]){APPLICATION_EXIT, status});
    }
}

static void transfer(uintptr_t operation, uintptr_t handle, uintptr_t address, size_t bytes) {
    while (bytes > 0) {
        const size_t left =
            machine_semihost(operation, (const uintptr_t[]){handle, address, bytes});
        if (left >= bytes) {
            stop(0);
        }
        address += bytes - left;
        bytes = left;
    }
}

void machine_read(void *data, size_t bytes) {
    transfer(SYS_READ, from_cli, (uintptr_t)data, bytes);
}

void machine_write(const void *data, size_t bytes) {
    transfer(SYS_WRITE, to_cli, (uintptr_t)data, bytes);
}

static uintptr_t open_console(uintptr_t mode) {
    static const char name[] = ":tt";
    return machine_semihost(SYS_OPEN, (const uintptr_t[]){(uintptr_t)name, mode, sizeof name - 1});
}

/* `bytes` is a power of two, or 0 for no region. */
static void protect(size_t region, const void *address, uint32_t bytes, uint32_t access) {
    MPU_RNR = region;
    MPU_RASR = 0;
    if (bytes > 0) {
        MPU_RBAR = (uintptr_t)address;
        MPU_RASR = access | (uint32_t)(__builtin_ctz(bytes) - 1) << 1 | 1;
    }
    machine_sync();
}

void machine_wall(size_t index, const void *address) {
    protect(REGION_WALLS + index, address, address ? MACHINE_WALL_BYTES : 0, NO_ACCESS);
}

void machine_start(void) {
    CPACR |= FPU_ACCESS;
    CCR |= TRAP_DIVIDE_BY_ZERO;
    protect(REGION_FLASH, NULL, RUNNER_FLASH_END, READ_ONLY);
    protect(REGION_NULL, NULL, MACHINE_WALL_BYTES, NO_ACCESS);
    protect(REGION_STACK, machine_stack_wall,
            (uintptr_t)machine_stack_bottom - (uintptr_t)machine_stack_wall, NO_ACCESS);
    MPU_CTRL = MPU_ON_OVER_DEFAULT_MAP;
    machine_sync();
    TIMER_RELOAD = UINT32_MAX;
    TIMER_CTRL = 1;
    from_cli = open_console(MODE_READ);
    to_cli = open_console(MODE_WRITE);
}

void machine_arenas(karat_arena arenas[MACHINE_ARENAS]) {
    const bool m7 = (CPUID >> 4 & 0xFFF) == CORTEX_M7_PART;
    arenas[0].next = machine_ram_start;
    arenas[0].left = (uintptr_t)machine_ram_end - (uintptr_t)machine_ram_start;
    arenas[1].next = m7 ? (unsigned char *)0x60000000 : (unsigned char *)0x21000000;
    arenas[1].left = LARGE_RAM_BYTES;
}

/* Every fault escalates to HardFault, where the MPU is off. */
void machine_fault(const uint32_t *frame) {
    enum { STACKED_PC = 6 };
    runner_reply reply = {.status = RUNNER_FAULT, .detail = CFSR};
    reply.fault_address = reply.detail & MMFAR_VALID ? MMFAR : BFAR;
    if ((uintptr_t)frame >= (uintptr_t)machine_stack_bottom &&
        (uintptr_t)frame < (uintptr_t)machine_ram_start) {
        reply.fault_pc = frame[STACKED_PC];
    }
    machine_write(&reply, sizeof reply);
    stop(1);
}

measurement machine_measure(void (*function)(void *), void *argument) {
    volatile uint32_t *const top = machine_stack_pointer();
    volatile uint32_t *word = machine_stack_bottom;
    for (; word < top; word++) {
        *word = STACK_PAINT;
    }

    const uint32_t started = CLOCK_100HZ;
    const uint32_t fine = machine_stopwatch(argument, function, &TIMER_VALUE);
    const uint64_t coarse = (uint64_t)(CLOCK_100HZ - started) * TICKS_PER_100HZ;

    for (word = machine_stack_bottom; *word == STACK_PAINT; word++) {
    }

    /* The slow clock tells how often the fast one wrapped. A tick is 40 ns, an instruction 128. */
    const uint64_t wraps = (coarse + (1U << 31) - fine) >> 32;
    const uint64_t ticks = wraps << 32 | fine;
    enum { STOPWATCH_INSTRUCTIONS = 2 };
    return (measurement){
        .instructions = ((ticks * 40 + 64) >> 7) - STOPWATCH_INSTRUCTIONS,
        .stack_bytes = (uint32_t)(top - word) * sizeof *word - STOPWATCH_STACK_BYTES,
    };
}
