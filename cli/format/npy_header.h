/* What stands before the data in a .npy file of version 1, 2 or 3. */
#ifndef CLI_FORMAT_NPY_HEADER_H
#define CLI_FORMAT_NPY_HEADER_H

#include "model/tensor.h"
#include "util/problem.h"
#include <stdio.h>

/* NumPy's default is the one dtype that a file may have and a tensor may not. */
enum { NPY_FLOAT64 = DTYPE_COUNT };

typedef struct npy_header {
    karat_dtype dtype;
    bool big_endian;
    bool fortran_order;
    karat_shape shape;
} npy_header;

bool npy_header_read(FILE *stream, npy_header *header, problem *why);

/* Version 1, little-endian, in C order. */
void npy_header_print(FILE *stream, karat_dtype dtype, const karat_shape *shape);

#endif
