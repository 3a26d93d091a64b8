/* Answers the requests that `karat` sends over a link. */
#include "karat_frame.h"
#include "karat_probe.h"

static karat_trial *const trial = &karat_current;

static struct {
    const karat_port *port;
    karat_frame_reader reader;
    uint32_t tag;    /* of the request at hand */
    size_t received; /* of the description and the inputs */
    int opened;      /* the description has come, and the case has its buffers */
    int ran;
} server;

static void say(int kind, const void *data, size_t bytes) {
    karat_frame_write(server.port->write, kind, server.tag, KARAT_PROTOCOL, data, bytes);
}

/* An answer without data, or the result without the zeros at its end. */
static void reply(int kind) {
    size_t bytes = kind == KARAT_SAY_RESULT ? sizeof trial->result : 0;
    while (bytes > 1 && ((const char *)&trial->result)[bytes - 1] == 0) {
        bytes--;
    }
    say(kind, &trial->result, bytes);
}

static void say_result(void) {
    reply(KARAT_SAY_RESULT);
}

/* The byte at an offset into `count` buffers end to end, and how many that one has from there. */
static unsigned char *locate(const karat_fence *fences, size_t count, size_t at, size_t *bytes) {
    for (size_t i = 0; i < count; at -= fences[i++].bytes) {
        if (at < fences[i].bytes) {
            *bytes = fences[i].bytes - at;
            return fences[i].data + at;
        }
    }
    return NULL;
}

/* Where the next bytes of the case go, and how many. NULL once all have come. */
static unsigned char *next_room(size_t *bytes) {
    return server.opened ? locate(trial->fences, trial->job.input_count,
                                  server.received - trial->description.bytes, bytes)
                         : locate(&trial->description, 1, server.received, bytes);
}

static int begin(size_t bytes) {
    karat_trial_clear(trial, server.port, say_result);
    server.received = 0;
    server.opened = 0;
    server.ran = 0;
    if (bytes == 0 || bytes > SIZE_MAX / 2) {
        return KARAT_SAY_LOST;
    }
    return karat_trial_place(trial, &trial->description, KARAT_BUFFER_PARAMS, bytes)
               ? KARAT_SAY_OK
               : KARAT_SAY_RESULT;
}

/* False if that completes the description, and the case cannot run. */
static int note_received(size_t bytes) {
    karat_fence *const description = &trial->description;
    server.received += bytes;
    if (server.received == description->bytes) {
        karat_fence_seal(description);
        server.opened = karat_trial_open(trial, (void *)description->data,
                                         description->bytes / sizeof(uint32_t), SIZE_MAX);
    }
    return server.opened || server.received < description->bytes;
}

/* Bytes that have come before are passed over, so a request may be repeated or cut shorter. */
static int put(const karat_frame *request) {
    if (request->value > server.received) {
        return KARAT_SAY_LOST;
    }
    int alive = server.opened || server.received < trial->description.bytes;
    for (size_t at = server.received - (size_t)request->value; alive && at < request->bytes;) {
        size_t bytes;
        unsigned char *const room = next_room(&bytes);
        if (!room) {
            return KARAT_SAY_LOST;
        }
        bytes = bytes < request->bytes - at ? bytes : request->bytes - at;
        karat_move(room, (const unsigned char *)request->data + at, bytes);
        at += bytes;
        alive = note_received(bytes);
    }
    return alive ? KARAT_SAY_OK : KARAT_SAY_RESULT;
}

static int put_block(void) {
    size_t bytes;
    unsigned char *const room = next_room(&bytes);
    if (!room || server.port->read() != '\n') {
        return KARAT_SAY_LOST;
    }
    karat_board.read_block(room, bytes);
    return note_received(bytes) ? KARAT_SAY_OK : KARAT_SAY_RESULT;
}

static int run(uint32_t number, int repeated) {
    size_t bytes;
    if (!server.opened || number > KARAT_RUN_MEASURED || next_room(&bytes)) {
        return KARAT_SAY_LOST;
    }
    if (!repeated && number == KARAT_RUN_PROBE) {
        karat_probe(trial);
    } else if (!repeated) {
        karat_trial_run(trial, number);
    }
    server.ran = 1;
    return KARAT_SAY_RESULT;
}

static void get(const karat_frame *request) {
    size_t bytes = 0;
    const unsigned char *const data =
        locate(trial->shown, trial->shown_count, (size_t)request->value, &bytes);
    const size_t most = request->bytes == 1 ? 8U * *(const unsigned char *)request->data : 0;
    const int sound = data && most <= KARAT_FRAME_DATA;
    say(sound ? KARAT_SAY_OK : KARAT_SAY_LOST, data, !sound ? 0 : most < bytes ? most : bytes);
}

static void get_block(void) {
    reply(KARAT_SAY_OK);
    for (size_t i = 0; i < trial->shown_count; i++) {
        karat_board.write_block(trial->shown[i].data, trial->shown[i].bytes);
    }
}

static void say_hello(void) {
    karat_hello hello;
    hello.has_blocks = karat_board.read_block != NULL;
    hello.can_measure = karat_board.measure != NULL;
    hello.runner = karat_board.runner;
    say(KARAT_SAY_OK, &hello, sizeof hello);
}

static void answer(const karat_frame *request) {
    const int repeated = server.ran && request->tag == server.tag;
    const int has_case = trial->description.data != NULL;
    const int has_blocks = has_case && karat_board.read_block;
    server.tag = request->tag;
    if (request->kind == KARAT_ASK_HELLO) {
        say_hello();
    } else if (request->kind == KARAT_ASK_NEW) {
        reply(begin((size_t)request->value));
    } else if (request->kind == KARAT_ASK_PUT && has_case) {
        reply(put(request));
    } else if (request->kind == KARAT_ASK_PUT_BLOCK && has_blocks) {
        reply(put_block());
    } else if (request->kind == KARAT_ASK_RUN) {
        reply(run(request->value, repeated));
    } else if (request->kind == KARAT_ASK_GET && server.ran) {
        get(request);
    } else if (request->kind == KARAT_ASK_GET_BLOCK && server.ran && has_blocks) {
        get_block();
    } else {
        reply(KARAT_SAY_LOST);
    }
}

void karat_serve(const karat_port *port) {
    karat_fill(&server, 0, sizeof server);
    server.port = port;
    karat_trial_clear(trial, port, NULL);
    for (int byte = port->read(); byte >= 0; byte = port->read()) {
        karat_frame request;
        const int found = karat_frame_feed(&server.reader, (unsigned char)byte, &request);

        /* A frame in lower case is the echo of an answer. */
        if (found == KARAT_FRAME_GOOD && request.kind < 'a') {
            answer(&request);
        } else if (found == KARAT_FRAME_CORRUPT) {
            karat_frame_write(port->write, KARAT_SAY_AGAIN, 0, KARAT_PROTOCOL, NULL, 0);
        }
    }
}
