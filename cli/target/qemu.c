/* The cortex-m4 and cortex-m7 backends: the library inside the runner, under QEMU. */
#include "device/emulator.h"
#include "link/evidence.h"
#include "link/runner.h"
#include "target/qemu_fault.h"
#include "util/file.h"
#include "util/words.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BOOT_SECONDS = 30, DEFAULT_SECONDS = 60, TRACING_SECONDS = 600, RAM_BYTES = 20 << 20 };

typedef struct qemu_target {
    target base;
    emulator machine;
    karat_isa max_isa;
    double timeout;
} qemu_target;

static bool find_runner(emulator *self, const char *backend, pool *memory, problem *why) {
    char *const program = realpath("/proc/self/exe", NULL);
    if (!program) {
        return FAIL(why, "cannot find karat's own folder: %s", strerror(errno));
    }
    const char *const folder = path_folder(program, memory);
    free(program);
    static const char *const places[] = {"", "../share/karat/"};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        self->firmware =
            pool_format(memory, "%s/%skarat-runner-%s.elf", folder, places[i], backend);
        if (access(self->firmware, F_OK) == 0) {
            return true;
        }
    }
    return FAIL(why,
                "the runner firmware karat-runner-%s.elf is neither in %s nor in ../share/karat "
                "from there; install gcc-arm-none-eabi and build Karat again",
                backend, folder);
}

static bool choose_machine(emulator *self, const target_options *options, pool *memory,
                           problem *why) {
    const bool m7 = strcmp(options->backend, "cortex-m7") == 0;
    self->board = m7 ? "mps2-an500" : "mps2-an386";
    if (options->cycles && m7) {
        return FAIL(why, "--cycles has a model of the cortex-m4 only");
    }
    self->firmware = options->firmware;
    if (!self->firmware && !find_runner(self, options->backend, memory, why)) {
        return false;
    }
    elf_file firmware;
    self->traced_from = RUNNER_STOPWATCH;
    return elf_read(self->firmware, memory, &firmware, why) &&
           (!options->cycles ||
            profiler_open(&firmware, "machine_stopwatch", "machine_stopwatch_stop", memory,
                          &self->profile, why));
}

static bool boot(emulator *self, problem *why) {
    if (!emulator_start(self, why)) {
        return false;
    }
    runner_hello hello;
    self->console.deadline = monotonic_seconds() + BOOT_SECONDS;
    if (!channel_read(&self->console, &hello, sizeof hello)) {
        emulator_stop(self, why);
        return FAIL_AT(why, "%s did not start under qemu-system-arm", self->firmware);
    }
    if (memcmp(&hello, &RUNNER_HELLO, sizeof hello) != 0) {
        emulator_stop(self, NULL);
        return FAIL(why, "%s is not the runner of this version of karat", self->firmware);
    }
    return true;
}

static runner_tensor describe(const karat_tensor *tensor) {
    const karat_quantization *const quantization = &tensor->quantization;
    runner_tensor sent = {
        .dtype = tensor->dtype,
        .rank = (uint32_t)tensor->shape.rank,
        .scale = quantization->scale,
        .zero_point = quantization->zero_point,
        .axis = quantization->axis,
    };
    for (size_t axis = 0; axis < tensor->shape.rank; axis++) {
        sent.sizes[axis] = (uint32_t)tensor->shape.sizes[axis];
    }
    if (quantization->scales) {
        sent.per_channel = true;
        sent.scale_count = sent.sizes[tensor_channel_axis(tensor)];
        sent.zero_point_count = quantization->zero_points ? sent.scale_count : 0;
    }
    return sent;
}

static bool send_request(qemu_target *self, const op_call *call, bool misaligned) {
    const runner_request request = {
        .params = call->params,
        .op = call->op->id,
        .input_count = (uint32_t)call->input_count,
        .multiplier_count = (uint32_t)call->multipliers.multiplier_count,
        .shift_count = (uint32_t)call->multipliers.shift_count,
        .max_isa = self->max_isa,
        .misaligned = misaligned,
    };
    runner_tensor tensors[OP_MAX_INPUTS + 1];
    for (size_t i = 0; i < call->input_count; i++) {
        tensors[i] = describe(&call->inputs[i]);
    }
    tensors[call->input_count] = describe(&call->output);
    channel *const link = &self->machine.console;
    return channel_write(link, &request, sizeof request) &&
           channel_write(link, tensors, (call->input_count + 1) * sizeof *tensors);
}

static bool send_quantization(channel *link, const karat_tensor *tensor) {
    const runner_tensor sent = describe(tensor);
    return channel_write(link, tensor->quantization.scales, sent.scale_count * sizeof(float)) &&
           channel_write(link, tensor->quantization.zero_points,
                         sent.zero_point_count * sizeof(int32_t));
}

static bool send_arrays(channel *link, const op_call *call) {
    for (size_t i = 0; i < call->input_count; i++) {
        const karat_tensor *const input = &call->inputs[i];
        if (!send_quantization(link, input) ||
            !channel_write(link, input->data, karat_tensor_bytes(input))) {
            return false;
        }
    }
    const karat_multipliers *const given = &call->multipliers;
    return send_quantization(link, &call->output) &&
           channel_write(link, given->multipliers, given->multiplier_count * sizeof(int32_t)) &&
           channel_write(link, given->shifts, given->shift_count * sizeof(int32_t));
}

