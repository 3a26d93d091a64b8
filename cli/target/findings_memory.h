/* Words for what a kernel did to memory: which buffer, how many bytes, and where. */
#ifndef CLI_TARGET_FINDINGS_MEMORY_H
#define CLI_TARGET_FINDINGS_MEMORY_H

#include "device/session.h"

/* `when` is "" or " when run misaligned". */
const char *damage_text(const op_call *call, const harness_run *run, const char *when,
                        pool *memory);
const char *fault_text(const op_call *call, const karat_result *told, const char *when,
                       pool *memory, bool *in_memory);

/* Why the first two runs differ. `probe` may be NULL. */
const char *dependence_text(const op_call *call, const karat_result *probe, pool *memory);

#endif
