/* What a Thumb instruction costs on a Cortex-M4 with no wait states (docs/boards.md). */
#ifndef CLI_TARGET_CYCLES_MODEL_H
#define CLI_TARGET_CYCLES_MODEL_H

#include <stdbool.h>
#include <stdint.h>

/* Added when the next instruction to run is not the next in memory. */
enum { CYCLES_TAKEN_BRANCH = 2 };

typedef struct instruction_cost {
    uint32_t bytes;
    uint32_t cycles;
    bool is_load; /* of one core register: it takes a cycle less straight after another */
} instruction_cost;

/* A 16-bit instruction ignores `second`. */
instruction_cost thumb_cost(uint16_t first, uint16_t second);

#endif
