/* What the Cortex-M planners of fixed-point layers share. */
#ifndef KARAT_ARMV7EM_CHANNELS_PLAN_H
#define KARAT_ARMV7EM_CHANNELS_PLAN_H

#include "backends/armv7em/linear/plan.h"
#include "backends/portable/linear/call.h"

/* The layer, but for what depends on its channels. */
karat_m4_layer karat_m4_draft(const karat_linear *source);

/* Makes a plan whose constants start with the draft, and completes that. As karat_plan_make. */
karat_m4_layer *karat_m4_open(const karat_linear *source, const karat_m4_layer *draft,
                              karat_request *request, karat_setup *setup, karat_status *status);

#endif
