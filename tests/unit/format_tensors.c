#include "format/binary.h"
#include "format/tensor_file.h"
#include "support/shell.h"
#include "util/random.h"

/* The tensor as Karat writes it, or why it cannot be read. */
static const char *reread(const char *name) {
    karat_tensor tensor;
    problem why;
    if (!tensor_read(scratch_path(name), NULL, &test_memory, &tensor, &why) ||
        !tensor_write(scratch_path("out.json"), &tensor, &why)) {
        return pool_string(&test_memory, why.text);
    }
    return read_text("out.json");
}

typedef struct row {
    const char *text;
    const char *result;
} row;

static void expect_rows(const row *rows, size_t count) {
    for (size_t i = 0; i < count; i++) {
        write_text("t.json", rows[i].text);
        expect_contains(reread("t.json"), rows[i].result);
    }
}

Test(tensor_json, reads_every_form) {
    static const row rows[] = {
        {"2", "{\"dtype\": \"float32\", \"shape\": [], \"data\": [2.0]}\n"},
        {"[1, 0, true]", "{\"dtype\": \"bool\", \"shape\": [3], \"data\": [true, false, true]}"},
        {"[[], []]", "\"shape\": [2, 0], \"data\": []"},
        {"{\"shape\": [2, 0, 3], \"data\": [[], []]}", "\"shape\": [2, 0, 3], \"data\": []"},
        {"{\"shape\": [2, 1], \"data\": [1, 2]}", "\"shape\": [2, 1], \"data\": [1.0, 2.0]"},
        {"[NaN, -Infinity, \"inf\", .inf, -0.0, -0, 1e-45, 1e-999]",
         "[\"nan\", \"-inf\", \"inf\", \"inf\", -0.0, -0.0, 1.0e-45, 0.0]"},
        {"\xef\xbb\xbf{\r\n\t\"data\": [1.0, 1e2, 250e-1],\r\n\t\"d\\u0074ype\": \"I8\"\r\n}\r\n",
         "\"int8\", \"shape\": [3], \"data\": [1, 100, 25]"},
        {"{\"dtype\": \"int64\", \"data\": [-9223372036854775808, 9.223372036854775807e18]}",
         "[-9223372036854775808, 9223372036854775807]"},
        {"{\"dtype\": \"uint8\", \"scale\": [1, 0.1], \"zero_point\": [0, 255], \"axis\": -1, "
         "\"data\": [[1, 2]]}",
         "\"scale\": [1.0, 0.1], \"zero_point\": [0, 255], \"axis\": 1,"},
    };
    expect_rows(rows, COUNT_OF(rows));
}

/* Each literal lies a hair from a tie, and by way of a double it would land on the tie. */
Test(tensor_json, rounds_a_literal_once) {
    static const row rows[] = {
        {"[1.00000005960464477539062500001, 1.000000059604644775390625]", "[1.0000001, 1.0]"},
        {"{\"dtype\": \"f16\", \"data\": [2049.00000000000000001, 2049, 2050.99999999999999999]}",
         "[2050.0, 2048.0, 2050.0]"},
        {"{\"dtype\": \"bf16\", \"data\": [-257.00000000000000001, 257]}", "[-258.0, 256.0]"},
        {"{\"dtype\": \"f16\", \"data\": [65519.9999999999999999]}", "[65504.0]"},
        {"{\"dtype\": \"f16\", \"data\": [65520]}", "data[0]: 65520 is out of range for float16"},
        {"[3.4028235677973366e38]", "[3.4028235e+38]"},
        {"[3.4028235677973367e38]", "is out of range for float32"},
    };
    expect_rows(rows, COUNT_OF(rows));
}

Test(tensor_json, errors_name_the_file_line_and_place) {
    static const row rows[] = {
        {"{\n\"dtype\": \"int8\",\n\"data\": [[1, 2],\n[3, 128]]}",
         "t.json:4: data[1, 1]: 128 is out of range (-128 to 127)"},
        {"{\"data\": 1,\n\"data\": 2}", "t.json:2: repeated key \"data\""},
        {"{\"data\": [1],\n}", "t.json:2: invalid JSON: a stray comma"},
        {"{\"Data\": 1}", "t.json:1: unknown key \"Data\"; did you mean \"data\"?"},
        {"{\"data\": 1,\n\"dtype\": \"flaot32\"}",
         "t.json:2: dtype: unknown dtype \"flaot32\"; did"},
        {"{\"shape\": [2, 2], \"data\": [1, 2, 3]}",
         "data: the shape [2, 2] needs 4 values, not 3"},
        {"{\"shape\": [1, 2], \"data\": [[1], [2]]}", "nested as [2, 1], but the shape is [1, 2]"},
        {"{\"dtype\": \"int32\", \"data\": 1.5}", "data: expected a whole number, found \"1.5\""},
        {"{\"dtype\": \"int64\", \"data\": 9223372036854775808}", "out of range"},
        {"{\"dtype\": \"bit\", \"data\": [2]}", "expected true, false, 1 or 0"},
        {"[[1, 2],\n[3]]", "t.json:2: ragged nesting"},
        {"[1, [2]]", "ragged nesting"},
        {"[[], 2]", "ragged nesting"},
        {"[\"1\"]", "[0]: expected a number, found the text \"1\""},
        {"[null]", "expected a number"},
        {"{\"version\": 2, \"new\": 1}", "version: expected 1"},
        {"{\"data\": 1, \"file\": \"x.npy\"}", "not both"},
        {"{\"data\": 1, \"scale\": 1}", "only an integer dtype has a scale"},
        {"{\"dtype\": \"i8\", \"data\": 1, \"scale\": 1e-60}", "above 0"},
        {"{\"dtype\": \"i8\", \"data\": 1, \"zero_point\": 1}", "needs a `scale`"},
        {"{\"dtype\": \"u8\", \"data\": 1, \"scale\": 1, \"zero_point\": -1}", "range for uint8"},
        {"{\"dtype\": \"i8\", \"data\": [1, 2], \"scale\": [1, 2]}", "needs an `axis`"},
        {"{\"dtype\": \"i8\", \"data\": [1, 2], \"scale\": [1], \"axis\": 0}", "size 2 and needs"},
        {"[[[[[[[1]]]]]]]", "limit of rank 6"},
        {"{\"shape\": [0, 65536, 65536], \"data\": []}", "limit of 268435456 elements"},
    };
    expect_rows(rows, COUNT_OF(rows));
}

