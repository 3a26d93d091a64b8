/* check --outputs, on chains of layers that are written and run here one layer at a time. */
#include "support/shell.h"

typedef struct test_layer {
    const char *name;
    const char *call;    /* with A and B for the files of its inputs */
    const char *sources; /* as `layer` has them */
} test_layer;

#define Q(scale) "--output '{dtype: int8, scale: " #scale "}'"

/* A residual block: the add takes layers 0 and 3. */
static const test_layer quantized[] = {
    {"00_fully_connected", "fully_connected x=x.json weights=w.json " Q(0.9), ""},
    {"01_fully_connected", "fully_connected x=$D/0.json weights=w.json " Q(2.9),
     "x: m/00_fully_connected"},
    {"02_reshape", "reshape x=$D/1.json -p shape=[-1,16]", "x: m/01_fully_connected"},
    {"03_fully_connected", "fully_connected x=$D/2.json weights=w.json " Q(9.3), "x: m/02_reshape"},
    {"04_add", "add a=$D/0.json b=$D/3.json " Q(10),
     "a: m/00_fully_connected, b: m/03_fully_connected"},
    {NULL, NULL, NULL},
};

static const test_layer real[] = {
    {"00_exp", "exp x=[0.1,0.7,1.3,2.9]", ""},
    {"01_reshape", "reshape x=$D/0.json -p shape=[2,2]", "x: m/00_exp"},
    {"02_exp", "exp x=$D/1.json", "x: m/01_reshape"},
    {NULL, NULL, NULL},
};

static void write_matrix(const char *file, size_t rows, double scale, int most) {
    text_stream text;
    fprintf(text_begin(&text),
            "{\"dtype\": \"int8\", \"scale\": %g, \"shape\": [%zu, 16], \"data\": [", scale, rows);
    for (size_t i = 0; i < rows * 16; i++) {
        fprintf(text.stream, "%s%d", i > 0 ? "," : "",
                (int)((i * i * 7919 + i * rows) % 251) % (2 * most + 1) - most);
    }
    fputs("]}", text.stream);
    write_text(file, text_end(&text, &test_memory));
}

/* Into `layers`; without `named` sources they are as release 1.0 wrote them. */
static void import(const test_layer *model, bool named) {
    write_matrix("x.json", 24, 0.25, 125);
    write_matrix("w.json", 16, 0.5, 2);
    shell("rm -rf layers golden; mkdir layers golden");
    for (size_t i = 0; model[i].name != NULL; i++) {
        const test_layer *next = &model[i];
        expect_status(
            shell("D=golden; rm -rf one; karat run %s -o $D/%zu.json && karat gen %s --out one && "
                  "cp -r one/tensors layers 2>/dev/null; "
                  "sed 's|^name: .*|name: m/%s|' one/*.yaml > layers/%s.yaml && "
                  "{ ! %s || echo 'layer: {sources: {%s}}' >> layers/%s.yaml; }",
                  next->call, i, next->call, next->name, next->name, named ? "true" : "false",
                  next->sources, next->name),
            0);
    }
}

/* The user's run, into `dumps`. extra[i] is added to layer i's command. */
static void dump(const test_layer *model, const char *const extra[5]) {
    shell("rm -rf dumps; mkdir dumps");
    for (size_t i = 0; model[i].name != NULL; i++) {
        expect_status(shell("D=dumps; karat run %s -o $D/%zu.json %s", model[i].call, i,
                            extra[i] ? extra[i] : ""),
                      0);
    }
}

static const char *check(const char *before, int status) {
    const shell_result run =
        shell("%s\nkarat check layers --outputs dumps --json j --junit x --html h", before);
    expect_status(run, status);
    return pool_format(&test_memory, "%s%s", run.out, run.err);
}

static void expect_finding(const char *printed, const char *finding) {
    const char *const reports[] = {printed, read_text("j"), read_text("x"), read_text("h")};
    for (size_t i = 0; i < COUNT_OF(reports); i++) {
        expect_contains(reports[i], finding);
    }
}

static const char relu[] = "-p activation=relu";
static const char single[] = "-p requantize=single_rounding";

Test(layers, only_the_layers_at_fault_fail) {
    for (int named = 0; named < 2; named++) {
        import(quantized, named);
        dump(quantized, (const char *[5]){relu, [3] = single});
        const char *out = check("", 1);
        expect_contains(out, "The first layer that diverges is m/00_fully_connected.\n3 passed, 2 "
                             "failed, 0 skipped\n");
        expect_finding(out, "that they were given: m/00_fully_connected, m/03_fully_connected.");
        expect_contains(out, "cause: saturation");
        expect_contains(out, "cause: rounding");
        expect_contains(out,
                        "again: karat check layers --case m/03_fully_connected --outputs dumps\n");
        expect_status(shell("karat check layers --case m/04_add --outputs dumps"), 0);
    }
}

