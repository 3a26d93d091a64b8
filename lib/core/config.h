/* What this build has. */
#ifndef KARAT_CORE_CONFIG_H
#define KARAT_CORE_CONFIG_H

/* Meson defines these. Sources that firmware compiles by itself are for a microcontroller. */
#ifndef KARAT_HOSTED
#define KARAT_HOSTED 0
#define KARAT_HAVE_X86 0
#define KARAT_HAVE_NEON 0
#ifdef __ARM_FEATURE_DSP
#define KARAT_HAVE_ARMV7EM 1
#else
#define KARAT_HAVE_ARMV7EM 0
#endif
#endif

#define KARAT_INLINE static inline __attribute__((always_inline))
#define KARAT_NOINLINE __attribute__((noinline))
#define KARAT_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Returns from the caller if the call fails. */
#define KARAT_TRY(call)                                                                            \
    do {                                                                                           \
        const karat_status karat_tried = (call);                                                   \
        if (karat_tried != KARAT_OK) {                                                             \
            return karat_tried;                                                                    \
        }                                                                                          \
    } while (0)

/* The values of karat_isa. */
enum { KARAT_ISA_COUNT = 7 };

/* Of plans, their arrays and scratch: a cache line where there is a cache. */
enum { KARAT_BARE_ALIGNMENT = 8, KARAT_ALIGNMENT = KARAT_HOSTED ? 64 : KARAT_BARE_ALIGNMENT };

#endif
