#include "oracle/reference.h"
