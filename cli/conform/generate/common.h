/* The features and recipes that several families have. */
#ifndef CLI_CONFORM_GENERATE_COMMON_H
#define CLI_CONFORM_GENERATE_COMMON_H

#include "conform/generate/values.h"

extern const size_class one_or_more[];
extern const size_class remainders[];     /* of 4, for channels */
extern const size_class few_remainders[]; /* the same for what is seldom many */
extern const size_class piece_counts[];

/* The features of a shape. A family numbers its own from SHAPE_FEATURE_COUNT on. */
enum { RANK, LENGTH, ROWS, BROADCAST, BROADCAST_AXES, SHAPE_FEATURE_COUNT };
extern const feature shape_features[MOST_OWN_FEATURES];

/* Last axes that a vector loop or a narrow counter gets wrong. */
extern const recipe length_recipes[];

karat_shape draw_shape(draft *made);
void measure_shape(const karat_shape *shape, int64_t *values);

/* A lay_out for inputs that broadcast against each other, or for a single one, and its measure. */
void lay_out_elementwise(draft *made);
void measure_elementwise(const op_call *call, int64_t *values);

/* Adds small axes at the front, or multiplies the first ones into one. */
void set_rank(draft *made, karat_shape *shape, size_t rank);

/* Where the param `axis` lies. */
enum { AXIS = SHAPE_FEATURE_COUNT };
extern const feature axis_features[MOST_OWN_FEATURES];

/* Sets the param as chosen, or gives the shape the rank that it needs. Returns it from 0 on. */
size_t settle_axis(draft *made, karat_shape *shape);
int64_t measure_axis(const op_call *call);

#endif
