/* check --serial: an exported harness on a board takes the cases over a UART. */
#include "export/harness/karat_fence.h"
#include "link/board_case.h"
#include "link/evidence.h"
#include "link/serial_link.h"
#include <math.h>
#include <string.h>

enum { DEFAULT_BAUD = 115200, DEFAULT_SECONDS = 60, ANSWER_SECONDS = 10, MOST_RESETS = 5 };

typedef struct serial_target {
    target base;
    serial_link link;
    const char *device;
    double timeout; /* for a kernel to run, and for a board that hung to come back */
} serial_target;

typedef enum progress {
    GOING,
    ENDED,            /* the board has given the case's last result */
    RESET,            /* the board has forgotten the case */
    RESET_IN_ADAPTER, /* and did so while the adapter ran */
    HUNG,             /* no answer from the adapter */
    SILENT,           /* no answer to anything else */
} progress;

/* `told` is set if the answer is a result. */
static progress ask(serial_target *self, karat_frame *request, karat_frame *answer,
                    karat_result *told) {
    const bool runs = request->kind == KARAT_ASK_RUN;
    const double seconds = runs ? self->timeout : fmax(self->timeout, ANSWER_SECONDS);
    if (!serial_ask(&self->link, request, seconds, answer)) {
        return runs && !self->link.port.closed ? HUNG : SILENT;
    }
    if (answer->kind == KARAT_SAY_RESULT && answer->bytes == sizeof *told) {
        memcpy(told, answer->data, sizeof *told);
        return told->status != KARAT_RESULT_RAN ? ENDED : runs ? GOING : RESET;
    }
    return runs ? RESET_IN_ADAPTER : answer->kind == KARAT_SAY_OK ? GOING : RESET;
}

static progress put(serial_target *self, const void *data, size_t bytes, size_t *offset,
                    karat_result *told) {
    progress state = GOING;
    for (size_t done = 0; state == GOING && done < bytes;) {
        karat_frame request = {
            .kind = KARAT_ASK_PUT,
            .value = (uint32_t)*offset,
            .data = (const char *)data + done,
            .bytes = bytes - done,
        };
        karat_frame answer;
        state = ask(self, &request, &answer, told);
        done += request.bytes;
        *offset += request.bytes;
    }
    return state;
}

static progress send_case(serial_target *self, const op_call *call, const board_case *described,
                          karat_result *told) {
    const size_t bytes = described->word_count * sizeof *described->words;
    karat_frame request = {.kind = KARAT_ASK_NEW, .value = (uint32_t)bytes};
    karat_frame answer;
    size_t offset = 0;
    progress state = ask(self, &request, &answer, told);
    if (state == GOING) {
        state = put(self, described->words, bytes, &offset, told);
    }
    for (size_t i = 0; state == GOING && i < call->input_count; i++) {
        const karat_tensor *const input = &call->inputs[i];
        state = put(self, input->data, karat_tensor_bytes(input), &offset, told);
    }
    return state;
}

static progress get_output(serial_target *self, size_t bytes, pool *memory, board_run *run) {
    unsigned char *const output = pool_alloc(memory, bytes, 1);
    run->output = output;
    for (size_t done = 0; done < bytes;) {
        karat_frame request = {.kind = KARAT_ASK_GET, .value = (uint32_t)done};
        karat_frame answer;
        karat_result unused;
        const progress state = ask(self, &request, &answer, &unused);
        if (state != GOING || answer.bytes == 0 || answer.bytes > bytes - done) {
            return state == SILENT ? SILENT : RESET;
        }
        memcpy(output + done, answer.data, answer.bytes);
        done += answer.bytes;
    }
    return karat_hash(output, bytes) == run->result.detail ? GOING : RESET;
}

static progress attempt(serial_target *self, const op_call *call, const board_case *described,
                        pool *memory, board_run runs[2]) {
    progress state = send_case(self, call, described, &runs[0].result);
    for (uint32_t i = 0; state == GOING && i < 2; i++) {
        karat_frame request = {.kind = KARAT_ASK_RUN, .value = i};
        karat_frame answer;
        state = ask(self, &request, &answer, &runs[i].result);
        if (i == 1 && runs[1].result.detail == runs[0].result.detail) {
            runs[1].output = runs[0].output;
        } else if (state == GOING) {
            state = get_output(self, karat_tensor_bytes(&call->output), memory, &runs[i]);
        }
    }
    return state == GOING ? ENDED : state;
}

static bool lost(const serial_target *self, problem *why) {
    if (self->link.port.closed) {
        return FAIL(why, "%s has closed", self->device);
    }
    return FAIL(why,
                "no answer on %s; check that the board runs karat_serve at %llu baud, or reset it",
                self->device, (unsigned long long)self->link.baud);
}

static bool serial_run(target *base, const test_case *subject, pool *memory, outcome *result,
                       cost *spent, problem *why) {
    (void)spent;
    serial_target *const self = (serial_target *)base;
    const board_case described = board_case_of(&subject->call, memory);

    /* One reset while the adapter runs may be chance. Two are the kernel's doing. */
    size_t crashes = 0;
    for (size_t resets = 0; resets < MOST_RESETS && crashes < 2; resets++) {
        board_run runs[2] = {0};
        const progress state = attempt(self, &subject->call, &described, memory, runs);
        if (state == SILENT) {
            return lost(self, why);
        }
        if (state == ENDED) {
            board_conclude(subject, runs, memory, result);
            return true;
        }
        if (state == HUNG) {
            evidence_broke(result, NULL,
                           pool_format(memory, "timed out after %g s", self->timeout));
            return true;
        }
        crashes += state == RESET_IN_ADAPTER;
    }
    evidence_broke(result, NULL,
                   crashes == 2 ? "the board was reset each time the adapter ran"
                                : "the board kept being reset");
    return true;
}

static void serial_target_close(target *base) {
    serial_close(&((serial_target *)base)->link);
    target_free(base);
}

static bool greet(serial_target *self, double seconds, problem *why) {
    karat_frame request = {.kind = KARAT_ASK_HELLO};
    karat_frame answer;
    if (!serial_ask(&self->link, &request, seconds, &answer)) {
        return lost(self, why);
    }
    if (answer.value != KARAT_PROTOCOL) {
        return FAIL(why, "the harness on %s speaks protocol %u, and this karat %d; export it again",
                    self->device, answer.value, KARAT_PROTOCOL);
    }
    return true;
}

bool target_open_serial(const target_options *options, target **opened, problem *why) {
    serial_target *const self =
        target_new(sizeof *self, (target){.run = serial_run, .close = serial_target_close});
    self->device = options->serial;
    self->timeout = options->timeout > 0 ? options->timeout : DEFAULT_SECONDS;
    if (!serial_open(&self->link, self->device, options->baud ? options->baud : DEFAULT_BAUD,
                     why)) {
        target_free(&self->base);
        return false;
    }
    if (!greet(self, options->timeout > 0 ? options->timeout : ANSWER_SECONDS, why)) {
        serial_target_close(&self->base);
        return false;
    }
    *opened = &self->base;
    return true;
}
