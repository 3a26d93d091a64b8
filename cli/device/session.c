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

bool session_open(session *self, channel *port, double seconds) {
    self->link = link_over(port);
    if (!link_ask(&self->link, &(karat_frame){.kind = KARAT_ASK_HELLO}, seconds)) {
        return false;
    }
    const karat_frame *const answer = &self->link.answer;
    self->protocol = answer->value;
    memcpy(&self->hello, answer->data, KARAT_MIN(answer->bytes, sizeof self->hello));
    self->hello.has_blocks = self->hello.has_blocks && !port->device;
    return true;
}

/* `told` is set if the answer is a result. */
static session_state ask(session *self, karat_frame *request, karat_result *told) {
    const karat_frame *const answer = &self->link.answer;
    const bool runs = request->kind == KARAT_ASK_RUN;
    const double seconds = runs ? self->timeout : fmax(self->timeout, ANSWER_SECONDS);
    if (!link_ask(&self->link, request, seconds)) {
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

/* The description and then the inputs. */
static session_state send_case(session *self, session_case *subject) {
    karat_result *const told = &subject->runs[0].result;
    const karat_tensor *const words = &subject->described.words;
    karat_frame request = {KARAT_ASK_NEW, .value = (uint32_t)karat_tensor_bytes(words)};
    session_state state = ask(self, &request, told);
    request = (karat_frame){.kind = self->hello.has_blocks ? KARAT_ASK_PUT_BLOCK : KARAT_ASK_PUT};
    for (size_t i = 0; i <= subject->call->input_count; i++) {
        const karat_tensor *const part = i == 0 ? words : &subject->call->inputs[i - 1];
        const size_t bytes = karat_tensor_bytes(part);
        for (size_t done = 0; state == SESSION_GOING && done < bytes; done += request.bytes) {
            request.data = (const char *)part->data + done;
            request.bytes = bytes - done;
            state = ask(self, &request, told);
            request.value += (uint32_t)request.bytes;
        }
    }
    return state;
}

static session_state get_results(session *self, harness_run *run) {
    const karat_frame *const answer = &self->link.answer;
    const bool whole = self->hello.has_blocks;
    for (size_t done = 0; done < run->bytes; done += answer->bytes) {
        karat_frame request = {whole ? KARAT_ASK_GET_BLOCK : KARAT_ASK_GET,
                               .value = (uint32_t)done};
        const session_state state = ask(self, &request, &(karat_result){0});
        if (state == SESSION_GOING && whole) {
            return link_read_block(&self->link, run->results, run->bytes) ? state : SESSION_SILENT;
        }
        if (state != SESSION_GOING || answer->bytes == 0 || answer->bytes > run->bytes - done) {
            return state == SESSION_SILENT ? state : SESSION_RESET;
        }
        memcpy(run->results + done, answer->data, answer->bytes);
    }
    const uint32_t hash = karat_hash(KARAT_HASH_START, run->results, run->bytes);
    return hash == run->result.detail || run->result.status != KARAT_RESULT_RAN ? SESSION_GOING
                                                                                : SESSION_RESET;
}

static session_state add_run(session *self, session_case *subject, uint32_t number) {
    const op_call *const call = subject->call;
    const harness_run *const first = subject->runs;
    harness_run *const run = &subject->runs[subject->run_count++];
    karat_result *const told = &run->result;
    const session_state state = ask(self, &(karat_frame){KARAT_ASK_RUN, .value = number}, told);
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
    run->results = pool_alloc(subject->memory, run->bytes, 1);
    const session_state fetched = get_results(self, run);
    return fetched == SESSION_GOING ? state : fetched;
}

static session_state attempt(session *self, session_case *subject) {
    harness_run *const runs = memset(subject->runs, 0, sizeof subject->runs);
    session_state state = send_case(self, subject);
    subject->run_count = state != SESSION_GOING;

    /* An adapter is measured without the checks, so a run with them comes first. */
    if (state == SESSION_GOING && !(subject->measure && self->hello.runner)) {
        state = add_run(self, subject, KARAT_RUN_FIRST);
    }
    if (state == SESSION_GOING) {
        state =
            add_run(self, subject, subject->measure ? KARAT_RUN_MEASURED : KARAT_RUN_MISALIGNED);
    }

    /* However the probe ends, the two runs stand. */
    if (state == SESSION_GOING && !subject->measure && self->protocol >= 2 &&
        runs[1].results != runs[0].results &&
        add_run(self, subject, KARAT_RUN_PROBE) != SESSION_ENDED) {
        runs[KARAT_RUN_PROBE].result.status = KARAT_RESULT_FAULT;
    }
    return state == SESSION_GOING ? SESSION_ENDED : state;
}

session_state session_run(session *self, session_case *subject) {
    /* One reset while the adapter runs may be chance. Two are the kernel's doing. */
    for (size_t resets = 0, crashes = 0; resets < MOST_RESETS; resets++) {
        const session_state state = attempt(self, subject);
        if (state == SESSION_RESET_IN_ADAPTER ? ++crashes == 2 : state != SESSION_RESET) {
            return state;
        }
    }
    return SESSION_RESET;
}
