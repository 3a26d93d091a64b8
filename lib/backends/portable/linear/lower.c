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
    *geometry = karat_dense_geometry(geometry->pixels, geometry->depth, geometry->outputs);
    return true;
}
