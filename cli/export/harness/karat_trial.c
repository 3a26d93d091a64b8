#include "karat_trial.h"
#include "karat_description.h"

/* Adapters may look at a bias's data without first counting the inputs. */
enum { LEAST_INPUTS = 3, MOST_INPUTS = 256 };

static int stop(karat_trial *trial, uint32_t status, uint32_t detail) {
    trial->result.status = status;
    trial->result.detail = detail;
    return 0;
}

static unsigned char *take(karat_trial *trial, karat_arena *arena, size_t bytes) {
    /* With room to move it, so that a case that fits once fits twice. */
    unsigned char *const data =
        bytes > SIZE_MAX / 2 ? NULL
                             : karat_arena_take(arena, bytes + KARAT_WIDEST, KARAT_WIDEST, 0);
    if (!data) {
        stop(trial, KARAT_RESULT_TOO_LARGE, (uint32_t)trial->memory_bytes);
    }
    return data;
}

void karat_trial_clear(karat_trial *trial, const karat_port *port) {
    karat_fill(trial, 0, sizeof *trial);
    trial->arena.next = port->memory;
    trial->arena.left = port->memory_bytes;
    trial->memory_bytes = port->memory_bytes;
}

void *karat_trial_take(karat_trial *trial, size_t bytes) {
    return take(trial, &trial->arena, bytes);
}

static int place(karat_trial *trial, karat_fence *fence, size_t bytes) {
    fence->data = karat_trial_take(trial, bytes);
    fence->bytes = bytes;
    return fence->data != NULL;
}

static int read_operands(karat_trial *trial, karat_description *from, size_t count) {
    const size_t slots = count < LEAST_INPUTS ? LEAST_INPUTS : count;
    trial->inputs = karat_trial_take(trial, slots * sizeof(karat_operand));
    trial->input_fences = karat_trial_take(trial, slots * sizeof(karat_fence));
    if (!trial->inputs || !trial->input_fences) {
        return 0;
    }
    karat_fill(trial->inputs, 0, slots * sizeof(karat_operand));
    karat_fill(trial->input_fences, 0, slots * sizeof(karat_fence));
    for (size_t i = 0; i < count; i++) {
        karat_describe_operand(from, &trial->inputs[i]);
    }
    karat_describe_operand(from, &trial->job.output);
    trial->job.inputs = trial->inputs;
    trial->job.input_count = count;
    return from->broken ? stop(trial, KARAT_RESULT_UNREADABLE, 0) : 1;
}

int karat_trial_open(karat_trial *trial, const uint32_t *description, size_t words, size_t placed) {
    karat_description from;
    from.next = description;
    from.left = words;
    from.broken = 0;
    trial->adapter = karat_adapter_for(karat_describe_word(&from));
    if (!trial->adapter) {
        return stop(trial, KARAT_RESULT_NO_ADAPTER, 0);
    }
    const uint32_t count = karat_describe_word(&from);
    if (count > MOST_INPUTS) {
        return stop(trial, KARAT_RESULT_UNREADABLE, 0);
    }
    karat_describe_params(&from, &trial->job.params);
    if (!read_operands(trial, &from, (size_t)count)) {
        return 0;
    }
    for (size_t i = 0; i < count && i < placed; i++) {
        if (!place(trial, &trial->input_fences[i], trial->inputs[i].bytes)) {
            return 0;
        }
    }

    /* Behind the inputs, so that a long overrun lands in free memory, not in the harness's own. */
    return place(trial, &trial->output, trial->job.output.bytes);
}

static unsigned char poison(const karat_trial *trial) {
    return trial->job.misaligned ? KARAT_SECOND_POISON : KARAT_FIRST_POISON;
}

