/* Words for what a kernel did to memory: which buffer, how many bytes, and where. */
#ifndef CLI_TARGET_FINDINGS_MEMORY_H
#define CLI_TARGET_FINDINGS_MEMORY_H

#include "device/elf.h"
#include "device/session.h"

/* Its message is `what`, when it happened, ": " and `detail`. */
typedef struct finding {
    const char *cause;  /* or NULL */
    const char *what;   /* the same for all cases that fail in this way */
    const char *detail; /* or NULL */
} finding;

finding damage_finding(const op_call *call, const harness_run *run, pool *memory);

/* The firmware's symbols, if it has any, name the function. */
finding fault_finding(const karat_result *told, const elf_file *firmware, pool *memory);
finding overread_finding(const op_call *call, const karat_result *told, const elf_file *firmware,
                         pool *memory);

/* Why the first two runs differ. `probe` may be NULL. */
finding dependence_finding(const op_call *call, const karat_result *probe, pool *memory);

#endif
