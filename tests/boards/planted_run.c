/*
 * Takes karat_run's place in a runner (ld --wrap), to misbehave as a faulty kernel would. The case
 * is `neg` of four int32 values, and the first picks the fault.
 */
#include <karat/karat.h>

typedef karat_status run_function(const karat_plan *plan, const void *const *inputs, size_t count,
                                  void *output, void *scratch, size_t scratch_bytes);
run_function real_run __asm__("__real_karat_run");
run_function planted_run __asm__("__wrap_karat_run");

static const int32_t in_flash = 1;

static int32_t recurse(volatile int32_t depth) {
    return depth < 0 ? 0 : recurse(depth + 1) + depth;
}

static void misbehave(int32_t fault, volatile int32_t *x, volatile int32_t *y, void *plan) {
    switch (fault) {
    case 1:
        y[4] = 0;
        break;
    case 2:
        y[-1] = 0;
        break;
    case 3:
        x[1]++;
        break;
    case 4:
        (void)x[4];
        break;
    case 5:
        __asm__ volatile("ldr r0, [%0]" : : "r"(NULL) : "r0");
        break;
    case 6:
        *(volatile int32_t *)&in_flash = 0;
        break;
    case 7:
        __asm__ volatile("ldrd r0, r1, [%0]" : : "r"((uintptr_t)x + 1) : "r0", "r1");
        break;
    case 8:
        y[0] = x[0] / x[3];
        break;
    case 9:
        y[0] = recurse(0);
        break;
    case 10:
        while (x[0] != 0) {
        }
        break;
    case 11:
        ((unsigned char *)plan)[9]++;
        break;
    case 12:
        y[0] += (int32_t)((uintptr_t)y % 8);
        break;
    default:
        break;
    }
}

/* `turns` times 7 instructions, which take 2 + 1 + 3 + 7 + 1 + 1 + 3 cycles. */
static void spend(int32_t turns, const int32_t *x) {
    __asm__ volatile("1: ldr r0, [%1]\n ldr r1, [%1]\n ldrd r0, r1, [%1]\n sdiv r0, r0, r0\n nop\n"
                     "subs %0, #1\n bne 1b"
                     : "+r"(turns)
                     : "r"(x)
                     : "r0", "r1", "cc");
}

karat_status planted_run(const karat_plan *plan, const void *const *inputs, size_t count,
                         void *output, void *scratch, size_t scratch_bytes) {
    int32_t *const x = (int32_t *)inputs[0];
    int32_t *const y = output;
    const int32_t kept = y[2];
    const karat_status status = real_run(plan, inputs, count, output, scratch, scratch_bytes);
    if (x[0] == 13) {
        y[2] = kept;
    } else if (x[0] == 14) {
        spend(x[1], x);
    }
    misbehave(x[0], x, y, (void *)plan);
    return status;
}
