/* An op that is defined by calls of other ops, so that their faults and errors are its own too. */
#ifndef CLI_ORACLE_COMPOSITE_H
#define CLI_ORACLE_COMPOSITE_H

#include "oracle/reference.h"

typedef struct composer composer;

/* A kind of composer is a struct that starts with this one. */
struct composer {
    pool *memory;

    /* May be NULL. Changes the output of a part, which the oracle has computed. */
    void (*spoil)(composer *self, const op_call *part, karat_tensor *output);
};

/* Resolves and computes a part. */
karat_tensor compose_part(composer *by, op_call *part);

/* Computes a composite's reference again, after a change to its call or with another composer. */
void reference_compose(reference *oracle, composer *by);

/* The steps of every composite: an element is read from what was composed. */
reference_step locate_composed;
reference_step load_composed;

#endif
