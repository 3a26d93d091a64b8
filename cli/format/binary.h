/* Tensors as NumPy's .npy and as raw little-endian bytes. */
#ifndef CLI_FORMAT_BINARY_H
#define CLI_FORMAT_BINARY_H

#include "model/tensor.h"
#include "util/problem.h"
#include <stdio.h>

/*
 * `wanted`, unless NULL, must be the file's dtype or one that NumPy keeps in it: bit as bool, int4
 * as int8, bfloat16 as float32, any float as float64, and any values that it holds exactly as
 * int64.
 */
bool npy_read(const char *path, const karat_dtype *wanted, pool *memory, karat_tensor *tensor,
              problem *why);

/* Gives a tensor another dtype, if that holds each value: exactly, or a float as a float. */
bool tensor_convert(karat_tensor *tensor, karat_dtype dtype, pool *memory);

/* The dtype in which a .npy holds tensors of this one. */
karat_dtype npy_dtype(karat_dtype dtype);

void npy_print(FILE *stream, const karat_tensor *tensor);

/* Fills a tensor whose dtype and shape are set. */
bool raw_read(const char *path, pool *memory, karat_tensor *tensor, problem *why);

/* Every NaN is written as the same one, because machines make different ones. */
void raw_print(FILE *stream, const karat_tensor *tensor);

#endif
