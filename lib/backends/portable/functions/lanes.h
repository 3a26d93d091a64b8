#include "backends/portable/map/lanes.h"
