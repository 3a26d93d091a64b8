/* Picking the harness's frames out of a log, and putting each case's runs together. */
#ifndef CLI_DEVICE_LOG_READER_H
#define CLI_DEVICE_LOG_READER_H

#include "device/session.h"
#include "format/name_map.h"
#include <stdio.h>

typedef struct logged_case {
    uint64_t id;
    size_t line;
    harness_run runs[MOST_RUNS];
    size_t run_count; /* that have their result */
    bool is_probed;   /* a third run must follow */
    bool garbled;     /* a line of it is lost or corrupt */
    bool last;        /* its suite has no line after it */
} logged_case;

typedef struct harness_log {
    name_map cases;   /* of a suite that was run again, only the last time's */
    const char *flaw; /* how the log is incomplete, or NULL */
} harness_log;

/* Fails only if the stream cannot be read, or is no harness's log at all. */
bool log_read(FILE *stream, pool *memory, harness_log *log, problem *why);

/* The last time that the case was run, or NULL. */
const logged_case *log_find(const harness_log *log, uint64_t id);

/* Whether all of its lines are there. */
bool logged_case_is_whole(const logged_case *entry);

#endif
