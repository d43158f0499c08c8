#include "formats/binary.h"

#include "base/mapping.h"

#include <ar.h>
#include <fcntl.h>
#include <gelf.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The linker maps this program's own ELF header here. */
extern const Elf64_Ehdr __ehdr_start;

static void read_dynamic(Arena *arena, Elf *elf, Elf_Scn *section, const GElf_Shdr *header, Binary *binary)
{
    Elf_Data *data = elf_getdata(section, NULL);
    GElf_Dyn entry;
    for (int i = 0; data && gelf_getdyn(data, i, &entry) && entry.d_tag != DT_NULL; i++) {
        binary->program |= entry.d_tag == DT_FLAGS_1 && (entry.d_un.d_val & DF_1_PIE);
        if (entry.d_tag != DT_NEEDED && entry.d_tag != DT_SONAME && entry.d_tag != DT_RPATH &&
            entry.d_tag != DT_RUNPATH)
            continue;
        const char *text = str_copy(arena, elf_strptr(elf, header->sh_link, entry.d_un.d_val));
        if (!text)
            binary->damaged = true;
        else if (entry.d_tag == DT_NEEDED)
            strlist_push(arena, &binary->needed, text);
        else if (entry.d_tag == DT_SONAME)
            binary->soname = text;
        else
            strlist_extend(arena, entry.d_tag == DT_RPATH ? &binary->rpath : &binary->runpath,
                           str_split(arena, text, ":"));
    }
}

static void read_device_code(Arena *arena, Elf_Scn *section, DeviceCode *code)
{
    const Elf_Data *data = elf_rawdata(section, NULL);
    if (!data)
        code->damaged = true;
    else if (data->d_buf)
        fatbin_scan(arena, data->d_buf, data->d_size, code);
}

static void read_symbols(Arena *arena, Elf *elf, Elf_Scn *section, const GElf_Shdr *header, Binary *binary)
{
    static const struct {
        const char *name;
        Exports bit;
    } markers[] = {
        {"cuInit", EXPORTS_DRIVER_API},
        {"PMPI_Init", EXPORTS_MPI},
        {"ompi_mpi_comm_world", EXPORTS_OPEN_MPI},
        {"MPIR_Dup_fn", EXPORTS_MPICH},
    };
    Elf_Data *data = elf_getdata(section, NULL);
    GElf_Sym symbol;
    for (int i = 1; data && gelf_getsym(data, i, &symbol); i++) {
        const char *name = elf_strptr(elf, header->sh_link, symbol.st_name);
        const bool defined = symbol.st_shndx != SHN_UNDEF;
        if (str_starts(name, "__cudaRegisterLinkedBinary"))
            strlist_push(arena, defined ? &binary->device_links_defined : &binary->device_links_needed,
                         str_copy(arena, name));
        if (defined && str_starts(name, "PyInit_"))
            binary->exports |= EXPORTS_PYTHON_MODULE;
        for (size_t j = 0; name && defined && j < COUNT_OF(markers); j++)
            if (*name == *markers[j].name && strcmp(name, markers[j].name) == 0)
                binary->exports |= markers[j].bit;
    }
}

static void note_version(const char *name, SymbolVersions *versions)
{
    Version *newest = str_starts(name, "GLIBC_")     ? &versions->glibc
                      : str_starts(name, "GLIBCXX_") ? &versions->glibcxx
                                                     : NULL;
    const Version version = version_parse(str_after(name, "_"));
    if (!newest || !version_is_known(version))
        return;
    const int order = version_compare(version, *newest);
    if (order > 0 || (order == 0 && version.parts > newest->parts))
        *newest = version;
}

/* Version records are chained by forward offsets. The end of a chain, or a step out of the data, gives -1. */
static int follow(const Elf_Data *data, int at, GElf_Word step)
{
    return step && step < data->d_size - (size_t)at && step < (GElf_Word)(INT_MAX - at) ? at + (int)step : -1;
}

