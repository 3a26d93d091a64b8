/* The two ways to run cases on your adapters. C99, no C library, for little-endian machines. */
#ifndef KARAT_HARNESS_H
#define KARAT_HARNESS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct karat_port {
    /* Sends printable text and line feeds. */
    void (*write)(const char *text, size_t bytes);

    /* For karat_serve: waits for a byte and returns it. A negative number ends the service. */
    int (*read)(void);

    /* For a case's tensors and scratch. A case that needs more is skipped. */
    void *memory;
    size_t memory_bytes;
} karat_port;

typedef struct karat_cost {
    uint64_t count; /* of cycles, or under QEMU of instructions */
    uint32_t stack_bytes;
} karat_cost;

/* How far karat_run_suite has come. */
typedef struct karat_progress {
    uint32_t seal; /* tells it from the memory's contents at power-on */
    uint32_t next_case;
    uint32_t open_run; /* 1 + the run that has not printed its result, or 0 */
} karat_progress;

/* What else a board can do. Set what it has in karat_board, before running cases. */
typedef struct karat_board_features {
    /* In memory that start-up leaves alone. After a crash, the log goes on with the next case. */
    karat_progress *progress;

    /* For `karat bench`: calls work(argument), and fills in what it can of the cost. */
    void (*measure)(void (*work)(void *), void *argument, karat_cost *cost);

    /* Tensors as plain bytes, for a link that never loses or changes one. */
    void (*read_block)(void *data, size_t bytes);
    void (*write_block)(const void *data, size_t bytes);

    /* Makes any access to an aligned page fault; NULL undoes that. It catches reads past inputs. */
    void (*protect)(size_t index, const void *page);
    size_t page_count;
    size_t page_bytes;

    void *more_memory; /* a second region */
    size_t more_memory_bytes;
    uint32_t runner; /* 0, except in the firmware that runs Karat's own kernels */
} karat_board_features;

extern karat_board_features karat_board;

/* The port to QEMU calls this before the first case, if the firmware has it. */
void karat_qemu_setup(void);

/*
 * For a Cortex-M's fault handler: fails the case with these registers, and then the handler should
 * reset the board. It returns 1 instead if it has unprotected a page, and the handler may return.
 */
int karat_report_fault(uint32_t cfsr, uint32_t pc, uint32_t address);

typedef struct karat_stored_case {
    const char *name;
    uint32_t id[2]; /* a hash of the description and the inputs */
    const uint32_t *description;
    size_t description_words;
    const void *const *inputs;
} karat_stored_case;

typedef struct karat_stored_suite {
    uint32_t id;
    const karat_stored_case *const *cases;
    size_t case_count;
} karat_stored_suite;

/* In karat_cases.c. */
extern const karat_stored_suite karat_cases;

/* Runs stored cases, and prints the log that `karat check --log` reads. */
void karat_run_suite(const karat_port *port, const karat_stored_suite *suite);

/* Runs the cases that `karat check --serial` sends. It needs no karat_cases.c. */
void karat_serve(const karat_port *port);

#ifdef __cplusplus
}
#endif

#endif
