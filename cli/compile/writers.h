/* A folder's own files are those in templates/, whose blanks, such as @name@, the writers fill. */
#ifndef CLI_COMPILE_WRITERS_H
#define CLI_COMPILE_WRITERS_H

#include "compile/constants.h"
#include "compile/folder.h"

/* The stream that fills a blank. One to which nothing is printed is left empty. */
FILE *blank(folder *made, const char *name);

/* Ends those streams, and fills the blanks in the first `count` of the folder's files. */
void fill_blanks(folder *made, size_t count);

/* The macros, and the functions that reset the state and find the inputs and outputs. */
void write_interface(folder *made, constant_printer *printer);

/* Also adds what the layers need of the catalog to `needed`, and counts their flash. */
bool write_layers(folder *made, constant_printer *printer, name_map *needed, problem *why);

bool write_self_test(folder *made, problem *why);

#endif
