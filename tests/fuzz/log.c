/* Fuzzes the reader of logs. */
#include "framing.h"
#include "link/log_reader.h"
#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    pool memory = {0};
    const framed_text text = frame_input(data, size, &memory);
    FILE *const stream = fmemopen(text.bytes, text.size, "r");
    harness_log log;
    problem why;
    if (log_read(stream, &memory, &log, &why)) {
        for (size_t i = 0; i < log.case_count; i++) {
            assert(log_find(&log, log.cases[i].id) >= &log.cases[i]);
            assert(log.flaw || logged_case_is_whole(&log.cases[i]));
        }
    }
    fclose(stream);
    pool_free(&memory);
    return 0;
}
