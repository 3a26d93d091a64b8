/* What someone else's program printed before it gave up on a case. */
#ifndef CLI_TARGET_EXEC_PRINTED_H
#define CLI_TARGET_EXEC_PRINTED_H

#include "util/pool.h"

typedef struct last_words {
    const char *quotation; /* on one line, ready to follow a message; empty if it printed nothing */
    const char *cause;     /* if a sanitizer or the C library named one; else NULL */
} last_words;

/* `printed` is the descriptor of the file that took the program's output. */
last_words read_last_words(int printed, pool *memory);

#endif
