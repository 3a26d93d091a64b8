/* The steps of a search, for its definition and its faults. */
#ifndef CLI_OPS_EXTREMA_SEARCH_H
#define CLI_OPS_EXTREMA_SEARCH_H

#include "oracle/reference.h"

static inline bool seeks_lowest(const op_call *call) {
    return call->op->id == OP_REDUCE_MIN || call->op->id == OP_ARG_MIN;
}

typedef bool search_test(const reference *oracle, stored_value value, stored_value best);

/* Whether a stored value lies beyond the best so far. With a NaN on either side, it does not. */
search_test is_beyond;

stored_value term_of(const reference *oracle, const element *work, size_t k);
stored_value search_start(const reference *oracle, const element *work);

/* Combines the terms: each that passes the test takes over. */
void search_terms(const reference *oracle, element *work, stored_value start, search_test *test);

#endif
