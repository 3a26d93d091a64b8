/* The faults of each cause, one file each, and what their definitions share. */
#ifndef CLI_CONFORM_FAULTS_KINDS_H
#define CLI_CONFORM_FAULTS_KINDS_H

#include "conform/faults/fault.h"
#include "oracle/forms.h"

extern const fault_kind rounding_faults;
extern const fault_kind tail_faults;
extern const fault_kind padding_faults;
extern const fault_kind geometry_faults;
extern const fault_kind per_channel_faults;
extern const fault_kind zero_point_faults;
extern const fault_kind overflow_faults;
extern const fault_kind saturation_faults;
extern const fault_kind index_faults;
extern const fault_kind bias_faults;
extern const fault_kind layout_faults;
extern const fault_kind mask_faults;
extern const fault_kind special_value_faults;
extern const fault_kind accuracy_faults;
extern const fault_kind unwritten_faults;
extern const fault_kind memory_faults;

/* Slips that can be recognised but belong to no cause. */
extern const fault_kind unexplained_faults;

/* Inside a step. */
static inline int variant_of(const reference *oracle) {
    return ((const planted *)oracle)->variant;
}

/* The loops that a kernel runs over its output. */
typedef enum loop { OVER_ELEMENTS, OVER_CHANNELS, OVER_COLUMNS, OVER_ROWS, OVER_PIXELS } loop;

typedef struct loop_place {
    size_t position;
    size_t size;
} loop_place;

/* Channels, columns and rows are the last three axes; pixels are an image's rows times columns. */
loop_place place_in_loop(const karat_shape *shape, loop which, size_t index);

/* Locates the terms of another output element than the work's own. */
void locate_terms_of(const reference *oracle, element *work, size_t index);

/* Loads the terms, with `padding` for those of x that lie outside the image. */
void load_terms_padded(const reference *oracle, element *work, float padding);

/* The terms of one tap of a window: all of them for any other op. */
size_t run_length(const reference *oracle, const element *work);

/* Whether the window of any output reaches past the image. */
bool is_padded(planted *kernel);

/* The cells that `same` would add to an axis with this dilation. */
int64_t same_padding(const window_axis *axis, int64_t dilation);

/* Copies that a fault may change. */
scaling *own_scalings(planted *kernel);
int32_t *own_weight_offsets(planted *kernel);

/* Pieces of the faults above that families use for their own. */

enum { BELOW = 1, ABOVE = 2, EITHER = 3 };
extern const char *const range_ends[];
bool lift_limits(planted *kernel);

enum { OIHW = 1, HWIO, IHWO, HWOI, IOHW, OWHI };
extern const char *const axis_orders[];
reference_step reorder_weights;
reference_step read_columns_as_rows;

void spoil_if(element *work, bool affected);
reference_step spoil_binade;
reference_step round_exponent;
reference_step refuse_negative;
reference_step ignore_sign;
reference_step wrap_sum;

enum { NAN_AS_ZERO = 1, INFINITY_AS_LARGEST, SUBNORMAL_AS_ZERO, UNSIGNED_ZERO };
reference_step misread_inputs;

element located(const planted *kernel, size_t index);
bool without_terms(const planted *kernel, size_t index);
bool last_columns(const planted *kernel, size_t index);

#endif
