#include "conform/faults/kinds.h"

static void narrow_target(const reference *oracle, element *work) {
    locate_terms(oracle, work);
    for (size_t k = 0; k < work->count; k++) {
        size_t target = work->at[0][k] % oracle->params.depth;
        work->at[0][k] -= target / 256 * 256;
    }
}

static const fault faults[] = {
    {"Holding the target in a uint8", EVERY_OP, ANY, PLAIN, OWN(index_faults, OP_NLL_LOSS),
     .steps.locate = narrow_target},
    {"Reading the input transposed", EVERY_OP, ANY, PLAIN, OWN(layout_faults, OP_NLL_LOSS),
     .steps.locate = read_columns_as_rows},
};

static const exemption exemptions[] = {
    {OP_NLL_LOSS, "Storing only every other element"},
    {OP_NLL_LOSS, "Holding the number of elements"},
    {0},
};

const family_faults loss_family_faults = {faults, COUNT_OF(faults), .exemptions = exemptions};
