/* Fitting an output to its inputs: most values inside its range, and some past each end. */
#ifndef CLI_CONFORM_GENERATE_FIT_H
#define CLI_CONFORM_GENERATE_FIT_H

#include "conform/generate/values.h"

/*
 * Scales the inputs so that the activation cuts off some results but not most, and quantizes the
 * output if the form does.
 */
void fit_output(draft *made);

/*
 * The same, with an output scale of exactly `ratio` times the first input's (times the second's,
 * for a product), as a recipe on ties needs.
 */
void fit_output_at_ratio(draft *made, double ratio);

/* The same for an op whose output has the first input's quantization. */
void fit_shared_output(draft *made);

/* Makes a tensor's scale a power of two, leaving its stored values. */
void snap_scale(karat_tensor *tensor);

#endif
