#include "conform/faults/kinds.h"
#include "ops/indexing/places.h"

/* A copy of the indices that a fault may change. They stay inside their axes. */
static karat_tensor *own_indices(planted *kernel) {
    return own_input(kernel, kernel->oracle.call.input_count - 1);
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
    work->at[0][0] %= shape_product(&oracle->call.inputs[0].shape, axis, KARAT_MAX_RANK);
}

/* What then falls outside the output is dropped. */
static void start_unmoved(const reference *oracle, element *work) {
    const op_call *call = &oracle->call;
    const karat_shape *update = &call->inputs[1].shape;
    size_t coordinates[KARAT_MAX_RANK];
    size_t place = 0;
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
    {"Holding an index in # bits", OWN(index_faults, OP_GATHER, OP_GATHER_ND), ANY, PLAIN,
     .variants = {8}, .plant = narrow_indices},
    {"Holding an index in # bits", OWN(index_faults, OP_GATHER, OP_GATHER_ND), ANY, PLAIN,
     .unscored = NEVER_SCORED, .variants = {16}, .plant = narrow_indices},
    {"Using the first batch's indices for every batch", OWN(geometry_faults, OP_GATHER), ANY,
     COMMON, .plant = use_first_batch},
    {"Ignoring the axes of x before the one to pick along", OWN(geometry_faults, OP_GATHER), ANY,
     COMMON, .after.locate = read_first_table},
    {"Using only the first index of each place", OWN(geometry_faults, OP_GATHER_ND), ANY, PLAIN,
     .plant = clear_indices},
    {"Ignoring the start", OWN(geometry_faults, OP_UPDATE_SLICE), ANY, PLAIN,
     .plant = clear_indices},
    {"Not moving the start to where the update fits", OWN(geometry_faults, OP_UPDATE_SLICE), ANY,
     COMMON, .after.locate = start_unmoved},
    {"Storing only the update, as if the output were x,", OWN(unwritten_faults, OP_UPDATE_SLICE),
     ANY, COMMON, .skips = outside_update},
    {"Mirroring in the other mode", OWN(padding_faults, OP_MIRROR_PAD), ANY, COMMON,
     .plant = flip_param, .param = "mode"},
    {"Swapping the padding before and after", OWN(padding_faults, OP_MIRROR_PAD), ANY, COMMON,
     .plant = swap_paddings},
    {"Never storing the corners", OWN(unwritten_faults, OP_MIRROR_PAD), ANY, PLAIN,
     .skips = in_corner},
};

const family_faults indexing_family_faults = {faults, COUNT_OF(faults), .exemptions = NULL};