void *karat_scratch(const karat_job *job, size_t bytes, size_t alignment) {
    karat_trial *const trial = (karat_trial *)(uintptr_t)job;
    const size_t step = alignment > 0 ? alignment : 1;
    const size_t stride = 2 * step < KARAT_WIDEST ? KARAT_WIDEST : 2 * step;
    trial->result.scratch_bytes += (uint32_t)bytes;
    unsigned char *data = NULL;
    if (trial->scratch_count == KARAT_SCRATCHES || bytes > SIZE_MAX / 2) {
        stop(trial, KARAT_RESULT_TOO_LARGE, (uint32_t)trial->memory_bytes);
    } else {
        data = take(trial, &trial->scratch_arena, bytes + stride + step);
    }
    if (!data) {
        return NULL;
    }
    data += (stride - (uintptr_t)data % stride) % stride + (job->misaligned ? step : 0);
    karat_fence *const fence = &trial->scratches[trial->scratch_count++];
    karat_fence_raise(fence, data, bytes, poison(trial));
    karat_fence_poison(fence);
    return data;
}

/* The second run has every buffer one element further on. */
static void *raise_fence(karat_trial *trial, karat_fence *fence, const karat_operand *operand) {
    unsigned char *data = fence->data;
    if (trial->job.misaligned) {
        data += karat_element_bytes(operand);
        karat_move(data, fence->data, fence->bytes);
    }
    karat_fence_raise(fence, data, fence->bytes, poison(trial));
    return data;
}

static int holds(karat_trial *trial, const karat_fence *fence, int32_t buffer) {
    const int damage = fence->data ? karat_fence_check(fence) : KARAT_INTACT;
    trial->result.buffer = buffer;
    return damage == KARAT_INTACT ? 1 : stop(trial, KARAT_RESULT_DAMAGED, (uint32_t)damage);
}

static int all_hold(karat_trial *trial) {
    int intact = holds(trial, &trial->output, KARAT_BUFFER_OUTPUT);
    for (size_t i = 0; intact && i < trial->scratch_count; i++) {
        intact = holds(trial, &trial->scratches[i], KARAT_BUFFER_SCRATCH);
    }
    for (size_t i = 0; intact && i < trial->job.input_count; i++) {
        intact = holds(trial, &trial->input_fences[i], (int32_t)i);
    }
    return intact;
}

void karat_trial_run(karat_trial *trial, int misaligned) {
    karat_job *const job = &trial->job;
    job->misaligned = misaligned;
    for (size_t i = 0; i < job->input_count; i++) {
        karat_fence *const fence = &trial->input_fences[i];
        if (fence->data) {
            trial->inputs[i].data = raise_fence(trial, fence, &trial->inputs[i]);
            karat_fence_seal(fence);
        }
    }
    job->result = raise_fence(trial, &trial->output, &job->output);
    job->output.data = job->result;
    karat_fence_poison(&trial->output);
    trial->scratch_arena.next = trial->arena.next;
    trial->scratch_arena.left = trial->arena.left;
    trial->scratch_count = 0;
    karat_fill(&trial->result, 0, sizeof trial->result);

    const int status = trial->adapter(job);
    if (trial->result.status == KARAT_RESULT_TOO_LARGE || !all_hold(trial)) {
        return;
    }
    if (status == KARAT_DONE) {
        stop(trial, KARAT_RESULT_RAN, karat_hash(trial->output.data, trial->output.bytes));
    } else {
        stop(trial, status == KARAT_SKIP ? KARAT_RESULT_SKIPPED : KARAT_RESULT_ERROR,
             (uint32_t)status);
    }
}

static void to_port(const void *port, const char *text, size_t bytes) {
    ((const karat_port *)port)->write(text, bytes);
}

void karat_send(const karat_port *port, int kind, uint32_t tag, uint32_t value, const void *data,
                size_t bytes) {
    karat_frame frame;
    frame.kind = (unsigned char)kind;
    frame.tag = tag;
    frame.value = value;
    frame.data = data;
    frame.bytes = bytes;
    karat_frame_write(&frame, to_port, port);
}
