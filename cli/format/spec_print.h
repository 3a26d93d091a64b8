/* A case as a YAML document. */
#ifndef CLI_FORMAT_SPEC_PRINT_H
#define CLI_FORMAT_SPEC_PRINT_H

#include "model/case.h"
#include <stdio.h>

/* The file that holds each tensor's data, as the spec names it; NULL puts the data in the spec. */
typedef struct tensor_files {
    const char *inputs[OP_MAX_INPUTS];
    const char *expects[OP_MAX_OUTPUTS];
    const char *bounds[OP_MAX_OUTPUTS];
} tensor_files;

void spec_print_yaml(FILE *stream, const test_case *subject, const tensor_files *files);

#endif
