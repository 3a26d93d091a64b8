#include "backends/portable/reduce/columns.h"
#include "backends/portable/reduce/tree.h"
#include "core/planner.h"
#include <karat/base.h>

enum { MANY_TERMS = 128, TILE_MULTIPLE = 16 };

/* In floats. With few terms the lanes must fit the cache. With many, long reads matter more. */
typedef struct budget {
    size_t lanes;
    size_t tile_for_many;
    size_t decoded;
} budget;

karat_column_plan karat_column_plan_for(size_t terms, size_t columns, bool decodes,
                                        const karat_setup *setup) {
    const budget room =
        karat_plans_for_host(setup) ? (budget){4096, 1024, 1024} : (budget){512, 16, 128};
    const size_t lanes = KARAT_CLAMP(terms, (size_t)1, (size_t)KARAT_SUM_LANES);
    const size_t most_columns = terms >= MANY_TERMS
                                    ? room.tile_for_many
                                    : room.lanes / lanes / TILE_MULTIPLE * TILE_MULTIPLE;
    const size_t tile = KARAT_MIN(columns, most_columns);
    const size_t decoded = decodes ? KARAT_MAX(tile, room.decoded) : 0;
    size_t levels = 0;
    for (size_t blocks = terms / KARAT_SUM_BLOCK; blocks > 0; blocks /= 2) {
        levels++;
    }
    return (karat_column_plan){
        .isa = karat_setup_isa(setup),
        .tile = tile,
        .lanes = lanes,
        .decoded = decoded,
        .scratch_bytes = karat_round_up((decoded + (lanes + levels) * tile) * sizeof(float),
                                        karat_setup_alignment(setup)),
    };
}