static void read_versions_needed(Elf *elf, Elf_Scn *section, const GElf_Shdr *header, Binary *binary)
{
    Elf_Data *data = elf_getdata(section, NULL);
    GElf_Verneed file;
    GElf_Vernaux version;
    /* Chains that overlap must not be walked again and again. */
    size_t steps_left = data ? data->d_size / sizeof version : 0;
    for (int at = 0; data && at >= 0 && gelf_getverneed(data, at, &file); at = follow(data, at, file.vn_next))
        for (int next = follow(data, at, file.vn_aux); steps_left && next >= 0 && gelf_getvernaux(data, next, &version);
             next = follow(data, next, version.vna_next), steps_left--)
            if (!(version.vna_flags & VER_FLG_WEAK))
                note_version(elf_strptr(elf, header->sh_link, version.vna_name), &binary->versions_needed);
}

static void read_versions_defined(Elf *elf, Elf_Scn *section, const GElf_Shdr *header, Binary *binary)
{
    Elf_Data *data = elf_getdata(section, NULL);
    GElf_Verdef version;
    GElf_Verdaux name;
    for (int at = 0; data && at >= 0 && gelf_getverdef(data, at, &version); at = follow(data, at, version.vd_next)) {
        const int name_at = follow(data, at, version.vd_aux);
        if (name_at >= 0 && gelf_getverdaux(data, name_at, &name))
            note_version(elf_strptr(elf, header->sh_link, name.vda_name), &binary->versions_defined);
    }
}

static const char *text_of_section(Arena *arena, Elf_Scn *section)
{
    const Elf_Data *data = elf_rawdata(section, NULL);
    return data && data->d_buf && data->d_size < PATH_MAX ? str_slice(arena, data->d_buf, data->d_size) : NULL;
}

static void read_sections(Arena *arena, Elf *elf, size_t names, BinaryDepth depth, Binary *binary)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        const char *name = gelf_getshdr(section, &header) ? elf_strptr(elf, names, header.sh_name) : NULL;
        if (!name)
            binary->damaged = true;
        else if (header.sh_type == SHT_DYNAMIC)
            read_dynamic(arena, elf, section, &header, binary);
        else if (str_equal(name, ".interp"))
            binary->loader = text_of_section(arena, section);
        else if (header.sh_type == SHT_DYNSYM)
            read_symbols(arena, elf, section, &header, binary);
        else if (header.sh_type == SHT_GNU_verneed)
            read_versions_needed(elf, section, &header, binary);
        else if (header.sh_type == SHT_GNU_verdef)
            read_versions_defined(elf, section, &header, binary);
        else if (depth == READ_DEVICE_CODE && str_equal(name, ".nv_fatbin"))
            read_device_code(arena, section, &binary->loadable);
        else if (depth == READ_DEVICE_CODE && str_equal(name, "__nv_relfatbin"))
            read_device_code(arena, section, &binary->relocatable);
    }
}

static void read_cubin(Arena *arena, Elf *elf, const GElf_Ehdr *file, Binary *binary)
{
    size_t size = 0;
    const char *bytes = elf_rawfile(elf, &size);
    fatbin_add_cubin(arena, (const unsigned char *)bytes, bytes ? size : 0,
                     file->e_type == ET_REL ? &binary->relocatable : &binary->loadable);
}

static void read_elf(Arena *arena, Elf *elf, BinaryDepth depth, Binary *binary)
{
    GElf_Ehdr file;
    size_t names, sections;
    binary->objects++;
    if (!gelf_getehdr(elf, &file) || elf_getshdrnum(elf, &sections) != 0 || (file.e_shoff && !sections) ||
        elf_getshdrstrndx(elf, &names) != 0) {
        binary->damaged = true;
        return;
    }
    if (binary->kind != BINARY_ARCHIVE)
        binary->kind = file.e_machine == EM_CUDA ? BINARY_DEVICE
                       : file.e_type == ET_REL   ? BINARY_OBJECT
                                                 : BINARY_LINKED;
    if (file.e_machine == EM_CUDA) {
        read_cubin(arena, elf, &file, binary);
        return;
    }
    binary->foreign_cpu |= file.e_machine != __ehdr_start.e_machine || file.e_ident[EI_CLASS] != ELFCLASS64;
    binary->cpu = file.e_machine == EM_X86_64    ? "x86_64"
                  : file.e_machine == EM_AARCH64 ? "aarch64"
                  : file.e_machine == EM_PPC64   ? "ppc64le"
                                                 : NULL;
    binary->program |= file.e_type == ET_EXEC;
    binary->no_sections |= !sections;
    if (depth > READ_HEADER)
        read_sections(arena, elf, names, depth, binary);
}

