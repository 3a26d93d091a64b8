/* Files that hold a tensor's values alone: .npy, raw .bin, and text that is not JSON. */
#ifndef CLI_FORMAT_DATA_FILE_H
#define CLI_FORMAT_DATA_FILE_H

#include "model/tensor.h"

/* What is said of the values elsewhere. Any may be NULL. */
typedef struct data_facts {
    const karat_dtype *dtype;
    const karat_shape *shape; /* only a .bin takes it; text is then read as one flat list */
    const char *array;        /* the name of one of several C arrays */
} data_facts;

/* By its extension. */
bool is_text_tensor(const char *path);

bool data_file_read(const char *path, data_facts facts, pool *memory, karat_tensor *tensor,
                    problem *why);

/* The same for text that has been read, and is changed. */
bool data_text_parse(const char *path, char *text, data_facts facts, pool *memory,
                     karat_tensor *tensor, problem *why);

/* A file that should be text. For any other, the problem says what it is and what Karat takes. */
bool tensor_text_read(const char *path, pool *memory, char **text, problem *why);

/* Says that a file is no tensor, being `kind`, and what Karat takes. Returns false. */
bool refuse_tensor_file(const char *path, const char *kind, problem *why);

/* Flat values take any shape of their count. Nested ones have theirs, up to a size of 0. */
bool take_shape(const karat_shape *shape, pool *memory, karat_tensor *tensor, problem *why);

#endif
