/* What firmware without a C library needs. Shapes are in tensor.h. */
#ifndef KARAT_BASE_H
#define KARAT_BASE_H

#include <karat/api.h>

KARAT_BEGIN_DECLS

#define KARAT_FLOAT_HIGHEST 3.40282347e+38F
#define KARAT_FLOAT_LOWEST (-KARAT_FLOAT_HIGHEST)

/* The bytes before the terminating 0. */
KARAT_API size_t karat_string_length(const char *text);

/* Below, equal to or above 0 as a sorts before, with or after b, by unsigned bytes. */
KARAT_API int karat_string_compare(const char *a, const char *b);

/* Copies `bytes` bytes between regions that do not overlap, as memcpy does. Returns `to`. */
KARAT_API void *karat_copy_bytes(void *to, const void *from, size_t bytes);

/* Sets n elements to `value`, or none if x is NULL. */
KARAT_API void karat_fill_u8(uint8_t *x, uint8_t value, size_t n);
KARAT_API void karat_fill_s8(int8_t *x, int8_t value, size_t n);
KARAT_API void karat_fill_s16(int16_t *x, int16_t value, size_t n);
KARAT_API void karat_fill_s32(int32_t *x, int32_t value, size_t n);
KARAT_API void karat_fill_s64(int64_t *x, int64_t value, size_t n);
KARAT_API void karat_fill_f32(float *x, float value, size_t n);

/* Round up or down, saturating at the ends of int32. NaN gives 0. */
KARAT_API int32_t karat_ceil_to_s32(float x);
KARAT_API int32_t karat_floor_to_s32(float x);

/*
 * For any arithmetic type. Each argument is evaluated once, which takes the statement expressions
 * of GCC and Clang. They compare with `<`: a NaN as first argument is returned, any other ignored.
 * KARAT_ABS(-0.0) is +0.0; of the lowest int it is undefined, as in C.
 */
#define KARAT_ABS(x) KARAT_ABS_AS(x, KARAT_LOCAL(__COUNTER__))
#define KARAT_MIN(a, b) KARAT_MIN_AS(a, b, KARAT_LOCAL(__COUNTER__), KARAT_LOCAL(__COUNTER__))
#define KARAT_MAX(a, b) KARAT_MAX_AS(a, b, KARAT_LOCAL(__COUNTER__), KARAT_LOCAL(__COUNTER__))
#define KARAT_CLAMP(x, low, high) KARAT_MIN(KARAT_MAX(x, low), high)
#define KARAT_SWAP(a, b)                                                                           \
    do {                                                                                           \
        __typeof__(a) *const karat_swap_a = &(a);                                                  \
        __typeof__(b) *const karat_swap_b = &(b);                                                  \
        const __typeof__(a) karat_swap_kept = *karat_swap_a;                                       \
        *karat_swap_a = *karat_swap_b;                                                             \
        *karat_swap_b = karat_swap_kept;                                                           \
    } while (0)

/* The workings of the above. Numbered locals let calls nest without shadowing. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the trailing arguments are names to declare. */
#define KARAT_LOCAL(number) KARAT_LOCAL_NAME(number)
#define KARAT_LOCAL_NAME(number) karat_local_##number
#define KARAT_ABS_AS(x, value)                                                                     \
    __extension__({                                                                                \
        __typeof__(x) value = (x);                                                                 \
        value > 0 ? value : 0 - value;                                                             \
    })
#define KARAT_MIN_AS(a, b, first, second)                                                          \
    __extension__({                                                                                \
        __typeof__(a) first = (a);                                                                 \
        __typeof__(b) second = (b);                                                                \
        second < first ? second : first;                                                           \
    })
#define KARAT_MAX_AS(a, b, first, second)                                                          \
    __extension__({                                                                                \
        __typeof__(a) first = (a);                                                                 \
        __typeof__(b) second = (b);                                                                \
        first < second ? second : first;                                                           \
    })
/* NOLINTEND(bugprone-macro-parentheses) */

KARAT_END_DECLS

#endif