Test(layers, a_rule_that_the_whole_run_follows_is_said_once_and_judged_by) {
    import(quantized, true);
    dump(quantized, (const char *[5]){single, single, NULL, single, single});
    expect_finding(check("", 0), "Your run rounds by the rule single_rounding");
    dump(quantized, (const char *[5]){single, single, NULL, single, relu});
    const char *out = check("", 1);
    expect_contains(out, "by the rule single_rounding");
    expect_contains(out, "is m/04_add.\n4 passed, 1 failed");
}

Test(layers, missing_dumps_leave_a_range_in_doubt) {
    for (int named = 0; named < 2; named++) {
        import(quantized, named);
        dump(quantized, (const char *[5]){relu});
        expect_contains(check("rm dumps/[12].json", 1), "2 passed, 1 failed, 2 skipped");
        dump(quantized, (const char *[5]){NULL, relu});
        const char *out = check("rm dumps/[124].json", 1);
        expect_finding(out,
                       "The layers from m/01_fully_connected to m/03_fully_connected are in doubt");
        expect_finding(out, "No dump shows anything of m/04_add.");
    }
}

Test(layers, float_rounding_in_one_layer_fails_no_other) {
    for (int named = 0; named < 2; named++) {
        import(real, named);
        /* exp(2.9) is one step too large, as it may be. */
        const char *run = "D=dumps; mkdir -p $D; sed s/18.174147/18.174149/ golden/0.json > "
                          "$D/0.json; ! cmp -s golden/0.json $D/0.json || exit 9;"
                          "karat run reshape x=$D/0.json -p shape=[2,2] -o $D/1.json; karat run "
                          "exp x=$D/1.json -o $D/2.json";
        expect_contains(check(run, 0), "3 passed");
        expect_contains(check("rm dumps/[01].json", 0), "1 passed, 0 failed, 2 skipped");
        expect_contains(check("echo 3,7,39,7.8e7 > dumps/2.csv; rm dumps/2.json", 1),
                        "from m/00_exp to m/02_exp");
        shell("rm -r dumps");
    }
}

Test(layers, right_values_are_right_in_any_dtype_and_two_dumps_are_an_error) {
    import(quantized, true);
    dump(quantized, (const char *[5]){0});
    const char *out =
        check("plain() { sed 's/\"scale.*\"data/\"data/' dumps/$1.json; rm dumps/$1.json; }\n"
              "plain 0 | karat run convert x=- --output int64 -o dumps/00_fully_connected.npy\n"
              "plain 1 | karat run convert x=- --output float32 -o dumps/layer_1.bin\n"
              "plain 2 | karat run convert x=- --output int32 -o dumps/02.bin\n"
              "plain 3 | sed 's/.*\\[//; s/].*//' > dumps/3.csv\n"
              "karat run convert x=dumps/4.json --output float32 -o dumps/4.npy; rm dumps/4.json",
              0);
    expect_contains(out, "5 passed");
    expect_contains(check("cp dumps/00_fully_connected.npy dumps/0.npy", 2),
                    "could be its output; keep one");
}

Test(layers, a_known_difference_is_said_and_not_blamed) {
    static const char spec[] =
        "{name: m/00_neg, op: neg, inputs: {x: {dtype: int8, data: [1, 5]}}, %s}";
    write_text("dumps/0.json", "[-1, -7]");
    write_text("layers/s.yaml",
               pool_format(&test_memory, spec, "layer: {inexact: a table, inexact_by: 2}"));
    expect_finding(check("", 0), "not bit-exact with TFLite Micro: a table");
    expect_contains(check("sed -i 's/_by: 2/_by: 1/' layers/s.yaml", 1), "note: not bit-exact");
    write_text("layers/s.yaml",
               pool_format(&test_memory, spec,
                           "note: 'Operator 0, NEG. Not bit-exact with TFLite Micro: a table.'"));
    const char *out = check("", 1);
    expect_contains(out, "SKIP m/00_neg: 1 of 2 elements differ, by up to 2");
    expect_contains(out, "TFLite Micro: a table\n");
    cr_expect_str_eq(shell("karat check layers").out, "1 passed, 0 failed, 0 skipped\n");
}

