/* Prints a layer's output into a log, for `karat check --outputs LOG`. C99, no C library. */
#ifndef KARAT_DUMP_H
#define KARAT_DUMP_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Call it after each layer, with the operator's index in the model. `write` sends a line of under
 * 120 printable characters: to a UART, RTT or semihosting.
 */
void karat_dump(void (*write)(const char *text, size_t bytes), uint32_t layer, const void *data,
                size_t bytes);

#ifdef __cplusplus
}
#endif

#endif
