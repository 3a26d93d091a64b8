/*
 * Allocations that are freed together. Running out of memory ends the program with status 2, unless
 * it happens under pool_try.
 */
#ifndef CLI_UTIL_POOL_H
#define CLI_UTIL_POOL_H

#include "util/problem.h"
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Starts as {0}. One thread at a time. */
typedef struct pool {
    struct pool_block *blocks;
} pool;

/* Zeroed, aligned as malloc's is, and never NULL. */
__attribute__((returns_nonnull)) void *pool_alloc(pool *memory, size_t count, size_t size);

/* Resizes an allocation of this pool, or makes one from NULL. What is added is not zeroed. */
__attribute__((returns_nonnull)) void *pool_resize(pool *memory, void *old, size_t count,
                                                   size_t size);

/* Frees one allocation early. NULL is ignored. */
void pool_release(pool *memory, const void *allocation);

/* A copy with a 0 byte behind it. */
__attribute__((returns_nonnull)) void *pool_copy(pool *memory, const void *data, size_t bytes);
__attribute__((returns_nonnull)) char *pool_string(pool *memory, const char *text);
__attribute__((returns_nonnull, format(printf, 2, 3))) char *pool_format(pool *memory,
                                                                         const char *format, ...);

/* Starts as {0}. */
typedef struct string_list {
    const char **items;
    size_t count;
} string_list;

/* The first keeps the pointer, and the second a copy. */
void list_append(string_list *list, pool *memory, const char *text);
__attribute__((format(printf, 3, 4))) void list_add(string_list *list, pool *memory,
                                                    const char *format, ...);
__attribute__((returns_nonnull)) char *list_join(const string_list *list, const char *separator,
                                                 pool *memory);

/* Text that is printed to `stream` between these two calls. It must not move in between. */
typedef struct text_stream {
    FILE *stream;
    char *text;
    size_t bytes;
} text_stream;

__attribute__((returns_nonnull)) FILE *text_begin(text_stream *text);
__attribute__((returns_nonnull)) char *text_end(text_stream *text, pool *memory);

/* Frees everything. The pool can be used again, unless it lay in itself. */
void pool_free(pool *memory);

/* `SCOPED pool scratch = {0};` is freed however its block is left. */
#define SCOPED __attribute__((cleanup(pool_free)))

/* A zeroed struct whose first member is the pool that holds it. pool_free on that frees it too. */
__attribute__((returns_nonnull)) void *pool_new_owner(size_t bytes);

/* Moves all that `from` holds into `memory`. */
void pool_adopt(pool *memory, pool *from);

/* Makes room for one more element in an array that grows by doubling, and returns the array. */
__attribute__((returns_nonnull)) void *pool_grow(pool *memory, void *array, size_t count,
                                                 size_t size);

/*
 * Calls `work`, and abandons it if it cannot get a large block: then the problem says so. Every
 * pool stays valid, but one that only the abandoned functions knew is never freed.
 */
bool pool_try(void (*work)(void *context), void *context, problem *why);

/* array[count++] = value, for an array that started as NULL. */
#define POOL_APPEND(memory, array, count, value)                                                   \
    ((array) = pool_grow(memory, array, count, sizeof(__typeof__(*(array)))),                      \
     (array)[(count)++] = (value))

#endif
