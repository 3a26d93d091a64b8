/* One op's signatures, recipes and features: those of its family, and those that every op has. */
#ifndef CLI_CONFORM_GENERATE_FEATURE_SET_H
#define CLI_CONFORM_GENERATE_FEATURE_SET_H

#include "conform/generate/recipe.h"

enum {
    DTYPES = MOST_OWN_FEATURES, /* a class for each mix of dtypes among the signatures */
    X_ZERO_POINT,
    OTHER_ZERO_POINT,
    Y_ZERO_POINT,
    FIRST_PARAM,
};

enum { ZERO_POINT_ELSEWHERE, ZERO_POINT_0, ZERO_POINT_AT_END };

typedef struct feature_set {
    const op_def *op;
    const generator *generator;
    feature features[MOST_FEATURES];
    string_list classes[MOST_FEATURES]; /* the words of each; none for an absent feature */
    signature *signatures;
    size_t signature_count;
    const recipe **recipes;
    size_t recipe_count;
} feature_set;

const feature_set *features_of(const op_def *op, pool *memory);

measurement measure_call(const feature_set *set, const op_call *call);

/* Finds a class by its words, whatever their letter case and spacing. */
bool find_class(const feature_set *set, const char *words, size_t *which, int *class);

/* The mask, or else the input that follows x and the state: b, or the weights. */
size_t other_input(const op_def *op);

/* Whether a name is among those of a list with spaces between. */
bool is_listed(const char *names, const char *name);

#endif
