/* Golden cases that prove nothing. */
#ifndef CLI_CONFORM_GENERATE_WEAKNESS_H
#define CLI_CONFORM_GENERATE_WEAKNESS_H

#include "model/case.h"

/* A plainly wrong output that the case's tolerance lets pass, in words, or NULL. */
const char *wrong_output_that_passes(const test_case *subject, pool *memory);

#endif
