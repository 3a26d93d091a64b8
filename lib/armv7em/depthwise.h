/* The int8 depthwise kernel for the usual window, which depthwise.c prefers where it can. */
#ifndef KARAT_ARMV7EM_DEPTHWISE_H
#define KARAT_ARMV7EM_DEPTHWISE_H

#include "armv7em/layer.h"

/* The scratch that it needs, or 0 if the window is not 3x3 at a stride of 1 or 2. */
size_t karat_m4_depthwise_3x3_scratch(const karat_axis_walk *rows, const karat_axis_walk *columns);

/* For a quick layer without weight zero points. */
void karat_m4_depthwise_3x3(const karat_m4_layer *layer, const int8_t *x, int8_t *y,
                            uint32_t *planes);

#endif
