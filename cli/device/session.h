/* Running cases on the harness at the other end of a link, be that a board or QEMU. */
#ifndef CLI_DEVICE_SESSION_H
#define CLI_DEVICE_SESSION_H

#include "device/describe.h"
#include "device/link.h"

enum { MOST_RUNS = 3 };

typedef struct harness_run {
    karat_result result;
    unsigned char *results; /* the output and the states, end to end; or a changed input */
    size_t bytes;
} harness_run;

typedef struct session {
    board_link link;
    double timeout; /* for a kernel to run, and for a board that hung to come back */
    uint32_t protocol;
    karat_hello hello;
} session;

typedef enum session_state {
    SESSION_GOING,
    SESSION_ENDED,            /* the harness has given the case's last result */
    SESSION_RESET,            /* it forgets the case */
    SESSION_RESET_IN_ADAPTER, /* and does so while the adapter runs */
    SESSION_HUNG,             /* no answer from the adapter */
    SESSION_SILENT,           /* no answer to anything else */
} session_state;

typedef struct session_case {
    const op_call *call;
    description described;
    bool measure; /* in place of checking it */
    pool *memory;
    harness_run runs[MOST_RUNS];
    size_t run_count;
} session_case;

/* Asks who is there. False if no answer comes. */
bool session_open(session *self, channel *port, double seconds);

/* Makes the case's runs, until one gives no results. It starts again after a reset. */
session_state session_run(session *self, session_case *subject);

size_t results_bytes(const op_call *call);

#endif
