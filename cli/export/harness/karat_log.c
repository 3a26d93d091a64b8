/* Runs the stored cases and prints their log. */
#include "karat_trial.h"

/* Keeps a line under 120 characters, as some loggers cut or wrap longer ones. */
enum { LINE_BYTES = 64 };

static karat_trial trial;

static void print(const karat_port *port, const char *text) {
    for (; *text; text++) {
        port->write(text, 1);
    }
}

/* Copies the first `placed` inputs to the port's memory. The others are read where they lie. */
static void first_run(const karat_port *port, const karat_stored_case *stored, size_t placed) {
    karat_trial_clear(&trial, port);
    if (!karat_trial_open(&trial, stored->description, stored->description_words, placed)) {
        return;
    }
    for (size_t i = 0; i < trial.job.input_count; i++) {
        trial.inputs[i].data = stored->inputs[i];
        if (i < placed) {
            karat_move(trial.input_fences[i].data, stored->inputs[i], trial.inputs[i].bytes);
        }
    }
    karat_trial_run(&trial, 0);
}

static void report(const karat_port *port, uint32_t tag, int with_output) {
    for (size_t at = 0; with_output && at < trial.output.bytes; at += LINE_BYTES) {
        const size_t left = trial.output.bytes - at;
        karat_send(port, KARAT_LOG_OUTPUT, tag, (uint32_t)at, trial.output.data + at,
                   left < LINE_BYTES ? left : LINE_BYTES);
    }
    karat_send(port, KARAT_LOG_RESULT, tag, (uint32_t)trial.job.misaligned, &trial.result,
               sizeof trial.result);
}

static void run_case(const karat_port *port, const karat_stored_case *stored) {
    print(port, "case ");
    print(port, stored->name);
    print(port, "\n");
    karat_send(port, KARAT_LOG_CASE, stored->id[0], stored->id[1], NULL, 0);

    /* When memory is short, weights and then all inputs stay in flash, unguarded. */
    first_run(port, stored, SIZE_MAX);
    for (size_t placed = 2; trial.result.status == KARAT_RESULT_TOO_LARGE && placed-- > 0;) {
        first_run(port, stored, placed);
    }
    const int ran = trial.result.status == KARAT_RESULT_RAN;
    report(port, stored->id[0], ran);
    if (ran) {
        const uint32_t hash = trial.result.detail;
        karat_trial_run(&trial, 1);
        report(port, stored->id[0],
               trial.result.status == KARAT_RESULT_RAN && trial.result.detail != hash);
    }
}

void karat_run_suite(const karat_port *port, const karat_stored_suite *suite) {
    karat_send(port, KARAT_LOG_START, suite->id, KARAT_PROTOCOL, NULL, 0);
    for (size_t i = 0; i < suite->case_count; i++) {
        run_case(port, suite->cases[i]);
    }
    karat_send(port, KARAT_LOG_END, suite->id, (uint32_t)suite->case_count, NULL, 0);
}
