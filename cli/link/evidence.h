/* Turning what firmware saw (broken guards, poison, two runs that differ) into an outcome. */
#ifndef CLI_LINK_EVIDENCE_H
#define CLI_LINK_EVIDENCE_H

#include "target/target.h"

/* Sets the status and the message. `cause` may be NULL. */
void evidence_broke(outcome *result, const char *cause, const char *message);

/* Skips a case that, with `extra_bytes` of plan and scratch, exceeds `room`: "the 64 KB of RAM". */
void evidence_too_large(const op_call *call, size_t extra_bytes, const char *room, pool *memory,
                        outcome *result);

/* `damage` and `buffer` are karat_fence.h's numbers. */
void evidence_damage(const op_call *call, int damage, int buffer, bool misaligned, pool *memory,
                     outcome *result);

/*
 * Fails the case if result->output, from the first run, and `second` show elements that were never
 * stored. Returns whether they do.
 */
bool evidence_unwritten(const void *second, pool *memory, outcome *result);

/* Fails the case because its output changed in the second run. */
void evidence_unstable(outcome *result);

#endif