/* False if the runner stopped answering. */
static bool exchange(qemu_target *self, const op_call *call, bool misaligned, runner_reply *reply,
                     void *output) {
    channel *const link = &self->machine.console;
    link->deadline = monotonic_seconds() + self->timeout;
    if (!send_request(self, call, misaligned) || !channel_read(link, reply, sizeof *reply)) {
        return false;
    }
    if (reply->status == RUNNER_READY &&
        !(send_arrays(link, call) && channel_read(link, reply, sizeof *reply))) {
        return false;
    }
    return reply->status != RUNNER_RAN ||
           channel_read(link, output, karat_tensor_bytes(&call->output));
}

static void too_large(const op_call *call, size_t extra_bytes, pool *memory, outcome *result) {
    evidence_too_large(call, extra_bytes, "the emulated board's 4 MB and 16 MB of RAM", memory,
                       result);
}

static void report_silence(qemu_target *self, pool *memory, outcome *result) {
    const bool ended = self->machine.console.closed;
    problem last_words;
    emulator_stop(&self->machine, &last_words);
    evidence_broke(result, NULL,
                   ended ? pool_format(memory, "QEMU ended: %s", last_words.text)
                         : pool_format(memory, "timed out after %g s", self->timeout));
}

/* One run. Unless it gave an output, `result` says what happened. */
static bool run_once(qemu_target *self, const op_call *call, bool misaligned, void *output,
                     pool *memory, runner_reply *reply, outcome *result) {
    if (!exchange(self, call, misaligned, reply, output)) {
        report_silence(self, memory, result);
        return false;
    }
    if (reply->kernel[0]) {
        result->kernel = pool_copy(memory, reply->kernel, sizeof reply->kernel);
    }
    switch (reply->status) {
    case RUNNER_RAN:
        return true;
    case RUNNER_TOO_LARGE:
        too_large(call, (size_t)reply->plan_bytes + reply->scratch_bytes, memory, result);
        return false;
    case RUNNER_REFUSED:
        result->status = OUTCOME_REFUSED;
        result->message = karat_status_text((karat_status)reply->detail);
        return false;
    case RUNNER_DAMAGED:
        evidence_damage(call, (int)reply->detail, reply->buffer, misaligned, memory, result);
        break;
    default:
        qemu_fault_explain(reply, misaligned, memory, result);
        break;
    }

    /* Whatever went wrong may have hit the runner's own memory. */
    emulator_stop(&self->machine, NULL);
    return false;
}

static bool read_cost(qemu_target *self, const runner_reply *reply, cost *spent, problem *why) {
    *spent = COST_UNKNOWN;
    spent->stack_bytes = reply->stack_bytes;
    spent->scratch_bytes = reply->scratch_bytes;
    spent->prepared_bytes = reply->plan_bytes;
    spent->instructions = (int64_t)reply->run_instructions;
    spent->prepare_instructions = (int64_t)reply->prepare_instructions;
    if (!self->machine.profile) {
        return true;
    }
    emulator_drain(&self->machine);
    const cycle_count *stretches = NULL;
    size_t count = 0;
    if (!profiler_take(self->machine.profile, &stretches, &count, why)) {
        return false;
    }
    if (count < 2) {
        return FAIL(why, "cannot count cycles: QEMU's log does not show the stopwatch");
    }
    const cycle_count prepare = stretches[count - 2];
    const cycle_count run = stretches[count - 1];
    spent->instructions = run.instructions;
    spent->cycles = run.cycles;
    spent->prepare_instructions = prepare.instructions;
    spent->prepare_cycles = prepare.cycles;
    return true;
}

static bool qemu_run(target *base, const test_case *subject, pool *memory, outcome *result,
                     cost *spent, problem *why) {
    qemu_target *const self = (qemu_target *)base;
    const op_call *const call = &subject->call;
    if (call_bytes(call) > RAM_BYTES) {
        too_large(call, 0, memory, result);
        return true;
    }
    if (self->machine.qemu.id == 0 && !boot(&self->machine, why)) {
        return false;
    }
    runner_reply reply;
    result->output = call->output;
    void *const first = tensor_allocate(&result->output, memory);
    if (!run_once(self, call, false, first, memory, &reply, result)) {
        return true;
    }
    if (spent) {
        return read_cost(self, &reply, spent, why);
    }
    karat_tensor second = call->output;
    if (run_once(self, call, true, tensor_allocate(&second, memory), memory, &reply, result) &&
        !evidence_unwritten(second.data, memory, result) &&
        tensor_digest(&second) != tensor_digest(&result->output)) {
        evidence_unstable(result);
    }
    pool_release(memory, second.data);
    return true;
}

static void qemu_close(target *base) {
    emulator_stop(&((qemu_target *)base)->machine, NULL);
    target_free(base);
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

bool target_open_qemu(const target_options *options, target **opened, problem *why) {
    qemu_target *const self =
        target_new(sizeof *self, (target){.run = qemu_run, .close = qemu_close});
    self->timeout = options->timeout > 0 ? options->timeout
                    : options->cycles    ? TRACING_SECONDS
                                         : DEFAULT_SECONDS;
    if (!choose_isa(options->max_isa, &self->max_isa, why) ||
        !choose_machine(&self->machine, options, &self->base.memory, why) ||
        !boot(&self->machine, why)) {
        qemu_close(&self->base);
        return false;
    }
    *opened = &self->base;
    return true;
}
