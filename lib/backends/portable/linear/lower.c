#include "backends/portable/linear/geometry.h"

static bool covers_all(const karat_axis_walk *walk) {
    return walk->taps == walk->input && walk->output == 1 && walk->pad_before == 0 &&
           (walk->dilation == 1 || walk->taps == 1);
}

bool karat_lower_to_dense(karat_geometry *geometry) {
    const bool pointwise =
        karat_is_pointwise(&geometry->rows) && karat_is_pointwise(&geometry->columns);
    if (geometry->groups != 1 ||
        !(pointwise || (covers_all(&geometry->rows) && covers_all(&geometry->columns)))) {
        return false;
    }
    geometry->kind = KARAT_LINEAR_DENSE;
    geometry->rows = geometry->columns = KARAT_ONE_TAP;
    geometry->batches = geometry->lines = geometry->pixels;
    geometry->group_inputs = geometry->inputs = geometry->depth;
    return true;
}
