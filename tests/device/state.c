/* State and params by name, from a case to an adapter and back. */
#include "cli/boards.h"

TestSuite(state, .timeout = 120);

#define ADAPTER                                                                                    \
    "#include \"karat_adapter.h\"\n"                                                               \
    "int adapter_svdf(const karat_job *job) {\n"                                                   \
    "    const float *x = job->inputs[0].data, *feature = job->inputs[2].data;\n"                  \
    "    const float *time = job->inputs[3].data;\n"                                               \
    "    float *state = job->state[0], *y = job->result;\n"                                        \
    "    const int memory = karat_integer(job, \"memory\");\n"                                     \
    "    *y = 0;\n"                                                                                \
    "    for (int t = 0; t < memory; t++) {\n"                                                     \
    "        state[t] = t + 1 < memory ? state[t + 1] : x[0] * feature[0];\n"                      \
    "        *y += state[t] * time[t];\n"                                                          \
    "    }\n"                                                                                      \
    "    AFTERWARDS;\n"                                                                            \
    "    return karat_integer(job, \"absent\") + (job->inputs[1].data != state) +\n"               \
    "           (job->inputs[4].data != NULL); /* the bias that the case lacks */\n"               \
    "}\n"

static void export_svdf(const char *options) {
    write_text("svdf.yaml", "name: filter\nop: svdf\nparams: {rank: 1}\ninputs:\n  x: [[2]]\n"
                            "  state: [[5, 6, 7]]\n  weights_feature: [[4]]\n"
                            "  weights_time: [[100, 10, 1]]\n");
    write_text("h/adapter_svdf.c", ADAPTER);
    expect_status(shell("karat export svdf.yaml --out h %s", options), 0);
}

Test(state, goes_through_a_log_and_starts_afresh_in_each_run) {
    static const char *const afterwards[][2] = {
        {"", "1 passed"},
        {"state[1] = 0", "state"},
        {"state[3] = 0", "wrote past the end of its input state: 4 bytes"},
    };
    unsetenv("MALLOC_PERTURB_");
    need_program("cc");
    export_svdf("");
    expect_status(shell("cc -c h/karat_*.c h/main.c"), 0);
    for (size_t i = 0; i < COUNT_OF(afterwards); i++) {
        expect_summary(shell("cc -DAFTERWARDS='%s' h/adapter_svdf.c *.o -o test && ./test | "
                             "karat check svdf.yaml --log -",
                             afterwards[i][0]),
                       i > 0, afterwards[i][1]);
    }
}

Test(state, goes_over_a_link) {
    need_program("qemu-system-arm");
    need_program("arm-none-eabi-gcc");
    export_svdf("--port qemu");
    expect_summary(
        shell("arm-none-eabi-gcc -mcpu=cortex-m4 -nostdlib -DAFTERWARDS= -T h/karat_qemu.ld "
              "h/*.c -lgcc -o k.elf && karat check svdf.yaml --firmware k.elf"),
        0, "1 passed");
}
