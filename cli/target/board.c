/* A harness at the end of a link: on a board (--serial), or under QEMU (the Cortex-M backends). */
#include "device/emulator.h"
#include "device/runner/runner.h"
#include "device/serial_port.h"
#include "target/findings.h"
#include "util/file.h"
#include "util/words.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_BAUD = 115200, DEFAULT_SECONDS = 60, TRACING_SECONDS = 600 };
enum { GREETING_SECONDS = 10, BOOT_SECONDS = 30 };

typedef struct board_target {
    target base;
    session talk;
    const char *device; /* NULL under QEMU */
    channel port;
    emulator machine;
    elf_file firmware;
    karat_isa max_isa;
} board_target;

static bool lost(const board_target *self, problem *why) {
    if (self->port.closed) {
        return FAIL(why, "%s has closed, and has not come back", self->device);
    }
    return FAIL(why,
                "no answer on %s; check that the board runs karat_serve at %" PRIu64
                " baud, or reset it",
                self->device, self->talk.link.baud);
}

static bool boot(board_target *self, problem *why) {
    if (!emulator_start(&self->machine, why)) {
        return false;
    }
    self->talk.link = link_over(&self->machine.console, NULL, 0);
    if (!session_greet(&self->talk, BOOT_SECONDS)) {
        emulator_stop(&self->machine, why);
        return FAIL_AT(why, "%s did not start under qemu-system-arm", self->machine.firmware);
    }
    return true;
}

/* The last stretch that the stopwatch timed is the kernel's, and those before it prepare. */
static bool read_trace(board_target *self, cost *spent, problem *why) {
    const cycle_count *stretches = NULL;
    size_t count = 0;
    emulator_drain(&self->machine);
    if (!profiler_take(self->machine.profile, &stretches, &count, why)) {
        return false;
    }
    if (count == 0) {
        return FAIL(why, "cannot count cycles: QEMU's log does not show the stopwatch");
    }
    spent->instructions = stretches[count - 1].instructions;
    spent->cycles = stretches[count - 1].cycles;
    spent->prepare_instructions = count > 1 ? stretches[count - 2].instructions : 0;
    spent->prepare_cycles = count > 1 ? stretches[count - 2].cycles : 0;
    return true;
}

static bool read_cost(board_target *self, const karat_result *told, cost *spent, problem *why) {
    *spent = COST_UNKNOWN;
    spent->scratch_bytes = told->scratch_bytes - told->plan_bytes;
    spent->prepared_bytes = self->talk.hello.runner ? (int64_t)told->plan_bytes : -1;
    spent->stack_bytes = self->device && told->stack_bytes == 0 ? -1 : (int64_t)told->stack_bytes;
    *(self->device ? &spent->prepare_cycles : &spent->prepare_instructions) =
        (int64_t)told->counts[0];
    *(self->device ? &spent->cycles : &spent->instructions) = (int64_t)told->counts[1];
    return !self->machine.profile || read_trace(self, spent, why);
}

static const char *explain_end(board_target *self, session_state state, pool *memory) {
    if (state == SESSION_RESET || state == SESSION_RESET_IN_ADAPTER) {
        return state == SESSION_RESET ? "the board kept being reset"
                                      : "the board was reset each time the adapter ran";
    }
    if (!self->machine.console.closed) {
        return pool_format(memory, "timed out after %g s", self->talk.timeout);
    }
    problem last_words;
    emulator_stop(&self->machine, &last_words);
    return pool_format(memory, "QEMU ended: %s", last_words.text);
}

static bool board_run(target *base, const test_case *subject, pool *memory, outcome *result,
                      cost *spent, problem *why) {
    board_target *const self = (board_target *)base;
    if (!self->device && self->machine.qemu.id == 0 && !boot(self, why)) {
        return false;
    }
    const op_call *const call = &subject->call;
    const bool by_runner = self->talk.hello.runner != 0;
    const description described = by_runner ? describe_for_runner(call, self->max_isa, memory)
                                            : describe_for_adapter(call, memory);
    if (described.needs_version_2 && self->talk.protocol < 2) {
        result->status = OUTCOME_SKIPPED;
        result->message = "the harness is from a karat that had no such calls; export it again";
        return true;
    }
    if (spent && !self->talk.hello.can_measure) {
        return FAIL(why, "the harness on %s cannot measure: set karat_board.measure", self->device);
    }
    harness_run runs[MOST_RUNS];
    size_t count = 0;
    const session_state state =
        session_run(&self->talk, call, &described, spent != NULL, memory, runs, &count);
    if (state == SESSION_SILENT && self->device) {
        return lost(self, why);
    }
    if (state == SESSION_ENDED) {
        const harness_run *const last = &runs[count - 1];
        findings_explain(subject, spent ? last : runs, spent ? 1 : count, by_runner,
                         &self->firmware, memory, result);
    } else {
        outcome_fail(result, NULL, explain_end(self, state, memory));
    }

    /* A wild write may have hit the harness's own memory. */
    const uint32_t last = runs[count - 1].result.status;
    if (state != SESSION_ENDED || last == KARAT_RESULT_DAMAGED || last == KARAT_RESULT_FAULT) {
        emulator_stop(&self->machine, NULL);
    }
    return !spent || result->status != OUTCOME_RAN ||
           read_cost(self, &runs[count - 1].result, spent, why);
}

