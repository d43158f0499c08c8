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

/* Either result may be NULL. */
static void read_table(Arena *arena, const char *path, StrList *needed, SymbolSet *defined)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    elf_version(EV_CURRENT);
    mapping_guard();
    Elf *elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        GElf_Sym symbol;
        Elf_Data *data =
            gelf_getshdr(section, &header) && header.sh_type == SHT_DYNSYM ? elf_getdata(section, NULL) : NULL;
        for (int i = 1; data && gelf_getsym(data, i, &symbol); i++) {
            const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
            if (name && defined && symbol.st_shndx != SHN_UNDEF)
                VEC_PUSH(arena, defined, hash_of(name));
            else if (name && needed && symbol.st_shndx == SHN_UNDEF && GELF_ST_BIND(symbol.st_info) == STB_GLOBAL)
                strlist_push(arena, needed, str_copy(arena, name));
        }
    }
    elf_end(elf);
    mapping_release();
    file_close_after(descriptor, true);
}

StrList symbols_needed(Arena *arena, const char *path)
{
    StrList needed = {0};
    read_table(arena, path, &needed, NULL);
    return needed;
}

SymbolSet symbols_defined(Arena *arena, const char *path)
{
    SymbolSet set = {0};
    read_table(arena, path, NULL, &set);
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
