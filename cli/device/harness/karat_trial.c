#include "karat_trial.h"

enum { LEAST_INPUTS = 3, MOST_INPUTS = 256 };
enum { ALIGNMENT = 16, WORD = 4, MPU_ADDRESS_VALID = 1 << 7 };

karat_board_features karat_board;
karat_trial karat_current;

static karat_trial *trial_of(const karat_job *job) {
    return (karat_trial *)(uintptr_t)job;
}

static int stop(karat_trial *trial, uint32_t status, uint32_t detail) {
    trial->result.status = status;
    trial->result.detail = detail;
    return 0;
}

static void *too_large(karat_trial *trial) {
    stop(trial, KARAT_RESULT_TOO_LARGE,
         (uint32_t)(trial->port->memory_bytes + karat_board.more_memory_bytes));
    return NULL;
}

/* Room for `bytes`, at an aligned address that has `before` more in front of it. */
static void *take(karat_trial *trial, size_t before, size_t bytes, size_t alignment) {
    for (karat_region *from = trial->memory; from < trial->memory + KARAT_REGIONS; from++) {
        const size_t past = (size_t)(((uintptr_t)from->next + before) % alignment);
        const size_t front = before + (alignment - past) % alignment;
        if (front <= from->left && bytes <= from->left - front) {
            from->next += front + bytes;
            from->left -= front + bytes;
            return from->next - bytes;
        }
    }
    return too_large(trial);
}

void karat_trial_clear(karat_trial *trial, const karat_port *port, void (*report)(void)) {
    karat_fill(trial, 0, sizeof *trial);
    trial->port = port;
    trial->report = report;
    trial->memory[0].next = port->memory;
    trial->memory[0].left = port->memory_bytes;
    trial->memory[1].next = karat_board.more_memory;
    trial->memory[1].left = karat_board.more_memory_bytes;
}

static size_t round_up(size_t number, size_t step) {
    return (number + step - 1) / step * step;
}

/* With room to misalign it, so that a case that fits once fits twice. */
int karat_trial_place(karat_trial *trial, karat_fence *fence, int buffer, size_t bytes) {
    if (buffer >= 0 && fence < trial->results && (size_t)buffer < karat_board.page_count) {
        const size_t before_page = round_up(bytes, ALIGNMENT);
        unsigned char *const page = take(trial, KARAT_GUARD_BYTES + ALIGNMENT + before_page,
                                         karat_board.page_bytes, karat_board.page_bytes);
        fence->data = page ? page - before_page : NULL;
    } else {
        fence->data =
            take(trial, KARAT_GUARD_BYTES, bytes + WORD * 2 + KARAT_GUARD_BYTES, ALIGNMENT);
    }
    fence->aligned = fence->data;
    fence->bytes = bytes;
    fence->buffer = (int16_t)buffer;
    return fence->data != NULL;
}

/* The page that an input ends at, which faults while the adapter runs; or NULL. */
static unsigned char *page_behind(const karat_trial *trial, size_t index) {
    const karat_fence *const fence = &trial->fences[index];
    return index < trial->job.input_count && index < karat_board.page_count && fence->data
               ? fence->aligned + round_up(fence->bytes, ALIGNMENT)
               : NULL;
}

static void *take_zeros(karat_trial *trial, size_t bytes) {
    void *const data = take(trial, 0, bytes, sizeof(uint64_t));
    karat_fill(data, 0, data ? bytes : 0);
    return data;
}

static int read_job(karat_trial *trial, const uint32_t *description, size_t words) {
    if (words < 2 || description[1] > MOST_INPUTS) {
        return stop(trial, KARAT_RESULT_UNREADABLE, 0);
    }
    trial->adapter = karat_adapter_for(description[0]);
    if (!trial->adapter) {
        return stop(trial, KARAT_RESULT_NO_ADAPTER, 0);
    }

    /* Adapters may look at a bias, which comes last, without first counting the inputs. */
    const size_t slots = description[1] < LEAST_INPUTS ? LEAST_INPUTS : (size_t)description[1] + 1;
    trial->inputs = take_zeros(trial, slots * sizeof(karat_operand));
    return trial->inputs && (karat_describe_job(description, words, trial->inputs, &trial->job) ||
                             stop(trial, KARAT_RESULT_UNREADABLE, 0));
}