Test(tensor_json, refuses_what_is_not_json) {
    static const char *const texts[] = {
        "",
        "[1] 2",
        "[1]]",
        "[1,]",
        "[,1]",
        "[1 2]",
        "[1",
        "[01]",
        "[.5]",
        "[1.]",
        "[+1]",
        "[1e]",
        "[0x10]",
        "{\"data\" 1}",
        "{\"data\": 1,}",
        "{data: 1}",
        "{",
        "}",
        "\"a",
        "[{}]",
        "[1]\f",
        "{\"\\q\": 1}",
        "{\"data\": 1 2}",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        write_text("t.json", texts[i]);
        expect_contains(reread("t.json"), "t.json:1: invalid JSON");
    }
}

static void write_npy(int version, const char *dict, const void *data, size_t bytes) {
    char file[256] = "\x93NUMPY";
    const size_t start = version == 1 ? 10 : 12;
    file[6] = (char)version;
    file[8] = (char)strlen(dict);
    memcpy(stpcpy(file + start, dict), data, bytes);
    write_bytes("t.NPY", file, start + strlen(dict) + bytes);
}

Test(tensor_npy, reads_every_version_and_order) {
    for (int version = 1; version <= 3; version++) {
        write_npy(version, "{\"shape\":(2L,3L),'fortran_order':True,'descr':'>i2'}\n",
                  "\0\1\0\4\0\2\0\5\0\3\xff\xfe", 12);
        expect_contains(reread("t.NPY"),
                        "\"int16\", \"shape\": [2, 3], \"data\": [1, 2, 3, 4, 5, -2]");
    }
}

Test(tensor_npy, refuses_what_it_cannot_hold) {
    static const row rows[] = {
        {"'<f8', 'shape': (1,)", "the value at [0] is out of range for float32"},
        {"'<f4', 'shape': (3,)", "8 bytes of data, where its dtype and shape need 12"},
        {"'<f4', 'shape': (1,)", "8 bytes of data, where its dtype and shape need 4"},
        {"'<f4', 'shape': (99999999999999999999, 2)", "is out of range"},
        {"'<f4', 'shape': (1, 1, 1, 1, 1, 1, 2)", "rank 7 is past the limit of 6"},
        {"'<f4', 'shape': (-2,)", "shape: -2 is out of range"},
        {"'<f4'", "the header is not a dict"},
        {"'|O', 'shape': (1,)", "the dtype '|O' is not supported"},
        {"[('a', '<f4')], 'shape': (2,)", "structured dtypes"},
    };
    const double huge = 1e300;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        write_npy(1,
                  pool_format(&test_memory, "{'fortran_order': False, 'descr': %s}", rows[i].text),
                  &huge, sizeof huge);
        expect_contains(reread("t.NPY"), rows[i].result);
    }
}

static karat_tensor random_tensor(karat_dtype dtype, rng *source) {
    karat_tensor tensor = {.dtype = dtype, .shape = {2, {3, 1667}}};
    uint8_t *data = tensor_allocate(&tensor, &test_memory);
    for (size_t i = 0; i < karat_tensor_bytes(&tensor); i++) {
        data[i] = (uint8_t)rng_below(source, dtype == KARAT_BOOL ? 2 : 256);
    }
    return tensor;
}

Test(tensor_files, every_value_survives_every_format) {
    static const char *const names[] = {"t.json", "t.bin", "t.npy"};
    rng source = rng_for(1, "tensor_files");
    for (karat_dtype dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        const karat_tensor written = random_tensor(dtype, &source);
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            const char *path = scratch_path(names[i]);
            karat_tensor read;
            problem why;
            cr_assert(tensor_write(path, &written, &why), "%s", why.text);
            cr_assert(i == 2 ? npy_read(path, &dtype, &test_memory, &read, &why)
                             : tensor_read(path, &written, &test_memory, &read, &why),
                      "%s", why.text);
            cr_expect(read.dtype == dtype && karat_shape_equal(&read.shape, &written.shape) &&
                          tensor_digest(&read) == tensor_digest(&written),
                      "%s in %s", dtype_names[dtype], names[i]);
        }
    }
}

Test(tensor_files, raw_bits_start_at_the_lowest) {
    write_bytes("m.bin", "\x05\xfd", 2);
    write_text("t.json", "{\"file\": \"m.bin\", \"dtype\": \"bit\", \"shape\": [10]}");
    expect_contains(reread("t.json"),
                    "[true, false, true, false, false, false, false, false, true, false]");
    write_text("t.json", "{\"file\": \"m.bin\", \"dtype\": \"bit\"}");
    expect_contains(reread("t.json"), "needs a dtype and a shape");
}
