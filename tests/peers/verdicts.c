/* What Karat says of kernels that were written elsewhere. */
#include "support/shell.h"
#include <stdlib.h>

static const char *const layers[] = {"fully_connected", "conv2d", "depthwise_conv2d"};

/* As a command for --exec. */
static const char *adapter(const char *name) {
    const char *path = pool_format(&test_memory, "tests/peers/%s_adapter", name);
    need_program(build_path(path));
    return pool_format(&test_memory, "\"$BUILD\"/%s {dir} {out_bin}", path);
}

/* VNNI would not saturate. One thread, as the cases already run in parallel. */
static const char *onednn_with_avx2(void) {
    if (shell("grep -qw avx2 /proc/cpuinfo").status != 0) {
        cr_skip_test("this CPU has no AVX2");
    }
    return pool_format(&test_memory, "ONEDNN_MAX_CPU_ISA=AVX2 OMP_NUM_THREADS=1 %s",
                       adapter("onednn"));
}

static size_t occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (const char *at = strstr(text, part); at != NULL; at = strstr(at + 1, part)) {
        count++;
    }
    return count;
}

typedef struct findings {
    size_t cases, passed, failed, rounding, overflow, unexplained;
    const char *printed;
} findings;

/* Leaves the op's cases in a folder of its name. */
static findings check_layer(const char *op, const char *rule, const char *command) {
    expect_status(shell("karat gen %s --dtype int8 -p requantize=%s --out %s", op, rule, op), 0);
    const shell_result result = shell("karat check %s --exec '%s' --json report", op, command);
    const char *whole = read_text("report");
    const char *groups = strstr(whole, "\"groups\": [");
    cr_assert_not_null(groups);
    const char *report = pool_format(&test_memory, "%.*s", (int)(groups - whole), whole);
    const findings found = {
        .cases = occurrences(report, "\"status\": "),
        .passed = occurrences(report, "\"status\": \"passed\""),
        .failed = occurrences(report, "\"status\": \"failed\""),
        .rounding = occurrences(report, "\"cause\": \"rounding\""),
        .overflow = occurrences(report, "\"cause\": \"overflow\""),
        .unexplained = occurrences(report, "\"cause\": \"unexplained\""),
        .printed = result.out,
    };
    expect_status(result, found.failed > 0 ? 1 : 0);
    cr_expect_geq(found.cases, 50, "%s", op);
    cr_expect_geq(3 * (found.passed + found.failed), 2 * found.cases, "too many skips:\n%s",
                  result.out);
    return found;
}

Test(peer_xnnpack, passes_under_float32) {
    const char *command = adapter("xnnpack");
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        const findings found = check_layer(layers[i], "float32", command);
        cr_expect_eq(found.failed, 0, "%s", found.printed);
    }
}

Test(peer_xnnpack, held_to_double_rounding_it_fails_by_rounding) {
    const char *command = adapter("xnnpack");
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        const findings found = check_layer(layers[i], "double_rounding", command);
        cr_expect_geq(10 * found.failed, found.cases, "%s", found.printed);
        cr_expect_eq(found.rounding, found.failed, "%s", found.printed);
        expect_contains(found.printed, "float32");
        cr_expect_leq(occurrences(found.printed, "failures of "), 2, "%s", found.printed);
    }
}

/* Its few other failures are real: it adds the bias in float32, which loses bits past 2^24. */
Test(peer_onednn, saturated_pairs_of_products_are_overflow) {
    const char *command = onednn_with_avx2();
    for (size_t i = 0; i < 2; i++) {
        const findings found = check_layer(layers[i], "float32", command);
        cr_expect_geq(2 * found.failed, found.cases, "%s", found.printed);
        cr_expect_geq(10 * found.overflow, 9 * found.failed, "%s", found.printed);
        cr_expect_eq(found.overflow + found.rounding + found.unexplained, found.failed, "%s",
                     found.printed);
    }
}

/* Its depthwise kernel widens before it multiplies. */
Test(peer_onednn, depthwise_is_not_blamed_for_saturating) {
    const findings found = check_layer("depthwise_conv2d", "float32", onednn_with_avx2());
    cr_expect_geq(10 * found.passed, 9 * found.cases, "%s", found.printed);
    cr_expect_eq(found.rounding + occurrences(found.printed, "products in float32"), found.failed,
                 "%s", found.printed);
}

Test(peer_onednn, an_overflow_shrinks_to_a_few_values) {
    const char *command = onednn_with_avx2();
    expect_status(shell("karat gen conv2d --dtype int8 -p requantize=float32 --out cases"), 0);
    const shell_result result = shell("karat shrink cases --exec '%s' --out small", command);
    expect_status(result, 0);
    expect_contains(result.out, "cause: overflow");
    const char *size = strstr(result.out, " values to ");
    cr_assert_not_null(size);
    cr_expect_leq(strtol(size + strlen(" values to "), NULL, 10), 48, "%s", result.out);
    expect_status(shell("karat check small"), 0);
    expect_status(shell("karat check small --exec '%s'", command), 1);
}
