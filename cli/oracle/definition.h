/* What a family of ops tells the oracle. ops/pieces.h has what definitions share. */
#ifndef CLI_ORACLE_DEFINITION_H
#define CLI_ORACLE_DEFINITION_H

#include "oracle/forms.h"
#include "oracle/math.h"

typedef struct field_list field_list;

/* A function that kernels approximate, and how far from it a sound one may be in float32. */
typedef struct approximation {
    exact_function exact;
    uint64_t ulp;
    double abs;
} approximation;

/* The steps that a family takes otherwise than is usual in a form. The others are NULL. */
typedef struct own_steps {
    reference_step *load;
    reference_step *combine;
    reference_step *scale;
} own_steps;

/* Only `measure` is required. None of it may ask the library. */
typedef struct definition {
    /*
     * Gives the output's shape and the op's sizes, or says why there are none. The tensors are
     * valid, and the params each within their own range.
     */
    karat_status (*measure)(const op_call *call, resolved *result);

    /* What else makes a call invalid, once the output has its shape; and what its data can. */
    karat_status (*check)(const op_call *call);
    bool (*check_data)(const op_call *call, problem *why);

    /* May overrule the form that follows from the op's traits and the call's dtypes. */
    op_form (*form)(const op_call *call, op_form usual);

    /* Sets the fixed form's scalings. The first starts as x's scale over the output's. */
    void (*resolve_fixed)(const op_call *call, resolved *result);

    reference_step *locate; /* if NULL, the one term has the output element's index */
    own_steps steps[FORM_COUNT];

    /* For a composite: computes all outputs from calls of the `parts`, which end at OP_COUNT. */
    void (*compose)(const op_call *call, composer *by, karat_tensor *outputs);
    const op_id *parts;

    approximation (*approximates)(op_id op); /* for an op with that trait */

    /*
     * The absolute error that a sound float32 kernel may have, if it is neither that nor a sum's.
     * `*of_row` is NaN at the start of each row, and may keep what its elements share.
     */
    double (*error)(const reference *oracle, const element *work, double *of_row);

    /* The resolved fields that traits and params do not give: before the offsets, and after. */
    void (*list_sizes)(field_list *list);
    void (*list_arithmetic)(field_list *list);
} definition;

/* By op_family, in ops/families.c. */
extern const definition *const family_definitions[FAMILY_COUNT];

static inline const definition *definition_of(const op_call *call) {
    return family_definitions[call->op->family];
}

/* Checking. */

#define REQUIRE(status)                                                                            \
    do {                                                                                           \
        const karat_status required = (status);                                                    \
        if (required != KARAT_OK) {                                                                \
            return required;                                                                       \
        }                                                                                          \
    } while (0)

bool axis_exists(int32_t axis, size_t rank);

/* A fixed form has an integer rule. The oracle checks this after the family's `check`. */
karat_status check_rule(const op_call *call);

/* Listing. */

struct field_list {
    const op_call *call;
    resolved values;
    pool *memory;
    resolved_field *fields;
    size_t count;
};

karat_tensor *add_field(field_list *list, const char *name, karat_dtype dtype, karat_shape shape);
void add_integer(field_list *list, const char *name, int64_t value);
void add_size(field_list *list, const char *name, size_t value);
void add_real(field_list *list, const char *name, float value);
void add_list(field_list *list, const char *name, const int32_t *values, size_t count);
void add_scaling(field_list *list, const char *prefix, scaling how);

#endif
