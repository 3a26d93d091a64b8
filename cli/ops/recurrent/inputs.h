/* Where the inputs of lstm and svdf stand. */
#ifndef CLI_OPS_RECURRENT_INPUTS_H
#define CLI_OPS_RECURRENT_INPUTS_H

#include <karat/recurrent.h>

/* The last three are followed by those of the other gates, in the library's order. */
enum {
    LSTM_X,
    LSTM_HIDDEN,
    LSTM_CELL,
    LSTM_WEIGHTS,
    LSTM_RECURRENT = LSTM_WEIGHTS + KARAT_GATES,
    LSTM_BIASES = LSTM_RECURRENT + KARAT_GATES,
    LSTM_INPUTS = LSTM_BIASES + KARAT_GATES,
};

enum { SVDF_X, SVDF_STATE, SVDF_FEATURE, SVDF_TIME, SVDF_BIAS };

#endif
