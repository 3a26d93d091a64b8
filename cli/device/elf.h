/* The code and the symbols of a 32-bit little-endian ELF file for Arm. */
#ifndef CLI_DEVICE_ELF_H
#define CLI_DEVICE_ELF_H

#include "util/pool.h"
#include <stdint.h>

typedef struct elf_code {
    uint32_t address;
    uint32_t bytes;
    const unsigned char *data;
} elf_code;

typedef struct elf_symbol {
    const char *name;
    uint32_t address; /* a function's is without the Thumb bit */
    uint32_t bytes;
} elf_symbol;

typedef struct elf_file {
    const char *path;
    elf_code *sections; /* those that can be executed */
    size_t section_count;
    elf_symbol *symbols;
    size_t symbol_count;
} elf_file;

bool elf_read(const char *path, pool *memory, elf_file *file, problem *why);

/* NULL if there is none. */
const elf_symbol *elf_find(const elf_file *file, const char *name);
const elf_symbol *elf_at(const elf_file *file, uint32_t address);

#endif
