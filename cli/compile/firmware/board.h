/* What run.c needs of the machine under it, and what it tells the host. */
#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>
#include <stdint.h>

typedef struct harness_result {
    uint32_t status;       /* the first that a run returned and that is not 0 */
    uint32_t broken_bytes; /* of the fences */
    uint32_t stack_bytes;
} harness_result;

/* The board calls it, and exits with status 0 when it returns. */
void harness_main(void);

void harness_write(const void *data, size_t bytes);

/* The stack that a function's callees have used since it called the first of these; or 0. */
void harness_paint_stack(void);
size_t harness_stack_used(void);

#endif
