/* What the commands that run a whole model share. */
#ifndef CLI_CMD_RUN_H
#define CLI_CMD_RUN_H

#include "target/target.h"

/* For options that target_open has accepted. False if the backend is not this process's library. */
bool library_limits(const target_options *options, karat_setup *limits);

#endif
