#include "link/serial_link.h"
#include "export/harness/karat_protocol.h"
#include "util/pool.h"
#include "util/process.h"
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

enum { SMALLEST_CHUNK = 16, CHUNK_UNIT = 8, BITS_PER_CHARACTER = 10, FRAME_CHARACTERS = 30 };

/* How long to wait before asking again, beyond the time on the wire. */
static const double least_patience = 0.03;
static const double most_patience = 2;

static const struct speed {
    uint64_t baud;
    speed_t code;
} speeds[] = {
    {1200, B1200},       {2400, B2400},       {4800, B4800},       {9600, B9600},
    {19200, B19200},     {38400, B38400},     {57600, B57600},     {115200, B115200},
    {230400, B230400},   {460800, B460800},   {500000, B500000},   {921600, B921600},
    {1000000, B1000000}, {1500000, B1500000}, {2000000, B2000000}, {3000000, B3000000},
    {4000000, B4000000},
};

static bool configure(int descriptor, speed_t speed) {
    struct termios settings;
    if (tcgetattr(descriptor, &settings) != 0) {
        return false;
    }
    cfmakeraw(&settings);
    settings.c_cflag = (settings.c_cflag | CLOCAL | CREAD) & ~(tcflag_t)(CSTOPB | CRTSCTS);
    settings.c_iflag &= ~(tcflag_t)IXOFF;
    return cfsetspeed(&settings, speed) == 0 && tcsetattr(descriptor, TCSANOW, &settings) == 0;
}

bool serial_open(serial_link *self, const char *device, uint64_t baud, problem *why) {
    const struct speed *speed = speeds;
    while (speed->baud != baud) {
        if (++speed == speeds + COUNT_OF(speeds)) {
            return FAIL(why, "--baud %" PRIu64 " is not a standard rate, such as 115200", baud);
        }
    }
    const int descriptor = open(device, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return FAIL(why, "%s: %s", device, strerror(errno));
    }
    if (!configure(descriptor, speed->code)) {
        problem_set(why, "%s: %s", device, errno == ENOTTY ? "not a serial port" : strerror(errno));
        close(descriptor);
        return false;
    }

    /* Tags start from the clock, so that answers to an earlier run match none of them. */
    *self = (serial_link){
        .port.descriptor = descriptor,
        .baud = baud,
        .tag = (uint32_t)(uint64_t)(monotonic_seconds() * 1e6),
        .chunk_bytes = KARAT_FRAME_DATA,
        .round_trip = 0.1,
    };
    return true;
}

void serial_close(serial_link *self) {
    close(self->port.descriptor);
}

typedef struct line {
    char text[2 * KARAT_FRAME_DATA];
    size_t bytes;
} line;

static void append(const void *context, const char *text, size_t bytes) {
    line *const to = *(line *const *)context;
    memcpy(to->text + to->bytes, text, bytes);
    to->bytes += bytes;
}

static void send_request(serial_link *self, karat_frame *request) {
    const unsigned char length = (unsigned char)(self->chunk_bytes / CHUNK_UNIT);
    if (request->kind == KARAT_ASK_PUT && request->bytes > self->chunk_bytes) {
        request->bytes = self->chunk_bytes;
    }
    karat_frame sent = *request;
    if (request->kind == KARAT_ASK_GET) {
        sent.data = &length;
        sent.bytes = sizeof length;
    }
    line whole = {.bytes = 0};
    line *const context = &whole;
    karat_frame_write(&sent, append, &context);
    channel_write(&self->port, whole.text, whole.bytes);
}

/* False at the deadline, or as soon as either side has seen a corrupt frame. */
static bool await(serial_link *self, karat_frame *answer) {
    for (;;) {
        if (self->read_bytes == self->received_bytes) {
            self->read_bytes = 0;
            self->received_bytes =
                channel_read_some(&self->port, self->received, sizeof self->received);
            if (self->received_bytes == 0) {
                return false;
            }
        }
        const int found =
            karat_frame_feed(&self->reader, self->received[self->read_bytes++], answer);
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
}

/* Answers to other requests say nothing of how long data takes. */
static void learn(serial_link *self, bool moves_data, bool repeated, double seconds) {
    self->last_trip = moves_data ? seconds : 0;
    if (moves_data && !repeated) {
        self->round_trip += (seconds - self->round_trip) / 8;
        self->chunk_bytes += self->chunk_bytes < KARAT_FRAME_DATA ? CHUNK_UNIT : 0;
    }
}

bool serial_ask(serial_link *self, karat_frame *request, double seconds, karat_frame *answer) {
    const double characters = KARAT_FRAME_DATA * 4.0 / 3 + 2 * FRAME_CHARACTERS;
    const double on_the_wire = characters * BITS_PER_CHARACTER / (double)self->baud;
    const double started = monotonic_seconds();
    const double deadline = started + on_the_wire + seconds;
    const bool moves_data = request->kind == KARAT_ASK_PUT || request->kind == KARAT_ASK_GET;
    request->tag = ++self->tag;
    double backoff = 1;
    for (size_t tries = 0; !self->port.closed && monotonic_seconds() < deadline; tries++) {
        const double patience =
            fmin(backoff * fmax(least_patience, 3 * self->round_trip), most_patience);
        self->port.deadline = fmin(deadline, monotonic_seconds() + on_the_wire + patience);
        send_request(self, request);
        if (await(self, answer)) {
            learn(self, moves_data, tries > 0, monotonic_seconds() - started);
            return true;
        }
        if (monotonic_seconds() >= self->port.deadline) {
            backoff *= 2;
        } else if (moves_data && self->chunk_bytes >= 2 * SMALLEST_CHUNK) {
            self->chunk_bytes = self->chunk_bytes / 2 / CHUNK_UNIT * CHUNK_UNIT;
        }
    }
    return false;
}
