/* What a family of ops tells the oracle, and the pieces that definitions share. */
#ifndef CLI_ORACLE_DEFINITION_H
#define CLI_ORACLE_DEFINITION_H

#include "oracle/forms.h"
#include "oracle/math.h"

typedef struct field_list field_list;
struct composer;

/* A function that kernels approximate, and how far from it a sound one may be in float32. */
typedef struct approximation {
    exact_function exact;
    uint64_t ulp;
    double abs;
} approximation;

/* Only `shape` and `steps.locate` are required. None of it may ask the library. */
typedef struct definition {
    /* For valid tensors, and params that are each within their own range. */
    karat_status (*shape)(const op_call *call, karat_shape *shape);

    /* What else makes a call invalid, once the output has its shape; and what its data can. */
    karat_status (*check)(const op_call *call);
    bool (*check_data)(const op_call *call, problem *why);

    /* May overrule the form that follows from the op's traits and the call's dtypes. */
    op_form (*form)(const op_call *call, op_form usual);

    /* Adds the sizes and, in the fixed form, the scalings. */
    void (*resolve)(const op_call *call, pool *memory, resolved *result);

    /* A step left NULL goes by the op's traits. */
    reference_steps steps;

    /* For a composite: computes all its outputs from calls of the `parts`, which end at OP_COUNT.
     */
    void (*compose)(const op_call *call, struct composer *by, karat_tensor *outputs);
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

/* Shapes and checks. */

#define REQUIRE(status)                                                                            \
    do {                                                                                           \
        const karat_status required = (status);                                                    \
        if (required != KARAT_OK) {                                                                \
            return required;                                                                       \
        }                                                                                          \
    } while (0)

karat_status broadcast_shape(const op_call *call, karat_shape *shape);
bool axis_exists(int32_t axis, size_t rank);

/* Every input from the op's data input on has the output's dtype and quantization. */
karat_status check_alike(const op_call *call);

/* The fixed form's rule is an integer one, and its multipliers exist. */
karat_status check_rescaling(const op_call *call);

/* Axis 0 or 1 of a window of `size` taps over `input` cells, with the call's stride and padding. */
karat_status slide_window(const op_params *params, size_t axis, size_t input, int64_t size,
                          window_axis *window);

/* Resolving and locating. */

/* Gives the fixed form its one scaling. */
void set_scaling(resolved *result, scaling how, pool *memory);

/* The output's rows are along its last axis, and `x` has their terms. */
void resolve_rows(const karat_shape *x, resolved *result);

typedef struct pixel {
    size_t batch;
    int64_t position[2];
} pixel;

pixel output_pixel(const resolved *params, size_t index);
size_t pixel_place(const resolved *params, size_t batch, int64_t row, int64_t column);
reference_step locate_broadcast;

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
void add_real(field_list *list, const char *name, float value);
void add_list(field_list *list, const char *name, const int32_t *values, size_t count);
void add_scaling(field_list *list, const char *prefix, const scaling *how);

#endif
