#include "support/guarded.h"
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static size_t page_bytes(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

static size_t whole_pages(size_t bytes) {
    return (bytes + page_bytes() - 1) / page_bytes() * page_bytes();
}

void *guarded_alloc(const void *data, size_t bytes) {
    const size_t usable = whole_pages(bytes);
    char *start = mmap(NULL, usable + page_bytes(), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED || mprotect(start + usable, page_bytes(), PROT_NONE) != 0) {
        abort();
    }
    char *buffer = start + usable - bytes;
    return data != NULL ? memcpy(buffer, data, bytes) : memset(buffer, 0xa5, bytes);
}

void guarded_free(void *buffer, size_t bytes) {
    const size_t usable = whole_pages(bytes);
    munmap((char *)buffer + bytes - usable, usable + page_bytes());
}
