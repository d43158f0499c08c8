#include "formats/symbols.h"

#include "base/file.h"
#include "base/mapping.h"

#include <fcntl.h>
#include <gelf.h>
#include <stdlib.h>

/* FNV-1a. */
static uint64_t hash_of(const char *name)
{
    uint64_t hash = 0xcbf29ce484222325;
    while (*name)
        hash = (hash ^ (unsigned char)*name++) * 0x100000001b3;
    return hash;
}

static int compare_hashes(const void *first, const void *second)
{
    const uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* Where to put what a table holds. Each may be NULL. */
typedef struct {
    StrList *needed, *defined;
    SymbolSet *defined_hashes;
} SymbolLists;

/* `table` is SHT_DYNSYM or SHT_SYMTAB. */
static void read_table(Arena *arena, const char *path, GElf_Word table, SymbolLists lists)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    elf_version(EV_CURRENT);
    mapping_guard();
    Elf *elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        GElf_Sym symbol;
        Elf_Data *data = gelf_getshdr(section, &header) && header.sh_type == table ? elf_getdata(section, NULL) : NULL;
        for (int i = 1; data && gelf_getsym(data, i, &symbol); i++) {
            const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
            const bool is_defined = symbol.st_shndx != SHN_UNDEF;
            if (!name || GELF_ST_BIND(symbol.st_info) == STB_LOCAL)
                continue;
            if (is_defined && lists.defined_hashes)
                VEC_PUSH(arena, lists.defined_hashes, hash_of(name));
            if (is_defined && lists.defined)
                strlist_push(arena, lists.defined, str_copy(arena, name));
            if (!is_defined && lists.needed && GELF_ST_BIND(symbol.st_info) == STB_GLOBAL)
                strlist_push(arena, lists.needed, str_copy(arena, name));
        }
    }
    elf_end(elf);
    mapping_release();
    file_close_after(descriptor, true);
}

StrList symbols_needed(Arena *arena, const char *path)
{
    StrList needed = {0};
    read_table(arena, path, SHT_DYNSYM, (SymbolLists){.needed = &needed});
    return needed;
}

SymbolSet symbols_defined(Arena *arena, const char *path)
{
    SymbolSet set = {0};
    read_table(arena, path, SHT_DYNSYM, (SymbolLists){.defined_hashes = &set});
    if (set.count)
        qsort(set.items, set.count, sizeof *set.items, compare_hashes);
    return set;
}

StrList symbols_without(StrList names, SymbolSet set)
{
    size_t kept = 0;
    VEC_EACH (name, names) {
        const uint64_t hash = hash_of(*name);
        if (!set.count || !bsearch(&hash, set.items, set.count, sizeof hash, compare_hashes))
            names.items[kept++] = *name;
    }
    names.count = kept;
    return names;
}

ObjectSymbols object_symbols(Arena *arena, const char *path)
{
    ObjectSymbols symbols = {0};
    read_table(arena, path, SHT_SYMTAB, (SymbolLists){&symbols.needed, &symbols.defined});
    return symbols;
}
