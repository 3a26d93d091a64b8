#include "device/link.h"
#include "device/serial_port.h"
#include "util/clock.h"
#include <karat/base.h>
#include <math.h>
#include <string.h>

enum { SMALLEST_CHUNK = 16, CHUNK_UNIT = 8, BITS_PER_CHARACTER = 10, FRAME_CHARACTERS = 30 };

/* How long to wait before asking again, beyond the time on the wire. */
static const double least_patience = 0.03;
static const double most_patience = 2;

board_link link_over(channel *port) {
    /* Tags start from the clock, so that answers to an earlier run match none of them. */
    return (board_link){
        .port = port,
        .tag = (uint32_t)(uint64_t)(monotonic_seconds() * 1e6),
        .chunk_bytes = KARAT_FRAME_DATA,
        .round_trip = 0.1,
    };
}

static _Thread_local char line[2 * KARAT_FRAME_DATA];
static _Thread_local size_t line_bytes;

static void add_to_line(const char *text, size_t bytes) {
    memcpy(line + line_bytes, text, bytes);
    line_bytes += bytes;
}

static void send_request(board_link *self, karat_frame *request) {
    const unsigned char length = (unsigned char)(self->chunk_bytes / CHUNK_UNIT);
    if (request->kind == KARAT_ASK_PUT && request->bytes > self->chunk_bytes) {
        request->bytes = self->chunk_bytes;
    }
    const bool gets = request->kind == KARAT_ASK_GET;
    const size_t plain = request->kind == KARAT_ASK_PUT_BLOCK ? request->bytes : 0;
    line_bytes = 0;
    karat_frame_write(add_to_line, request->kind, request->tag, request->value,
                      gets ? &length : request->data, gets ? 1 : request->bytes - plain);
    channel_write(self->port, line, line_bytes);
    channel_write(self->port, request->data, plain);
}

static bool receive(board_link *self, void *data, size_t bytes) {
    for (size_t done = 0; done < bytes;) {
        if (self->read_bytes == self->received_bytes) {
            self->read_bytes = 0;
            self->received_bytes = channel_read(self->port, self->received, sizeof self->received);
        }
        const size_t some = KARAT_MIN(bytes - done, self->received_bytes - self->read_bytes);
        if (some == 0) {
            return false;
        }
        memcpy((char *)data + done, self->received + self->read_bytes, some);
        self->read_bytes += some;
        done += some;
    }
    return true;
}

/* False at the deadline, or as soon as either side has seen a corrupt frame. */
static bool await(board_link *self) {
    karat_frame *const answer = &self->answer;
    for (unsigned char byte; receive(self, &byte, 1);) {
        const int found = karat_frame_feed(&self->reader, byte, answer);
        if (found == KARAT_FRAME_CORRUPT ||
            (found == KARAT_FRAME_GOOD && answer->kind == KARAT_SAY_AGAIN)) {
            return false;
        }

        /* Answers are in lower case. A port that echoes would bring the request back too. */
        if (found != KARAT_FRAME_GOOD || answer->kind < 'a') {
            continue;
        }
        if (answer->tag == self->tag) {
            return true;
        }

        /* A second answer to the last request: the first was not lost, only slow. */
        if (answer->tag == self->tag - 1) {
            self->round_trip = fmax(self->round_trip, self->last_trip);
        }
    }
    return false;
}

/* Answers to other requests say nothing of how long data takes. */
static void learn(board_link *self, bool moves_data, bool repeated, double seconds) {
    self->last_trip = moves_data ? seconds : 0;
    if (moves_data && !repeated) {
        self->round_trip += (seconds - self->round_trip) / 8;
        self->chunk_bytes += self->chunk_bytes < KARAT_FRAME_DATA ? CHUNK_UNIT : 0;
    }
}

bool link_ask(board_link *self, karat_frame *request, double seconds) {
    channel *const port = self->port;
    const double characters = KARAT_FRAME_DATA * 4.0 / 3 + 2 * FRAME_CHARACTERS;
    const double on_the_wire =
        port->baud ? characters * BITS_PER_CHARACTER / (double)port->baud : 0;
    const double started = monotonic_seconds();
    const double deadline = started + on_the_wire + seconds;
    const bool moves_data = request->kind == KARAT_ASK_PUT || request->kind == KARAT_ASK_GET;
    request->tag = ++self->tag;
    double backoff = 1;
    for (size_t tries = 0; !port->closed && monotonic_seconds() < deadline; tries++) {
        const double patience =
            fmin(backoff * fmax(least_patience, 3 * self->round_trip), most_patience);
        port->deadline =
            port->baud ? fmin(deadline, monotonic_seconds() + on_the_wire + patience) : deadline;
        send_request(self, request);
        if (await(self)) {
            learn(self, moves_data, tries > 0, monotonic_seconds() - started);
            return true;
        }
        if (port->closed && port->device) {
            serial_reopen(port, deadline);
        } else if (monotonic_seconds() >= port->deadline) {
            backoff *= 2;
        } else if (moves_data && self->chunk_bytes >= 2 * SMALLEST_CHUNK) {
            self->chunk_bytes = self->chunk_bytes / 2 / CHUNK_UNIT * CHUNK_UNIT;
        }
    }
    return false;
}

bool link_read_block(board_link *self, void *data, size_t bytes) {
    char line_feed;
    return receive(self, &line_feed, 1) && receive(self, data, bytes);
}
