#include "project/source/gencode.h"

#include "project/needs/collector.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* What follows an option's name in this word: "" or "=VALUE". NULL for another word. */
static const char *after_option(const char *word)
{
    static const char *const options[] = {"-gencode",           "--generate-code", "-arch",
                                          "--gpu-architecture", "-code",           "--gpu-code"};
    for (size_t i = 0; *word == '-' && i < COUNT_OF(options); i++) {
        const size_t length = strlen(options[i]);
        if (strncmp(word, options[i], length) == 0 && (!word[length] || word[length] == '='))
            return word + length;
    }
    return NULL;
}

ArchList gencode_in_flags(Arena *arena, StrList words)
{
    ArchList archs = {0};
    for (size_t i = 0; i < words.count; i++) {
        const char *value = after_option(words.items[i]);
        value = value && !*value && i + 1 < words.count ? words.items[i + 1] : value;
        const StrList names = str_split(arena, value, "=,[]\"'\\ ");
        Arch arch;
        VEC_EACH (name, names)
            if ((str_starts(*name, "sm_") || str_starts(*name, "compute_")) && arch_parse_one(*name, &arch))
                arch_list_add(arena, &archs, arch);
    }
    return archs;
}

bool gencode_is_mentioned(const char *text, Arch arch)
{
    char number[16];
    const int length = snprintf(number, sizeof number, "%d", arch.number);
    for (const char *at = text; (at = strstr(at, number)); at++)
        if ((at == text || !isalnum((unsigned char)at[-1])) && !isdigit((unsigned char)at[length]))
            return true;
    return false;
}

void gencode_record(Scan *scan, Arch arch, SourcePlace place, Certainty certainty)
{
    certainty = certainty_weaker(certainty, scan->collector->at_most);
    if (certainty == NEED_NOT)
        return;
    /* The architectures of one line are recorded close together, so only the last few lists need a look. */
    const size_t recent = 16, count = scan->facts->gencodes.count;
    for (size_t i = count > recent ? count - recent : 0; i < count; i++) {
        GencodeList *list = &scan->facts->gencodes.items[i];
        if (list->place.line == place.line && list->use == certainty && str_equal(list->place.file, place.file)) {
            arch_list_add(scan->arena, &list->archs, arch);
            return;
        }
    }
    GencodeList list = {.place = {str_copy(scan->arena, place.file), place.line}, .use = certainty};
    arch_list_add(scan->arena, &list.archs, arch);
    VEC_PUSH(scan->arena, &scan->facts->gencodes, list);
}
