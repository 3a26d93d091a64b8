/* Answers the requests of `karat check --serial`. */
#include "karat_trial.h"

typedef struct server {
    const karat_port *port;
    karat_frame_reader reader;
    karat_trial trial;
    void *description; /* NULL while no case is under way */
    size_t description_bytes;
    size_t received; /* of the description and the inputs */
    int ended;       /* the case cannot run, and the trial's result says why */
    uint32_t runs;
} server;

static server state;

/* Where the next bytes of the case go, and how many. NULL once all have come. */
static unsigned char *next_room(const server *self, size_t *bytes) {
    size_t at = self->received;
    if (at < self->description_bytes) {
        *bytes = self->description_bytes - at;
        return (unsigned char *)self->description + at;
    }
    at -= self->description_bytes;
    for (size_t i = 0; i < self->trial.job.input_count; i++) {
        const karat_fence *const input = &self->trial.input_fences[i];
        if (at < input->bytes) {
            *bytes = input->bytes - at;
            return input->data + at;
        }
        at -= input->bytes;
    }
    return NULL;
}

static int begin(server *self, uint32_t bytes) {
    karat_trial_clear(&self->trial, self->port);
    self->description_bytes = (size_t)bytes;
    self->description = bytes > 0 ? karat_trial_take(&self->trial, self->description_bytes) : NULL;
    self->received = 0;
    self->runs = 0;
    self->ended = 0;
    return self->description ? KARAT_SAY_OK : KARAT_SAY_RESULT;
}

/* Bytes that have come before are passed over, so a request may be repeated or cut shorter. */
static int put(server *self, const karat_frame *request) {
    if (request->value > self->received) {
        return KARAT_SAY_LOST;
    }
    size_t at = self->received - (size_t)request->value;
    while (!self->ended && at < request->bytes) {
        size_t bytes;
        unsigned char *const room = next_room(self, &bytes);
        if (!room) {
            return KARAT_SAY_LOST;
        }
        bytes = bytes < request->bytes - at ? bytes : request->bytes - at;
        karat_move(room, (const unsigned char *)request->data + at, bytes);
        at += bytes;
        self->received += bytes;
        if (self->received == self->description_bytes) {
            self->ended = !karat_trial_open(&self->trial, self->description,
                                            self->description_bytes / sizeof(uint32_t), SIZE_MAX);
        }
    }
    return self->ended ? KARAT_SAY_RESULT : KARAT_SAY_OK;
}

static int run(server *self, uint32_t number) {
    size_t bytes;
    if (self->ended || number > 1 || next_room(self, &bytes)) {
        return KARAT_SAY_LOST;
    }
    if (number == self->runs) {
        karat_trial_run(&self->trial, (int)self->runs++);
    }
    return number + 1 == self->runs ? KARAT_SAY_RESULT : KARAT_SAY_LOST;
}

static int get(const server *self, const karat_frame *request, const void **data, size_t *bytes) {
    const karat_fence *const output = &self->trial.output;
    if (self->runs == 0 || request->bytes != 1 || request->value > output->bytes) {
        return KARAT_SAY_LOST;
    }
    const size_t wanted = 8 * (size_t)((const unsigned char *)request->data)[0];
    const size_t left = output->bytes - (size_t)request->value;
    *data = output->data + request->value;
    *bytes = wanted < left ? wanted : left;
    return wanted <= KARAT_FRAME_DATA ? KARAT_SAY_OK : KARAT_SAY_LOST;
}

static void answer(server *self, const karat_frame *request) {
    const void *data = NULL;
    size_t bytes = 0;
    int kind;
    switch (request->kind) {
    case KARAT_ASK_HELLO:
        kind = KARAT_SAY_OK;
        break;
    case KARAT_ASK_NEW:
        kind = begin(self, request->value);
        break;
    case KARAT_ASK_PUT:
        kind = self->description ? put(self, request) : KARAT_SAY_LOST;
        break;
    case KARAT_ASK_RUN:
        kind = self->description ? run(self, request->value) : KARAT_SAY_LOST;
        break;
    case KARAT_ASK_GET:
        kind = get(self, request, &data, &bytes);
        break;
    default:
        return; /* such as the echo of an answer */
    }
    if (kind == KARAT_SAY_RESULT) {
        data = &self->trial.result;
        bytes = sizeof self->trial.result;
    }
    karat_send(self->port, kind, request->tag, KARAT_PROTOCOL, data,
               kind == KARAT_SAY_LOST ? 0 : bytes);
}

void karat_serve(const karat_port *port) {
    karat_fill(&state, 0, sizeof state);
    state.port = port;
    for (int byte = port->read(); byte >= 0; byte = port->read()) {
        karat_frame request;
        const int found = karat_frame_feed(&state.reader, (unsigned char)byte, &request);
        if (found == KARAT_FRAME_GOOD) {
            answer(&state, &request);
        } else if (found == KARAT_FRAME_CORRUPT) {
            karat_send(port, KARAT_SAY_AGAIN, 0, KARAT_PROTOCOL, NULL, 0);
        }
    }
}
