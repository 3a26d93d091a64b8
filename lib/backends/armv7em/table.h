/* What the DSP instructions of a Cortex-M4 or M7 override. Included by core/backend.h. */
#ifndef KARAT_ARMV7EM_TABLE_H
#define KARAT_ARMV7EM_TABLE_H

static const karat_backend karat_backend_armv7em = {
    .isa = KARAT_ISA_ARMV7EM,
    .linear = KARAT_ARMV7EM_LINEAR,
};

#endif
