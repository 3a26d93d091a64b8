/* Users' text in XML and HTML. */
#ifndef CLI_REPORT_MARKUP_H
#define CLI_REPORT_MARKUP_H

#include <stdio.h>

/* For an element or a quoted attribute. */
void print_markup_text(FILE *stream, const char *text);

#endif
