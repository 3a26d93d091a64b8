/* `karat compile` and `karat bench MODEL`, as a user calls them. */
#include "compile/batch.h"
#include "support/shell.h"
#include <cJSON.h>

static void write_models(void) {
    need_python("numpy");
    expect_status(shell("PYTHONPATH=\"$SOURCE/tests/support\" \"$PYTHON\" -B "
                        "\"$SOURCE/tests/compile/models.py\""),
                  0);
}

/* Compiles both, and leaves in `want` what user_main.cpp must print. */
static void compile_two(const char *first_folder, const char *second_folder) {
    write_models();
    need_program("g++");
    expect_status(shell("set -e; cp \"$SOURCE/tests/compile/user_main.cpp\" .\n"
                        "karat compile net.tflite --target portable --out %s\n"
                        "karat compile small.tflite --target portable --out %s\n"
                        "head -c 90 /dev/zero | tr '\\0' '\\1' >90.bin; head -c 16 90.bin >16.bin\n"
                        "karat run net.tflite --backend oracle --input 90.bin -o net.bin\n"
                        "karat run small.tflite --backend oracle --input 16.bin -o small.bin\n"
                        "cat net.bin small.bin >want",
                        first_folder, second_folder),
                  0);
}

Test(command, two_folders_link_by_cmake_and_names_stay_text) {
    need_program("cmake");
    compile_two("a", "b");
    write_text("CMakeLists.txt", "cmake_minimum_required(VERSION 3.13)\n"
                                 "project(user C CXX)\n"
                                 "add_compile_options(-Wall -Wextra -Wpedantic -Werror)\n"
                                 "include(a/net.cmake)\n"
                                 "include(b/small.cmake)\n"
                                 "add_executable(user user_main.cpp)\n"
                                 "target_link_libraries(user PRIVATE karat::net karat::small)\n");
    const shell_result result = shell("cmake -G Ninja -B made && ninja -C made && made/user >got");
    expect_status(result, 0);
    expect_status(shell("cmp got want"), 0);
    expect_contains(result.err, "*/ #error \"x\" /* ?\?/ \\\n\xff$name %s");
}

Test(command, one_folder_builds_by_make) {
    need_program("make");
    compile_two("both", "both");
    write_text("Makefile", "include both/net.mk both/small.mk\n"
                           "CPPFLAGS += $(NET_CFLAGS) -Wall -Werror\n"
                           "user: user_main.o $(sort $(NET_SOURCES:.c=.o) $(SMALL_SOURCES:.c=.o))\n"
                           "\t$(CXX) $^ -o $@\n");
    expect_status(shell("make && ./user >got && cmp got want"), 0);
}

Test(command, cmake_builds_the_assembly_too) {
    write_models();
    need_program("cmake");
    need_program("arm-none-eabi-gcc");
    write_text("CMakeLists.txt", "cmake_minimum_required(VERSION 3.13)\n"
                                 "project(user C)\n"
                                 "include(out/small.cmake)\n"
                                 "add_executable(user $ENV{SOURCE}/cli/compile/firmware/string.c)\n"
                                 "target_link_options(user PRIVATE -nostdlib -Wl,-e,small_run)\n"
                                 "target_link_libraries(user PRIVATE karat::small gcc)\n");
    expect_status(
        shell("karat compile small.tflite --out out && CC=arm-none-eabi-gcc "
              "CFLAGS=-mcpu=cortex-m4 ASMFLAGS=-mcpu=cortex-m4 cmake -G Ninja -B made "
              "-DCMAKE_SYSTEM_NAME=Generic -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY "
              "&& ninja -C made"),
        0);
}

Test(command, models_of_two_versions_do_not_link) {
    compile_two("a", "a");
    const shell_result result = shell("sed -i 's/one_version, [0-9]*/one_version, 1/' a/small.c\n"
                                      "gcc -c a/net.c a/small.c && ld -r net.o small.o");
    cr_expect_neq(result.status, 0);
    expect_contains(result.err, "karat_compile_all_models_with_one_version");
}

