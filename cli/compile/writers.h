/* The writers of a compiled folder's own files. */
#ifndef CLI_COMPILE_WRITERS_H
#define CLI_COMPILE_WRITERS_H

#include "compile/folder.h"
#include <stdio.h>

/*
 * Prints a template, in which `$name` and `$NAME` stand for the model's name in its own case and in
 * capitals, and `$origin` and `$target` for those.
 */
void print_template(const folder *made, FILE *out, const char *text);

void write_header(const folder *made, FILE *out);

/* Also marks the catalog's files that the layers need, and counts the flash. */
bool write_layers(folder *made, FILE *out, FILE *weights, bool *needed, problem *why);

bool write_self_test(const folder *made, FILE *out, problem *why);

/* These two list the sources among made->files. */
void write_cmake(const folder *made, FILE *out);
void write_make(const folder *made, FILE *out);

#endif
