/* Dividing the failures of one op into clusters, each of which may be one bug. */
#ifndef CLI_CONFORM_GROUPS_CLUSTERS_H
#define CLI_CONFORM_GROUPS_CLUSTERS_H

#include "conform/groups/conditions.h"

typedef struct cluster {
    case_set cases;
    condition shared;
    double gain; /* against the failure rate of the whole op, so that clusters' gains add up */
    const sample *first;
} cluster;

/* Returns their number. Every failure is in one. */
size_t find_clusters(const term_table *table, pool *memory, cluster **clusters);

#endif
