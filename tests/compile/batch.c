#include "compile/batch.h"
#include "compile/builder.h"
#include "compile/folder.h"
#include "support/shell.h"
#include "util/file.h"

#define M4 " -mcpu=cortex-m4 -mthumb -mfpu=fpv4-sp-d16 -mfloat-abi=hard"
#define M4_SOFT " -mcpu=cortex-m4 -mthumb -mfloat-abi=soft"
#define M7 " -mcpu=cortex-m7 -mthumb -mfpu=fpv5-d16 -mfloat-abi=hard"
#define M0PLUS " -mcpu=cortex-m0plus -mthumb -mfloat-abi=soft"
#define RV32 "riscv64-unknown-elf-gcc -march=rv32imac -mabi=ilp32 -ffreestanding"
#define GCC "arm-none-eabi-gcc"
#define CLANG "clang --target=arm-none-eabi -fshort-enums"

/* No C library but memcpy and memset, and no --gc-sections: every file must link as it is. */
#define FIRMWARE "\"$SOURCE\"/cli/compile/firmware/"
#define BARE " -nostdlib -I" FIRMWARE " " FIRMWARE "string.c "
#define CORTEX_M BARE "-Wl,-z,noexecstack -T" FIRMWARE "cortex_m.ld " FIRMWARE "cortex_m.c"
#define LINUX "-I\"$SOURCE\"/cli \"$SOURCE\"/tests/compile/linux_board.c"
#define QEMU(board)                                                                                \
    "qemu-system-arm -display none -monitor none -serial none "                                    \
    "-semihosting-config enable=on,target=native -M " board " -kernel",                            \
        "qemu-system-arm"

/* The micro:bit has a real ARMv6-M core, which faults on an unaligned access. */
#define MICROBIT "microbit -global nrf51-soc.flash-size=4194304 -global nrf51-soc.sram-size=4194304"

const machine m4_gcc = {"cortex-m4", GCC M4, GCC M4 CORTEX_M, QEMU("mps2-an386")};
const machine m4_clang = {"cortex-m4", CLANG M4, GCC M4 CORTEX_M, QEMU("mps2-an386")};
const machine m4_soft_gcc = {"cortex-m4", GCC M4_SOFT, GCC M4_SOFT CORTEX_M, QEMU("mps2-an386")};
const machine m4_soft_clang = {"cortex-m4", CLANG M4_SOFT, GCC M4_SOFT CORTEX_M,
                               QEMU("mps2-an386")};
const machine m7_gcc = {"cortex-m7", GCC M7, GCC M7 CORTEX_M, QEMU("mps2-an500")};
const machine m7_clang = {"cortex-m7", CLANG M7, GCC M7 CORTEX_M, QEMU("mps2-an500")};
const machine m0plus_gcc = {"portable", GCC M0PLUS, GCC M0PLUS CORTEX_M, QEMU(MICROBIT)};
const machine m0plus_clang = {"portable", CLANG M0PLUS, GCC M0PLUS CORTEX_M, QEMU(MICROBIT)};
const machine rv32_gcc = {"portable", RV32,
                          RV32 BARE "-Wl,--no-relax,--no-warn-rwx-segments " LINUX, "qemu-riscv32",
                          "qemu-riscv32"};

/* The sanitizer fences reads too, at the blocks' very ends. */
const machine host_gcc = {"portable",
                          "gcc -fsanitize=address,undefined -fno-sanitize-recover=all "
                          "-DHARNESS_FENCE_BYTES=0",
                          "gcc -fsanitize=address,undefined " LINUX, "env", "gcc"};

void batch_add(batch *self, const char *name, graph model, const void *const *inputs, size_t steps,
               const karat_tensor *wanted) {
    model = graph_copy(&model, &test_memory);
    model.steps = steps;
    for (size_t k = 0; k < model.input_count && inputs; k++) {
        model.tensors[model.inputs[k]].fed = inputs[model.inputs[k]];
    }
    const harness_entry entry = {pool_string(&test_memory, name),
                                 .model = pool_copy(&test_memory, &model, sizeof model)};
    size_t count = self->count;
    POOL_APPEND(&test_memory, self->wanted, count,
                wanted ? wanted : wanted_outputs(&model, inputs, steps));
    POOL_APPEND(&test_memory, self->entries, self->count, entry);
}

