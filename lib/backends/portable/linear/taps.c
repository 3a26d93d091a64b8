#include "backends/portable/linear/geometry.h"

karat_taps karat_taps_inside(const karat_axis_walk *walk, size_t corner) {
    karat_taps taps = {0, walk->taps, corner};
    if ((ptrdiff_t)taps.input < 0) {
        taps.first = (-taps.input - 1) / walk->dilation + 1;
        taps.input += taps.first * walk->dilation;
    }
    if (taps.first >= taps.end || taps.input >= walk->input) {
        return (karat_taps){0};
    }
    if (taps.input + (taps.end - 1 - taps.first) * walk->dilation >= walk->input) {
        taps.end = taps.first + (walk->input - 1 - taps.input) / walk->dilation + 1;
    }
    return taps;
}
