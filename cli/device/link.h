/* Requests to a harness, each repeated over a serial port until its answer comes. */
#ifndef CLI_DEVICE_LINK_H
#define CLI_DEVICE_LINK_H

#include "device/channel.h"
#include "device/harness/karat_frame.h"
#include "device/harness/karat_protocol.h"

typedef struct board_link {
    channel *port;
    uint32_t tag;
    size_t chunk_bytes; /* how much data a frame should carry: less while the line is noisy */
    double round_trip;  /* seconds, as of late */
    double last_trip;
    karat_frame_reader reader;
    karat_frame answer; /* to the last request */
    unsigned char received[1 << 16];
    size_t received_bytes;
    size_t read_bytes;
} board_link;

board_link link_over(channel *port);

/*
 * False if no answer comes within `seconds`, or the port closes for good. A request to put or get
 * data may be cut to a smaller chunk on the way.
 */
bool link_ask(board_link *self, karat_frame *request, double seconds);

/* What follows the answer to KARAT_ASK_GET_BLOCK. */
bool link_read_block(board_link *self, void *data, size_t bytes);

#endif
