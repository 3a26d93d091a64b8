/* Filling a draft's tensors. */
#ifndef CLI_CONFORM_GENERATE_VALUES_H
#define CLI_CONFORM_GENERATE_VALUES_H

#include "conform/generate/recipe.h"

typedef struct span {
    double low;
    double high;
} span;

/* Past this many elements a case is about its size alone, and its values are kept cheap. */
enum { LONG_COUNT = 4096 };

/* int4, int8, uint8 and int16. */
bool takes_scale(karat_dtype dtype);

/* Whether the signature quantizes this tensor of the draft, and where its zero point is to be. */
bool is_scaled(const draft *made, const karat_tensor *tensor);
bool is_symmetric(const draft *made, const karat_tensor *tensor);
bool zero_point_is_at_end(const draft *made, const karat_tensor *tensor);

/* Gives a tensor that has no quantization yet one of the chosen kind, to be measured. */
void outline_quantization(draft *made, karat_tensor *tensor);

/* For lay_out: marks a tensor that `fill` will give a scale for each index of an axis. */
void outline_per_channel(draft *made, karat_tensor *tensor, size_t axis);

double draw_between(draft *made, double low, double high);

/* Rounded to four digits, which are short to write and still fill a float's significand. */
double short_decimal(double value);

/* The largest power of two that is not above a positive value. */
double power_of_two_below(double value);

/* Whether the activation cuts off all that is below 0. */
bool has_relu(const draft *made);

/* Around 0, but off centre as the values and the activation ask, so that zero points differ. */
span draw_span(draft *made, double magnitude);

/* The whole number that is nearest within the dtype's range. */
int64_t nearest_stored(double value, karat_dtype dtype);

/*
 * If the signature quantizes the tensor, gives it a scale that covers the span, and a zero point of
 * the chosen class. Returns the part of the span that this leaves.
 */
span cover_span(draft *made, karat_tensor *tensor, span reals);

/* Spreads the scale over the indices of an axis, from itself up to `ratio` times as much. */
void spread_scales(draft *made, karat_tensor *tensor, size_t axis, double ratio);

/* Does that to an input, along any axis, if the signature asks for it. */
void channel_input(draft *made, karat_tensor *tensor);

/* Makes a tensor's scale a power of two, leaving its stored values. */
void snap_scale(karat_tensor *tensor);

/* Stores the nearest value. */
void set_real(karat_tensor *tensor, size_t index, double real);

/* Covers the span and fills it evenly. Both ends of a quantized range appear. */
void fill_span(draft *made, karat_tensor *tensor, span reals);

/* Draws a quantized tensor again, within `reach` steps of its zero point. */
void fill_near_zero(draft *made, karat_tensor *tensor, int64_t reach);

/* Draws a tensor again, near one level for each index of the axis. Some levels are the ends. */
void fill_levels(draft *made, karat_tensor *tensor, size_t axis, span reals);

/* Leaves a few dozen values in each long row, so that a sum over it shows the last one. */
void thin_out(draft *made, karat_tensor *tensor);

/* Rounds floats to sixteenths, whose sums are exact and so need no tolerance. */
void coarsen(karat_tensor *tensor);

/* Where an element stands among those of all the draft's parts. */
size_t dealt_index(const draft *made, size_t index);

/* NaN, the infinities, zeros, subnormals and so on of a float dtype, over and over. */
enum { SPECIAL_COUNT = 18 };
double special_value(karat_dtype dtype, size_t index);

/* If the recipe asks for them, spreads seven of those over a float tensor, 1/`gaps` of it apart. */
void plant_specials(const draft *made, karat_tensor *tensor, size_t gaps, size_t first);

/* A value whose exponent lies this far, from 0 to 1, through those of a float dtype. */
double draw_in_binade(draft *made, karat_dtype dtype, double share);

/* The value of a float dtype that lies so many steps farther from 0. */
double step_away(double value, karat_dtype dtype, double steps);

/*
 * Scales the inputs so that the activation cuts off some results but not most, and quantizes the
 * output if the signature does: most values lie inside its range, and some past each end.
 */
void fit_output(draft *made);

/*
 * The same, with an output scale of exactly `ratio` times the first input's (times the second's,
 * for a product), as a recipe on ties needs. A ratio of 0 leaves the scale free.
 */
void fit_output_at_ratio(draft *made, double ratio);

/* The same for an op whose output has the first input's quantization. */
void fit_shared_output(draft *made);

#endif
