/* What the parts of an MPI say of themselves. */
#include "probe/mpi_vendor.h"

#include "base/path.h"
#include "base/text.h"

#include <string.h>

const char *mpi_label(Arena *arena, MpiIdentity identity)
{
    const char *version = version_text(arena, identity.version);
    const char *title = identity.vendor ? identity.vendor->title : "an unknown MPI";
    return version ? str_format(arena, "%s %s", title, version) : title;
}

const char *mpi_compiler_variable(const MpiVendor *vendor, WrapperId id)
{
    return vendor ? vendor->compiler_variables[id] : NULL;
}

bool mpi_launcher_is_foreign(MpiIdentity launcher, MpiIdentity mpi)
{
    if (!launcher.vendor || !mpi.vendor)
        return false;
    const int change = mpi.vendor->newer_runtime_from;
    return mpi_family(launcher.vendor) != mpi_family(mpi.vendor) ||
           (launcher.version.major >= change && mpi.version.major && mpi.version.major < change);
}

/* -show does not quote, so a folder with a space in its name arrives in pieces. Returns the last piece's index. */
static size_t rejoin_folder(Arena *arena, StrList words, size_t first, const char **word)
{
    const char *joined = *word;
    size_t last = first;
    for (size_t next = first + 1; next < words.count && words.items[next][0] != '-'; next++) {
        joined = str_format(arena, "%s %s", joined, words.items[next]);
        if (path_is_folder(strchr(joined, '/'))) {
            *word = joined;
            last = next;
        }
    }
    return last;
}

void mpi_read_show(Arena *arena, const char *output, MpiWrapper *wrapper)
{
    /* Warnings of the shell or of a site's script come before the answer. */
    const StrList lines = str_split(arena, output, "\r\n");
    const StrList words = text_shell_split(arena, lines.count ? lines.items[lines.count - 1] : "");
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (*word == '-' && strchr(word, '/'))
            i = rejoin_folder(arena, words, i, &word);
        strlist_push(arena, *word == '-' || wrapper->flags.count ? &wrapper->flags : &wrapper->command, word);
    }
}

static Version defined_version(const char *text, const char *macro)
{
    for (const char *at = text; (at = strstr(at, macro)); at++) {
        const char *before = at, *value = at + strlen(macro);
        while (before > text && (before[-1] == ' ' || before[-1] == '\t'))
            before--;
        const size_t keyword = strlen("define");
        if ((size_t)(before - text) >= keyword && str_starts(before - keyword, "define") && strspn(value, " \t"))
            return version_parse(value + strspn(value, " \t\""));
    }
    return (Version){0};
}

/* Returns whether the text is this vendor's. */
typedef bool VersionReader(Arena *arena, const MpiVendor *vendor, const char *text, Version *version);

static bool read_header(Arena *arena, const MpiVendor *vendor, const char *text, Version *version)
{
    const char *const *parts = vendor->version_parts;
    if (parts[0] && version_is_known(defined_version(text, parts[0])))
        *version = (Version){defined_version(text, parts[0]).major, defined_version(text, parts[1]).major,
                             defined_version(text, parts[2]).major, 3};
    const StrList macros = str_split(arena, vendor->version_macros, " ");
    for (size_t i = 0; i < macros.count && !version_is_known(*version); i++)
        *version = defined_version(text, macros.items[i]);
    return version_is_known(*version);
}

static bool read_banner(Arena *arena, const MpiVendor *vendor, const char *text, Version *version)
{
    (void)arena;
    for (size_t i = 0; i < COUNT_OF(vendor->banners) && vendor->banners[i]; i++) {
        const char *rest = str_after(text, vendor->banners[i]);
        if (rest) {
            *version = version_parse(rest + strcspn(rest, "0123456789"));
            return true;
        }
    }
    return false;
}

/* A derived MPI wins over its base: MVAPICH's mpi.h defines MPICH_VERSION too. */
static MpiIdentity identify(Arena *arena, const char *text, VersionReader *read)
{
    MpiIdentity identity = {0};
    for (const MpiVendor *const *vendor = mpi_vendors; text && *vendor; vendor++) {
        Version version = {0};
        if ((!identity.vendor || (*vendor)->based_on == identity.vendor) && read(arena, *vendor, text, &version))
            identity = (MpiIdentity){*vendor, version};
    }
    return identity;
}

MpiIdentity mpi_identity_of_header(Arena *arena, const char *text)
{
    return identify(arena, text, read_header);
}

MpiIdentity mpi_identity_of_banner(Arena *arena, const char *text)
{
    return identify(arena, text, read_banner);
}

bool mpi_conda_linker_failed(Arena *arena, const Run *link)
{
    const char *line = str_line_with(arena, link ? link->output : NULL, "not found (try using -rpath");
    return str_contains(line, "conda-linux-gnu") || str_contains(line, "compiler_compat");
}

MpiRanks mpi_read_ranks(Arena *arena, const char *output)
{
    MpiRanks ranks = {.library = mpi_identity_of_banner(arena, str_line_with(arena, output, "canary library: "))};
    const StrList lines = str_split(arena, output, "\r\n");
    VEC_EACH (line, lines) {
        const char *report = str_after(*line, "canary rank ");
        ranks.alone += str_starts(report, "0 of 1,");
        ranks.together += str_equal(report, "0 of 2, sum 3") || str_equal(report, "1 of 2, sum 3");
    }
    return ranks;
}
