/* Buffers that end at a page which faults, so that a read or write past the end is seen. */
#ifndef TESTS_SUPPORT_GUARDED_H
#define TESTS_SUPPORT_GUARDED_H

#include <stddef.h>

/* Holds a copy of `data`, or poison if that is NULL. */
void *guarded_alloc(const void *data, size_t bytes);
void guarded_free(void *buffer, size_t bytes);

#endif
