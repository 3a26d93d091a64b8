#ifndef CLI_DEVICE_SERIAL_PORT_H
#define CLI_DEVICE_SERIAL_PORT_H

#include "device/channel.h"
#include "util/problem.h"

/* Opens the channel's device: raw, 8N1 without flow control, and locked, as by flock. */
bool serial_open(channel *port, problem *why);

/* Waits for a port that has closed, as a board's own USB does when it resets, to come back. */
void serial_reopen(channel *port, double deadline);

#endif
