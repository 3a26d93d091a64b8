/* A call as the harness takes it, and what the harness's answers mean. */
#ifndef CLI_LINK_BOARD_CASE_H
#define CLI_LINK_BOARD_CASE_H

#include "export/harness/karat_protocol.h"
#include "target/target.h"

typedef struct board_case {
    uint32_t *words; /* its description: see karat_protocol.h */
    size_t word_count;
    uint64_t id; /* a hash of that and the inputs, by which a log names the case */
} board_case;

board_case board_case_of(const op_call *call, pool *memory);

typedef struct board_run {
    karat_result result;
    const void *output; /* if it ran */
} board_run;

/* The second run counts only if the first ran. The outputs must last as long as the outcome. */
void board_conclude(const test_case *subject, const board_run runs[2], pool *memory,
                    outcome *result);

#endif
