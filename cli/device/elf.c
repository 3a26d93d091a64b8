#include "device/elf.h"
#include "util/file.h"
#include <elf.h>
#include <string.h>

enum { LARGEST_FILE = 1 << 30 };

typedef struct image {
    char *data; /* with a 0 behind it */
    size_t bytes;
    Elf32_Ehdr header;
} image;

static bool copy_out(const image *from, uint64_t offset, void *to, size_t bytes) {
    return offset + bytes <= from->bytes && memcpy(to, from->data + offset, bytes);
}

/* False unless its contents lie in the file too. */
static bool read_section(const image *from, uint64_t index, Elf32_Shdr *section) {
    return copy_out(from, from->header.e_shoff + index * sizeof *section, section,
                    sizeof *section) &&
           (section->sh_type == SHT_NOBITS ||
            (uint64_t)section->sh_offset + section->sh_size <= from->bytes);
}

static bool read_symbols(const image *from, const Elf32_Shdr *table, pool *memory, elf_file *file) {
    Elf32_Shdr names;
    if (!read_section(from, table->sh_link, &names) || names.sh_type != SHT_STRTAB) {
        return false;
    }
    for (size_t i = 0; i < table->sh_size / sizeof(Elf32_Sym); i++) {
        Elf32_Sym entry;
        if (!copy_out(from, table->sh_offset + i * sizeof entry, &entry, sizeof entry) ||
            entry.st_name >= names.sh_size) {
            return false;
        }
        const uint32_t thumb_bit = ELF32_ST_TYPE(entry.st_info) == STT_FUNC;
        const elf_symbol symbol = {from->data + names.sh_offset + entry.st_name,
                                   entry.st_value & ~thumb_bit, entry.st_size};
        if (entry.st_shndx != SHN_UNDEF) {
            POOL_APPEND(memory, file->symbols, file->symbol_count, symbol);
        }
    }
    return true;
}

bool elf_read(const char *path, pool *memory, elf_file *file, problem *why) {
    *file = (elf_file){.path = path};
    image from;
    if (!file_read(path, LARGEST_FILE, memory, &from.data, &from.bytes, why)) {
        return false;
    }
    static const char start[] = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS32, ELFDATA2LSB};
    if (!copy_out(&from, 0, &from.header, sizeof from.header) ||
        memcmp(from.header.e_ident, start, sizeof start) != 0 || from.header.e_machine != EM_ARM) {
        return FAIL(why, "%s is not an ELF file for Cortex-M", path);
    }
    for (size_t i = 0; i < from.header.e_shnum; i++) {
        Elf32_Shdr section;
        if (!read_section(&from, i, &section) ||
            (section.sh_type == SHT_SYMTAB && !read_symbols(&from, &section, memory, file))) {
            return FAIL(why, "%s is cut short or corrupt", path);
        }
        if (section.sh_type == SHT_PROGBITS && section.sh_flags & SHF_EXECINSTR) {
            const elf_code code = {section.sh_addr, section.sh_size,
                                   (const unsigned char *)from.data + section.sh_offset};
            POOL_APPEND(memory, file->sections, file->section_count, code);
        }
    }
    return true;
}

const elf_symbol *elf_find(const elf_file *file, const char *name) {
    for (size_t i = 0; i < file->symbol_count; i++) {
        if (strcmp(file->symbols[i].name, name) == 0) {
            return &file->symbols[i];
        }
    }
    return NULL;
}

const elf_symbol *elf_at(const elf_file *file, uint32_t address) {
    for (size_t i = 0; i < file->symbol_count; i++) {
        if (address - file->symbols[i].address < file->symbols[i].bytes) {
            return &file->symbols[i];
        }
    }
    return NULL;
}
