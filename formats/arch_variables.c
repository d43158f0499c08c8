#include "formats/arch_variables.h"

#include "base/text.h"

#include <string.h>
#include <strings.h>

enum { LONGEST_VALUE = ARCH_LIST_LIMIT * 16, LONGEST_QUOTED = 60 };

/* Used when there is no PyTorch to read them from. "Ampere+Tegra" must come before "Ampere", which it contains. */
static TorchFamily usual_families[] = {
    {"Blackwell+Tegra", "11.0"}, {"Blackwell", "10.0;10.3;12.0;12.1+PTX"},
    {"Hopper", "9.0+PTX"},       {"Ada", "8.9+PTX"},
    {"Ampere+Tegra", "8.7"},     {"Ampere", "8.0;8.6+PTX"},
    {"Turing", "7.5+PTX"},       {"Volta+Tegra", "7.2"},
    {"Volta", "7.0+PTX"},        {"Pascal", "6.0;6.1+PTX"},
    {"Maxwell+Tegra", "5.3"},    {"Maxwell", "5.0;5.2+PTX"},
    {"Kepler+Tesla", "3.7"},     {"Kepler", "3.5+PTX"},
};

static TorchFamilies families_of(const TorchDialect *dialect)
{
    return dialect->families.count ? dialect->families : (TorchFamilies){usual_families, COUNT_OF(usual_families)};
}

/* The strings in the Python list that follows `start`. */
static StrList quoted_in_list(Arena *arena, const char *source, const char *start)
{
    const char *list = str_after(str_after(source, start), "[");
    const StrList lines = str_split(arena, list ? str_slice(arena, list, strcspn(list, "]")) : NULL, "\n");
    StrList strings = {0};
    VEC_EACH (line, lines) {
        const char *code = str_slice(arena, *line, strcspn(*line, "#"));
        const StrList pieces = str_fields(arena, str_replace(arena, code, "\"", "'"), '\'');
        for (size_t i = 1; i + 1 < pieces.count; i += 2)
            strlist_push(arena, &strings, pieces.items[i]);
    }
    return strings;
}

TorchDialect torch_dialect_read(Arena *arena, const char *source)
{
    TorchDialect dialect = {.numbers = quoted_in_list(arena, source, "supported_arches = ")};
    const StrList pairs = quoted_in_list(arena, source, "named_arches = ");
    for (size_t i = 0; i + 1 < pairs.count; i += 2)
        if (*pairs.items[i])
            VEC_PUSH(arena, &dialect.families, {pairs.items[i], pairs.items[i + 1]});
    dialect.lacks_native = dialect.numbers.count && !str_capture(arena, source, "arch_list.*['\"]native['\"]");
    return dialect;
}

/* str_capture goes line by line, and a stray newline must not pass. */
static bool matches(Arena *arena, const char *text, const char *pattern)
{
    return !strpbrk(text, "\r\n") && str_capture(arena, text, pattern);
}

static const char *refusal_of(Arena *arena, const char *entry, const char *examples, const char *separators)
{
    if (!*entry)
        return "an entry is empty, because of a separator too many";
    const char *quoted = text_printable(arena, text_shorten(arena, entry, LONGEST_QUOTED));
    if (strpbrk(entry, ", "))
        return str_format(arena, "'%s' has a %s, and only %s separate entries", quoted,
                          strchr(entry, ',') ? "comma" : "space", separators);
    return str_format(arena, "'%s' is not written like %s", quoted, examples);
}

static ArchSetting refused(const char *refusal)
{
    return (ArchSetting){.refusal = refusal};
}

/* CMake checks the list since 3.23. It accepts 90a since 3.25, and 100f since 3.31.8 and 4.0.2. */
const char *arch_suffix_refusal(Arena *arena, ArchList list, Version cmake)
{
    const Version with_f = cmake.major == 3 ? (Version){3, 31, 8, 3} : (Version){4, 0, 2, 3};
    if (!version_is_known(cmake) || version_compare(cmake, version_of(3, 23)) < 0)
        return NULL;
    VEC_EACH (arch, list) {
        const Version first = arch->suffix == 'f' ? with_f : version_of(3, 25);
        if (arch->suffix && version_compare(cmake, first) < 0)
            return str_format(arena, "CMake %s does not take the %c of %d%c, as %s and later do",
                              version_text(arena, cmake), arch->suffix, arch->number, arch->suffix,
                              version_text(arena, first));
    }
    return NULL;
}

static ArchSetting read_as_cmake(Arena *arena, const char *value)
{
    ArchSetting setting = {.request = {.all = str_equal(value, "all"),
                                       .all_major = str_equal(value, "all-major"),
                                       .native = str_equal(value, "native")}};
    /* A false constant tells CMake to pass no architecture flags. */
    if (matches(arena, value, "^(all|all-major|native|(?i:0|off|no|n|false|ignore)|(.*-)?NOTFOUND)$"))
        return setting;
    const StrList entries = str_fields(arena, value, ';');
    VEC_EACH (entry, entries) {
        Arch arch;
        if (!**entry && entry != entries.items)
            continue;
        if (!matches(arena, *entry, "^[0-9]+[af]?(-real|-virtual)?$") || !arch_parse_one(*entry, &arch))
            return refused(refusal_of(arena, *entry, "80, 90a-real or 90-virtual", "semicolons"));
        arch_list_add(arena, &setting.request.named, arch);
    }
    return setting;
}

