/* Runs the stored cases and prints their log. */
#include "karat_frame.h"
#include "karat_trial.h"

/* Keeps a line under 120 characters, as some loggers cut or wrap longer ones. */
enum { LINE_BYTES = 64 };

static karat_trial *const trial = &karat_current;
static uint32_t tag;

static void print(const karat_port *port, const char *text) {
    for (; *text; text++) {
        port->write(text, 1);
    }
}

static void print_output(void) {
    size_t offset = 0;
    for (const karat_fence *fence = trial->results; fence < trial->scratches; fence++) {
        for (size_t at = 0; at < fence->bytes; at += LINE_BYTES) {
            const size_t left = fence->bytes - at;
            karat_frame_write(trial->port->write, KARAT_LOG_OUTPUT, tag, (uint32_t)(offset + at),
                              fence->data + at, left < LINE_BYTES ? left : LINE_BYTES);
        }
        offset += fence->bytes;
    }
}

static void print_result(void) {
    karat_frame_write(trial->port->write, KARAT_LOG_RESULT, tag, trial->run, &trial->result,
                      offsetof(karat_result, plan_bytes));
}

/* Copies the first `placed` inputs to the port's memory. The others are read where they lie. */
static void first_run(const karat_port *port, const karat_stored_case *stored, size_t placed) {
    karat_trial_clear(trial, port, print_result);
    if (!karat_trial_open(trial, stored->description, stored->description_words, placed)) {
        return;
    }
    for (size_t i = 0; i < trial->job.input_count; i++) {
        karat_fence *const input = &trial->fences[i];
        if (i < placed) {
            karat_move(input->data, stored->inputs[i], input->bytes);
        } else {
            input->aligned = (unsigned char *)(uintptr_t)stored->inputs[i];
        }
    }
    karat_trial_run(trial, KARAT_RUN_FIRST);
}

static void run_case(const karat_port *port, const karat_stored_case *stored) {
    print(port, "case ");
    print(port, stored->name);
    print(port, "\n");
    tag = stored->id[0];
    karat_frame_write(port->write, KARAT_LOG_CASE, tag, stored->id[1], NULL, 0);

    /* When memory is short, weights and then all inputs stay in flash, unguarded. */
    first_run(port, stored, SIZE_MAX);
    for (size_t placed = 2; trial->result.status == KARAT_RESULT_TOO_LARGE && placed-- > 0;) {
        first_run(port, stored, placed);
    }
    if (trial->result.status == KARAT_RESULT_RAN) {
        const uint32_t hash = trial->result.detail;
        print_output();
        print_result();
        karat_trial_run(trial, KARAT_RUN_MISALIGNED);
        if (trial->result.status == KARAT_RESULT_RAN && trial->result.detail != hash) {
            print_output();
        }
    }
    print_result();
}

void karat_run_suite(const karat_port *port, const karat_stored_suite *suite) {
    karat_frame_write(port->write, KARAT_LOG_START, suite->id, KARAT_PROTOCOL, NULL, 0);
    for (size_t i = 0; i < suite->case_count; i++) {
        run_case(port, suite->cases[i]);
    }
    karat_frame_write(port->write, KARAT_LOG_END, suite->id, (uint32_t)suite->case_count, NULL, 0);
}