const char *machine_run(const machine *where, const char *flags, const char *folders,
                        size_t *bytes) {
    need_program(where->program);
    need_program(
        pool_format(&test_memory, "%.*s", (int)strcspn(where->compiler, " "), where->compiler));
    const shell_result built =
        shell("set -e; rm -rf objects; mkdir objects; n=0\n"
              "for file in $(find %s -name '*.[cS]'); do\n"
              "  %s %s -Wall -Wextra -Wpedantic -Werror $(printf -- '-I%%s ' %s) -I" FIRMWARE
              " -c $file -o objects/$((n += 1)).o\n"
              "done\n"
              "%s -O1 objects/*.o -lgcc -o firmware.elf",
              folders, where->compiler, flags, folders, where->linker);
    cr_assert(built.status == 0 && !*built.err, "%s %s:\n%.6000s", where->compiler, flags,
              built.err);
    const shell_result ran = shell("timeout 300 %s ./firmware.elf >printed", where->runner);
    cr_assert_eq(ran.status, 0, "%s %s: status %d\n%.3000s", where->compiler, flags, ran.status,
                 ran.err);
    char *printed = NULL;
    problem why;
    cr_assert(file_read(scratch_path("printed"), INT32_MAX, &test_memory, &printed, bytes, &why));
    return printed;
}

static void compile_all(const batch *self, const char *target, const char *path) {
    problem why;
    for (size_t i = 0; i < self->count; i++) {
        pool memory = {0};
        folder made = {self->entries[i].name, "test", .memory = &memory};
        cr_assert(compile_target_find(target, &made.target, &why) &&
                      folder_make(&made, self->entries[i].model, &why) &&
                      folder_save(&made, path, &why),
                  "%s: %s", made.name, why.text);
        pool_free(&memory);
    }
}

static const char *writer_of(const graph *model, size_t tensor) {
    for (size_t i = 0; i < model->call_count; i++) {
        for (size_t k = 0; k < call_output_count(&model->calls[i].call); k++) {
            if (model->calls[i].outputs[k] == tensor) {
                return model->calls[i].call.op->name;
            }
        }
    }
    return "no call";
}

void batch_check(batch *self, const machine *where, const char *flags) {
    problem why;
    expect_status(shell("rm -rf out harness; mkdir harness"), 0);
    compile_all(self, where->target, scratch_path("out"));
    cr_assert(harness_save(self->entries, self->count, scratch_path("harness"), &why), "%s",
              why.text);
    expect_status(shell("rm harness/cortex_m.c harness/string.c"), 0);
    size_t bytes = 0;
    const char *printed = machine_run(where, flags, "out harness", &bytes);
    cr_assert(harness_read(self->entries, self->count, printed, bytes, &test_memory, &why), "%s",
              why.text);
    for (size_t i = 0; i < self->count; i++) {
        const harness_entry *entry = &self->entries[i];
        const graph *model = entry->model;
        for (size_t k = 0; k < model->steps * model->output_count; k++) {
            if (tensor_digest(&entry->outputs[k]) != tensor_digest(&self->wanted[i][k])) {
                cr_expect_fail("%s, by %s %s: output %zu, of %s, is wrong at step %zu", entry->name,
                               where->compiler, flags, k % model->output_count,
                               writer_of(model, model->outputs[k % model->output_count]),
                               k / model->output_count);
            }
        }
        cr_expect(entry->result.status == 0 && entry->result.broken_bytes == 0,
                  "%s, by %s %s: status %u, %u bytes of fence broken", entry->name, where->compiler,
                  flags, entry->result.status, entry->result.broken_bytes);
    }
}
