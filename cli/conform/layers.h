/*
 * Judging the layers of a model by the outputs that a user dumped from their own run of it. Each
 * is judged on the inputs that this run gave it, so a wrong layer does not fail those after it.
 */
#ifndef CLI_CONFORM_LAYERS_H
#define CLI_CONFORM_LAYERS_H

#include "conform/suite_run.h"

/* As run_suite, on the target of --outputs. `findings` gets sentences on the run as a whole. */
bool run_layers(const suite_run *run, pool *memory, string_list *findings, problem *why);

#endif
