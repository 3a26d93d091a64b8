/* The planners of the ops that move stored values. Their tensors are checked and alike. */
#ifndef KARAT_PORTABLE_LAYOUT_LAYOUT_H
#define KARAT_PORTABLE_LAYOUT_LAYOUT_H

#include <karat/layout.h>

/* Where y's elements lie in x, in order. Strides and `first` count elements. */
typedef struct karat_strided_view {
    size_t rank;
    size_t sizes[KARAT_MAX_RANK];
    ptrdiff_t strides[KARAT_MAX_RANK];
    size_t first;
    bool may_be_in_place; /* only if it keeps every element where it is */
} karat_strided_view;

karat_status karat_plan_view_copy(const karat_strided_view *view, const karat_tensor *x,
                                  const karat_tensor *y, karat_setup *setup);

/* Every element stays where it is, so y may be x. */
karat_status karat_plan_whole_copy(const karat_tensor *x, const karat_tensor *y,
                                   karat_setup *setup);

karat_status karat_plan_pad(const karat_pad_params *params, const karat_tensor *x,
                            const karat_tensor *y, karat_setup *setup);

/* Each of y's `rows` rows is a row of every input, in order. */
karat_status karat_plan_concat(size_t rows, const karat_tensor *inputs, size_t input_count,
                               const karat_tensor *y, karat_setup *setup);

#endif
