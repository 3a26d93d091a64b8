/* Narrowing gen to what a kernel claims, and sweeping geometries. */
#include "conform/generate/generate.h"
#include "oracle/resolved.h"
#include "support/shell.h"

static bool note_values(void *context, test_case *made, pool *memory, problem *why) {
    (void)why;
    unsigned *seen = context;
    const resolved params = resolve_parameters(&made->call, memory);
    seen[0] |= 1U << made->call.params.activation;
    seen[1] |= 1U << (made->call.params.stride[0] * 4 + made->call.params.stride[1]);
    seen[2] |= 1U << params.groups;
    seen[3] |= 1U << params.input_channels;
    return true;
}

Test(gen_options, lists_and_sizes_hold_and_each_value_comes_up) {
    const char *spellings[][4] = {
        {"activation=none,relu6", "stride=2,[1,3]", "groups=1", "in_channels=8,3"},
        {"Activation=[none, relu6]", "stride=[[2,2], [1,3]]", "groups=[1]", "in_channels=8 | 3"},
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const generate_request request = {.count = 40, .params = {spellings[i], 4}};
        unsigned seen[4] = {0};
        size_t made = 0;
        problem why;
        cr_assert(generate_cases(&request, OP_CONV2D, note_values, seen, &made, &why));
        cr_expect_eq(made, 40, "%s", why.text);
        cr_expect_eq(seen[0], 1U << KARAT_ACTIVATION_NONE | 1U << KARAT_ACTIVATION_RELU6);
        cr_expect_eq(seen[1], 1U << (2 * 4 + 2) | 1U << (1 * 4 + 3));
        cr_expect_eq(seen[2], 1U << 1);
        cr_expect_eq(seen[3], 1U << 8 | 1U << 3);
    }
}

Test(gen_options, exclude_takes_names_and_features) {
    expect_status(shell("karat gen fully_connected neg abs --count 20 --exclude neg --out a"), 2);
    const shell_result result = shell("karat gen fully_connected --dtype int8 --count 30 --out a "
                                      "--exclude '*ties*' --exclude 'A Bias'");
    expect_contains(result.out, "wrote 30 cases");
    expect_status(shell("grep -r '  bias:' a/fully_connected"), 1);
    expect_status(shell("ls a/fully_connected | grep ties"), 1);
    expect_contains(shell("karat gen a --exclude crossed --out b; ls b/*").out, "int8_usual");
    expect_status(shell("ls b/* | grep crossed"), 1);
    expect_contains(shell("karat gen conv2d --features").out, "  groups = 1 | groups > 1\n");
}

Test(gen_options, refuses_what_makes_no_sense) {
    static const char *const rows[][2] = {
        {"conv2d --profile tflite", "tflite-micro"},
        {"pow --profile tflite-micro", "TFLite Micro has no"},
        {"conv2d --profile tflite-micro --dtype uint8", "TFLite Micro has no uint8"},
        {"max_pool2d --profile tflite-micro -p padding=[1,0,0,1]", "cannot make a case"},
        {"conv2d -p groups=many", "expected a size"},
        {"conv2d -p groups=-1", "expected a size"},
        {"conv2d -p groups=0", "from 1 to"},
        {"neg --dtype int8 -p rows=4000000 -p length=4000000", "cannot make a case"},
        {"conv2d -p stride=[1,2,2,1]", "stride"},
        {"conv2d -p activation=relu,gelu", "gelu"},
        {"conv2d -p activation=relu,", "activation"},
        {"conv2d --exclude 'groups > 2'", "--features"},
        {"add --sweep", "no window"},
        {"neg x=1 --sweep", "for invented cases"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const shell_result result = shell("karat gen %s --out out", rows[i][0]);
        expect_status(result, 2);
        expect_contains(result.err, rows[i][1]);
    }
    expect_status(shell("test -e out"), 1);
}

/* By the padding, and the image, the window and the stride of each axis. */
typedef bool geometries[2][4][3][3][4][3][3];

static bool note_geometry(void *context, test_case *made, pool *memory, problem *why) {
    (void)why;
    const resolved params = resolve_parameters(&made->call, memory);
    const window_axis *h = &params.window[0];
    const window_axis *w = &params.window[1];
    cr_expect_leq(call_bytes(&made->call), 100, "%s", made->name);
    if (KARAT_MAX(h->input, w->input) <= 4 && KARAT_MAX(h->size, w->size) <= 3 &&
        KARAT_MAX(h->stride, w->stride) <= 3) {
        bool *seen =
            &(*(geometries *)context)[made->call.params.padding.mode][h->input - 1][h->size - 1]
                                     [h->stride - 1][w->input - 1][w->size - 1][w->stride - 1];
        cr_expect(!*seen, "%s comes twice", made->name);
        *seen = true;
    }
    return true;
}

Test(gen_options, a_sweep_has_each_small_geometry_once) {
    const generate_request request = {
        .sweep = true, .has_dtype = true, .dtype = KARAT_INT8, .max_bytes = 100};
    static geometries seen;
    size_t made = 0;
    problem why;
    cr_assert(generate_cases(&request, OP_MAX_POOL2D, note_geometry, seen, &made, &why));
    size_t count = 0;
    for (size_t i = 0; i < sizeof seen; i++) {
        count += ((const bool *)seen)[i];
    }
    /* Under `valid`, 9 of the 12 images and windows of an axis fit. */
    cr_expect_eq(count, 36 * 36 + 27 * 27);
}
