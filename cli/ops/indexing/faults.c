#include "conform/faults/kinds.h"
#include "ops/indexing/places.h"

/* A copy of the indices that a fault may change. They stay inside their axes. */
static karat_tensor *own_indices(planted *kernel) {
    karat_tensor *indices = &kernel->oracle.call.inputs[kernel->oracle.call.input_count - 1];
    *indices = tensor_clone(indices, kernel->memory);
    return indices;
}

static bool narrow_indices(planted *kernel) {
    karat_tensor *indices = own_indices(kernel);
    for (size_t i = 0; i < tensor_count(indices); i++) {
        tensor_set_integer(indices, i, tensor_get_integer(indices, i) % (1 << kernel->variant));
    }
    return true;
}

static bool use_first_batch(planted *kernel) {
    const gather_axes axes = gather_axes_of(&kernel->oracle.call);
    karat_tensor *indices = own_indices(kernel);
    const size_t each = shape_product(&indices->shape, axes.batch, KARAT_MAX_RANK);
    for (size_t i = each; i < tensor_count(indices); i++) {
        tensor_set_integer(indices, i, tensor_get_integer(indices, i % each));
    }
    return axes.batch > 0;
}

/* Of a gather_nd's place all but the first index, or all of an update's start. */
static bool clear_indices(planted *kernel) {
    const bool gathers = call_gathers(&kernel->oracle.call);
    karat_tensor *indices = own_indices(kernel);
    const size_t depth = indices->shape.sizes[indices->shape.rank - 1];
    for (size_t i = 0; i < tensor_count(indices); i++) {
        tensor_set_integer(indices, i,
                           gathers && i % depth == 0 ? tensor_get_integer(indices, i) : 0);
    }
    return true;
}

static void read_first_table(const reference *oracle, element *work) {
    const size_t axis = gather_axes_of(&oracle->call).axis;
    locate_terms(oracle, work);
    work->at[0][0] %= shape_product(&oracle->call.inputs[0].shape, axis, KARAT_MAX_RANK);
}

/* What then falls outside the output is dropped. */
static void start_unmoved(const reference *oracle, element *work) {
    const op_call *call = &oracle->call;
    const karat_shape *update = &call->inputs[1].shape;
    size_t coordinates[KARAT_MAX_RANK];
    size_t place = 0;
    locate_terms(oracle, work);
    shape_coordinates(&call->output.shape, work->index, coordinates);
    work->source = 1;
    for (size_t axis = 0; axis < update->rank; axis++) {
        const size_t within =
            coordinates[axis] - (size_t)tensor_get_integer(&call->inputs[2], axis);
        work->source &= within < update->sizes[axis];
        place = place * update->sizes[axis] + within;
    }
    work->at[0][0] = work->source != 0 ? place : work->index;
}

static bool outside_update(const planted *kernel, size_t index) {
    return located(kernel, index).source == 0;
}

static bool use_other_mode(planted *kernel) {
    kernel->oracle.call.params.mode = !kernel->oracle.call.params.mode;
    return true;
}

static bool pad_after_first(planted *kernel) {
    op_pair_list *paddings = &kernel->oracle.call.params.paddings;
    for (int32_t axis = 0; axis < paddings->count; axis++) {
        KARAT_SWAP(paddings->values[axis][0], paddings->values[axis][1]);
    }
    return true;
}

static bool in_corner(const planted *kernel, size_t index) {
    const op_call *call = &kernel->oracle.call;
    size_t coordinates[KARAT_MAX_RANK];
    size_t outside = 0;
    shape_coordinates(&call->output.shape, index, coordinates);
    for (size_t axis = 0; axis < call->output.shape.rank; axis++) {
        outside += coordinates[axis] - (size_t)call->params.paddings.values[axis][0] >=
                   call->inputs[0].shape.sizes[axis];
    }
    return outside > 1;
}

static const fault faults[] = {
    {"Holding an index in # bits", EVERY_OP, ANY, PLAIN, OWN(index_faults, OP_GATHER, OP_GATHER_ND),
     .variants = {8}, .plant = narrow_indices},
    {"Holding an index in # bits", EVERY_OP, ANY, PLAIN, OWN(index_faults, OP_GATHER, OP_GATHER_ND),
     .unscored = NEVER_SCORED, .variants = {16}, .plant = narrow_indices},
    {"Using the first batch's indices for every batch", EVERY_OP, ANY, COMMON,
     OWN(geometry_faults, OP_GATHER), .plant = use_first_batch},
    {"Ignoring the axes of x before the one to pick along", EVERY_OP, ANY, COMMON,
     OWN(geometry_faults, OP_GATHER), .steps.locate = read_first_table},
    {"Using only the first index of each place", EVERY_OP, ANY, PLAIN,
     OWN(geometry_faults, OP_GATHER_ND), .plant = clear_indices},
    {"Ignoring the start", EVERY_OP, ANY, PLAIN, OWN(geometry_faults, OP_UPDATE_SLICE),
     .plant = clear_indices},
    {"Not moving the start to where the update fits", EVERY_OP, ANY, COMMON,
     OWN(geometry_faults, OP_UPDATE_SLICE), .steps.locate = start_unmoved},
    {"Storing only the update, as if the output were x,", EVERY_OP, ANY, COMMON,
     OWN(unwritten_faults, OP_UPDATE_SLICE), .skips = outside_update},
    {"Mirroring in the other mode", EVERY_OP, ANY, COMMON, OWN(padding_faults, OP_MIRROR_PAD),
     .plant = use_other_mode},
    {"Swapping the padding before and after", EVERY_OP, ANY, COMMON,
     OWN(padding_faults, OP_MIRROR_PAD), .plant = pad_after_first},
    {"Never storing the corners", EVERY_OP, ANY, PLAIN, OWN(unwritten_faults, OP_MIRROR_PAD),
     .skips = in_corner},
};

const family_faults indexing_family_faults = {faults, COUNT_OF(faults), .exemptions = NULL};
