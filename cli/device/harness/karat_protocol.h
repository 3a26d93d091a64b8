/* What the frames between the harness and `karat` mean. */
#ifndef KARAT_PROTOCOL_H
#define KARAT_PROTOCOL_H

#include <stdint.h>

/* What is marked (2) is not in version 1, which `karat` speaks too. */
enum { KARAT_PROTOCOL = 2 };

/* A case's runs. Its results are the output and then (2) the states, end to end. */
enum {
    KARAT_RUN_FIRST,
    KARAT_RUN_MISALIGNED, /* and with the second poison */
    KARAT_RUN_PROBE,      /* (2) if those two differ: many runs, to find what makes them */
    KARAT_RUN_MEASURED    /* (2) as the first */
};

/*
 * A log: START, then for each case CASE and up to three runs of OUTPUT... RESULT, then END. (2) In
 * place of results, OUTPUT and GET give an input that was changed; OUTPUT also a skip's reason.
 */
enum {
    KARAT_LOG_START = 'S',  /* tag: the suite's id; value: KARAT_PROTOCOL */
    KARAT_LOG_CASE = 'C',   /* tag and value: the case's id */
    KARAT_LOG_OUTPUT = 'O', /* tag: as the case's; value: offset. Left out if as in the first run */
    KARAT_LOG_RESULT = 'R', /* tag: as the case's; value: the run; data: a karat_result's numbers */
    KARAT_LOG_END = 'E'     /* tag: the suite's id; value: the number of cases */
};

/* What karat_dump.c prints for a layer, whose number is the tag. */
enum {
    KARAT_DUMP_LAYER = 'L', /* value: the bytes in its output */
    KARAT_DUMP_VALUES = 'V' /* value: offset */
};

/* Over a link, the board answers each request under its tag. Repeating one does no harm. */
enum {
    KARAT_ASK_HELLO = 'H', /* the answer's value is KARAT_PROTOCOL; (2) its data, a karat_hello */
    KARAT_ASK_NEW = 'N',   /* value: the bytes in the case's description */
    KARAT_ASK_PUT = 'P',   /* value: offset into the description and the inputs, end to end */
    KARAT_ASK_RUN = 'X',   /* value: the run */
    KARAT_ASK_GET = 'G', /* value: offset into the results; data: one byte, the most to send / 8 */
    KARAT_ASK_PUT_BLOCK = 'B', /* (2) the description or next input follows the line feed, plain */
    KARAT_ASK_GET_BLOCK = 'D', /* (2) the results follow the answer's line feed, plain */
    KARAT_SAY_OK = 'k',        /* data: what was asked for, if anything */
    KARAT_SAY_RESULT = 'r',    /* data: a karat_result. It ends a case early if it is too large */
    KARAT_SAY_LOST = 'l',      /* no such case is under way: the board was reset */
    KARAT_SAY_AGAIN = 'a'      /* without a tag: a frame came corrupt */
};

typedef struct karat_hello {
    uint32_t has_blocks;
    uint32_t can_measure;
    uint32_t runner; /* as in karat_board */
} karat_hello;

enum {
    KARAT_RESULT_RAN,        /* detail: the results' karat_hash */
    KARAT_RESULT_NO_ADAPTER, /* for this op */
    KARAT_RESULT_SKIPPED,
    KARAT_RESULT_TOO_LARGE,  /* detail: the bytes of memory that there are */
    KARAT_RESULT_DAMAGED,    /* detail: the damage to `buffer`, as in karat_fence.h */
    KARAT_RESULT_ERROR,      /* detail: what the adapter returned */
    KARAT_RESULT_UNREADABLE, /* the description makes no sense */
    KARAT_RESULT_FAULT,      /* (2) detail: the Configurable Fault Status Register, or 0 */
    KARAT_RESULT_CRASHED,    /* (2) the harness was started again */
    KARAT_RESULT_PROBED      /* (2) detail: what the results depend on */
};

enum {
    KARAT_DEPENDS_ON_BYTES, /* those from `first` to `last` of `buffer` */
    KARAT_DEPENDS_ON_BYTES_IF_MISALIGNED,
    KARAT_DEPENDS_ON_ALIGNMENT,
    KARAT_DEPENDS_ON_HISTORY, /* the first run cannot be repeated */
    KARAT_DEPENDS_ON_SEVERAL  /* no one buffer makes the difference */
};

/* What is not sent of it is 0. */
typedef struct karat_result {
    uint32_t status;
    uint32_t detail;
    int32_t buffer;
    uint32_t scratch_bytes; /* all that the adapter asked for */

    /* (2) */
    uint32_t buffer_bytes;
    int32_t first; /* the bytes that were hit, counted from the buffer's start */
    int32_t last;
    uint32_t pc; /* of a fault */
    uint32_t address;
    uint32_t overread; /* the run went on after `pc` had reached the page behind `buffer` */
    uint32_t plan_bytes;
    uint32_t stack_bytes;
    uint64_t counts[2]; /* of a measured run: to prepare, and to compute */
    char text[96];      /* the kernel's name, why the adapter skips, or an assertion that failed */
} karat_result;

/*
 * A description is 32-bit words, where a list is its length and then its entries:
 *
 *     the op's number, and the number of inputs
 *     a list of pairs: the index of a word in karat_params, and its value
 *     the lists multiplier, shift, weight_offset and factor
 *     for each input and then the output: dtype, scale, zero point, axis, and the lists shape,
 *         scales and zero_points
 *     (2) any number of times: the karat_hash of a name, and a list. "states" is their number
 */

#endif
