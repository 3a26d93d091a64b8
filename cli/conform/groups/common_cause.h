/* The cause of a group, from those that its cases show each alone. */
#ifndef CLI_CONFORM_GROUPS_COMMON_CAUSE_H
#define CLI_CONFORM_GROUPS_COMMON_CAUSE_H

#include "conform/groups/conditions.h"

typedef struct common_cause {
    diagnosis diagnosis; /* "unexplained" if none has enough weight */
    size_t cases;        /* that show it */
    const char *counts;  /* "bias 21, index 2" */
} common_cause;

/* `shared` is what the members have in common, or NULL. */
common_cause weigh_causes(sample *const *members, size_t count, const condition *shared,
                          pool *memory);

#endif
