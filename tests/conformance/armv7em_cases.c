#include "conformance/armv7em_cases.h"
#include <inttypes.h>

m4_suite m4_suite_open(const char *label) {
    need_cortex_m();
    FILE *file = fopen(scratch_path("suite.yaml"), "w");
    cr_assert_not_null(file);
    return (m4_suite){file, rng_for(1, label), 0};
}

void m4_case(m4_suite *suite, const char *op, const char *params, const char *output) {
    fprintf(suite->file, "---\nname: %zu_%s\nop: %s\nparams: {%s}\n", suite->count++, op, op,
            params);
    if (output != NULL) {
        fprintf(suite->file, "output: {%s}\n", output);
    }
    fputs("inputs:\n", suite->file);
}

const char *m4_quantized(int bits, const char *scale, int zero_point) {
    return pool_format(&test_memory, "dtype: int%d, scale: %s, zero_point: %d", bits, scale,
                       zero_point);
}

const char *m4_list(m4_suite *suite, size_t count, int64_t low, int64_t high) {
    enum { LONGEST_VALUE = 22 };
    char *text = pool_alloc(&test_memory, count + 1, LONGEST_VALUE);
    char *end = text;
    *end++ = '[';
    for (size_t i = 0; i < count; i++) {
        end += snprintf(end, LONGEST_VALUE, "%" PRId64 ",", rng_between(&suite->source, low, high));
    }
    *end = ']';
    return text;
}

void m4_input(m4_suite *suite, const char *name, const char *keys, m4_shape shape, int64_t low,
              int64_t high) {
    size_t count = 1;
    fprintf(suite->file, "  %s: {%s, shape: [", name, keys);
    for (size_t i = 0; i < COUNT_OF(shape.sizes) && shape.sizes[i] != 0; i++) {
        fprintf(suite->file, "%zu,", shape.sizes[i]);
        count *= shape.sizes[i];
    }
    const char *data = m4_list(suite, count, low, high);
    fprintf(suite->file, "], data: %s}\n", data);
    pool_release(&test_memory, data);
}

static cJSON *report_of(const m4_suite *suite, const char *arguments) {
    const shell_result result = shell("karat %s suite.yaml --json report.json", arguments);
    cr_assert_eq(result.status, 0, "%s%s", result.out, result.err);
    cJSON *report = cJSON_Parse(read_text("report.json"));
    cJSON *cases = cJSON_DetachItemFromObjectCaseSensitive(report, "cases");
    cJSON_Delete(report);
    cr_assert_eq((size_t)cJSON_GetArraySize(cases), suite->count);
    return cases;
}

void m4_suite_check(m4_suite *suite) {
    static const char *const commands[] = {"check --no-skips --backend cortex-m4",
                                           "check --no-skips --backend cortex-m7"};
    cr_assert_eq(fclose(suite->file), 0);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        cJSON *cases = report_of(suite, commands[i]);
        const cJSON *each = NULL;
        cJSON_ArrayForEach(each, cases) {
            expect_contains(cJSON_GetStringValue(cJSON_GetObjectItem(each, "kernel")), "_armv7em");
        }
        cJSON_Delete(cases);
    }
}

cJSON *m4_suite_costs(m4_suite *suite) {
    cr_assert_eq(fclose(suite->file), 0);
    return report_of(suite, "bench --backend cortex-m4");
}