static void read_bare_fatbin(Arena *arena, Elf *file, Binary *binary)
{
    size_t size = 0;
    const unsigned char *bytes = (const unsigned char *)elf_rawfile(file, &size);
    if (bytes && fatbin_starts_here(bytes, size)) {
        binary->kind = BINARY_DEVICE;
        fatbin_scan(arena, bytes, size, &binary->loadable);
    }
}

/* From the member's own header, because libelf cuts the size that it reports down to what the file holds. */
static off_t member_end(Elf *archive, Elf *member)
{
    struct ar_hdr header;
    size_t size = 0;
    const char *bytes = elf_rawfile(archive, &size);
    const off_t start = elf_getbase(member);
    if (!bytes || start < (off_t)sizeof header || (size_t)start > size)
        return -1;
    memcpy(&header, bytes + start - sizeof header, sizeof header);
    header.ar_fmag[0] = '\0';
    return start + strtoll((const char *)&header + offsetof(struct ar_hdr, ar_size), NULL, 10);
}

/* Only the index shows that an archive was cut between two members. */
static bool index_points_outside(Elf *archive, off_t size)
{
    size_t count = 0;
    const Elf_Arsym *symbols = elf_getarsym(archive, &count);
    for (size_t i = 0; symbols && i < count; i++)
        if (symbols[i].as_name && symbols[i].as_off >= (size_t)size)
            return true;
    return false;
}

static void read_archive(Arena *arena, int descriptor, Elf *archive, off_t size, BinaryDepth depth, Binary *binary)
{
    binary->kind = BINARY_ARCHIVE;
    off_t end = SARMAG;
    Elf *member;
    for (Elf_Cmd command = ELF_C_READ_MMAP; (member = elf_begin(descriptor, command, archive)); elf_end(member)) {
        end = member_end(archive, member);
        if (elf_kind(member) == ELF_K_ELF)
            read_elf(arena, member, depth, binary);
        command = elf_next(member);
    }
    /* Members are padded to an even length. */
    binary->damaged |= (end != size && end + 1 != size) || index_points_outside(archive, size);
}

static bool was_rewritten(int descriptor, const struct stat *before)
{
    struct stat now;
    return fstat(descriptor, &now) != 0 || now.st_size != before->st_size ||
           now.st_mtim.tv_sec != before->st_mtim.tv_sec || now.st_mtim.tv_nsec != before->st_mtim.tv_nsec;
}

Binary binary_read_to(Arena *arena, const char *path, BinaryDepth depth)
{
    Binary binary = {0};
    struct stat status;
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (descriptor < 0)
        return binary;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
        binary.file = (FileId){status.st_dev, status.st_ino};
        binary.kind = BINARY_OTHER;
        elf_version(EV_CURRENT);
        mapping_guard();
        Elf *elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
        if (elf_kind(elf) == ELF_K_AR)
            read_archive(arena, descriptor, elf, status.st_size, depth, &binary);
        else if (elf_kind(elf) == ELF_K_ELF)
            read_elf(arena, elf, depth, &binary);
        else if (elf && depth == READ_DEVICE_CODE)
            read_bare_fatbin(arena, elf, &binary);
        elf_end(elf);
        binary.damaged |= !mapping_release() || (binary.kind != BINARY_OTHER && was_rewritten(descriptor, &status));
    }
    close(descriptor);
    binary.damaged |= binary.loadable.damaged || binary.relocatable.damaged;
    return binary;
}

Binary binary_read(Arena *arena, const char *path)
{
    return binary_read_to(arena, path, READ_DEVICE_CODE);
}

bool binary_is_driver_stub(const Binary *binary)
{
    return (binary->exports & EXPORTS_DRIVER_API) && !binary->needed.count && !binary->damaged;
}

bool binary_needs_torch(const Binary *binary)
{
    VEC_EACH (name, binary->needed)
        if (str_fits(*name, "libc10.so libc10_*.so libtorch.so libtorch_*.so"))
            return true;
    return false;
}
