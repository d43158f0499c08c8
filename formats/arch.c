#include "formats/arch.h"

#include "base/text.h"
#include "base/version.h"
#include "formats/rows.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool skip_word(const char **text, const char *word)
{
    const bool found = strncasecmp(*text, word, strlen(word)) == 0;
    *text += found ? strlen(word) : 0;
    return found;
}

bool arch_parse_one(const char *word, Arch *arch)
{
    const bool virtual = skip_word(&word, "compute_");
    if (!virtual && !skip_word(&word, "sm_"))
        skip_word(&word, "sm");
    const size_t digits = strspn(word, "0123456789");
    if (digits < 1 || digits > 3)
        return false;
    *arch = (Arch){.number = (int)strtol(word, NULL, 10), .cubin = !virtual, .ptx = true};
    word += digits;
    if (digits < 3 && word[0] == '.' && isdigit((unsigned char)word[1])) {
        arch->number = arch->number * 10 + (word[1] - '0');
        arch->ptx = virtual;
        word += 2;
    }
    if (*word && strchr("afAF", *word))
        arch->suffix = (char)tolower((unsigned char)*word++);
    if (skip_word(&word, "+ptx"))
        arch->ptx = true;
    else if (!virtual && skip_word(&word, "-real"))
        arch->ptx = false;
    else if (skip_word(&word, "-virtual"))
        *arch = (Arch){.number = arch->number, .suffix = arch->suffix, .ptx = true};
    return !*word && arch->number >= 10;
}

static bool matches_whole(Arena *arena, const char *text, const char *pattern)
{
    return str_capture(arena, text, str_format(arena, "^(%s)$", pattern)) != NULL;
}

int arch_of_gpu_name(Arena *arena, const char *name)
{
    enum { NUMBER, PATTERN, LONGEST_NAME = 96 };
    if (strlen(name) > LONGEST_NAME || strpbrk(name, "\r\n") || arch_parse_one(name, &(Arch){0}))
        return 0;
    const StrList words = str_split(arena, str_lower(arena, name), " -_()");
    Buf model = {.arena = arena};
    Rows rows = rows_open("formats/tables/gpus.tsv");
    rows_next(&rows);
    VEC_EACH (word, words)
        if (!matches_whole(arena, *word, rows.cells[PATTERN]))
            buf_add(&model, *word);
    while (rows_next(&rows))
        if (matches_whole(arena, buf_text(&model), rows.cells[PATTERN]))
            return version_parse(rows.cells[NUMBER]).major;
    return 0;
}

static bool add_word(Arena *arena, const char *word, ArchRequest *request)
{
    Arch arch;
    if (strcasecmp(word, "all") == 0)
        request->all = true;
    else if (strcasecmp(word, "all-major") == 0)
        request->all_major = true;
    else if (strcasecmp(word, "native") == 0)
        request->native = true;
    else if (arch_parse_one(word, &arch))
        arch_list_add(arena, &request->named, arch);
    else if ((arch.number = arch_of_gpu_name(arena, word)))
        arch_list_add(arena, &request->named, (Arch){.number = arch.number, .cubin = true, .ptx = true});
    else
        return false;
    return true;
}

bool arch_parse(Arena *arena, const char *text, ArchRequest *request, Error *error)
{
    if (strlen(text) > ARCH_LIST_LIMIT * 16)
        return error_set(error, ERROR_INPUT, "the architecture list is over %d bytes", ARCH_LIST_LIMIT * 16);
    if (!text[strspn(text, ",; \t\r\n")])
        return error_set(error, ERROR_INPUT, "the architecture list is empty");
    const StrList pieces = str_split(arena, text, ",;");
    VEC_EACH (piece, pieces) {
        /* A GPU's name may have spaces, which otherwise separate entries. */
        const StrList words =
            arch_of_gpu_name(arena, *piece) ? STRLIST(arena, *piece) : str_split(arena, *piece, " \t\r\n");
        VEC_EACH (word, words)
            if (!add_word(arena, *word, request))
                return error_set(
                    error, ERROR_INPUT,
                    "unknown architecture '%s': write it as sm_80, 80, 8.0+PTX, 90-real, H100, native or all",
                    text_shorten(arena, word == words.items ? str_trim(arena, *piece) : *word, 60));
    }
    return request->named.count <= ARCH_LIST_LIMIT ||
           error_set(error, ERROR_INPUT, "more than %d architectures", ARCH_LIST_LIMIT);
}