static void board_close(target *base) {
    board_target *const self = (board_target *)base;
    emulator_stop(&self->machine, NULL);
    close(self->port.descriptor);
    target_free(base);
}

static bool connect_serial(board_target *self, const target_options *options, problem *why) {
    const uint64_t baud = options->baud ? options->baud : DEFAULT_BAUD;
    self->talk.link = link_over(&self->port, self->device, baud);
    return serial_open(self->device, baud, &self->port, why) &&
           (session_greet(&self->talk,
                          options->timeout > 0 ? options->timeout : GREETING_SECONDS) ||
            lost(self, why));
}

static bool find_runner(const char *backend, pool *memory, const char **path, problem *why) {
    char *const program = realpath("/proc/self/exe", NULL);
    if (!program) {
        return FAIL(why, "cannot find karat's own folder: %s", strerror(errno));
    }
    const char *const folder = path_folder(program, memory);
    free(program);
    static const char *const places[] = {"", "../share/karat/"};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        *path = pool_format(memory, "%s/%skarat-runner-%s.elf", folder, places[i], backend);
        if (access(*path, F_OK) == 0) {
            return true;
        }
    }
    return FAIL(why,
                "the runner firmware karat-runner-%s.elf is neither in %s nor in ../share/karat "
                "from there; install gcc-arm-none-eabi and build Karat again",
                backend, folder);
}

static bool choose_isa(const char *name, karat_isa *isa, problem *why) {
    const char *const words[] = {karat_isa_name(KARAT_ISA_BEST), karat_isa_name(KARAT_ISA_PORTABLE),
                                 karat_isa_name(KARAT_ISA_ARMV7EM), NULL};
    size_t index = KARAT_ISA_BEST;
    if (name && !word_find("instruction set for Cortex-M", name, words, &index, why)) {
        return false;
    }
    *isa = (karat_isa)index;
    return true;
}

static const struct core {
    const char *name;
    const char *board;
    bool is_armv8;
} cores[] = {
    {"cortex-m4", "mps2-an386", false},
    {"cortex-m7", "mps2-an500", false},
    {"cortex-m55", "mps3-an547", true},
};

/* The one named, or else the first that can run the firmware. */
static bool choose_core(const target_options *options, const elf_file *firmware,
                        const struct core **chosen, problem *why) {
    const bool is_armv8 = elf_find(firmware, "karat_armv8m") != NULL;
    for (*chosen = cores; *chosen < cores + COUNT_OF(cores); ++*chosen) {
        if ((*chosen)->is_armv8 == is_armv8 &&
            (!options->backend || strcmp(options->backend, (*chosen)->name) == 0)) {
            return !options->cycles || *chosen == cores ||
                   FAIL(why, "--cycles has a model of the cortex-m4 only");
        }
    }
    return FAIL(why, "%s was not built for the %s", firmware->path, options->backend);
}

static bool connect_qemu(board_target *self, const target_options *options, problem *why) {
    pool *const memory = &self->base.memory;
    emulator *const machine = &self->machine;
    machine->firmware = options->firmware;
    if (!machine->firmware && strcmp(options->backend, "cortex-m55") == 0) {
        return FAIL(why, "the cortex-m55 runs your own kernels only: name them with --firmware");
    }
    elf_file *const firmware = &self->firmware;
    if (!choose_isa(options->max_isa, &self->max_isa, why) ||
        !(machine->firmware || find_runner(options->backend, memory, &machine->firmware, why)) ||
        !elf_read(machine->firmware, memory, firmware, why)) {
        return false;
    }
    const elf_symbol *const stopwatch = elf_find(firmware, "karat_stopwatch");
    if (!stopwatch) {
        return FAIL(why,
                    "%s is neither the runner of this version of karat nor a harness from `karat "
                    "export --port qemu`, with its symbols",
                    machine->firmware);
    }
    const struct core *core = NULL;
    if (!choose_core(options, firmware, &core, why)) {
        return false;
    }
    machine->board = core->board;
    machine->traced_from = stopwatch->address;
    return (!options->cycles || profiler_open(firmware, stopwatch->name, "karat_stopwatch_stop",
                                              memory, &machine->profile, why)) &&
           boot(self, why);
}

static bool check_version(const board_target *self, problem *why) {
    const char *const place = self->device ? self->device : self->machine.firmware;
    if (self->talk.protocol == 0 || self->talk.protocol > KARAT_PROTOCOL) {
        return FAIL(why, "the harness on %s speaks protocol %u, and this karat %d; export it again",
                    place, self->talk.protocol, KARAT_PROTOCOL);
    }
    return self->talk.hello.runner == 0 || self->talk.hello.runner == RUNNER_VERSION ||
           FAIL(why, "%s is not the runner of this version of karat", place);
}

bool target_open_board(const target_options *options, target **opened, problem *why) {
    board_target *const self =
        target_new(sizeof *self, (target){.run = board_run, .close = board_close});
    self->device = options->serial;
    self->port.descriptor = -1;
    self->talk.timeout = options->timeout > 0 ? options->timeout
                         : options->cycles    ? TRACING_SECONDS
                                              : DEFAULT_SECONDS;
    if (!(self->device ? connect_serial : connect_qemu)(self, options, why) ||
        !check_version(self, why)) {
        board_close(&self->base);
        return false;
    }
    self->base.is_foreign = self->talk.hello.runner == 0;
    *opened = &self->base;
    return true;
}
