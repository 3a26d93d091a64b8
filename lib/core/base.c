#include "core/bytes.h"
#include "core/float.h"

size_t karat_string_length(const char *text) {
    size_t length = 0;
    while (text[length] != '\0') {
        length++;
    }
    return length;
}

int karat_string_compare(const char *a, const char *b) {
    size_t i = 0;
    while (a[i] != '\0' && a[i] == b[i]) {
        i++;
    }
    return (unsigned char)a[i] - (unsigned char)b[i];
}

void karat_fill_u8(uint8_t *x, uint8_t value, size_t n) {
    karat_set_bytes(x, value, x == NULL ? 0 : n);
}

void karat_fill_s8(int8_t *x, int8_t value, size_t n) {
    karat_set_bytes(x, value, x == NULL ? 0 : n);
}

void karat_fill_s16(int16_t *x, int16_t value, size_t n) {
    for (size_t i = 0; x != NULL && i < n; i++) {
        x[i] = value;
    }
}

void karat_fill_s32(int32_t *x, int32_t value, size_t n) {
    for (size_t i = 0; x != NULL && i < n; i++) {
        x[i] = value;
    }
}

void karat_fill_s64(int64_t *x, int64_t value, size_t n) {
    for (size_t i = 0; x != NULL && i < n; i++) {
        x[i] = value;
    }
}

void karat_fill_f32(float *x, float value, size_t n) {
    for (size_t i = 0; x != NULL && i < n; i++) {
        x[i] = value;
    }
}

static bool within_s32(float x) {
    return x > -0x1p31F && x < 0x1p31F;
}

static int32_t beyond_s32(float x) {
    if (__builtin_isnan(x)) {
        return 0;
    }
    return x > 0 ? INT32_MAX : INT32_MIN;
}

/* What the cast drops. It is exact: a float has no more bits than its whole part keeps. */
static float fraction(float x) {
    return x - (float)(int32_t)x;
}

int32_t karat_ceil_to_s32(float x) {
    return within_s32(x) ? (int32_t)x + (fraction(x) > 0) : beyond_s32(x);
}

int32_t karat_floor_to_s32(float x) {
    return within_s32(x) ? (int32_t)x - (fraction(x) < 0) : beyond_s32(x);
}

int32_t karat_round_to_s32(float x) {
    return within_s32(x) ? (int32_t)x + (fraction(x) >= 0.5F) - (fraction(x) <= -0.5F)
                         : beyond_s32(x);
}
