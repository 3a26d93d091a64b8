/* Every vector path of this CPU, thread count and in-place run against the portable kernels. */
#include "unit/stream_draw.h"
#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>

static void expect_agreement(stream_op op, size_t calls) {
    size_t ran = 0;
    for (size_t seed = 0; seed < calls; seed++) {
        char label[40];
        (void)snprintf(label, sizeof label, "op %d, seed %zu", (int)op, seed);
        rng source = rng_for(seed, label);
        /* A few are large enough for threads. */
        const size_t most = seed % 64 == 0 ? 600000 : seed % 4 == 0 ? 12000 : 400;
        const stream_call call = stream_draw(&source, op, most);
        karat_setup portable = {
            .struct_size = sizeof portable, .max_isa = KARAT_ISA_PORTABLE, .threads = 1};
        if (call.x[0].data != NULL && stream_prepare(&call, &portable) == KARAT_OK) {
            void *const want = malloc(karat_tensor_bytes(&call.y) + 1);
            cr_assert_eq(stream_run(&call, portable, -1, want), KARAT_OK, "%s", label);
            stream_expect_bits(&call, want, label);
            free(want);
            ran++;
        }
        stream_forget();
    }
    cr_assert_gt(ran, calls / 3, "too few of the calls were valid");
}

Test(stream_paths, agree_on_binary_ops) {
    expect_agreement(STREAM_BINARY, 1000);
}

Test(stream_paths, agree_on_unary_ops) {
    expect_agreement(STREAM_UNARY, 200);
    expect_agreement(STREAM_CLAMP, 100);
    expect_agreement(STREAM_LEAKY_RELU, 200);
    expect_agreement(STREAM_CONVERT, 500);
}

Test(stream_paths, agree_on_selection) {
    expect_agreement(STREAM_WHERE, 400);
    expect_agreement(STREAM_WHERE_ZEROS, 400);
}

Test(stream_paths, agree_on_softmax) {
    expect_agreement(STREAM_SOFTMAX, 190);
    expect_agreement(STREAM_LOG_SOFTMAX, 60);
}

Test(stream_paths, agree_on_pools) {
    expect_agreement(STREAM_MAX_POOL, 400);
    expect_agreement(STREAM_AVG_POOL, 400);
}

Test(stream_paths, agree_on_reductions) {
    expect_agreement(STREAM_SUM, 300);
    expect_agreement(STREAM_MEAN, 300);
}

Test(stream_paths, agree_on_layouts) {
    expect_agreement(STREAM_SHUFFLE, 400);
    expect_agreement(STREAM_TRANSPOSE, 400);
    expect_agreement(STREAM_SLICE, 200);
    expect_agreement(STREAM_PAD, 100);
    expect_agreement(STREAM_CONCAT, 150);
}
