/* Reading a case's description (see karat_protocol.h) into a job. */
#ifndef KARAT_DESCRIPTION_H
#define KARAT_DESCRIPTION_H

#include "karat_adapter.h"

typedef struct karat_description {
    const uint32_t *next;
    size_t left;
    int broken; /* it ended early, or held a number that cannot be */
} karat_description;

/* 0 past the end. */
uint32_t karat_describe_word(karat_description *from);

/* These set every field. Lists point into the description, and an operand's data is NULL. */
void karat_describe_params(karat_description *from, karat_params *params);
void karat_describe_operand(karat_description *from, karat_operand *operand);

/* Reads named lists until it finds this one. */
const void *karat_describe_named(karat_description *from, const char *name, size_t *count);

/* 1 for a bit or an int4. */
size_t karat_element_bytes(const karat_operand *operand);

#endif