int karat_trial_open(karat_trial *trial, const uint32_t *description, size_t words, size_t placed) {
    const karat_job *const job = &trial->job;
    if (!read_job(trial, description, words)) {
        return 0;
    }
    const size_t count = job->input_count + 1 + job->state_count + KARAT_SCRATCHES;
    trial->fences = take_zeros(trial, count * sizeof(karat_fence));
    if (!trial->fences) {
        return 0;
    }
    trial->results = trial->fences + job->input_count;
    trial->scratches = trial->results + 1 + job->state_count;
    int fits = 1;
    for (size_t i = 0; fits && i < job->input_count && i < placed; i++) {
        fits = karat_trial_place(trial, &trial->fences[i], (int)i, job->inputs[i].bytes);
    }

    /* Behind the inputs, so that a long overrun lands in free memory, not in the harness's own. */
    fits = fits && karat_trial_place(trial, trial->results, KARAT_BUFFER_OUTPUT, job->output.bytes);
    for (size_t i = 1; fits && i <= job->state_count; i++) {
        fits = karat_trial_place(trial, &trial->results[i], (int)i, job->inputs[i].bytes);
    }
    return fits;
}

static unsigned char poison(const karat_trial *trial) {
    return trial->run == KARAT_RUN_MISALIGNED ? KARAT_SECOND_POISON : KARAT_FIRST_POISON;
}

static void vary(const karat_trial *trial, const karat_fence *fence) {
    for (int32_t at = trial->varied_from; fence == trial->varied && at < trial->varied_to; at++) {
        fence->data[at] ^= KARAT_FIRST_POISON ^ KARAT_SECOND_POISON;
    }
}

/* The harness's own work must not count then. */
static int is_measured_whole(const karat_trial *trial) {
    return trial->run == KARAT_RUN_MEASURED && !trial->measures_itself && !karat_board.runner;
}

void karat_trial_say(karat_trial *trial, const char *text) {
    karat_fill(trial->result.text, 0, sizeof trial->result.text);
    for (size_t i = 0; i < sizeof trial->result.text && text[i] != '\0'; i++) {
        trial->result.text[i] = text[i];
    }
}

int karat_skip(const karat_job *job, const char *reason) {
    karat_trial_say(trial_of(job), reason);
    return KARAT_SKIP;
}

void *karat_scratch(const karat_job *job, size_t bytes, size_t alignment) {
    karat_trial *const trial = trial_of(job);
    karat_fence *const fence = &trial->fences[trial->fence_count];
    trial->result.scratch_bytes += (uint32_t)bytes;
    if (fence == trial->scratches + KARAT_SCRATCHES || (bytes | alignment) > SIZE_MAX / 4) {
        return too_large(trial);
    }
    const size_t step = alignment > 0 ? alignment : 1;
    fence->aligned = take(trial, KARAT_GUARD_BYTES, bytes + step + KARAT_GUARD_BYTES,
                          2 * step < ALIGNMENT ? ALIGNMENT : 2 * step);
    if (!fence->aligned || is_measured_whole(trial)) {
        return fence->aligned;
    }
    const ptrdiff_t earlier = fence - trial->scratches;
    fence->data = fence->aligned + (job->misaligned ? step : 0);
    fence->bytes = bytes;
    fence->buffer =
        (int16_t)(earlier == 0 ? KARAT_BUFFER_SCRATCH : KARAT_BUFFER_SECOND_SCRATCH + 1 - earlier);
    fence->sealed = 0;
    trial->fence_count++;
    karat_fence_raise(fence, poison(trial));
    karat_fill(fence->data, poison(trial), bytes);
    vary(trial, fence);
    return fence->data;
}

void karat_measure(const karat_job *job, int part, void (*work)(void *), void *argument) {
    karat_result *const result = &trial_of(job)->result;
    trial_of(job)->measures_itself |= trial_of(job)->run != KARAT_RUN_MEASURED;
    if (trial_of(job)->run != KARAT_RUN_MEASURED || !karat_board.measure) {
        work(argument);
        return;
    }
    karat_cost cost;
    karat_fill(&cost, 0, sizeof cost);
    karat_board.measure(work, argument, &cost);
    result->counts[part != KARAT_PREPARE] = cost.count;
    result->stack_bytes =
        cost.stack_bytes > result->stack_bytes ? cost.stack_bytes : result->stack_bytes;
}

/* Misaligned, a buffer lies one element on; or, before a page, so that it ends in the last word. */
static unsigned char *position(const karat_trial *trial, size_t index, const karat_operand *kind) {
    const karat_fence *const fence = &trial->fences[index];
    const size_t element = karat_element_bytes(kind);
    if (!trial->job.misaligned) {
        return fence->aligned;
    }
    unsigned char *const page = page_behind(trial, index);
    if (!page) {
        return fence->aligned + element;
    }
    unsigned char *const data =
        page - round_up(fence->bytes + element % WORD, WORD) + element % WORD;
    return data == fence->aligned ? data - element : data;
}

