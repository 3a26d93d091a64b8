/* Reading UTF-8 without a locale, so that what Karat writes is the same on every machine. */
#ifndef CLI_UTIL_UTF8_H
#define CLI_UTIL_UTF8_H

#include <stddef.h>
#include <stdint.h>

/* The length of the character at `text`, or 0 if there is none. */
size_t utf8_decode(const char *text, uint32_t *code);

#endif
