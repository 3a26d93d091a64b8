#include "format/json_write.h"
#include "format/number.h"
#include "support/shell.h"
#include "util/random.h"
#include <float.h>
#include <math.h>
#include <stdlib.h>

Test(number_text, floats_are_short_and_always_have_a_point) {
    static const struct {
        float value;
        const char *text;
    } rows[] = {
        {0.1F, "0.1"},
        {-0.0F, "-0.0"},
        {100, "100.0"},
        {1e-4F, "0.0001"},
        {1e-5F, "1.0e-05"},
        {16777216, "16777216.0"},
        {9e9F, "9.0e+09"}, /* a tie, which reads back because it goes to the even side */
        {FLT_MAX, "3.4028235e+38"},
        {FLT_MIN, "1.1754944e-38"},
        {FLT_TRUE_MIN, "1.0e-45"},
        {7.038531e-26F, "7.0385307e-26"}, /* the shorter text goes wrong by way of a double */
        {-INFINITY, "-inf"},
        {NAN, "nan"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const number_text number = float_text(rows[i].value);
        cr_expect_str_eq(number.text, rows[i].text);
    }
}

static int significant_digits(const char *text) {
    int count = 0;
    int last = 0;
    for (; *text && *text != 'e'; text++) {
        count += (*text > '0' && *text <= '9') || (*text == '0' && count > 0);
        last = *text > '0' ? count : last;
    }
    return last;
}

Test(number_text, random_floats_read_back_and_no_shorter_text_would) {
    rng source = rng_for(1, "number_text");
    for (int i = 0; i < 200000; i++) {
        const uint32_t bits = (uint32_t)rng_between(&source, 1, 0x7f7fffff);
        float value = 0;
        memcpy(&value, &bits, sizeof value);
        const number_text number = float_text(value);
        const int digits = significant_digits(number.text);
        char shorter[32];
        snprintf(shorter, sizeof shorter, "%.*e", digits - 2, value);
        if (strtof(number.text, NULL) != value || (float)strtod(number.text, NULL) != value ||
            (digits > 1 && strtof(shorter, NULL) == value)) {
            cr_assert_fail("%a is written as %s", value, number.text);
        }
    }
}

Test(number_text, doubles_are_short_and_exact) {
    const double values[] = {2e-6, 0.1 + 0.2, -DBL_MAX, 3};
    const char *texts[] = {"2.0e-06", "0.30000000000000004", "-1.7976931348623157e+308", "3.0"};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        const number_text number = double_text(values[i]);
        cr_expect_str_eq(number.text, texts[i]);
    }
}

Test(json_string, escapes_what_json_or_yaml_would_misread) {
    char text[128] = {0};
    FILE *stream = fmemopen(text, sizeof text, "w");
    json_print_string(stream, "a\"\\\n\x01\x7f\xc3\xa9\xe2\x80\xa8\xff\xc3");
    fclose(stream);
    cr_expect_str_eq(text, "\"a\\\"\\\\\\n\\u0001\\u007f\xc3\xa9\\u2028\\ufffd\\ufffd\"");
}
