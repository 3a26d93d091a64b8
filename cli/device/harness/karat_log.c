/* Runs the stored cases and prints their log. */
#include "karat_frame.h"
#include "karat_probe.h"

/* Keeps a line under 120 characters, as some loggers cut or wrap longer ones. */
enum { LINE_BYTES = 64 };

static karat_trial *const trial = &karat_current;
static karat_progress *progress;
static uint32_t tag;

static void print(const karat_port *port, const char *text) {
    for (; *text; text++) {
        port->write(text, 1);
    }
}

static void print_bytes(size_t offset, const unsigned char *data, size_t bytes) {
    for (size_t at = 0; at < bytes; at += LINE_BYTES) {
        karat_frame_write(trial->port->write, KARAT_LOG_OUTPUT, tag, (uint32_t)(offset + at),
                          data + at, bytes - at < LINE_BYTES ? bytes - at : LINE_BYTES);
    }
}

static void print_result(void) {
    if (progress->open_run != 0) {
        karat_frame_write(trial->port->write, KARAT_LOG_RESULT, tag, progress->open_run - 1,
                          &trial->result, offsetof(karat_result, plan_bytes));
    }
    progress->open_run = 0;
}

static void print_run(int with_shown) {
    for (size_t i = 0, offset = 0; with_shown && i < trial->shown_count; i++) {
        print_bytes(offset, trial->shown[i].data, trial->shown[i].bytes);
        offset += trial->shown[i].bytes;
    }
    if (trial->result.status == KARAT_RESULT_SKIPPED && trial->result.text[0] != '\0') {
        print_bytes(0, (const unsigned char *)trial->result.text, sizeof trial->result.text);
    }
    print_result();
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
    progress->open_run = 1 + KARAT_RUN_FIRST;

    /* When memory is short, weights and then all inputs stay in flash, unguarded. */
    first_run(port, stored, SIZE_MAX);
    for (size_t placed = 2; trial->result.status == KARAT_RESULT_TOO_LARGE && placed-- > 0;) {
        first_run(port, stored, placed);
    }
    print_run(1);
    if (trial->result.status != KARAT_RESULT_RAN) {
        return;
    }
    progress->open_run = 1 + KARAT_RUN_MISALIGNED;
    karat_trial_run(trial, KARAT_RUN_MISALIGNED);
    const int ran = trial->result.status == KARAT_RESULT_RAN;
    print_run(!ran || trial->hashes[0] != trial->hashes[1]);
    if (ran && trial->hashes[0] != trial->hashes[1]) {
        progress->open_run = 1 + KARAT_RUN_PROBE;
        karat_probe(trial);
        print_result();
    }
}

void karat_run_suite(const karat_port *port, const karat_stored_suite *suite) {
    static karat_progress lost_at_reset;
    const uint32_t seal = suite->id | 1;
    progress = karat_board.progress ? karat_board.progress : &lost_at_reset;
    if (karat_board.progress && progress->seal == seal &&
        progress->next_case - 1 < suite->case_count) {
        karat_trial_clear(trial, port, NULL);
        tag = suite->cases[progress->next_case - 1]->id[0];
        trial->result.status = KARAT_RESULT_CRASHED;
        print(port, "\n");
        print_result();
    } else {
        karat_frame_write(port->write, KARAT_LOG_START, suite->id, KARAT_PROTOCOL, NULL, 0);
        progress->next_case = progress->open_run = 0;
        progress->seal = seal;
    }
    while (progress->next_case < suite->case_count) {
        run_case(port, suite->cases[progress->next_case++]);
    }
    progress->seal = 0;
    karat_frame_write(port->write, KARAT_LOG_END, suite->id, (uint32_t)suite->case_count, NULL, 0);
}
