/* Writing cases as a suite: NAME.yaml for each, with large tensors in files, each once. */
#ifndef CLI_FORMAT_SUITE_WRITER_H
#define CLI_FORMAT_SUITE_WRITER_H

#include "model/case.h"

typedef struct suite_writer suite_writer;

/* The folder is an out_folder. */
bool suite_writer_open(const char *folder, suite_writer **opened, problem *why);

/* `stem` is the file's path in the folder, without .yaml; NULL takes it from the case's name. */
bool suite_writer_add(suite_writer *writer, const test_case *subject, const char *stem,
                      problem *why);

/*
 * Has an earlier spec removed, with the tensors that no other names. Fails unless it is as Karat
 * wrote it. Call it before adding any case; nothing is removed if one of these calls fails.
 */
bool suite_writer_remove(suite_writer *writer, const char *relative, problem *why);

/* Always frees the writer. */
bool suite_writer_close(suite_writer *writer, problem *why);

#endif
