#include "device/session.h"
#include "device/harness/karat_fence.h"
#include <math.h>
#include <string.h>

enum { ANSWER_SECONDS = 10, MOST_RESETS = 5 };

size_t results_bytes(const op_call *call) {
    size_t bytes = 0;
    for (size_t i = 0; i < call_output_count(call); i++) {
        bytes += karat_tensor_bytes(&call->outputs[i]);
    }
    return bytes;
}

bool session_greet(session *self, double seconds) {
    karat_frame answer;
    if (!link_ask(&self->link, &(karat_frame){.kind = KARAT_ASK_HELLO}, seconds, &answer)) {
        return false;
    }
    self->protocol = answer.value;
    memcpy(&self->hello, answer.data, KARAT_MIN(answer.bytes, sizeof self->hello));
    self->hello.has_blocks = self->hello.has_blocks && self->link.baud == 0;
    return true;
}

/* `told` is set if the answer is a result. */
static session_state ask(session *self, karat_frame *request, karat_frame *answer,
                         karat_result *told) {
    const bool runs = request->kind == KARAT_ASK_RUN;
    const double seconds = runs ? self->timeout : fmax(self->timeout, ANSWER_SECONDS);
    if (!link_ask(&self->link, request, seconds, answer)) {
        return runs && !self->link.port->closed ? SESSION_HUNG : SESSION_SILENT;
    }
    if (answer->kind == KARAT_SAY_RESULT && answer->bytes <= sizeof *told) {
        *told = (karat_result){0};
        memcpy(told, answer->data, answer->bytes);
        if (told->status != KARAT_RESULT_RAN) {
            return SESSION_ENDED;
        }
        return runs ? SESSION_GOING : SESSION_RESET;
    }
    if (runs) {
        return SESSION_RESET_IN_ADAPTER;
    }
    return answer->kind == KARAT_SAY_OK ? SESSION_GOING : SESSION_RESET;
}

static session_state put(session *self, const void *data, size_t bytes, size_t *offset,
                         karat_result *told) {
    session_state state = SESSION_GOING;
    for (size_t done = 0; state == SESSION_GOING && done < bytes;) {
        karat_frame request = {
            .kind = self->hello.has_blocks ? KARAT_ASK_PUT_BLOCK : KARAT_ASK_PUT,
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

static session_state send_case(session *self, const op_call *call, const description *described,
                               karat_result *told) {
    const size_t bytes = described->word_count * sizeof *described->words;
    karat_frame request = {.kind = KARAT_ASK_NEW, .value = (uint32_t)bytes};
    karat_frame answer;
    size_t offset = 0;
    session_state state = ask(self, &request, &answer, told);
    if (state == SESSION_GOING) {
        state = put(self, described->words, bytes, &offset, told);
    }
    for (size_t i = 0; state == SESSION_GOING && i < call->input_count; i++) {
        const karat_tensor *const input = &call->inputs[i];
        state = put(self, input->data, karat_tensor_bytes(input), &offset, told);
    }
    return state;
}

static session_state get_results(session *self, harness_run *run) {
    const bool whole = self->hello.has_blocks;
    for (size_t done = 0; done < run->bytes;) {
        karat_frame request = {.kind = whole ? KARAT_ASK_GET_BLOCK : KARAT_ASK_GET,
                               .value = (uint32_t)done};
        karat_frame answer;
        karat_result unused;
        const session_state state = ask(self, &request, &answer, &unused);
        if (state == SESSION_GOING && whole) {
            return link_read_block(&self->link, run->results, run->bytes) ? state : SESSION_SILENT;
        }
        if (state != SESSION_GOING || answer.bytes == 0 || answer.bytes > run->bytes - done) {
            return state == SESSION_SILENT ? state : SESSION_RESET;
        }
        memcpy(run->results + done, answer.data, answer.bytes);
        done += answer.bytes;
    }
    const uint32_t hash = karat_hash(KARAT_HASH_START, run->results, run->bytes);
    return hash == run->result.detail || run->result.status != KARAT_RESULT_RAN ? SESSION_GOING
                                                                                : SESSION_RESET;
}

static session_state make_run(session *self, const op_call *call, uint32_t number, pool *memory,
                              const harness_run *first, harness_run *run) {
    karat_frame answer;
    const karat_result *const told = &run->result;
    const session_state state =
        ask(self, &(karat_frame){.kind = KARAT_ASK_RUN, .value = number}, &answer, &run->result);
    if (state == SESSION_GOING && run != first && told->detail == first->result.detail) {
        run->results = first->results;
        run->bytes = first->bytes;
        return state;
    }
    const bool changed_input = told->status == KARAT_RESULT_DAMAGED && self->protocol >= 2 &&
                               told->detail == KARAT_CHANGED &&
                               (size_t)told->buffer < call->input_count;
    if (state != SESSION_GOING && !changed_input) {
        return state;
    }
    run->bytes =
        changed_input ? karat_tensor_bytes(&call->inputs[told->buffer]) : results_bytes(call);
    run->results = pool_alloc(memory, run->bytes, 1);
    const session_state fetched = get_results(self, run);
    return fetched == SESSION_GOING ? state : fetched;
}

static session_state attempt(session *self, const op_call *call, const description *described,
                             bool measure, pool *memory, harness_run *runs, size_t *count) {
    static const uint32_t checking[] = {KARAT_RUN_FIRST, KARAT_RUN_MISALIGNED};
    static const uint32_t measuring[] = {KARAT_RUN_FIRST, KARAT_RUN_MEASURED};
    memset(runs, 0, MOST_RUNS * sizeof *runs);
    session_state state = send_case(self, call, described, &runs[0].result);
    *count = state != SESSION_GOING;

    /* An adapter is measured without the checks, so a run with them comes first. */
    for (size_t i = measure && self->hello.runner != 0; state == SESSION_GOING && i < 2; i++) {
        state = make_run(self, call, (measure ? measuring : checking)[i], memory, runs,
                         &runs[(*count)++]);
    }
    if (state == SESSION_GOING && !measure && self->protocol >= 2 &&
        runs[1].results != runs[0].results) {
        /* However the probe ends, the two runs stand. */
        if (make_run(self, call, KARAT_RUN_PROBE, memory, runs, &runs[(*count)++]) !=
            SESSION_ENDED) {
            runs[2].result.status = KARAT_RESULT_FAULT;
        }
    }
    return state == SESSION_GOING ? SESSION_ENDED : state;
}

session_state session_run(session *self, const op_call *call, const description *described,
                          bool measure, pool *memory, harness_run runs[MOST_RUNS], size_t *count) {
    /* One reset while the adapter runs may be chance. Two are the kernel's doing. */
    for (size_t resets = 0, crashes = 0; resets < MOST_RESETS; resets++) {
        const session_state state = attempt(self, call, described, measure, memory, runs, count);
        if (state == SESSION_RESET_IN_ADAPTER ? ++crashes == 2 : state != SESSION_RESET) {
            return state;
        }
    }
    return SESSION_RESET;
}
