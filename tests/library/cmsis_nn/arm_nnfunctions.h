/* The drop-in's declarations, under the name that the exported adapters include. */
#include "bindings/cmsis_nn/functions.h"
#include "bindings/cmsis_nn/linear/functions.h"
