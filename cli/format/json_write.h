/* Text as a JSON string. */
#ifndef CLI_FORMAT_JSON_WRITE_H
#define CLI_FORMAT_JSON_WRITE_H

#include <stdio.h>

/* In quotes, and a valid YAML scalar too. A byte that is not UTF-8 becomes U+FFFD. */
void json_print_string(FILE *stream, const char *text);

#endif
