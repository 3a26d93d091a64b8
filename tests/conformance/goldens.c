/* The stored vectors pass on all five backends, with equal digests on all but the oracle. */
#include "support/shell.h"

static void check_on(const char *backend, const char *vectors) {
    expect_status(shell("karat check '%s' --backend %s --no-skips --json report.json && "
                        "grep -o '\"digest\": \"[0-9a-f]*\"' report.json > %s.digests",
                        vectors, backend, backend),
                  0);
}

static void agree(const char *vectors, const char *const backends[2]) {
    check_on("portable", vectors);
    for (size_t i = 0; i < 2; i++) {
        check_on(backends[i], vectors);
        if (strcmp(backends[i], "oracle") != 0) {
            expect_status(shell("diff portable.digests %s.digests", backends[i]), 0);
        }
    }
}

static const char *const in_process[] = {"host", "oracle"};
static const char *const under_qemu[] = {"cortex-m4", "cortex-m7"};

Test(goldens, specs_in_process) {
    agree(source_path("specs"), in_process);
}

Test(goldens, specs_on_cortex_m) {
    need_cortex_m();
    agree(source_path("specs"), under_qemu);
}

Test(goldens, further_vectors_in_process) {
    agree(shared_path("vectors"), in_process);
}

Test(goldens, further_vectors_on_cortex_m) {
    need_cortex_m();
    agree(shared_path("vectors"), under_qemu);
}
