/* How far a layer's output may run into its input. karat_plan_parts tells what a lead is. */
#ifndef KARAT_PORTABLE_LINEAR_OVERLAP_H
#define KARAT_PORTABLE_LINEAR_OVERLAP_H

#include "core/linear.h"
#include "core/planner.h"

/*
 * The lead of a kernel that makes whole output pixels in order, with elements of `bytes`.
 * `copies` if it has read all of a pixel's window before it writes any of that pixel.
 */
size_t karat_forward_lead(const karat_geometry *geometry, size_t bytes, bool copies);

/* The same for one that makes bands of `height` lines in order, but each in an order of its own. */
size_t karat_band_lead(const karat_geometry *geometry, size_t bytes, size_t height);

static inline void karat_offer_lead(karat_request *request, size_t lead) {
    request->has_lead = true;
    request->lead = lead;
    request->in_place |= lead == 0;
}

#endif
