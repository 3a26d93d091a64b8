/* Planning for packed.h. Only a host does that, ahead of time. */
#ifndef KARAT_ARMV7EM_PACKED_PLAN_H
#define KARAT_ARMV7EM_PACKED_PLAN_H

#include "backends/portable/linear/call.h"
#include "backends/portable/linear/geometry.h"

bool karat_m4_can_pack(const karat_weight_row *row);

/* Writes a channel's words `step` apart. Returns what its bias must gain. */
uint32_t karat_m4_pack_row(const karat_weight_row *row, int32_t x_zero_point, bool last_first,
                           uint32_t *words, size_t step);

/* False if the int8 layer cannot be packed; otherwise `*status` is the prepare's. */
bool karat_m4_plan_packed(const karat_linear *layer, karat_setup *setup, karat_status *status);

#endif
