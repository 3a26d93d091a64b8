#ifndef RESULT_H
#define RESULT_H

#include <stdint.h>

typedef struct harness_result {
    uint32_t status;       /* the first that a run returned and that is not 0 */
    uint32_t broken_bytes; /* of the fences */
    uint32_t stack_bytes;
} harness_result;

#endif
