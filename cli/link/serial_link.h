/* Requests to a board over a serial port, each repeated until its answer comes. */
#ifndef CLI_LINK_SERIAL_LINK_H
#define CLI_LINK_SERIAL_LINK_H

#include "device/channel.h"
#include "export/harness/karat_frame.h"
#include "util/problem.h"

typedef struct serial_link {
    channel port;
    uint64_t baud;
    uint32_t tag;
    size_t chunk_bytes; /* how much data a frame should carry: less while the line is noisy */
    double round_trip;  /* seconds, as of late */
    double last_trip;
    karat_frame_reader reader;
    unsigned char received[1024];
    size_t received_bytes;
    size_t read_bytes;
} serial_link;

/* Raw, 8 data bits, no parity, one stop bit, no flow control. */
bool serial_open(serial_link *self, const char *device, uint64_t baud, problem *why);
void serial_close(serial_link *self);

/*
 * False if no answer comes within `seconds`, or the port closes. A request to put or get data may
 * be cut to a smaller chunk on the way. The answer's data lasts until the next call.
 */
bool serial_ask(serial_link *self, karat_frame *request, double seconds, karat_frame *answer);

#endif
