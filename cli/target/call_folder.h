/* The folder behind --exec's {dir}: a call's raw inputs, params.txt and params.json. */
#ifndef CLI_TARGET_CALL_FOLDER_H
#define CLI_TARGET_CALL_FOLDER_H

#include "model/case.h"

bool call_folder_write(const char *folder, const op_call *call, pool *memory, problem *why);

#endif
