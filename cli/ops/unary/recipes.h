/* The generators of rescale_recipes.c and cast_recipes.c. */
#ifndef CLI_OPS_UNARY_RECIPES_H
#define CLI_OPS_UNARY_RECIPES_H

#include "ops/recipes.h"

extern const generator rectifiers, conversions, casts;

#endif
