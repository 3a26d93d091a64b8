#ifndef CLI_DEVICE_SERIAL_PORT_H
#define CLI_DEVICE_SERIAL_PORT_H

#include "device/channel.h"
#include "util/problem.h"
#include <stdint.h>

/* Raw, 8 data bits, no parity, one stop bit, no flow control; and locked, as by flock. */
bool serial_open(const char *device, uint64_t baud, channel *port, problem *why);

/* Waits for a port that has closed, as a board's own USB does when it resets, to come back. */
bool serial_reopen(const char *device, uint64_t baud, channel *port, double seconds);

#endif