static int arch_order(Arch a, Arch b)
{
    return a.number != b.number ? a.number - b.number : a.suffix - b.suffix;
}

void arch_list_add(Arena *arena, ArchList *list, Arch arch)
{
    VEC_EACH (present, *list) {
        if (arch_order(*present, arch) == 0) {
            present->cubin |= arch.cubin;
            present->ptx |= arch.ptx;
            return;
        }
    }
    VEC_PUSH(arena, list, arch);
    for (Arch *place = &list->items[list->count - 1]; place > list->items && arch_order(place[-1], arch) > 0; place--) {
        place[0] = place[-1];
        place[-1] = arch;
    }
}

bool arch_list_has(ArchList list, Arch arch)
{
    VEC_EACH (present, list)
        if (arch_order(*present, arch) == 0)
            return true;
    return false;
}

const char *arch_name(Arena *arena, Arch arch)
{
    return str_format(arena, "sm_%d%.1s", arch.number, &arch.suffix);
}

const char *arch_virtual_name(Arena *arena, Arch arch)
{
    return str_format(arena, "compute_%d%.1s", arch.number, &arch.suffix);
}

StrList arch_list_names(Arena *arena, ArchList list)
{
    StrList names = {0};
    VEC_EACH (arch, list)
        strlist_push(arena, &names, arch_name(arena, *arch));
    return names;
}

StrList arch_code_names(Arena *arena, ArchList list)
{
    StrList names = {0};
    VEC_EACH (arch, list) {
        if (arch->cubin)
            strlist_push(arena, &names, arch_name(arena, *arch));
        if (arch->ptx)
            strlist_push(arena, &names, arch_virtual_name(arena, *arch));
    }
    return names;
}

StrList arch_gencodes(Arena *arena, ArchList list)
{
    StrList arguments = {0};
    VEC_EACH (arch, list) {
        const char *virtual = arch_virtual_name(arena, *arch);
        if (arch->cubin)
            strlist_push(arena, &arguments,
                         str_format(arena, "-gencode=arch=%s,code=%s", virtual, arch_name(arena, *arch)));
        if (arch->ptx)
            strlist_push(arena, &arguments, str_format(arena, "-gencode=arch=%s,code=%s", virtual, virtual));
    }
    return arguments;
}

bool arch_is_tegra(int number)
{
    return number == 32 || number == 53 || number == 62 || number == 72 || number == 87;
}

/* A family is a major version, as 8 for sm_80 to sm_89. Each Tegra is a family by itself, and sm_101 was renamed
 * sm_110. */
static int family_of(int number)
{
    return arch_is_tegra(number) ? -number : number == 101 ? 11 : number / 10;
}

static ArchFit fit_of(Arch code, int gpu)
{
    const bool same_family = family_of(code.number) == family_of(gpu);
    if (code.number > gpu || (code.suffix == 'a' && code.number != gpu) || (code.suffix == 'f' && !same_family))
        return ARCH_CANNOT_RUN;
    if (code.cubin && same_family)
        return ARCH_RUNS_NATIVELY;
    return code.ptx ? ARCH_RUNS_BY_JIT : ARCH_CANNOT_RUN;
}

ArchFit arch_fit(ArchList code, int gpu, Arch *best)
{
    ArchFit fit = ARCH_CANNOT_RUN;
    VEC_EACH (arch, code) {
        const ArchFit candidate = fit_of(*arch, gpu);
        if (candidate != ARCH_CANNOT_RUN && candidate >= fit) {
            fit = candidate;
            if (best)
                *best = *arch;
        }
    }
    return fit;
}

const char *arch_examples(Arena *arena, int number)
{
    enum { NUMBER, EXAMPLES = 2 };
    for (Rows rows = rows_open("formats/tables/gpus.tsv"); rows_next(&rows);)
        if (version_parse(rows.cells[NUMBER]).major == number)
            return str_copy(arena, rows.cells[EXAMPLES]);
    return NULL;
}
