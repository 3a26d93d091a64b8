/* Bytes to and from a socket or a serial port, by a deadline. SIGPIPE must be ignored. */
#ifndef CLI_DEVICE_CHANNEL_H
#define CLI_DEVICE_CHANNEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct channel {
    int descriptor;  /* non-blocking */
    double deadline; /* on monotonic_seconds' clock */
    bool closed;     /* why a call failed; otherwise the deadline has passed */

    /* Of a serial port. Any other channel loses nothing. */
    const char *device;
    uint64_t baud;

    /* If set, it is called every millisecond of a wait. */
    void (*idle)(void *context);
    void *context;
} channel;

/* Waits for at least one byte, and returns how many came: 0 is a failure. */
size_t channel_read(channel *self, void *data, size_t capacity);

bool channel_write(channel *self, const void *data, size_t bytes);

#endif
