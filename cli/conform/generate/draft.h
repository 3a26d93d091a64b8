/* Making one case from a recipe, within what the request allows. */
#ifndef CLI_CONFORM_GENERATE_DRAFT_H
#define CLI_CONFORM_GENERATE_DRAFT_H

#include "conform/generate/recipe.h"

enum { TAIL_COUNT = 22 };
extern const size_t tail_sizes[TAIL_COUNT];

bool ops_include(uint64_t ops, op_id op);
bool recipe_suits(const recipe *wanted, const form *dtypes, op_id op);

/* The op's param that "KEY=VALUE" sets, or NULL. */
const op_param *assigned_param(const op_def *op, const char *assignment);

/* Whether one of these assignments sets the op's param of that name. */
bool assigns_param(const string_list *params, const op_def *op, const char *name);

/* Whether the request or the recipe sets this param. */
bool draft_has_param(const draft *made, const char *name);

/* Settles the params and the shapes, and into how many parts the recipe has to be dealt. */
bool draft_lay_out(draft *made, op_id op, problem *why);

/* Fills a laid-out draft, several times if need be, until its output would show a fault. */
bool draft_fill(draft *made, test_case *filled, problem *why);

/* A family's lay_out for inputs of the form's dtypes with the recipe's `shapes`. */
void lay_out_pattern(draft *made);

/* Draws the params that do not hang on a shape. */
void draw_params(draft *made);

/* A recipe of the op's, freed of its sizes. */
recipe draw_recipe(rng *source, op_id op, const form *dtypes);

#endif
