/* Fuzzes the host's reading of what a board says: as a log, and as answers on a serial link. */
#include "device/channel.h"
#include "device/log_reader.h"
#include "device/serial_port.h"
#include "format/spec.h"
#include "framing.h"
#include "target/target.h"
#include <assert.h>

/* These stand in for the port. The board says the input piece by piece, then hangs up. */
static const uint8_t *unsaid;
static size_t unsaid_size;
static uint32_t asked_tag;

bool serial_open(channel *port, problem *why) {
    (void)why;
    port->descriptor = -1;
    return true;
}

void serial_reopen(channel *port, double deadline) {
    (void)port;
    (void)deadline;
}

bool channel_write(channel *self, const void *data, size_t bytes) {
    karat_frame_reader reader = {0};
    karat_frame request = {0};
    for (size_t i = 0; i < bytes; i++) {
        const int found = karat_frame_feed(&reader, ((const uint8_t *)data)[i], &request);
        assert(found != KARAT_FRAME_CORRUPT);
        asked_tag = found == KARAT_FRAME_GOOD ? request.tag : asked_tag;
    }
    return !self->closed;
}

size_t channel_read(channel *self, void *data, size_t capacity) {
    if (unsaid_size == 0) {
        self->closed = true;
        return 0;
    }
    pool memory = {0};
    framed_text text = {.memory = &memory};
    const size_t taken = frame_piece(unsaid, unsaid_size, asked_tag, &text);
    unsaid += taken;
    unsaid_size -= taken;
    assert(text.size <= capacity);
    memcpy(data, text.bytes, text.size);
    pool_free(&memory);
    return text.size;
}

static void read_as_answers(const uint8_t *data, size_t size, pool *memory) {
    unsaid = data;
    unsaid_size = size;
    const char *words[] = {"neg", "x=[1, 2]"};
    test_case subject;
    problem why;
    const bool made =
        case_from_arguments(&(string_list){words, 2}, NULL, NULL, NULL, memory, &subject, &why);
    assert(made);

    target *board = NULL;
    if (!target_open(&(target_options){.serial = "fuzzed"}, &board, &why)) {
        assert(strstr(why.text, "has closed") || strstr(why.text, "speaks protocol") ||
               strstr(why.text, "not the runner"));
        return;
    }
    for (outcome result = {0}; board->run(board, &subject, memory, &result, NULL, &why);) {
        assert(result.status == OUTCOME_RAN ? result.output.data != NULL : result.message != NULL);
        result = (outcome){0};
    }
    target_close(board);
}

static void read_as_log(const uint8_t *data, size_t size, pool *memory) {
    const framed_text text = frame_input(data, size, memory);
    FILE *const stream = fmemopen(text.bytes, text.size, "r");
    harness_log log;
    problem why;
    if (log_read(stream, memory, &log, &why)) {
        const string_list keys = name_map_names(&log.cases, memory);
        for (size_t i = 0; i < keys.count; i++) {
            const logged_case *const entry = name_map_get(&log.cases, keys.items[i]);
            assert(log_find(&log, entry->id) == entry);
            assert(log.flaw || logged_case_is_whole(entry));
        }
    }
    fclose(stream);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    pool memory = {0};
    read_as_log(data, size, &memory);
    read_as_answers(data, size, &memory);
    pool_free(&memory);
    return 0;
}
