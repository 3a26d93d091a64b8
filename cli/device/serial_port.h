#ifndef CLI_DEVICE_SERIAL_PORT_H
#define CLI_DEVICE_SERIAL_PORT_H

#include "device/channel.h"
#include "util/problem.h"
#include <stdint.h>

/* Raw, 8 data bits, no parity, one stop bit, no flow control. */
bool serial_open(const char *device, uint64_t baud, channel *port, problem *why);

#endif
