#include "ops/pieces.h"

static void choose(const reference *oracle, element *work) {
    (void)oracle;
    const stored_value chosen = work->operands[work->terms[0][0] > 0 ? 1 : 2];
    work->real = chosen.real;
    work->integer = chosen.integer;
}

const definition where_definition = {
    .measure = measure_broadcast,
    .check = check_alike,
    .locate = locate_broadcast,
    .steps[FORM_COPY].combine = choose,
};
