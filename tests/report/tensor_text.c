/* Tensors in the files that people keep them in. */
#include "support/shell.h"

typedef struct row {
    const char *file;
    const char *text;
    const char *keys; /* beside `file`; NULL names the file alone */
    const char *result;
} row;

static void expect_rows(const row *rows, size_t count, int status) {
    for (const row *next = rows; next < rows + count; next++) {
        write_text(next->file, next->text);
        const char *x = next->keys
                            ? pool_format(&test_memory, "{file: %s, %s}", next->file, next->keys)
                            : next->file;
        const shell_result run = shell("echo '{op: convert, inputs: {x: %s}}' | karat run -", x);
        expect_status(run, status);
        expect_contains(status == 0 ? run.out : run.err, next->result);
    }
}

static const char matrix[] = "\"float32\", \"shape\": [2, 2], \"data\": [1.0, -2.5, 3.0, 40.0]";

Test(tensor_text, separated_values_keep_their_rows) {
    static const row rows[] = {
        {"t.csv", "1,-2.5\n3,4e1\n", NULL, matrix},
        {"t.CSV", "\xef\xbb\xbfleft,right\r\n\"1\", \"-2.5\",\r\n\r\n3,40,\r\n,,\r\n", NULL,
         matrix},
        {"t.csv", "1;-2.5\r3;40", NULL, matrix},
        {"t.tsv", "1\t-2.5\n3\t40", NULL, matrix},
        {"t.txt", "# from savetxt\n1.000e+00 -2.500e+00\n 3.  +40 # last\n", NULL, matrix},
        {"t.txt", "[[ 1.  -2.5]\n [ 3.  40. ]]\n", NULL, matrix},
        {"t.txt", "{\"shape\": [2, 2], \"data\": [1, -2.5, 3, 40]}", NULL, matrix},
        {"t.txt", "1 -2.5 3\n40", "shape: [2, 2]", matrix},
        {"t.txt", "1\nnan\n", NULL, "[2], \"data\": [1.0, \"nan\"]"},
        {"t.inc", "1, 2,\n3", "dtype: int8", "\"int8\", \"shape\": [3], \"data\": [1, 2, 3]"},
    };
    expect_rows(rows, COUNT_OF(rows), 0);
}

Test(tensor_text, a_c_array_has_its_declared_type_and_sizes) {
    static const char two[] = "#pragma once\n#define N 2\nconst int n = 2;\n"
                              "const int8_t w[N] = {1, 2};\n"
                              "alignas(8) static const int32_t bias [ ] = {0x80000000, 7UL};\n";
    static const row rows[] = {
        {"t.h", "// {9}\nfloat x[2][2] = {1.f, -2.5F, /* 8, */ 3, (float)4e1f,};", NULL, matrix},
        {"t.cc", "namespace a {\nconst double x[][2] = {{1, -2.5}, {3, 40}};\n}", NULL, matrix},
        {"t.c", "signed char x[3] = {0xff, 0x7f, (-3)};", NULL,
         "\"int8\", \"shape\": [3], \"data\": [-1, 127, -3]"},
        {"t.c", "unsigned char x[] = {\r\n  0xff\r\n};\r\nunsigned int x_len = 1;", NULL,
         "\"uint8\", \"shape\": [1], \"data\": [255]"},
        {"t.h", "#define WEIGHTS {-9, \\\n 4}\n", "dtype: i16",
         "\"int16\", \"shape\": [2], \"data\": [-9, 4]"},
        {"t.h", two, "array: bias", "\"int32\", \"shape\": [2], \"data\": [-2147483648, 7]"},
        {"t.h", two, "array: w, shape: [2, 1]", "\"int8\", \"shape\": [2, 1]"},
    };
    expect_rows(rows, COUNT_OF(rows), 0);
}

Test(tensor_text, what_could_be_misread_is_refused_with_its_line) {
    static const row rows[] = {
        {"t.csv", "1,2\n3\n4,5", NULL, "t.csv:2: this line has 1 values, and line 1 has 2"},
        {"t.csv", "1,2,\n3,4,5\n6,7,8", NULL, "t.csv:2: this line has 3 values"},
        {"t.csv", "1,2,3\n4,,6", NULL, "t.csv:2: value 2 of this line is missing"},
        {"t.csv", "1,5;2,5", NULL, "t.csv:1: values are separated both by commas and by semi"},
        {"t.csv", "\"1,5\"\n", NULL, "found \"1,5\""},
        {"t.csv", "1\n#N/A\n", NULL, "t.csv:2: expected a number, found \"#N/A\""},
        {"t.csv", "\n", NULL, "t.csv holds no values"},
        {"t.txt", "[1 2 ... 9]", NULL, "found \"...\""},
        {"t.txt", "[1 2] 3", NULL, "more text follows"},
        {"t.h", "int a[4] = {1, 2};", NULL, "the shape [4] needs 4 values, not 2"},
        {"t.h", "\nint8_t a[] = {1,\n200};", NULL, "t.h:3: [1]: 200 is out of range"},
        {"t.h", "int a[] = {1,\n#if X\n2\n#endif\n};", NULL, "t.h:2: [1]: expected a whole"},
        {"t.h", "int a[] = {1, 2", NULL, "ends inside"},
        {"t.h", "int a[] = {1}; int b[] = {2};", NULL,
         "has the arrays a, b: name one with `array`"},
    };
    expect_rows(rows, COUNT_OF(rows), 2);
}

