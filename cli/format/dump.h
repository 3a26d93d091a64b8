/* A layer's output as people dump it: flat, or in a wider dtype, or as real values. */
#ifndef CLI_FORMAT_DUMP_H
#define CLI_FORMAT_DUMP_H

#include "model/tensor.h"

/*
 * Reads a file, and gives it the dtype and shape of `golden` if its values can have them. Where
 * they can be taken in several ways, it is the one that agrees best with golden's.
 */
bool dump_read(const char *path, const karat_tensor *golden, pool *memory, karat_tensor *dump,
               problem *why);

/* The same for raw bytes. */
bool dump_decode(const void *data, size_t bytes, const karat_tensor *golden, pool *memory,
                 karat_tensor *dump, problem *why);

#endif
