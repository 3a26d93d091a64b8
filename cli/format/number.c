#include "format/number.h"
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* digits * 10^exponent */
typedef struct decimal {
    uint64_t digits;
    int exponent;
} decimal;

static char *put_digits(char *at, uint64_t value) {
    size_t length = 1;
    for (uint64_t rest = value / 10; rest > 0; rest /= 10) {
        length++;
    }
    for (size_t i = length; i-- > 0; value /= 10) {
        at[i] = (char)('0' + value % 10);
    }
    return at + length;
}

static number_text decimal_text(bool negative, decimal value) {
    char digits[24];
    const int length = (int)(put_digits(digits, value.digits) - digits);
    const int magnitude = length + value.exponent - 1;
    const bool scientific = magnitude < -4 || magnitude > 8;
    const int whole = scientific ? 1 : magnitude + 1; /* digits before the point */
    number_text result = {{negative ? '-' : 0}};
    char *at = result.text + negative;
    for (int i = whole > 0 ? 0 : whole - 1; i < length || i <= whole; i++) {
        if (i == whole) {
            *at++ = '.';
        }
        *at++ = i >= 0 && i < length ? digits[i] : '0';
    }
    if (scientific) {
        *at++ = 'e';
        *at++ = magnitude < 0 ? '-' : '+';
        *at = '0';
        put_digits(at + (abs(magnitude) < 10), (uint64_t)abs(magnitude));
    }
    return result;
}

static number_text special_text(double value) {
    if (isnan(value)) {
        return (number_text){"nan"};
    }
    if (isinf(value)) {
        return value < 0 ? (number_text){"-inf"} : (number_text){"inf"};
    }
    return signbit(value) ? (number_text){"-0.0"} : (number_text){"0.0"};
}

/* For exponents of -32 to 55, to within an ulp and a half. */
static double power_of_ten(int exponent) {
    static const double coarse[] = {1e-32, 1e-24, 1e-16, 1e-8, 1,   1e8,
                                    1e16,  1e24,  1e32,  1e40, 1e48};
    static const double fine[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7};
    return coarse[(exponent + 32) / 8] * fine[(exponent + 32) % 8];
}

/* Of the whole numbers in the range with the most trailing zeros, the nearest to `ideal`. */
static decimal roundest_between(uint64_t low, uint64_t high, double ideal) {
    decimal result = {0};
    double unit = 1;
    while ((low + 9) / 10 <= high / 10) {
        low = (low + 9) / 10;
        high /= 10;
        unit *= 10;
        result.exponent++;
    }
    const uint64_t nearest = (uint64_t)llrint(ideal / unit);
    result.digits = nearest < low ? low : nearest > high ? high : nearest;
    return result;
}

/* Also by way of a double, which is how Python reads it. */
static bool reads_back(uint64_t digits, int exponent, float value) {
    char text[40];
    snprintf(text, sizeof text, "%llue%d", (unsigned long long)digits, exponent);
    return strtof(text, NULL) == value && (float)strtod(text, NULL) == value;
}

/*
 * Scales the interval that rounds to `value` to nine or ten digits before the point. Doubles hold
 * its ends to within 1e-6 there, so only a whole number that close to an end has to be read back.
 */
static decimal shortest_decimal(float value) {
    const double doubt = 1e-5;
    const double below = nextafterf(value, 0);
    const double above = value == FLT_MAX ? 0x1p128 : nextafterf(value, INFINITY);
    const int shift = 8 - (int)floor(ilogbf(value) * 0.30103);
    const double scale = power_of_ten(shift);
    const double start = (value + below) / 2 * scale;
    const double end = (value + above) / 2 * scale;
    uint64_t low = (uint64_t)ceil(start - doubt);
    uint64_t high = (uint64_t)(end + doubt);
    low += (double)low < start + doubt && !reads_back(low, -shift, value);
    high -= (double)high > end - doubt && !reads_back(high, -shift, value);
    decimal result = roundest_between(low, high, value * scale);
    result.exponent -= shift;
    return result;
}

number_text float_text(float value) {
    if (!isfinite(value) || value == 0) {
        return special_text(value);
    }
    return decimal_text(value < 0, shortest_decimal(fabsf(value)));
}

number_text double_text(double value) {
    if (!isfinite(value) || value == 0) {
        return special_text(value);
    }
    char text[32];
    int decimals = -1;
    do {
        snprintf(text, sizeof text, "%.*e", ++decimals, fabs(value));
    } while (decimals < DBL_DECIMAL_DIG - 1 && strtod(text, NULL) != fabs(value));
    decimal result = {0};
    const char *at = text;
    for (; *at != 'e'; at++) {
        result.digits = *at == '.' ? result.digits : result.digits * 10 + (uint64_t)(*at - '0');
    }
    result.exponent = (int)strtol(at + 1, NULL, 10) - decimals;
    return decimal_text(value < 0, result);
}

number_text element_text(const karat_tensor *tensor, size_t index) {
    if (karat_dtype_is_float(tensor->dtype)) {
        return float_text((float)tensor_get(tensor, index));
    }
    const int64_t value = tensor_get_integer(tensor, index);
    if (!karat_dtype_is_integer(tensor->dtype)) {
        return value ? (number_text){"true"} : (number_text){"false"};
    }
    number_text result = {{value < 0 ? '-' : 0}};
    put_digits(result.text + (value < 0), value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
    return result;
}

const char *difference_text(const karat_tensor *got, const karat_tensor *want, size_t index,
                            pool *memory) {
    return pool_format(memory, "%s: got %s, want %s", coordinates_text(&want->shape, index, memory),
                       element_text(got, index).text, element_text(want, index).text);
}
