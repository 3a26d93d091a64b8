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

/* After a step: the kernel that the oracle is part of, and its variant. */
static inline const planted *kernel_of(const reference *oracle) {
    return (const planted *)oracle;
}

static inline int variant_of(const reference *oracle) {
    return kernel_of(oracle)->variant;
}

typedef struct loop_place {
    size_t position;
    size_t size;
} loop_place;

/* Channels, columns and rows are the last three axes; pixels are an image's rows times columns. */
loop_place place_in_loop(const karat_shape *shape, loop which, size_t index);

/* The same in the kernel's output. */
loop_place output_place(const planted *kernel, loop which, size_t index);

/* Locates the terms of another output element than the work's own. */
void locate_terms_of(const reference *oracle, element *work, size_t index);

/* The work on an output element, as far as its first step. */
element located(const planted *kernel, size_t index);

/* Leaves out the terms whose cell in the image meets the test. */
void drop_cells(const reference *oracle, element *work,
                bool (*drops)(const reference *oracle, size_t row, size_t column));

/* Gives a value to the terms of x that lie outside the image. */
void fill_padding(element *work, float value);

/* The terms of one tap of a window: all of them for any other op. */
size_t run_length(const reference *oracle, const element *work);

/* Whether the window of any output reaches past the image. */
bool is_padded(planted *kernel);

/* The cells that `same` would add to an axis with this dilation. */
int64_t same_padding(const window_axis *axis, int64_t dilation);

/* Copies that a fault may change. */
karat_tensor *own_input(planted *kernel, size_t input);
scaling *own_scalings(planted *kernel);

/* Gives the weights of every channel this offset. */
void set_weight_offsets(planted *kernel, int32_t offset);

/* Works everything out afresh, after a change to the kernel's call. */
void resolve_again(planted *kernel);

/* These misread the row's `param`, which is a truth value or has two words. */
bool flip_param(planted *kernel);
bool ignore_param(planted *kernel);

/* Pieces of the faults above that families use for their own. */

enum { BELOW = 1, ABOVE = 2, EITHER = 3 };
extern const char *const range_ends[];
bool lift_limits(planted *kernel);

enum { OIHW = 1, HWIO, IHWO, HWOI, IOHW, OWHI };
extern const char *const axis_orders[];
reference_step reorder_axes;
reference_step read_columns_as_rows;
reference_step step_rows_by_height;
reference_step read_first_batch;

void spoil_if(element *work, bool affected);
reference_step spoil_binade;
reference_step round_exponent;
reference_step refuse_negative;
reference_step ignore_sign;
reference_step wrap_sum;
reference_step wrap_unsigned_sum;
reference_step copy_positive;
reference_step skip_division;

enum { NAN_AS_ZERO = 1, INFINITY_AS_LARGEST, SUBNORMAL_AS_ZERO, UNSIGNED_ZERO };
reference_step misread_inputs;

bool ignore_offset(planted *kernel);
bool swap_paddings(planted *kernel);
bool without_terms(const planted *kernel, size_t index);
bool in_remainder(const planted *kernel, size_t index);

#endif