static ArchSetting read_as_torch(Arena *arena, const char *value, const TorchDialect *dialect)
{
    ArchSetting setting = {.request.native = str_equal(value, "native") && !dialect->lacks_native};
    if (setting.request.native)
        return setting;
    const TorchFamilies families = families_of(dialect);
    VEC_EACH (family, families)
        value = str_replace(arena, value, family->name, family->entries);
    const StrList entries = str_fields(arena, str_replace(arena, value, " ", ";"), ';');
    VEC_EACH (entry, entries) {
        Arch arch;
        const char *number = str_slice(arena, *entry, strlen(*entry) - (str_ends(*entry, "+PTX") ? strlen("+PTX") : 0));
        const bool listed = strlist_has(dialect->numbers, number);
        if (!(listed || matches(arena, number, "^[1-9][0-9]?\\.[0-9]a?$")) || !arch_parse_one(*entry, &arch))
            return refused(refusal_of(arena, *entry, "8.0, 9.0a, 8.6+PTX or Ampere", "semicolons and single spaces"));
        if (dialect->numbers.count && !listed)
            return refused(str_format(arena, "this PyTorch does not know %s, only %s", number,
                                      strlist_join(arena, dialect->numbers, " ")));
        arch_list_add(arena, &setting.request.named, arch);
    }
    return setting;
}

/* The words of a refused value, with each family's name spelled out. */
static StrList expanded_words(Arena *arena, const char *value, TorchFamilies families)
{
    const StrList written = str_split(arena, str_replace(arena, value, " +", "+"), ",; \t\r\n\"'[]");
    StrList words = {0};
    VEC_EACH (word, written) {
        const char *entries = *word;
        VEC_EACH (family, families)
            entries = strcasecmp(*word, family->name) == 0 ? family->entries : entries;
        strlist_extend(arena, &words, str_split(arena, entries, ";"));
    }
    return words;
}

static const char *cmake_entry(Arena *arena, Arch arch)
{
    const char *kind = arch.cubin == arch.ptx ? "" : arch.cubin ? "-real" : "-virtual";
    return str_format(arena, "%d%.1s%s", arch.number, &arch.suffix, kind);
}

static const char *torch_entry(Arena *arena, Arch arch)
{
    return str_format(arena, "%d.%d%.1s%s", arch.number / 10, arch.number % 10, &arch.suffix, arch.ptx ? "+PTX" : "");
}

/* A bare number is only respelt, and takes the meaning that it has there: 8.0 becomes 80, and 80 becomes 8.0. */
static const char *respell_for_cmake(Arena *arena, const char *word, Arch arch)
{
    arch.ptx |= !str_ends(str_lower(arena, word), "-real");
    return cmake_entry(arena, arch);
}

static const char *respell_for_torch(Arena *arena, const char *word, Arch arch)
{
    arch.ptx = !arch.cubin || str_ends(str_lower(arena, word), "+ptx");
    return torch_entry(arena, arch);
}

/* NULL unless each word is one architecture, or the only word is one such as "native". */
static const char *respell(Arena *arena, StrList words, const char *(*spell)(Arena *, const char *, Arch))
{
    StrList entries = {0};
    VEC_EACH (word, words) {
        ArchRequest meant = {0};
        if (!arch_parse(arena, *word, &meant, NULL) || (!meant.named.count && words.count > 1))
            return NULL;
        strlist_push_new(arena, &entries,
                         meant.named.count ? spell(arena, *word, meant.named.items[0]) : str_lower(arena, *word));
    }
    return entries.count ? strlist_join(arena, entries, ";") : NULL;
}

static ArchSetting too_long(Arena *arena)
{
    return refused(str_format(arena, "it is over %d bytes long", LONGEST_VALUE));
}

ArchSetting arch_setting_for_cmake(Arena *arena, const char *value)
{
    if (str_is_empty(value))
        return (ArchSetting){0};
    if (strlen(value) > LONGEST_VALUE)
        return too_long(arena);
    ArchSetting setting = read_as_cmake(arena, value);
    if (setting.refusal)
        setting.replacement =
            respell(arena, expanded_words(arena, value, families_of(&(TorchDialect){0})), respell_for_cmake);
    return setting;
}

static const char *if_torch_accepts(Arena *arena, const char *value, const TorchDialect *dialect)
{
    return str_is_empty(value) || read_as_torch(arena, value, dialect).refusal ? NULL : value;
}

ArchSetting arch_setting_for_torch(Arena *arena, const char *value, const TorchDialect *dialect)
{
    if (str_is_empty(value))
        return (ArchSetting){0};
    if (strlen(value) > LONGEST_VALUE)
        return too_long(arena);
    ArchSetting setting = read_as_torch(arena, value, dialect);
    if (setting.refusal)
        setting.replacement = if_torch_accepts(
            arena, respell(arena, expanded_words(arena, value, families_of(dialect)), respell_for_torch), dialect);
    return setting;
}

const char *arch_list_for_cmake(Arena *arena, ArchList list, Version cmake)
{
    StrList entries = {0};
    VEC_EACH (arch, list)
        strlist_push(arena, &entries, cmake_entry(arena, *arch));
    return arch_suffix_refusal(arena, list, cmake) ? NULL : strlist_join(arena, entries, ";");
}

const char *arch_list_for_torch(Arena *arena, ArchList list, const TorchDialect *dialect)
{
    StrList entries = {0};
    VEC_EACH (arch, list)
        strlist_push(arena, &entries, torch_entry(arena, *arch));
    return if_torch_accepts(arena, strlist_join(arena, entries, ";"), dialect);
}
