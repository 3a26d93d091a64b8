/* A harness at the end of a link: on a board (--serial), or under QEMU (the Cortex-M backends). */
#include "device/emulator.h"
#include "device/runner/runner.h"
#include "device/serial_port.h"
#include "target/harness_outcome.h"
#include "util/file.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_BAUD = 115200, DEFAULT_SECONDS = 60, TRACING_SECONDS = 600 };
enum { GREETING_SECONDS = 10, BOOT_SECONDS = 30 };

typedef struct board {
    session session;
    channel port; /* without a device under QEMU */
    emulator machine;
    elf_file firmware;
    karat_isa max_isa;
} board;

static bool lost(const channel *port, problem *why) {
    if (port->closed) {
        return FAIL(why, "%s has closed, and has not come back", port->device);
    }
    return FAIL(why,
                "no answer on %s; check that the board runs karat_serve at %" PRIu64
                " baud, or reset it",
                port->device, port->baud);
}

static bool boot(board *self, problem *why) {
    if (!emulator_start(&self->machine, why)) {
        return false;
    }
    if (!session_open(&self->session, &self->machine.console, BOOT_SECONDS)) {
        emulator_stop(&self->machine, why);
        return FAIL_AT(why, "%s did not start under qemu-system-arm", self->machine.firmware);
    }
    return true;
}

