#include "device/runner/runner.h"
#include "karat_trial.h"

typedef struct library_call {
    op_call call;
    karat_setup setup;
    karat_status status;
    const void *inputs[OP_MAX_INPUTS];
    size_t input_count;
    void *outputs[OP_MAX_OUTPUTS];
    void *scratch;
} library_call;

static void prepare(void *argument) {
    library_call *const self = argument;
    self->status = self->call.op->prepare(&self->call, &self->setup);
}

/* These call the library directly, so that the count is what a user's call costs. */
static void run(void *argument) {
    library_call *const self = argument;
    self->status = karat_run(self->setup.plan, self->inputs, self->input_count, self->outputs[0],
                             self->scratch, self->setup.scratch_bytes);
}

static void run_with_state(void *argument) {
    library_call *const self = argument;
    self->status =
        karat_run_many(self->setup.plan, self->inputs, self->input_count, self->outputs,
                       call_output_count(&self->call), self->scratch, self->setup.scratch_bytes);
}

static karat_tensor tensor_of(const karat_operand *operand, const void *data) {
    static const float no_scales[1]; /* for an empty axis */
    const float *const scales = operand->scales || operand->axis < 0 ? operand->scales : no_scales;
    karat_tensor tensor = {
        .dtype = operand->dtype,
        .shape.rank = operand->rank,
        .quantization = {operand->scale, operand->zero_point, scales, operand->zero_points,
                         scales ? operand->axis : 0},
        .data = data,
    };
    for (size_t axis = 0; axis < tensor.shape.rank; axis++) {
        tensor.shape.sizes[axis] = operand->shape[axis];
    }
    return tensor;
}

static void read_call(library_call *self, const karat_job *job) {
    op_call *const call = &self->call;
    karat_multipliers *const given = &call->multipliers;
    karat_move(&call->params, karat_list(job, "params", NULL), sizeof call->params);
    given->multipliers = karat_list(job, "multipliers", &given->multiplier_count);
    given->shifts = karat_list(job, "shifts", &given->shift_count);
    call->input_count = job->input_count;
    for (size_t i = 0; i < job->input_count; i++) {
        self->inputs[i] = job->inputs[i].data;
        call->inputs[i] = tensor_of(&job->inputs[i], self->inputs[i]);
    }
    for (size_t i = 0; i <= job->state_count; i++) {
        self->outputs[i] = i > 0 ? job->state[i - 1] : job->result;
        call->outputs[i] = tensor_of(i > 0 ? &job->inputs[i] : &job->output, NULL);
    }
    self->setup =
        (karat_setup){.struct_size = sizeof self->setup, .max_isa = karat_integer(job, "max_isa")};
}

static library_call current; /* too large for the stack */

static int call_library(const karat_job *job) {
    karat_setup *const setup = &current.setup;
    read_call(&current, job);
    prepare(&current);
    if (current.status != KARAT_OK) {
        return current.status;
    }
    setup->memory_bytes = karat_current.result.plan_bytes = setup->plan_bytes;
    setup->memory = karat_scratch(job, setup->plan_bytes, 1);
    current.scratch = karat_scratch(job, setup->scratch_bytes, 1);
    if (!setup->memory || !current.scratch) {
        return KARAT_SKIP;
    }
    karat_fence *const plan = &karat_current.scratches[0];
    plan[0].buffer = KARAT_BUFFER_PLAN;
    plan[1].buffer = KARAT_BUFFER_SCRATCH;
    karat_measure(job, KARAT_PREPARE, prepare, &current);
    if (current.status != KARAT_OK || !karat_fence_holds(plan, &karat_current.result)) {
        return current.status;
    }
    karat_fence_seal(plan);
    karat_trial_say(&karat_current, karat_plan_kernel(setup->plan));
    current.input_count = karat_plan_input_count(setup->plan);
    karat_measure(job, KARAT_COMPUTE, job->state_count > 0 ? run_with_state : run, &current);
    return current.status;
}

karat_adapter *karat_adapter_for(uint32_t op) {
    current.call.op = op_of(op);
    return current.call.op ? call_library : NULL;
}

void karat_qemu_setup(void) {
    karat_board.runner = RUNNER_VERSION;
}
