/* Rows that several families' tables of forms and recipes have in common. */
#ifndef CLI_CONFORM_GENERATE_COMMON_H
#define CLI_CONFORM_GENERATE_COMMON_H

#include "conform/generate/recipe.h"

/* clang-format off */

/* A form whose tensors all have one dtype. */
#define UNIFORM(title, dtype, reach) {title, dtype, dtype, dtype, .depth = (reach)}

/* int8 under another rule than the default. */
#define INT8_RULE(title, own_rule, reach, own_ops) \
    {title, KARAT_INT8, KARAT_INT8, KARAT_INT8, reach, own_ops, EXOTIC, .rule = (own_rule)}

#define OTHER_RULES(own_ops) \
    INT8_RULE("int8_single_rounding", KARAT_REQUANTIZE_SINGLE_ROUNDING, SIDE, own_ops), \
    INT8_RULE("int8_dequantize", KARAT_REQUANTIZE_DEQUANTIZE, GLANCE, own_ops)

/* The lengths that a loop over the first of the sizes gets wrong. */
#define LENGTH_RECIPES(pattern) \
    {"tail", "tail: a length around a multiple of the vector width", \
     MAIN, pattern, {TAIL}, .tails = 3}, \
    {"length65537", "index: more elements than 16 bits count", MAIN, pattern, .sizes = {65537}}, \
    {"length129", "index: more elements than a signed byte counts", \
     FULL, pattern, .sizes = {129}}, \
    {"length257", "index: more elements than a byte counts", FULL, pattern, .sizes = {257}}, \
    {"length32769", "index: more elements than 15 bits count", FULL, pattern, .sizes = {32769}}

#define ACTIVATION_RECIPES \
    {"relu6", "saturation: results beyond both ends of the activation", \
     MAIN, .params = "activation=relu6", .kinds = FLOATS | QUANTIZED}, \
    {"relu", "saturation: the activation cuts off above the lowest value", \
     MAIN, .params = "activation=relu"}, \
    {"relu_n1_to_1", "saturation: results beyond both ends of the activation", \
     MAIN, .params = "activation=relu_n1_to_1", .kinds = FLOATS | QUANTIZED}

#define ZERO_POINT_RECIPES(reach, own_params) \
    {"zero_point_low", "zero_point: the lowest value of the dtype", \
     reach, .params = (own_params), .values = LOW_ZERO, .kinds = QUANTIZED}, \
    {"zero_point_high", "zero_point: the highest value of the dtype", \
     reach, .params = (own_params), .values = HIGH_ZERO, .kinds = QUANTIZED}

/* Every way in which the shapes of two inputs can differ. */
#define BROADCAST_RECIPES(reach) \
    {"both_broadcast", "layout: each input is broadcast along an axis of the other", \
     SIDE, .shapes = "a1c,b1"}, \
    {"square_row", "layout: a row against a square, where the wrong axis does not crash", \
     MAIN, .shapes = "cc,c"}, \
    {"scalar_first", "layout: the first input is one value", MAIN, .shapes = ",abc"}, \
    {"square_column", "layout: a column against a square", reach, .shapes = "c1,cc"}, \
    {"scalar_second", "layout: the second input is one value", FULL, .shapes = "bc,1"}, \
    {"channels", "layout: one value for each channel", \
     FULL, "1abd,d", .sizes = {[3] = ABOUT(19)}}, \
    {"rank6", "layout: six axes, broadcast in turn", FULL, "a1c1e1,b1d1f", \
     .sizes = {ABOUT(2), 2, 2, ABOUT(2), ABOUT(2), ABOUT(2)}}

/* clang-format on */

#endif
