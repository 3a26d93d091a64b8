/* karat_cases.c: the cases as const arrays. */
#ifndef CLI_EXPORT_CASES_H
#define CLI_EXPORT_CASES_H

#include "device/params.h"
#include <stdio.h>

typedef struct cases_file {
    FILE *stream;
    size_t count;
    uint32_t id;  /* of the cases so far */
    size_t bytes; /* in the arrays so far */
} cases_file;

cases_file cases_begin(FILE *stream);
void cases_add(cases_file *file, const test_case *subject, const adapter_params *params,
               pool *memory);

/* After at least one case. */
void cases_end(const cases_file *file);

#endif