Test(tensor_text, other_files_are_named_for_what_they_are) {
    static const row rows[] = {
        {"t.npz", "PK\3\4", NULL, "t.npz is a NumPy archive (.npz): unzip it"},
        {"t.npz", "PK\3\4", "dtype: int8", "Karat takes a tensor as .json, .npy"},
        {"t.npy", "PK\3\4....", NULL, "an archive, such as a .npz"},
        {"t.json", "\x93NUMPY", NULL, "a NumPy array: name it .npy"},
        {"t.png", "\x89PNG", NULL, "a PNG image"},
        {"t.csv",
         "\xff\xfe"
         "1",
         NULL, "UTF-16"},
        {"t.dat", "1 2 3", NULL, "t.dat is text that is not JSON. Karat takes"},
    };
    expect_rows(rows, COUNT_OF(rows), 2);
}

Test(tensor_text, numpys_default_integers_take_a_dtype_that_holds_them) {
    expect_status(shell("karat run neg 'x={\"dtype\": \"int64\", \"data\": [128, -127]}' -o t.npy"),
                  0);
    static const char run[] = "karat run convert 'x={\"file\": \"t.npy\", \"dtype\": \"%s\"}'";
    expect_contains(shell(run, "int8").out, "\"int8\", \"shape\": [2], \"data\": [-128, 127]");
    expect_contains(shell(run, "float32").out, "[-128.0, 127.0]");
    expect_contains(shell(run, "uint8").err, "the value at [0] is out of range for uint8");
}

Test(tensor_text, int4_is_two_to_a_byte_in_raw_files_and_int8_in_numpys) {
    static const char dense[] =
        "karat run fully_connected --backend oracle 'x={\"dtype\": \"int8\", \"scale\": 1, "
        "\"data\": [[1]]}' "
        "'weights={\"dtype\": \"int4\", \"scale\": 1, \"shape\": [1, 3], %s}'";
    write_bytes("w.bin", "\x78\xaf", 2);
    write_text("w.csv", "-8,7,-1");
    shell("karat run convert 'x={\"dtype\": \"int8\", \"data\": [-8, 7, -1]}' -o w.npy;"
          "karat run convert 'x={\"dtype\": \"int8\", \"data\": [-8, 8, -1]}' -o wide.npy");
    const char *const values[] = {"\"data\": [-8, 7, -1]", "\"file\": \"w.bin\"",
                                  "\"file\": \"w.npy\"", "\"file\": \"w.csv\""};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        const shell_result run = shell(dense, values[i]);
        expect_status(run, 0);
        expect_contains(run.out, "[-8, 7, -1]");
    }
    write_text("s.yaml",
               "{name: a, op: fully_connected, inputs: {x: {dtype: i8, scale: 1, data: [[1]]}, "
               "weights: {dtype: i4, scale: 1, shape: [1, 301], file: many.txt}}}");
    expect_status(shell("seq 301 | sed 's/.*[89]$/-8/; s/.*\\([0-7]\\)$/\\1/' > many.txt; karat "
                        "gen s.yaml --out v && karat check v --backend oracle && test $(cat "
                        "v/tensors/*.bin | wc -c) = 151"),
                  0);
    expect_contains(shell(dense, "\"file\": \"wide.npy\"").err, "[1] is out of range for int4");
    expect_contains(shell(dense, "\"data\": [-9, 7, -1]").err, "-9 is out of range (-8 to 7)");
}

Test(tensor_text, diff_gives_values_alone_the_other_tensors_type) {
    write_text("got.csv", "1, 2, 3, 5");
    write_text("want.json", "{\"dtype\": \"int8\", \"data\": [[1, 2], [3, 4]]}");
    expect_contains(shell("karat diff got.csv want.json").out, "first at [1, 1]: got 5, want 4");
    expect_contains(shell("karat diff want.json got.csv").out, "first at [1, 1]: got 4, want 5");
}

Test(tensor_text, a_model_is_not_taken_for_a_spec_nor_text_for_a_model) {
    write_bytes("m.tflite", "\x1c\0\0\0TFL3\0", 9);
    expect_contains(shell("karat check m.tflite").err, "m.tflite is no spec: it is a TFLite model");
    write_text("s.yaml", "#   TFL3\n{op: neg, inputs: {x: 1}}");
    expect_status(shell("karat check s.yaml"), 0);
}
