#include "formats/object.h"

#include <elf.h>
#include <string.h>

/* ADDRESS is the relocation that stores a symbol's address in eight bytes. */
#if defined(__x86_64__)
enum { MACHINE = EM_X86_64, ADDRESS = R_X86_64_64 };
#elif defined(__aarch64__)
enum { MACHINE = EM_AARCH64, ADDRESS = R_AARCH64_ABS64 };
#elif defined(__powerpc64__)
enum { MACHINE = EM_PPC64, ADDRESS = R_PPC64_ADDR64 };
#else
#error "add this processor's numbers"
#endif

enum { NO_SECTION, TEXT, REFERENCES, RELOCATIONS, COMMENTS, STACK_NOTE, SYMBOLS, NAMES, SECTIONS };
enum { WORD = sizeof(Elf64_Addr) };

/* A linker complains of a missing symbol only in a section that it keeps, and it always keeps .fini_array. */
static const struct {
    const char *name;
    Elf64_Shdr header;
} sections[SECTIONS] = {
    [TEXT] = {".text", {.sh_type = SHT_PROGBITS, .sh_flags = SHF_ALLOC | SHF_EXECINSTR, .sh_addralign = WORD}},
    [REFERENCES] =
        {".fini_array",
         {.sh_type = SHT_FINI_ARRAY, .sh_flags = SHF_ALLOC | SHF_WRITE, .sh_addralign = WORD, .sh_entsize = WORD}},
    [RELOCATIONS] = {".rela.fini_array",
                     {.sh_type = SHT_RELA,
                      .sh_flags = SHF_INFO_LINK,
                      .sh_link = SYMBOLS,
                      .sh_info = REFERENCES,
                      .sh_addralign = WORD,
                      .sh_entsize = sizeof(Elf64_Rela)}},
    [COMMENTS] = {".comment",
                  {.sh_type = SHT_PROGBITS, .sh_flags = SHF_MERGE | SHF_STRINGS, .sh_addralign = 1, .sh_entsize = 1}},
    [STACK_NOTE] = {".note.GNU-stack", {.sh_type = SHT_PROGBITS, .sh_addralign = 1}},
    [SYMBOLS] = {".symtab",
                 {.sh_type = SHT_SYMTAB,
                  .sh_link = NAMES,
                  .sh_info = 1,
                  .sh_addralign = WORD,
                  .sh_entsize = sizeof(Elf64_Sym)}},
    [NAMES] = {".strtab", {.sh_type = SHT_STRTAB, .sh_addralign = 1}},
};

#define APPEND(buf, Type, ...) buf_append(buf, (const char *)&(Type){__VA_ARGS__}, sizeof(Type))

/* Appends to a string table, and returns the text's offset. */
static Elf64_Word add_text(Buf *texts, const char *text)
{
    const size_t place = texts->length;
    buf_append(texts, text, strlen(text) + 1);
    return (Elf64_Word)place;
}

Buf object_without_code(Arena *arena, StrList needed, StrList comments)
{
    Buf parts[SECTIONS], body = {arena}, object = {arena};
    Elf64_Shdr headers[SECTIONS];
    for (size_t i = 0; i < SECTIONS; i++)
        parts[i] = (Buf){arena};
    for (size_t i = 0; i < SECTIONS; i++) {
        headers[i] = sections[i].header;
        headers[i].sh_name = add_text(&parts[NAMES], i ? sections[i].name : "");
    }
    APPEND(&parts[TEXT], Elf64_Addr, 0);
    APPEND(&parts[SYMBOLS], Elf64_Sym, 0);
    VEC_EACH (name, needed) {
        APPEND(&parts[RELOCATIONS], Elf64_Rela, parts[REFERENCES].length,
               ELF64_R_INFO(name - needed.items + 1, ADDRESS));
        APPEND(&parts[REFERENCES], Elf64_Addr, 0);
        APPEND(&parts[SYMBOLS], Elf64_Sym, add_text(&parts[NAMES], *name), ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE));
    }
    APPEND(&parts[SYMBOLS], Elf64_Sym, add_text(&parts[NAMES], "main"), ELF64_ST_INFO(STB_WEAK, STT_FUNC),
           .st_shndx = TEXT);
    VEC_EACH (comment, comments)
        add_text(&parts[COMMENTS], *comment);
    for (size_t i = TEXT; i < SECTIONS; i++) {
        headers[i].sh_offset = sizeof(Elf64_Ehdr) + body.length;
        headers[i].sh_size = parts[i].length;
        buf_append(&body, buf_text(&parts[i]), parts[i].length);
        buf_append(&body, (const char[WORD]){0}, -body.length % WORD);
    }
    APPEND(&object, Elf64_Ehdr, {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT}, ET_REL,
           MACHINE, EV_CURRENT, .e_shoff = sizeof(Elf64_Ehdr) + body.length, .e_ehsize = sizeof(Elf64_Ehdr),
           .e_shentsize = sizeof(Elf64_Shdr), .e_shnum = SECTIONS, .e_shstrndx = NAMES);
    buf_append(&object, body.data, body.length);
    buf_append(&object, (const char *)headers, sizeof headers);
    return object;
}
