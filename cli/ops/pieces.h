/* Pieces that the definitions of several families share. */
#ifndef CLI_OPS_PIECES_H
#define CLI_OPS_PIECES_H

#include "oracle/definition.h"

/* Every input and the output have this dtype. */
bool call_is_all(const op_call *call, karat_dtype dtype);

/* With a scale within a thousandth of this one, as converters write them. */
bool is_quantized_as(const karat_tensor *tensor, float scale, int32_t zero_point);

/* Unquantized int32 or int64. */
bool holds_indices(const karat_tensor *tensor);

bool asks_for_integers(const op_call *call);

/* The usual form, but that an op that is FIXED_IF_ASKED and was not asked takes the real one. */
op_form asked_form(const op_call *call, op_form usual);

/* check_rescaling, for an op whose multipliers matter though it has not the trait RESCALES. */
karat_status check_multipliers(const op_call *call);

/* x has whole bytes and one scale at most; the first `alike` inputs are as the output is. */
karat_status check_copied(const op_call *call, size_t alike);

/* The terms are the row of x that the element lies in. */
reference_step locate_row;

#endif
