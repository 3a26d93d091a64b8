/* Reads the layers' outputs that karat_dump has printed into a log. */
#ifndef CLI_DEVICE_DUMP_LOG_H
#define CLI_DEVICE_DUMP_LOG_H

#include "util/pool.h"
#include <stdint.h>

typedef struct logged_dump {
    uint32_t layer;
    size_t announced_bytes;
    unsigned char *data;
    size_t bytes;
    const char *flaw; /* why it is not whole, or NULL */
} logged_dump;

/* Of a model that ran several times, the last run counts. "-" is stdin. */
bool dump_log_read(const char *path, pool *memory, logged_dump **dumps, size_t *count,
                   problem *why);

#endif
