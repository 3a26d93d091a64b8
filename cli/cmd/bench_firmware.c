#include "cmd/bench_firmware.h"
#include "compile/folder.h"
#include "device/emulator.h"
#include "util/file.h"
#include "util/options.h"
#include <strings.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BUILD_SECONDS = 600 };

const core *core_find(const char *name) {
    static const core cores[] = {
        {"cortex-m4",
         "cortex-m4",
         "mps2-an386",
         {"-mcpu=cortex-m4", "-mfpu=fpv4-sp-d16", "-mfloat-abi=hard"}},
        {"cortex-m7",
         "cortex-m7",
         "mps2-an500",
         {"-mcpu=cortex-m7", "-mfpu=fpv5-sp-d16", "-mfloat-abi=hard"}},
        {"cortex-m0plus",
         "portable",
         "mps2-an386",
         {"-mcpu=cortex-m0plus", "-mfpu=auto", "-mfloat-abi=soft"}},
    };
    for (size_t i = 0; name && i < COUNT_OF(cores); i++) {
        if (strcasecmp(name, cores[i].name) == 0) {
            return &cores[i];
        }
    }
    return NULL;
}

static bool build(const folder *made, const core *where, const char *path, const char *firmware,
                  problem *why) {
    pool *memory = made->memory;
    const char *const start[] = {"arm-none-eabi-gcc",
                                 where->flags[0],
                                 where->flags[1],
                                 where->flags[2],
                                 "-mthumb",
                                 "-O2",
                                 "-ffunction-sections",
                                 "-fdata-sections",
                                 "-DHARNESS_BY_LAYER",
                                 "-nostdlib",
                                 "-Wl,--gc-sections",
                                 "-o",
                                 firmware,
                                 "-T",
                                 path_join(path, "cortex_m.ld", memory),
                                 path_join(path, "cortex_m.c", memory),
                                 path_join(path, "run.c", memory),
                                 path_join(path, "string.c", memory)};
    string_list words = {0};
    for (size_t i = 0; i < COUNT_OF(start); i++) {
        POOL_APPEND(memory, words.items, words.count, start[i]);
    }
    for (size_t i = 0; i < made->file_count; i++) {
        const char *file = made->files[i].path;
        if (path_has_extension(file, ".c") || path_has_extension(file, ".S")) {
            POOL_APPEND(memory, words.items, words.count, path_join(path, file, memory));
        }
    }
    POOL_APPEND(memory, words.items, words.count, "-lgcc");
    POOL_APPEND(memory, words.items, words.count, NULL);
    const int descriptors[] = {-1, STDERR_FILENO, STDERR_FILENO};
    process compiler;
    int status = 0;
    if (!process_start(words.items, descriptors, COUNT_OF(descriptors), &compiler, why)) {
        return FAIL_AT(why, "a model on Cortex-M needs the package gcc-arm-none-eabi");
    }
    return (process_finish(&compiler, BUILD_SECONDS, &status) && status == 0) ||
           FAIL(why, "the model cannot be built for QEMU's board, with 4 MB each of flash and RAM");
}

/* cortex_m.ld defines the symbols. */
static size_t between(const elf_file *elf, const char *start, const char *end) {
    return elf_find(elf, end)->address - elf_find(elf, start)->address;
}

/* The firmware marks both ends of each step, and then of each layer. */
static bool run(harness_entry *entry, const core *where, const char *firmware, double seconds,
                pool *memory, measurement *result, problem *why) {
    elf_file elf;
    emulator machine = {.board = where->board, .firmware = firmware};
    char *printed = NULL;
    size_t bytes = 0;
    const cycle_count *stretches = NULL;
    size_t count = 0;
    if (!elf_read(firmware, memory, &elf, why) ||
        !profiler_open(&elf, "harness_start", "harness_stop", memory, &machine.profile, why) ||
        !emulator_run(&machine, seconds, memory, &printed, &bytes, why) ||
        !harness_read(entry, 1, printed, bytes, memory, why) ||
        !profiler_take(machine.profile, &stretches, &count, why)) {
        return false;
    }
    const size_t layers = result->code.layer_count;
    if (entry->result.status != 0 && entry->result.status <= layers) {
        return FAIL(why, "%s refuses its input",
                    result->code.layers[entry->result.status - 1].name);
    }
    if (count != entry->steps + layers) {
        return FAIL(why, "QEMU's log has %zu runs, not %zu", count, entry->steps + layers);
    }
    result->total = stretches[entry->steps - 1];
    result->layers = pool_copy(memory, stretches + entry->steps, layers * sizeof *stretches);
    result->static_bytes = between(&elf, "harness_data_start", "harness_bss_end");
    result->code_bytes = between(&elf, "harness_code_start", "harness_flash_end");
    result->flash_bytes = between(&elf, "harness_flash_start", "harness_flash_end") +
                          between(&elf, "harness_data_start", "harness_data_end");
    return true;
}

bool bench_firmware(harness_entry *entry, const core *where, double seconds, pool *memory,
                    measurement *result, problem *why) {
    folder made = {&result->code, entry->name, entry->name, .memory = memory};
    const char *path = NULL;
    if (!compile_target_find(where->target, &made.target, why) ||
        !program_make(entry->model, made.target.isa, memory, &result->code, why) ||
        !folder_make(&made, why) || !temporary_folder(memory, &path, why)) {
        return false;
    }
    const char *firmware = path_join(path, "firmware.elf", memory);
    const bool measured = folder_save(&made, path, why) && harness_save(entry, 1, path, why) &&
                          build(&made, where, path, firmware, why) &&
                          run(entry, where, firmware, seconds, memory, result, why);
    temporary_remove(path);
    return measured;
}
