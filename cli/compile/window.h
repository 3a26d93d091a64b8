#ifndef CLI_COMPILE_WINDOW_H
#define CLI_COMPILE_WINDOW_H

#include "model/case.h"

/* The padding of a resolved conv2d or depthwise_conv2d, as explicit cells. */
op_padding window_padding(const op_call *call);

#endif
