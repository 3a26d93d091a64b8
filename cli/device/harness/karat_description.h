/* Reading a case's description (see karat_protocol.h) into a job. */
#ifndef KARAT_DESCRIPTION_H
#define KARAT_DESCRIPTION_H

#include "karat_adapter.h"

/*
 * Fills in a job and as many `inputs` as the description has, which all start as zeros. Lists point
 * into the description, and no data is set. Returns 0 if it makes no sense.
 */
int karat_describe_job(const uint32_t *words, size_t count, karat_operand *inputs, karat_job *job);

/* 1 for a bit or an int4. */
size_t karat_element_bytes(const karat_operand *operand);

#endif
