#include "util/pool.h"
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* Stands before each allocation. The first block's `previous` is NULL, so a pool may be moved. */
typedef struct pool_block {
    _Alignas(max_align_t) struct pool_block *next;
    struct pool_block *previous;
} pool_block;

/* Smaller blocks are also taken under locks, and without one of those nothing could go on. */
enum { LARGE_BYTES = 1 << 16 };

#define HUGE_PAGE_BYTES ((size_t)2 << 20)

static _Thread_local jmp_buf *way_out;
static _Thread_local problem lack;

static _Noreturn void out_of_memory(size_t count, size_t size) {
    const double bytes = (double)count * (double)size;
    problem_set(&lack, "out of memory: Karat cannot get another %.1f MB", bytes / 1e6);
    if (way_out != NULL && bytes >= LARGE_BYTES) {
        longjmp(*way_out, 1);
    }
    exit(refuse(&lack));
}

bool pool_try(void (*work)(void *context), void *context, problem *why) {
    jmp_buf *const outer = way_out;
    jmp_buf here;
    if (setjmp(here) != 0) {
        way_out = outer;
        return FAIL(why, "%s", lack.text);
    }
    way_out = &here;
    work(context);
    way_out = outer;
    return true;
}

static size_t block_bytes(size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX / 2) {
        out_of_memory(count, size);
    }
    return sizeof(pool_block) + bytes;
}

static void *link_block(pool *memory, pool_block *block, size_t count, size_t size) {
    if (block == NULL) {
        out_of_memory(count, size);
    }
    *block = (pool_block){.next = memory->blocks};
    if (block->next != NULL) {
        block->next->previous = block;
    }
    memory->blocks = block;
    return block + 1;
}

static pool_block *unlink_block(pool *memory, const void *allocation) {
    if (allocation == NULL) {
        return NULL;
    }
    pool_block *block = (pool_block *)allocation - 1;
    *(block->previous != NULL ? &block->previous->next : &memory->blocks) = block->next;
    if (block->next != NULL) {
        block->next->previous = block->previous;
    }
    return block;
}

void *pool_alloc(pool *memory, size_t count, size_t size) {
    const size_t bytes = block_bytes(count, size);
    char *block = link_block(memory, calloc(1, bytes), count, size);
    if (bytes >= 2 * HUGE_PAGE_BYTES) {
        /* A large tensor otherwise spends longer in page faults than in being read. */
        const size_t before = -(uintptr_t)block % HUGE_PAGE_BYTES;
        madvise(block + before, (bytes - before) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES,
                MADV_HUGEPAGE);
    }
    return block;
}

void *pool_resize(pool *memory, void *old, size_t count, size_t size) {
    const size_t bytes = block_bytes(count, size);
    pool_block *block = unlink_block(memory, old);
    pool_block *resized = realloc(block, bytes);
    if (resized == NULL && block != NULL) {
        link_block(memory, block, count, size);
    }
    return link_block(memory, resized, count, size);
}

void pool_release(pool *memory, const void *allocation) {
    free(unlink_block(memory, allocation));
}

void *pool_copy(pool *memory, const void *data, size_t bytes) {
    char *copy = pool_resize(memory, NULL, bytes + 1, 1);
    if (bytes > 0) {
        memcpy(copy, data, bytes);
    }
    copy[bytes] = '\0';
    return copy;
}

char *pool_string(pool *memory, const char *text) {
    return pool_copy(memory, text, strlen(text));
}

__attribute__((format(printf, 2, 0))) static char *format_text(pool *memory, const char *format,
                                                               va_list arguments) {
    char *text = NULL;
    const int length = vasprintf(&text, format, arguments);
    if (length < 0) {
        out_of_memory(strlen(format), 1);
    }
    char *kept = pool_copy(memory, text, (size_t)length);
    free(text);
    return kept;
}

char *pool_format(pool *memory, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = format_text(memory, format, arguments);
    va_end(arguments);
    return text;
}

void list_append(string_list *list, pool *memory, const char *text) {
    POOL_APPEND(memory, list->items, list->count, text);
}

void list_add(string_list *list, pool *memory, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    list_append(list, memory, format_text(memory, format, arguments));
    va_end(arguments);
}

char *list_join(const string_list *list, const char *separator, pool *memory) {
    text_stream text;
    FILE *stream = text_begin(&text);
    for (size_t i = 0; i < list->count; i++) {
        fprintf(stream, "%s%s", i > 0 ? separator : "", list->items[i]);
    }
    return text_end(&text, memory);
}

FILE *text_begin(text_stream *text) {
    text->stream = open_memstream(&text->text, &text->bytes);
    if (text->stream == NULL) {
        out_of_memory(1, BUFSIZ);
    }
    return text->stream;
}

char *text_end(text_stream *text, pool *memory) {
    if (ferror(text->stream) || fclose(text->stream) != 0) {
        out_of_memory(1, BUFSIZ);
    }
    char *kept = pool_copy(memory, text->text, text->bytes);
    free(text->text);
    return kept;
}

void pool_free(pool *memory) {
    pool_block *next = memory->blocks;
    memory->blocks = NULL;
    for (pool_block *block = next; block != NULL; block = next) {
        next = block->next;
        free(block);
    }
}

void *pool_new_owner(size_t bytes) {
    pool memory = {0};
    pool *owner = pool_alloc(&memory, 1, bytes);
    *owner = memory;
    return owner;
}

void pool_adopt(pool *memory, pool *from) {
    while (from->blocks != NULL) {
        link_block(memory, unlink_block(from, from->blocks + 1), 0, 0);
    }
}

void *pool_grow(pool *memory, void *array, size_t count, size_t size) {
    const bool full = (count & (count - 1)) == 0;
    return full ? pool_resize(memory, array, count == 0 ? 1 : 2 * count, size) : array;
}
