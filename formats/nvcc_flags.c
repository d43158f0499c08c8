#include "formats/nvcc_flags.h"

#include "base/path.h"
#include "formats/options.h"

#include <string.h>

/* nvcc splits the values that it hands on at commas, and gives them to a shell. */
static const char *escaped(Arena *arena, const char *value)
{
    const char *whole = str_replace(arena, value, ",", "\\,");
    return str_contains(value, " ") ? str_format(arena, "\"%s\"", whole) : whole;
}

/* A run of linker words stays one flag, because pkg-config drops flags that repeat, such as a second -rpath. */
static void add_linker_word(Arena *arena, NvccFlags *nvcc, const char *word)
{
    const char **last = nvcc->link.count ? &nvcc->link.items[nvcc->link.count - 1] : NULL;
    /* nvcc puts -Xlinker words before the objects, where a library would be of no use. */
    if (str_starts(word, "-l"))
        strlist_push(arena, &nvcc->link, word);
    else if (last && str_starts(*last, "-Xlinker="))
        *last = str_format(arena, "%s,%s", *last, escaped(arena, word));
    else
        strlist_push(arena, &nvcc->link, str_format(arena, "-Xlinker=%s", escaped(arena, word)));
}

static void add_linker_words(Arena *arena, NvccFlags *nvcc, const char *list)
{
    const StrList words = str_split(arena, list, ",");
    VEC_EACH (word, words)
        add_linker_word(arena, nvcc, *word);
}

/* Returns whether nvcc takes the flag as it is. */
static bool translate(Arena *arena, NvccFlags *nvcc, const char *flag)
{
    if (option_has(flag, OPTION_PREPROCESSES)) {
        strlist_push_new(arena, &nvcc->compile, flag);
    } else if (option_has(flag, OPTION_FINDS_LIBRARY) ||
               (!str_starts(flag, "-") && (str_ends(flag, ".a") || str_ends(flag, ".so")))) {
        strlist_push(arena, &nvcc->link, flag);
    } else if (!str_starts(flag, "-") && str_contains(flag, ".so.")) {
        STRLIST_ADD(arena, &nvcc->link, str_format(arena, "-L%s", path_parent(arena, flag)),
                    str_format(arena, "-l:%s", path_name(flag)));
        return false;
    } else if (str_starts(flag, "-Wl,")) {
        add_linker_words(arena, nvcc, flag + strlen("-Wl,"));
        return false;
    } else if (str_starts(flag, "-isystem")) {
        strlist_push_new(arena, &nvcc->compile, str_format(arena, "-I%s", flag + strlen("-isystem")));
        return false;
    } else if (option_has(flag, OPTION_HOST_LTO)) {
        if (str_starts(flag, "-flto"))
            strlist_push_new(arena, &nvcc->lto, flag);
        return false;
    } else if (str_starts(flag, "-std=")) {
        /* The standard is the project's choice, and the host compiler's must not differ from nvcc's. */
        return str_starts(flag, "-std=c++");
    } else {
        const char *for_host_compiler = str_format(arena, "-Xcompiler=%s", escaped(arena, flag));
        strlist_push(arena, &nvcc->compile, for_host_compiler);
        strlist_push(arena, &nvcc->link, for_host_compiler);
        return option_has(flag, OPTION_NVCC_TOO);
    }
    return true;
}

NvccFlags mpi_flags_for_nvcc(Arena *arena, StrList flags)
{
    NvccFlags nvcc = {0};
    for (size_t i = 0; i < flags.count; i++) {
        const char *flag = flags.items[i], *value = i + 1 < flags.count ? flags.items[i + 1] : NULL;
        if (value && str_equal(flag, "-Xlinker"))
            add_linker_word(arena, &nvcc, flags.items[++i]);
        else if (value && option_has(flag, OPTION_JOINS))
            translate(arena, &nvcc, str_format(arena, "%s%s", flag, flags.items[++i]));
        else if (!translate(arena, &nvcc, flag))
            strlist_push_new(arena, &nvcc.rejected, flag);
        if (str_equal(flag, "-fno-lto"))
            nvcc.lto = (StrList){0};
    }
    return nvcc;
}