Test(layers, inputs_that_no_dump_shows_blame_no_layer) {
    write_text(
        "layers/s.yaml",
        "{name: m/00_neg, op: neg, inputs: {x: {dtype: int8, data: [1]}}, layer: {sources: {}}}\n"
        "--- {name: m/02_neg, op: neg, inputs: {x: {dtype: int8, data: [2]}}, layer: {sources: {x: "
        "m/01_custom}}}\n"
        "--- {name: m/03_neg, op: neg, inputs: {x: {dtype: int8, data: [3]}}, layer: {sources: {x: "
        "state}}}\n");
    const char *out = check("mkdir dumps; cd dumps; echo -1 > 0.txt; echo 9 > 1.txt; echo -9 > "
                            "2.txt; echo 0 > 3.txt; cd ..",
                            1);
    expect_contains(out, "is m/03_neg.\n2 passed, 1 failed");
    out = check("rm dumps/1.txt", 0);
    expect_contains(out, "The layers from m/01_custom to m/02_neg are in doubt");
    expect_contains(out, "1 passed, 0 failed, 2 skipped");
    out = check("echo 2 > dumps/1.txt; echo -2 > dumps/2.txt; echo 0 > dumps/4.txt; "
                "echo '--- {name: m/04_neg, op: neg, inputs: {x: [4]}}' >> layers/s.yaml",
                1);
    expect_contains(out, "is m/04_neg.\n2 passed, 1 failed, 1 skipped");
}

Test(layers, an_index_that_a_wrong_layer_put_out_of_range_blames_no_other) {
    write_text("layers/s.yaml",
               "{name: m/00_neg, op: neg, inputs: {x: {dtype: int32, data: [-1]}}, "
               "layer: {sources: {}}}\n"
               "--- {name: m/01_gather, op: gather, params: {axis: 0}, "
               "inputs: {x: {dtype: int8, data: [4, 5]}, "
               "indices: {dtype: int32, data: [1]}}, layer: {sources: {indices: m/00_neg}}}\n");
    const char *out = check("mkdir dumps; echo 7 > dumps/0.txt; echo 0 > dumps/1.txt", 1);
    expect_contains(out,
                    "SKIP m/01_gather: 1 of 1 elements differ, but what it was given is invalid");
    expect_contains(out, "is m/00_neg.\n0 passed, 1 failed, 1 skipped");
}

Test(layers, each_output_of_one_operator_has_its_own_dump) {
    static const char part[] = "--- {name: m/0%s, op: neg, inputs: {x: {dtype: int8, data: [%d]}}, "
                               "layer: {sources: {%s}}}\n";
    write_text("layers/a.yaml", pool_format(&test_memory, part, "0_neg_0", 1, ""));
    write_text("layers/b.yaml", pool_format(&test_memory, part, "0_neg_1", 2, ""));
    write_text("layers/c.yaml", pool_format(&test_memory, part, "1_neg", -2, "x: m/00_neg_1"));
    expect_contains(
        check("mkdir dumps; echo -1 > dumps/0.txt; echo 7 > dumps/0_1.txt; echo -7 > dumps/1.txt",
              1),
        "is m/00_neg_1.\n2 passed, 1 failed");
    expect_status(shell("karat check layers/c.yaml --outputs dumps"), 0);
}

static const char board[] =
    "#include \"karat_dump.h\"\n#include <stdio.h>\n"
    "static void uart(const char *text, size_t bytes) { fwrite(text, 1, bytes, stdout); }\n"
    "int main(int argc, char **argv) {\n"
    "    for (int i = 1; i < argc; i++) {\n"
    "        char data[999];\n"
    "        printf(\"layer done\\r\\n\");\n"
    "        karat_dump(uart, i - 1, data, fread(data, 1, sizeof data, fopen(argv[i], \"rb\")));\n"
    "    }\n"
    "}\n";

Test(layers, dumps_come_off_a_board_in_a_log) {
    need_program("cc");
    import(quantized, true);
    dump(quantized, (const char *[5]){NULL, relu});
    write_text("board.c", board);
    expect_status(shell("D=$SOURCE/cli/device/dump; cc -I$D board.c $D/karat_dump.c -o board && "
                        "for i in 0 1 2 3 4; do karat run reshape x=dumps/$i.json -p shape=-1 -o "
                        "$i.bin; done && "
                        "./board ?.bin > log"),
                  0);
    expect_contains(shell("karat check layers --outputs log").out,
                    "is m/01_fully_connected.\n4 passed, 1 failed, 0 skipped\n");
    const shell_result cut = shell("head -n -2 log | karat check layers --outputs - --exclude 01");
    expect_status(cut, 2);
    expect_contains(cut.err, "layer 4 in -: ");
    expect_contains(cut.out, "3 passed, 1 failed");
}