Test(command, flags_and_cores_that_would_go_wrong_do_not_build) {
    write_models();
    need_program("arm-none-eabi-gcc");
    expect_status(shell("karat compile floats.tflite -o out && karat compile small.tflite -o out"),
                  0);
    expect_contains(shell("arm-none-eabi-gcc -mcpu=cortex-m4 -Ofast -c out/floats.c").err,
                    "-fno-fast-math");
    expect_status(shell("arm-none-eabi-gcc -mcpu=cortex-m4 -Ofast -c out/small.c"), 0);
    expect_contains(shell("arm-none-eabi-gcc -mcpu=cortex-m0 -c out/small.c").err,
                    "--target portable");
}

static const char *self_test_says(void) {
    size_t bytes = 0;
    return machine_run(&m4_gcc, "-O0", "out user", &bytes);
}

Test(command, the_self_test_names_the_first_wrong_layer) {
    write_models();
    write_text("user/main.c", "#include \"board.h\"\n"
                              "#include \"net.h\"\n"
                              "static _Alignas(16) unsigned char arena[NET_ARENA_BYTES];\n"
                              "void harness_main(void) {\n"
                              "    const char *wrong = net_self_test(arena, NULL);\n"
                              "    for (wrong = wrong ? wrong : \"none\"; *wrong; wrong++) {\n"
                              "        harness_write(wrong, 1);\n"
                              "    }\n"
                              "}\n");
    expect_status(shell("karat compile net.tflite --out out && ! grep -ri self_test out"), 0);
    expect_status(shell("karat compile net.tflite --out out --self-test"), 0);
    cr_expect_str_eq(self_test_says(), "none");
    expect_status(
        shell("sed -i '/ layer_1_[a-z]*\\[/{n;s/-*[0-9][0-9a-fx]*/99/g}' out/net.weights.h"), 0);
    cr_expect_str_eq(self_test_says(), "01_fully_connected");
}

Test(command, it_prints_ram_and_flash_by_layer) {
    write_models();
    const shell_result result = shell("karat compile net.tflite --out out");
    expect_status(result, 0);
    expect_contains(result.out, "00_conv2d (");
    expect_contains(result.out, "01_fully_connected (");
    expect_status(
        shell("karat compile net.tflite --out out | awk '$3 == \"total\" {exit $2 != sum} "
              "{sum += $2}' && grep -q \"ARENA_BYTES $(karat compile net.tflite --out out | "
              "awk '$3 == \"total\" {print $1}')$\" out/net.h"),
        0);
}

Test(command, what_cannot_be_compiled_is_named_and_nothing_is_written) {
    write_models();
    const shell_result result = shell("karat compile gaps.tflite --out out");
    expect_status(result, 2);
    expect_contains(result.err, "operator 0, CUSTOM");
    expect_contains(result.err, "operator 1, WHILE");
    static const char *const bad[] = {"net.tflite --name ../x",   "net.tflite --name 1st",
                                      "net.tflite --name stdint", "net.tflite --target avr",
                                      "net.tflite --input '[1]'", "missing.tflite",
                                      "net.tflite --name ''",     "net.tflite small.tflite"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        expect_status(shell("karat compile --out out %s", bad[i]), 2);
    }
    expect_status(shell("test ! -e out"), 0);
}

Test(command, any_file_name_gives_an_identifier) {
    write_models();
    expect_status(shell(""
                        "cp small.tflite '2 * small-v1.2.TFLite'; cp small.tflite string.tflite\n"
                        "karat compile 2*.TFLite -o out --target portable && "
                        "karat compile string.tflite -o out --target portable && "
                        "gcc -Iout -c out/model_2___small_v1_2.c out/model_string.c"),
                  0);
}

Test(command, compiling_again_leaves_only_what_is_needed) {
    write_models();
    expect_status(shell("set -e\n"
                        "karat compile net.tflite -o out --name model --self-test\n"
                        "karat compile floats.tflite -o out\n"
                        "karat compile small.tflite -o out --name model --target portable\n"
                        "karat compile floats.tflite -o fresh\n"
                        "karat compile small.tflite -o fresh --name model --target portable\n"
                        "diff -r out fresh"),
                  0);
}

