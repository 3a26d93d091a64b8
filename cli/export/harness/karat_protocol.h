/* What the frames between the harness and `karat check` mean. */
#ifndef KARAT_PROTOCOL_H
#define KARAT_PROTOCOL_H

#include <stdint.h>

enum { KARAT_PROTOCOL = 1 };

/* A log: START, then for each case CASE and up to two runs of OUTPUT... RESULT, then END. */
enum {
    KARAT_LOG_START = 'S',  /* tag: the suite's id; value: KARAT_PROTOCOL */
    KARAT_LOG_CASE = 'C',   /* tag and value: the case's id */
    KARAT_LOG_OUTPUT = 'O', /* tag: as the case's; value: offset. Left out if as in the first run */
    KARAT_LOG_RESULT = 'R', /* tag: as the case's; value: the run, 0 or 1; data: a karat_result */
    KARAT_LOG_END = 'E'     /* tag: the suite's id; value: the number of cases */
};

/* Over a serial link, the board answers each request under its tag. Repeating one does no harm. */
enum {
    KARAT_ASK_HELLO = 'H', /* the answer's value is KARAT_PROTOCOL */
    KARAT_ASK_NEW = 'N',   /* value: the bytes in the case's description */
    KARAT_ASK_PUT = 'P',   /* value: offset into the description and the inputs, end to end */
    KARAT_ASK_RUN = 'X',   /* value: the run, 0 or 1 */
    KARAT_ASK_GET = 'G', /* value: offset into the output; data: one byte, the length to send / 8 */
    KARAT_SAY_OK = 'k',  /* data: what was asked for, if anything */
    KARAT_SAY_RESULT = 'r', /* data: a karat_result. It ends a case early if it is too large */
    KARAT_SAY_LOST = 'l',   /* no such case is under way: the board was reset */
    KARAT_SAY_AGAIN = 'a'   /* without a tag: a frame came corrupt */
};

enum {
    KARAT_RESULT_RAN,        /* detail: the output's karat_hash */
    KARAT_RESULT_NO_ADAPTER, /* for this op */
    KARAT_RESULT_SKIPPED,
    KARAT_RESULT_TOO_LARGE, /* detail: the port's memory_bytes */
    KARAT_RESULT_DAMAGED,   /* detail: the damage to `buffer`, as in karat_fence.h */
    KARAT_RESULT_ERROR,     /* detail: what the adapter returned */
    KARAT_RESULT_UNREADABLE /* the description makes no sense */
};

typedef struct karat_result {
    uint32_t status;
    uint32_t detail;
    int32_t buffer;
    uint32_t scratch_bytes; /* all that the adapter asked for */
} karat_result;

/*
 * A description is 32-bit words, where a list is its length and then its entries:
 *
 *     the op's number, and the number of inputs
 *     a list of pairs: the index of a word in karat_params, and its value
 *     the lists multiplier, shift, weight_offset and factor
 *     for each input and then the output: dtype, scale, zero point, axis, and the lists shape,
 *         scales and zero_points
 */

#endif
