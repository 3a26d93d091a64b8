/* What this build has. Meson defines KARAT_HOSTED and the KARAT_HAVE_ names as 0 or 1. */
#ifndef KARAT_CORE_CONFIG_H
#define KARAT_CORE_CONFIG_H

#if !defined(KARAT_HOSTED) || !defined(KARAT_HAVE_X86) || !defined(KARAT_HAVE_NEON) ||             \
    !defined(KARAT_HAVE_ARMV7EM)
#error "define KARAT_HOSTED, KARAT_HAVE_X86, KARAT_HAVE_NEON and KARAT_HAVE_ARMV7EM"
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

/* Of plans, their arrays and scratch: a cache line where there is a cache. */
enum { KARAT_BARE_ALIGNMENT = 8, KARAT_ALIGNMENT = KARAT_HOSTED ? 64 : KARAT_BARE_ALIGNMENT };

#endif
