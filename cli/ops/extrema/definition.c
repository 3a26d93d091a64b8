#include "ops/extrema/search.h"
#include "ops/pieces.h"

#include <float.h>

static karat_status measure(const op_call *call, resolved *result) {
    REQUIRE(measure_reduction(call, result));
    return call_has(call, GIVES_INDICES) && result->depth == 0 ? KARAT_ERROR_EMPTY_AXIS : KARAT_OK;
}

static op_form form(const op_call *call, op_form usual) {
    (void)call;
    (void)usual;
    return FORM_COPY;
}

bool is_beyond(const reference *oracle, stored_value value, stored_value best) {
    return seeks_lowest(&oracle->call) ? value.real < best.real || value.integer < best.integer
                                       : value.real > best.real || value.integer > best.integer;
}

stored_value term_of(const reference *oracle, const element *work, size_t k) {
    const size_t at = work->at[0][k];
    return at < oracle->counts[0] ? stored_get(&oracle->call.inputs[0], at) : (stored_value){0};
}

stored_value search_start(const reference *oracle, const element *work) {
    const karat_dtype dtype = oracle->call.inputs[0].dtype;
    const bool lowest = seeks_lowest(&oracle->call);
    if (call_has(&oracle->call, GIVES_INDICES)) {
        return term_of(oracle, work, 0);
    }
    if (!karat_dtype_is_float(dtype)) {
        return (stored_value){.integer =
                                  lowest ? karat_dtype_highest(dtype) : karat_dtype_lowest(dtype)};
    }
    const double largest = dtype == KARAT_FLOAT32   ? FLT_MAX
                           : dtype == KARAT_FLOAT16 ? 65504
                                                    : 0x1.fep127;
    return (stored_value){.real = lowest ? largest : -largest};
}

void search_terms(const reference *oracle, element *work, stored_value start, search_test *test) {
    stored_value best = start;
    size_t place = 0;
    for (size_t k = 0; k < work->count; k++) {
        const stored_value value = term_of(oracle, work, k);
        if (test(oracle, value, best)) {
            best = value;
            place = k;
        }
    }
    const bool gives_place = call_has(&oracle->call, GIVES_INDICES);
    work->real = gives_place ? 0 : best.real;
    work->integer = gives_place ? (int64_t)place : best.integer;
}

static void combine(const reference *oracle, element *work) {
    search_terms(oracle, work, search_start(oracle, work), is_beyond);
}

const definition extrema_definition = {
    .measure = measure,
    .check = check_copied,
    .form = form,
    .locate = locate_reduction,
    .steps[FORM_COPY].combine = combine,
};
