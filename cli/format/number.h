/* Numbers as the shortest text that reads back to the same bits. */
#ifndef CLI_FORMAT_NUMBER_H
#define CLI_FORMAT_NUMBER_H

#include "model/tensor.h"

typedef struct number_text {
    char text[32];
} number_text;

/*
 * "0.1", "-0.0", "1.0e-05"; and nan, inf and -inf without quotes. There is always a point, because
 * YAML 1.1 takes 1e-05 for text.
 */
number_text float_text(float value);
number_text double_text(double value);

/* One stored value of a tensor. A 16-bit float is written as the float32 of the same value. */
number_text element_text(const karat_tensor *tensor, size_t index);

/* "[0, 6]: got -17, want -15" */
const char *difference_text(const karat_tensor *got, const karat_tensor *want, size_t index,
                            pool *memory);

#endif
