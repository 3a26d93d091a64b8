/* Making a plan from a struct that was filled in beforehand. */
#ifndef KARAT_KERNELS_DRAFT_H
#define KARAT_KERNELS_DRAFT_H

#include "core/plan.h"
#include <karat/base.h>

/* `draft` has request->plan_bytes, and starts with a karat_plan whose contents do not matter. */
static inline karat_status
karat_plan_from_draft(karat_setup *setup, const karat_plan_request *request, const void *draft) {
    karat_status status = KARAT_OK;
    karat_plan *const plan = karat_plan_open(setup, request, &status);
    if (plan != NULL) {
        karat_copy_bytes(plan + 1, (const karat_plan *)draft + 1,
                         request->plan_bytes - sizeof *plan);
    }
    return status;
}

#endif
