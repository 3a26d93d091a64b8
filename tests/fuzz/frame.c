/* Fuzzes the board's side of a serial link: frames, requests and descriptions. */
#include "device/harness/karat_adapter.h"
#include "device/harness/karat_fence.h"
#include "device/harness/karat_harness.h"
#include "framing.h"
#include <assert.h>

enum { MEMORY_BYTES = 4096 };

static framed_text incoming;
static size_t bytes_read;
static karat_frame_reader answers;

/* Touches all that a job says is there. */
static int touch(const karat_job *job) {
    uint32_t hash = 0;
    for (size_t i = 0; i < job->input_count; i++) {
        hash = karat_hash(hash, job->inputs[i].data, job->inputs[i].bytes);
    }
    karat_fill(job->result, (unsigned char)hash, job->output.bytes);
    const size_t bytes = (uint32_t)job->params.depth;
    void *const scratch = karat_scratch(job, bytes, 4);
    karat_fill(scratch, 0, scratch ? bytes : 0);
    return KARAT_DONE;
}

karat_adapter *karat_adapter_for(uint32_t op) {
    return op % 2 == 0 ? touch : NULL;
}

static int read_byte(void) {
    return bytes_read < incoming.size ? (unsigned char)incoming.bytes[bytes_read++] : -1;
}

static void write_text(const char *text, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        karat_frame frame;
        const int found = karat_frame_feed(&answers, (unsigned char)text[i], &frame);
        assert(found != KARAT_FRAME_CORRUPT);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    pool memory = {0};
    incoming = frame_input(data, size, &memory);
    bytes_read = 0;
    const karat_port port = {write_text, read_byte, pool_alloc(&memory, MEMORY_BYTES, 1),
                             MEMORY_BYTES};
    karat_serve(&port);
    pool_free(&memory);
    return 0;
}