static void lay_out(karat_trial *trial) {
    karat_job *const job = &trial->job;
    for (size_t i = 0; i < job->input_count; i++) {
        karat_fence *const fence = &trial->fences[i];
        if (fence->data) {
            unsigned char *const data = position(trial, i, &job->inputs[i]);
            karat_move(data, fence->data, fence->bytes);
            fence->data = data;
            if (!fence->sealed) {
                karat_fence_seal(fence);
            }
            karat_fence_raise(fence, poison(trial));
        }
        trial->inputs[i].data = fence->data ? fence->data : fence->aligned;
    }
    for (size_t i = 0; i <= job->state_count; i++) {
        karat_fence *const fence = &trial->results[i];
        fence->data = position(trial, job->input_count + i, i > 0 ? &job->inputs[i] : &job->output);
        karat_fence_raise(fence, poison(trial));
        if (i > 0) {
            karat_move(fence->data, job->inputs[i].data, fence->bytes);
            trial->inputs[i].data = job->state[i - 1] = fence->data;
        }
    }
    job->output.data = job->result = trial->results->data;
    karat_fill(job->result, poison(trial), job->output.bytes);
    trial->fence_count = (size_t)(trial->scratches - trial->fences);
    for (size_t i = 0; i < trial->fence_count; i++) {
        vary(trial, &trial->fences[i]);
    }
}

static void call_adapter(void *argument) {
    karat_trial *const trial = argument;
    trial->returned = trial->adapter(&trial->job);
}

/* The scratch is free again afterwards. */
static void perform(karat_trial *trial, int misaligned) {
    trial->job.misaligned = misaligned;
    trial->shown_count = 0;
    karat_fill(&trial->result, 0, sizeof trial->result);
    lay_out(trial);
    karat_region before[KARAT_REGIONS];
    karat_move(before, trial->memory, sizeof before);
    for (size_t i = 0; i < karat_board.page_count && i < trial->job.input_count; i++) {
        karat_board.protect(i, page_behind(trial, i));
    }
    if (is_measured_whole(trial)) {
        karat_measure(&trial->job, KARAT_COMPUTE, call_adapter, trial);
    } else {
        call_adapter(trial);
    }
    for (size_t i = 0; i < karat_board.page_count && i < trial->job.input_count; i++) {
        karat_board.protect(i, NULL);
    }
    karat_move(trial->memory, before, sizeof before);
}

/* What may be written comes first: damage to the rest is likely an overrun from there. */
static int all_hold(karat_trial *trial) {
    for (size_t i = 0; i < trial->fence_count; i++) {
        const karat_fence *const fence =
            &trial->fences[(i + trial->job.input_count) % trial->fence_count];
        if (fence->data && !karat_fence_holds(fence, &trial->result)) {
            trial->shown = fence;
            trial->shown_count = trial->result.detail == KARAT_CHANGED && fence->buffer >= 0;
            return 0;
        }
    }
    return !trial->description.data || karat_fence_holds(&trial->description, &trial->result);
}

static uint32_t hash_results(const karat_trial *trial) {
    uint32_t hash = KARAT_HASH_START;
    for (const karat_fence *fence = trial->results; fence < trial->scratches; fence++) {
        hash = karat_hash(hash, fence->data, fence->bytes);
    }
    return hash;
}

void karat_trial_run(karat_trial *trial, uint32_t run) {
    trial->run = run;
    trial->varied = NULL;
    perform(trial, run == KARAT_RUN_MISALIGNED);
    if (trial->result.status == KARAT_RESULT_TOO_LARGE || !all_hold(trial)) {
        return;
    }
    if (trial->returned != KARAT_DONE) {
        stop(trial, trial->returned == KARAT_SKIP ? KARAT_RESULT_SKIPPED : KARAT_RESULT_ERROR,
             (uint32_t)trial->returned);
        return;
    }
    trial->hashes[trial->job.misaligned] = trial->result.detail = hash_results(trial);
    trial->shown = trial->results;
    trial->shown_count = 1 + trial->job.state_count;
}

uint32_t karat_trial_try(karat_trial *trial, int misaligned) {
    trial->run = KARAT_RUN_PROBE;
    perform(trial, misaligned);
    return hash_results(trial);
}

/* Going on after a read past an input shows whether the output suffers, or from something else. */
int karat_report_fault(uint32_t cfsr, uint32_t pc, uint32_t address) {
    karat_trial *const trial = &karat_current;
    for (size_t i = 0; cfsr & MPU_ADDRESS_VALID && i < trial->fence_count; i++) {
        const uintptr_t page = (uintptr_t)page_behind(trial, i);
        if (page != 0 && address - page < karat_board.page_bytes) {
            const int32_t offset = (int32_t)(address - (uintptr_t)trial->fences[i].data);
            karat_fence_locate(&trial->fences[i], offset, offset, &trial->result);
            trial->result.pc = pc;
            trial->result.overread = 1;
            karat_board.protect(i, NULL);
            return 1;
        }
    }
    stop(trial, KARAT_RESULT_FAULT, cfsr);
    trial->result.pc = pc;
    trial->result.address = address;
    if (trial->report) {
        trial->report();
    }
    return 0;
}