/* The last stretch that the stopwatch timed is the kernel's, and those before it prepare. */
static bool read_trace(board *self, cost *spent, problem *why) {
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

static bool read_cost(board *self, const karat_result *told, cost *spent, problem *why) {
    *spent = COST_UNKNOWN;
    spent->scratch_bytes = told->scratch_bytes - told->plan_bytes;
    spent->prepared_bytes = self->session.hello.runner ? (int64_t)told->plan_bytes : -1;
    spent->stack_bytes =
        self->port.device && told->stack_bytes == 0 ? -1 : (int64_t)told->stack_bytes;
    *(self->port.device ? &spent->prepare_cycles : &spent->prepare_instructions) =
        (int64_t)told->counts[0];
    *(self->port.device ? &spent->cycles : &spent->instructions) = (int64_t)told->counts[1];
    return !self->machine.profile || read_trace(self, spent, why);
}

static const char *explain_end(board *self, session_state state, pool *memory) {
    if (state == SESSION_RESET || state == SESSION_RESET_IN_ADAPTER) {
        return state == SESSION_RESET ? "the board kept being reset"
                                      : "the board was reset each time the adapter ran";
    }
    if (!self->machine.console.closed) {
        return pool_format(memory, "timed out after %g s", self->session.timeout);
    }
    problem reason;
    emulator_stop(&self->machine, &reason);
    return pool_format(memory, "QEMU ended: %s", reason.text);
}

static bool run_board(target *base, const test_case *subject, pool *memory, outcome *result,
                      cost *spent, problem *why) {
    board *const self = base->state;
    const char *const device = self->port.device;
    if (!device && self->machine.qemu.id == 0 && !boot(self, why)) {
        return false;
    }
    const bool by_runner = self->session.hello.runner != 0;
    session_case sent = {&subject->call, .measure = spent != NULL, .memory = memory};
    if (by_runner) {
        sent.described = describe_for_runner(sent.call, self->max_isa, memory);
    } else {
        const adapter_params params = adapter_params_of(sent.call, memory);
        sent.described = describe(sent.call, &params, memory);
    }
    if (sent.described.needs_version_2 && self->session.protocol < 2) {
        outcome_set(result, OUTCOME_SKIPPED,
                    "the harness is from a karat that had no such calls; export it again");
        return true;
    }
    if (spent && !self->session.hello.can_measure) {
        return FAIL(why, "the harness on %s cannot measure: set karat_board.measure", device);
    }
    const session_state state = session_run(&self->session, &sent);
    const harness_run *const last = &sent.runs[sent.run_count - 1];
    if (state == SESSION_SILENT && device) {
        return lost(&self->port, why);
    }
    if (state == SESSION_ENDED) {
        harness_outcome(subject, spent ? last : sent.runs, spent ? 1 : sent.run_count, by_runner,
                        &self->firmware, memory, result);
    } else {
        outcome_set(result, OUTCOME_BROKE, explain_end(self, state, memory));
    }

    /* A wild write may have hit the harness's own memory. */
    const uint32_t status = last->result.status;
    if (state != SESSION_ENDED || status == KARAT_RESULT_DAMAGED || status == KARAT_RESULT_FAULT) {
        emulator_stop(&self->machine, NULL);
    }
    return !spent || result->status != OUTCOME_RAN || read_cost(self, &last->result, spent, why);
}

static void stop_board(target *base) {
    board *const self = base->state;
    emulator_stop(&self->machine, NULL);
    close(self->port.descriptor);
}

static bool connect_serial(board *self, const target_options *options, problem *why) {
    const double seconds = options->timeout > 0 ? options->timeout : GREETING_SECONDS;
    self->port.device = options->serial;
    self->port.baud = options->baud ? options->baud : DEFAULT_BAUD;
    return serial_open(&self->port, why) &&
           (session_open(&self->session, &self->port, seconds) || lost(&self->port, why));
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

/* That of the core named, or else of the first that can run the firmware. */
static bool choose_machine(const target_options *options, const elf_file *firmware,
                           const char **machine, problem *why) {
    static const struct {
        const char *name;
        const char *machine;
        bool is_armv8;
    } cores[] = {
        {"cortex-m4", "mps2-an386", false},
        {"cortex-m7", "mps2-an500", false},
        {"cortex-m55", "mps3-an547", true},
    };
    const bool is_armv8 = elf_find(firmware, "karat_armv8m") != NULL;
    for (size_t i = 0; i < COUNT_OF(cores); i++) {
        if (cores[i].is_armv8 == is_armv8 &&
            (!options->backend || strcmp(options->backend, cores[i].name) == 0)) {
            *machine = cores[i].machine;
            return !options->cycles || i == 0 ||
                   FAIL(why, "--cycles has a model of the cortex-m4 only");
        }
    }
    return FAIL(why, "%s was not built for the %s", firmware->path, options->backend);
}

static bool connect_qemu(board *self, const target_options *options, pool *memory, problem *why) {
    emulator *const machine = &self->machine;
    machine->firmware = options->firmware;
    if (!machine->firmware && strcmp(options->backend, "cortex-m55") == 0) {
        return FAIL(why, "the cortex-m55 runs your own kernels only: name them with --firmware");
    }
    elf_file *const firmware = &self->firmware;
    if (!isa_find("instruction set for Cortex-M", options->max_isa, KARAT_ISA_ARMV7EM,
                  &self->max_isa, why) ||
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
    machine->traced_from = stopwatch->address;
    return choose_machine(options, firmware, &machine->board, why) &&
           (!options->cycles || profiler_open(firmware, stopwatch->name, "karat_stopwatch_stop",
                                              memory, &machine->profile, why)) &&
           boot(self, why);
}

static bool check_version(const board *self, problem *why) {
    const char *const place = self->port.device ? self->port.device : self->machine.firmware;
    if (self->session.protocol == 0 || self->session.protocol > KARAT_PROTOCOL) {
        return FAIL(why, "the harness on %s speaks protocol %u, and this karat %d; export it again",
                    place, self->session.protocol, KARAT_PROTOCOL);
    }
    return self->session.hello.runner == 0 || self->session.hello.runner == RUNNER_VERSION ||
           FAIL(why, "%s is not the runner of this version of karat", place);
}

bool target_open_board(target *base, problem *why) {
    const target_options *const options = &base->options;
    board *const self = base->state = pool_alloc(&base->memory, 1, sizeof *self);
    base->run = run_board;
    base->stop = stop_board;
    self->port.descriptor = -1;
    self->session.timeout = options->timeout > 0 ? options->timeout
                            : options->cycles    ? TRACING_SECONDS
                                                 : DEFAULT_SECONDS;
    const bool connected = options->serial ? connect_serial(self, options, why)
                                           : connect_qemu(self, options, &base->memory, why);
    base->is_foreign = self->session.hello.runner == 0;
    return connected && check_version(self, why);
}
