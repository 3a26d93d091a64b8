/* A call's resolved parameters, as the harness's karat_params holds them. */
#ifndef CLI_LINK_BOARD_PARAMS_H
#define CLI_LINK_BOARD_PARAMS_H

#include "export/harness/karat_adapter.h"
#include "oracle/resolved.h"

enum { BOARD_LISTS = 4 };

typedef struct board_params {
    karat_params scalars;            /* all that comes before its pointers */
    karat_tensor lists[BOARD_LISTS]; /* what those point to; without data for NULL */
    const char **names;              /* of the fields that the call sets */
    size_t name_count;
    const char *unplaced; /* a resolved field that karat_params has no place for, or NULL */
} board_params;

board_params board_params_of(const op_call *call, pool *memory);

#endif
