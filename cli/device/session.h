/* Running cases on the harness at the other end of a link, be that a board or QEMU. */
#ifndef CLI_DEVICE_SESSION_H
#define CLI_DEVICE_SESSION_H

#include "device/describe.h"
#include "device/link.h"

typedef struct harness_run {
    karat_result result;
    unsigned char *results; /* if it ran: the output and the states, end to end */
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

/* Asks who is there. False if no answer comes. */
bool session_greet(session *self, double seconds);

/* Makes the runs named, KARAT_RUN_..., until one gives no results. It starts again after resets. */
session_state session_run(session *self, const op_call *call, const description *described,
                          const uint32_t *numbers, size_t count, pool *memory, harness_run *runs);

size_t results_bytes(const op_call *call);

#endif
