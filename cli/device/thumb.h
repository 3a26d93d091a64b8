/* What a Thumb instruction costs on a Cortex-M4 with no wait states (docs/boards.md). */
#ifndef CLI_DEVICE_THUMB_H
#define CLI_DEVICE_THUMB_H

#include <stdbool.h>
#include <stdint.h>

typedef struct thumb_instruction {
    uint8_t bytes;
    uint8_t cycles;     /* leaving out the effects of its neighbours */
    bool is_load;       /* of one core register: it takes a cycle less straight after another */
    uint16_t computes;  /* bit n: its first result is register n, and does not come from memory */
    uint16_t addresses; /* bit n: register n is part of its address */
} thumb_instruction;

/* A 16-bit instruction ignores `second`. */
thumb_instruction thumb_decode(uint16_t first, uint16_t second);

#endif
