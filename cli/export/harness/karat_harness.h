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
