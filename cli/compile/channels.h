/* Which tensors have the same channels, so that a channel can go from all of them or from none. */
#ifndef CLI_COMPILE_CHANNELS_H
#define CLI_COMPILE_CHANNELS_H

#include "graph/graph.h"

/* What a call does with the last axis. */
typedef enum channel_use {
    CHANNELS_OTHER,
    CHANNELS_MIXED, /* a fixed-point layer: each output channel is a weighted sum of all inputs */
    CHANNELS_APART, /* output channel c depends on channel c of the inputs alone */
} channel_use;

typedef struct channel_groups {
    channel_use *uses; /* of each call */
    size_t *counts;    /* of each tensor: its channels */
    size_t *groups;    /* of each tensor: the one that stands for its group */
    bool *pinned;      /* of that one: something needs the group's channels as they are */
} channel_groups;

channel_groups channel_groups_find(const graph *model, pool *memory);

/* Whether an input of a CHANNELS_APART call has an entry for each channel, not one for all. */
bool has_channels(const op_call *call, size_t input);

#endif
