/* Runs the library's ops for the CLI, one case after another: see link/runner.h. */
#include "firmware/stage.h"

typedef struct job {
    op_call call;
    karat_setup setup;
    karat_status status;
    const void *inputs[OP_MAX_INPUTS];
    size_t input_count;
    karat_fence *output;
    void *scratch;
} job;

/* Too large for the stack. */
static job current;
static stage memory;

static MEASURED void prepare_job(void *argument) {
    job *const work = argument;
    work->status = work->call.op->prepare(&work->call, &work->setup);
}

/* karat_run itself rather than op_call_run, so that the count is what a user's call costs. */
static MEASURED void run_job(void *argument) {
    job *const work = argument;
    work->status = karat_run(work->setup.plan, work->inputs, work->input_count, work->output->data,
                             work->scratch, work->setup.scratch_bytes);
}

static size_t element_bytes(const karat_tensor *tensor) {
    return (karat_dtype_bits(tensor->dtype) + 7) / 8;
}

static karat_tensor receive_tensor(int32_t owner) {
    runner_tensor sent;
    machine_read(&sent, sizeof sent);
    karat_tensor tensor = {
        .dtype = sent.dtype,
        .shape.rank = sent.rank,
        .quantization = {.scale = sent.scale, .zero_point = sent.zero_point, .axis = sent.axis},
    };
    for (size_t axis = 0; axis < sent.rank; axis++) {
        tensor.shape.sizes[axis] = sent.sizes[axis];
    }
    static const float no_scales[1];
    const bool empty = sent.per_channel && sent.scale_count == 0;
    tensor.quantization.scales = empty ? no_scales : stage_list(&memory, owner, sent.scale_count);
    tensor.quantization.zero_points = stage_list(&memory, owner, sent.zero_point_count);
    return tensor;
}

/* Reads what the case is, and finds room for its arrays. */
static void receive_call(job *work) {
    runner_request request;
    machine_read(&request, sizeof request);
    stage_open(&memory, request.misaligned);
    work->setup = (karat_setup){.struct_size = sizeof work->setup, .max_isa = request.max_isa};

    op_call *const call = &work->call;
    call->op = op_of(request.op);
    call->params = request.params;
    call->input_count = request.input_count;
    for (int32_t i = 0; i < (int32_t)call->input_count; i++) {
        karat_tensor *const input = &call->inputs[i];
        *input = receive_tensor(i);
        input->data = stage_input(&memory, i, karat_tensor_bytes(input), element_bytes(input));
        work->inputs[i] = input->data;
    }
    call->output = receive_tensor(KARAT_BUFFER_OUTPUT);
    work->output = &stage_writable(&memory, KARAT_BUFFER_OUTPUT, karat_tensor_bytes(&call->output),
                                   element_bytes(&call->output))
                        ->fence;
    call->multipliers.multiplier_count = request.multiplier_count;
    call->multipliers.multipliers = stage_list(&memory, 1, request.multiplier_count);
    call->multipliers.shift_count = request.shift_count;
    call->multipliers.shifts = stage_list(&memory, 1, request.shift_count);
}

static uint32_t refusal(karat_status status, runner_reply *reply) {
    reply->detail = (uint32_t)status;
    return status == KARAT_ERROR_TOO_LARGE ? RUNNER_TOO_LARGE : RUNNER_REFUSED;
}

static void name_kernel(const karat_plan *plan, runner_reply *reply) {
    const char *const name = karat_plan_kernel(plan);
    karat_copy_bytes(reply->kernel, name,
                     KARAT_MIN(karat_string_length(name), sizeof reply->kernel - 1));
}

static uint32_t perform(job *work, runner_reply *reply) {
    prepare_job(work);
    if (work->status != KARAT_OK) {
        return refusal(work->status, reply);
    }
    karat_setup *const setup = &work->setup;
    reply->plan_bytes = setup->plan_bytes;
    reply->scratch_bytes = setup->scratch_bytes;
    karat_fence *plan = &stage_writable(&memory, KARAT_BUFFER_PLAN, setup->plan_bytes, 1)->fence;
    work->scratch =
        stage_writable(&memory, KARAT_BUFFER_SCRATCH, setup->scratch_bytes, 1)->fence.data;
    if (memory.full) {
        return RUNNER_TOO_LARGE;
    }

    setup->memory = plan->data;
    setup->memory_bytes = plan->bytes;
    const measurement prepared = stage_perform(&memory, prepare_job, work);
    if (work->status != KARAT_OK) {
        return refusal(work->status, reply);
    }
    if (karat_fence_check(plan) == KARAT_INTACT) {
        karat_fence_seal(plan);
    }
    name_kernel(setup->plan, reply);

    work->input_count = karat_plan_input_count(setup->plan);
    const measurement ran = stage_perform(&memory, run_job, work);
    reply->prepare_instructions = prepared.instructions;
    reply->run_instructions = ran.instructions;
    reply->stack_bytes = KARAT_MAX(prepared.stack_bytes, ran.stack_bytes);
    if (!stage_intact(&memory, reply)) {
        return RUNNER_DAMAGED;
    }
    return work->status == KARAT_OK ? RUNNER_RAN : refusal(work->status, reply);
}

static void serve(job *work) {
    receive_call(work);
    runner_reply reply = {.status = memory.full ? RUNNER_TOO_LARGE : RUNNER_READY};
    machine_write(&reply, sizeof reply);
    if (memory.full) {
        return;
    }
    stage_receive(&memory);
    reply.status = perform(work, &reply);
    machine_write(&reply, sizeof reply);
    if (reply.status == RUNNER_RAN) {
        machine_write(work->output->data, work->output->bytes);
    }
}

void runner_main(void) {
    machine_write(&RUNNER_HELLO, sizeof(runner_hello));
    for (;;) {
        serve(&current);
    }
}
