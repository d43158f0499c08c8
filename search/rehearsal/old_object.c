#include "search/rehearsal/old_object.h"

#include "base/file.h"
#include "base/mapping.h"
#include "formats/binary.h"

#include <fcntl.h>
#include <gelf.h>

/* Code without -fPIC takes an absolute address, or the distance to a variable that another library may supply. */
static bool needs_fixed_address(const GElf_Rela *relocation, Elf_Data *symbols)
{
    GElf_Sym symbol;
    const size_t type = GELF_R_TYPE(relocation->r_info);
    return type == R_X86_64_32 || type == R_X86_64_32S ||
           (type == R_X86_64_PC32 && gelf_getsym(symbols, (int)GELF_R_SYM(relocation->r_info), &symbol) &&
            GELF_ST_BIND(symbol.st_info) != STB_LOCAL && GELF_ST_VISIBILITY(symbol.st_other) == STV_DEFAULT);
}

/* Known only for x86_64. */
static bool lacks_pic(const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    elf_version(EV_CURRENT);
    mapping_guard();
    Elf *elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    GElf_Ehdr file;
    const bool is_known = gelf_getehdr(elf, &file) && file.e_machine == EM_X86_64;
    bool lacks = false;
    for (Elf_Scn *section = NULL; is_known && !lacks && (section = elf_nextscn(elf, section));) {
        GElf_Shdr header, target;
        GElf_Rela relocation;
        if (!gelf_getshdr(section, &header) || header.sh_type != SHT_RELA ||
            !gelf_getshdr(elf_getscn(elf, header.sh_info), &target) || !(target.sh_flags & SHF_EXECINSTR))
            continue;
        Elf_Data *data = elf_getdata(section, NULL), *symbols = elf_getdata(elf_getscn(elf, header.sh_link), NULL);
        for (int i = 0; !lacks && gelf_getrela(data, i, &relocation); i++)
            lacks = needs_fixed_address(&relocation, symbols);
    }
    elf_end(elf);
    mapping_release();
    file_close_after(descriptor, true);
    return lacks;
}

bool linker_refuses_object(Arena *arena, const char *path, bool for_shared_library)
{
    const Binary binary = binary_read_to(arena, path, READ_HEADER);
    return binary.damaged || binary.foreign_cpu || (for_shared_library && lacks_pic(path));
}
