/* What run.c needs of the machine under it. */
#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>

/* The board calls it, and exits with status 0 when it returns. */
void harness_main(void);

void harness_write(const void *data, size_t bytes);

/* The stack that a function's callees have used since it called the first of these; or 0. */
void harness_paint_stack(void);
size_t harness_stack_used(void);

#endif