Test(command, a_list_with_its_extension_in_capitals_keeps_its_files) {
    write_models();
    expect_status(shell("set -e\n"
                        "karat compile net.tflite -o out --name model\n"
                        "karat compile net.tflite -o out\n"
                        "mv out/net.mk out/net.MK\n"
                        "karat compile small.tflite -o out --name model --target portable\n"
                        "karat compile net.tflite -o fresh\n"
                        "karat compile small.tflite -o fresh --name model --target portable\n"
                        "mv out/net.MK out/net.mk\n"
                        "diff -r out fresh"),
                  0);
}

Test(command, an_edited_file_stops_it_before_anything_changes) {
    write_models();
    expect_status(shell("karat compile net.tflite -o out --name model && "
                        "echo '# mine' >>out/model.cmake && cp -r out before"),
                  0);
    const shell_result result = shell("karat compile small.tflite -o out --name model");
    expect_status(result, 2);
    expect_contains(result.err, "model.cmake");
    expect_status(shell("diff -r out before"), 0);
}

static double number(const cJSON *object, const char *key) {
    const cJSON *member = cJSON_GetObjectItem(object, key);
    cr_assert(cJSON_IsNumber(member), "%s", key);
    return member->valuedouble;
}

Test(command, bench_gives_each_layer_and_the_whole) {
    write_models();
    need_cortex_m();
    expect_status(shell("karat bench net.tflite --backend cortex-m4 --cycles --json m4.json"), 0);
    cJSON *report = cJSON_Parse(read_text("m4.json"));
    const cJSON *layers = cJSON_GetObjectItem(report, "cases");
    const cJSON *total = cJSON_GetObjectItem(report, "total");
    cr_assert_eq(cJSON_GetArraySize(layers), 2);
    const double products = 6 * 5 * 4 * 27 + 120 * 5;
    const double sum = number(layers->child, "cycles") + number(layers->child->next, "cycles");
    cr_expect_gt(sum, products / 2);
    cr_expect_float_eq(number(total, "cycles"), sum, 100);
    cr_expect_gt(number(total, "stack_bytes"), 0);
    cr_expect_eq(number(total, "ram_bytes"),
                 number(total, "arena_bytes") + number(total, "stack_bytes"));
    cr_expect_gt(number(total, "flash_bytes"), number(total, "code_bytes") + 4 * 27 + 120 * 5);
    cJSON_Delete(report);

    expect_status(shell("karat bench net.tflite --json host.json"), 0);
    report = cJSON_Parse(read_text("host.json"));
    cr_expect_gt(number(cJSON_GetObjectItem(report, "total"), "seconds"), 0);
    cJSON_Delete(report);
}

/* Benches with a compiler that first spoils one of the model's files. */
static shell_result bench_spoilt(const char *file, const char *edit) {
    write_text("bin/arm-none-eabi-gcc",
               pool_format(&test_memory,
                           "#!/bin/sh\n"
                           "for word; do case $word in */model.c) folder=${word%%/*};; esac; done\n"
                           "sed -i '%s' \"$folder/%s\"\n"
                           "PATH=${PATH#*:} exec arm-none-eabi-gcc \"$@\"\n",
                           edit, file));
    return shell(
        "chmod +x bin/*; PATH=$PWD/bin:$PATH karat bench small.tflite --backend cortex-m4");
}

Test(command, bench_fails_a_wrong_output_and_a_write_past_the_arena) {
    write_models();
    need_cortex_m();
    shell_result result = bench_spoilt("model.c", "s/y_zero_point = 2/y_zero_point = 3/");
    expect_status(result, 1);
    expect_contains(pool_format(&test_memory, "%s%s", result.out, result.err),
                    "output 0 at step 0");
    result = bench_spoilt("model.h", "s/ARENA_BYTES [0-9][0-9]*/ARENA_BYTES 2/");
    expect_status(result, 1);
    expect_contains(pool_format(&test_memory, "%s%s", result.out, result.err), "outside its arena");
}
