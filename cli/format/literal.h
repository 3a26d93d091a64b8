/* A scalar as a number or a truth value, exactly. */
#ifndef CLI_FORMAT_LITERAL_H
#define CLI_FORMAT_LITERAL_H

#include "format/node.h"
#include "model/tensor.h"

/* Whether it spells NaN or an infinity, in any of the usual ways. */
bool literal_is_special(const node *scalar, double *value);

/* Whether it is true or false, or YAML 1.1's yes, no, on or off. */
bool literal_is_truth(const node *scalar, bool *value);

/* Whether it is a finite number; and whether it is that, or either of the above. */
bool literal_is_number(const node *scalar);
bool literal_is_value(const node *scalar);

/* Whether it is a whole number within int64, however it is written: 1000, 1.0e3, 0x3e8. */
bool literal_is_integer(const node *scalar, int64_t *value);

/* A whole number from `lowest` to `highest`. */
bool literal_integer(const node *at, int64_t lowest, int64_t highest, int64_t *value, problem *why);

bool literal_double(const node *at, double *value, problem *why);

/* Rounds once, to nearest in a float dtype. Refuses a finite number that becomes infinite. */
bool literal_float(const node *at, karat_dtype dtype, float *value, problem *why);

/* A truth value, or 1 or 0. */
bool literal_bool(const node *at, bool *value, problem *why);

#endif
