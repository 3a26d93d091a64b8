#include "backends/portable/map/lookup.h"

void karat_lookup_portable(const void *constants, const void *const *inputs, void *const *outputs,
                           void *scratch) {
    (void)scratch;
    const karat_lookup_constants *const lookup = constants;
    const uint8_t *const table = lookup->table;
    const uint8_t *x = inputs[0];
    uint8_t *y = outputs[0];
    const uint8_t *const end = x + lookup->count;
    /* Loads that follow each other overlap in the pipeline. */
    for (const uint8_t *whole = end - lookup->count % 4; x != whole; x += 4, y += 4) {
        const uint8_t found[] = {table[x[0]], table[x[1]], table[x[2]], table[x[3]]};
        y[0] = found[0];
        y[1] = found[1];
        y[2] = found[2];
        y[3] = found[3];
    }
    while (x != end) {
        *y++ = table[*x++];
    }
}
