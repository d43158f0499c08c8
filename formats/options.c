#include "formats/options.h"

#include "formats/traits.h"

#include <ctype.h>
#include <string.h>

static const char *const trait_names[OPTION_TRAIT_COUNT] = {
    [OPTION_SEPARATE] = "separate",
    [OPTION_PLACE] = "place",
    [OPTION_SELECTS] = "selects",
    [OPTION_CHOSEN] = "chosen",
    [OPTION_COMPILER] = "compiler",
    [OPTION_SWITCH] = "switch",
    [OPTION_LATE] = "late",
    [OPTION_OUTPUT] = "output",
    [OPTION_WRITES] = "writes",
    [OPTION_JOINS] = "joins",
    [OPTION_PREPROCESSES] = "preprocesses",
    [OPTION_FINDS_LIBRARY] = "finds-library",
    [OPTION_HOST_LTO] = "host-lto",
    [OPTION_DEVICE_LTO] = "device-lto",
    [OPTION_NVCC_TOO] = "nvcc-too",
    [OPTION_MARKS_NVCC] = "marks-nvcc",
    [OPTION_NO_HOST_LINK] = "no-host-link",
};
static TraitTable table = {"formats/tables/options.tsv", trait_names, OPTION_TRAIT_COUNT};

bool option_has(const char *option, OptionTrait trait)
{
    return trait_table_gives(&table, option, trait);
}

size_t option_length(StrList words, size_t at)
{
    const char *word = words.items[at];
    return at + 1 < words.count && *word == '-' && !strchr(word, '=') && option_has(word, OPTION_SEPARATE) ? 2 : 1;
}

StrList options_grouped(Arena *arena, StrList words)
{
    StrList options = {0};
    for (size_t at = 0, length; at < words.count; at += length) {
        length = option_length(words, at);
        strlist_push(arena, &options, strlist_join(arena, (StrList){words.items + at, length}, " "));
    }
    return options;
}

static const char *end_of_word(const char *at)
{
    for (char quote = 0; *at && (quote || *at != ' '); at++)
        if (*at == '\\' && at[1] && quote != '\'')
            at++;
        else if (*at == quote || (!quote && strchr("\"'", *at)))
            quote = (char)(quote ? 0 : *at);
    return at;
}

/* Among flags, a bare word can only be the value of the one before it, as in another compiler's `-fp-model precise`. */
static bool is_bare_word(const char *word)
{
    return isalpha((unsigned char)*word) && strcspn(word, " ./=") == strcspn(word, " ");
}

StrList options_in_text(Arena *arena, const char *text)
{
    StrList options = {0};
    while (text && *(text += strspn(text, " "))) {
        const char *end = end_of_word(text), *next = end + strspn(end, " ");
        const char *word = str_slice(arena, text, (size_t)(end - text));
        if (*next && (option_length(STRLIST(arena, word, next), 0) == 2 ||
                      (str_fits(word, "-[!DILOUWl]*") && !strchr(word, '=') && is_bare_word(next))))
            end = end_of_word(next);
        strlist_push(arena, &options, str_slice(arena, text, (size_t)(end - text)));
        text = end;
    }
    return options;
}
