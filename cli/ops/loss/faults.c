#include "conform/faults/kinds.h"

static void narrow_target(const reference *oracle, element *work) {
    for (size_t k = 0; k < work->count; k++) {
        size_t target = work->at[0][k] % oracle->params.depth;
        work->at[0][k] -= target / 256 * 256;
    }
}

static const fault faults[] = {
    {"Holding the target in a uint8", OWN(index_faults, OP_NLL_LOSS), ANY, PLAIN,
     .after.locate = narrow_target},
    {"Reading the input transposed", OWN(layout_faults, OP_NLL_LOSS), ANY, PLAIN,
     .after.locate = read_columns_as_rows},
};

static const mistake_set exemptions[] = {
    {"Storing only every other element", OPS(OP_NLL_LOSS)},
    {"Holding the number of elements", OPS(OP_NLL_LOSS)},
    {0},
};

const family_faults loss_family_faults = {faults, COUNT_OF(faults), .exemptions = exemptions};
