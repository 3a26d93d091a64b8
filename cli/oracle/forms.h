/* The arithmetic of each form, behind the steps of reference.h. */
#ifndef CLI_ORACLE_FORMS_H
#define CLI_ORACLE_FORMS_H

#include "oracle/reference.h"

reference_step load_numbers;
reference_step load_operands;
reference_step load_composed; /* a composite's: the element of what was composed */
reference_step real_combine;
reference_step real_scale;
reference_step real_finish;
reference_step fixed_combine;
reference_step fixed_scale;
reference_step fixed_finish;

float decode_real(const karat_tensor *tensor, size_t index);
stored_value encode_real(const karat_tensor *tensor, size_t index, float value);

/* A real result as the output stores it: rounded to float32, activated and encoded. */
stored_value store_real(const reference *oracle, size_t index, double value);

/* NaN passes on in both, and +0 is larger than -0. */
float real_larger(float a, float b);
float activate_real(const resolved *params, float value);

/* The end of encode_real for an integer dtype: `steps` is whole, infinite or NaN. */
int64_t encode_steps(const karat_tensor *tensor, size_t index, float steps);

/* The real value of a channel's bias. */
float real_bias(const reference *oracle, size_t channel);

/* The integers that the fixed form's accumulators start from. */
const int64_t *fixed_biases(const reference *oracle, pool *memory);

/* The unit of an integer bias that has no scale of its own. */
float bias_unit(const reference *oracle, size_t channel);

/* 32 or 64. */
int accumulator_bits(const reference *oracle);

/* What scales a combined element in the fixed form, and the sign that the result then takes. */
const scaling *element_scaling(const reference *oracle, const element *work);
int64_t element_sign(const reference *oracle, const element *work);

/* Good to about 1e-13, from the four basic operations alone, so alike on every machine. */
double portable_exp(double x);
double portable_log(double x);

/* The largest relative error of one rounding to float32, and the spacing of the subnormals. */
#define FLOAT32_UNIT 0x1p-24
#define FLOAT32_TINY 0x1p-149

/* How far a sound exp, log, tanh or pow may be from the truth. */
enum { ELEMENTARY_ULPS = 4 };

#endif
