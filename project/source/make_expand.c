/* Expands $(...): variables, and the functions that lists of files and flags are made with. Any other gives UNKNOWN. */
#include "project/source/makefile.h"

#include "base/path.h"

#include <string.h>

enum {
    EXPANSION_DEPTH_LIMIT = 48,
    EXPANSION_LIMIT = 1 << 20,
    COST_OF_REFERENCE = 32,
    COST_OF_GLOB = 1024,
    CALL_ARGUMENTS = 9
};

static const char blanks[] = " \t\n";

const char *makefile_find(const char *text, const char *characters)
{
    for (int depth = 0; *text; text++) {
        if (!depth && strchr(characters, *text))
            break;
        if (*text == '$' && text[1]) {
            text++;
            depth += *text == '(' || *text == '{';
        } else if (depth) {
            depth += (*text == '(' || *text == '{') - (*text == ')' || *text == '}');
        }
    }
    return text;
}

const char *makefile_stem(Arena *arena, const char *pattern, const char *word)
{
    const char *percent = strchr(pattern, '%');
    if (!percent)
        return strcmp(pattern, word) == 0 ? "" : NULL;
    const size_t before = (size_t)(percent - pattern), fixed = strlen(pattern) - 1, length = strlen(word);
    return length >= fixed && strncmp(pattern, word, before) == 0 && str_ends(word, percent + 1)
               ? str_slice(arena, word + before, length - fixed)
               : NULL;
}

/* Make's functions that change or drop each word of a list. `first` and `second` are the arguments before the list. */
static const char *map_word(Makefile *makefile, const char *function, const char *first, const char *second,
                            const char *word)
{
    Arena *arena = makefile->arena;
    if (str_equal(function, "addprefix") || str_equal(function, "addsuffix"))
        return str_equal(function, "addprefix") ? str_format(arena, "%s%s", first, word)
                                                : str_format(arena, "%s%s", word, first);
    if (!text_is_known(word))
        return UNKNOWN;
    if (str_equal(function, "patsubst")) {
        const char *stem = makefile_stem(arena, first, word);
        return stem ? str_replace(arena, second, "%", stem) : word;
    }
    if (str_equal(function, "dir"))
        return strchr(word, '/') ? str_slice(arena, word, (size_t)(path_name(word) - word)) : "./";
    if (str_equal(function, "notdir"))
        return path_name(word);
    /* abspath and realpath leave a path relative, so that a space in the tree's own name splits no word. */
    return word;
}

static const char *map_words(Makefile *makefile, const char *function, const char *first, const char *second,
                             const char *list)
{
    StrList words = str_split(makefile->arena, list, blanks);
    if (!scan_spend(makefile->scan,
                    words.count * (strlen(first) + strlen(second) * (strlen(list) / (words.count + 1)))))
        return UNKNOWN;
    VEC_EACH (word, words)
        *word = map_word(makefile, function, first, second, *word);
    return strlist_join(makefile->arena, words, " ");
}

static const char *filter(Makefile *makefile, bool keep_matches, const char *pattern_list, const char *list)
{
    Arena *arena = makefile->arena;
    const StrList patterns = str_split(arena, pattern_list, blanks), words = str_split(arena, list, blanks);
    if (!text_is_known(pattern_list) || !scan_spend(makefile->scan, patterns.count * words.count))
        return UNKNOWN;
    StrList kept = {0};
    VEC_EACH (word, words) {
        bool matches = false;
        VEC_EACH (pattern, patterns)
            matches = matches || makefile_stem(arena, *pattern, *word);
        if (matches == keep_matches || !text_is_known(*word))
            strlist_push(arena, &kept, *word);
    }
    return strlist_join(arena, kept, " ");
}

static const char *value_of(Makefile *makefile, const char *name)
{
    Variable *variable = variable_find(&makefile->variables, name);
    if (!variable) {
        const char *inherited = env_get(makefile->scan->env, name);
        if (!inherited && makefile->in_condition && makefile_is_unset(makefile, name))
            return "";
        if (!inherited && !makefile->automake && (str_equal(name, "CC") || str_equal(name, "CXX")))
            return str_equal(name, "CC") ? "cc" : "g++";
        /* The usual prefixes for a quiet build leave the command as it is. */
        return inherited ? inherited : str_starts(name, "AM_V_") || str_equal(name, "Q") ? "" : UNKNOWN;
    }
    variable->referenced = true;
    if (variable->expanded || variable->expanding)
        return variable->expanding ? UNKNOWN : buf_text(&variable->value);
    variable->expanding = true;
    const char *value = makefile_expand(makefile, buf_text(&variable->value));
    variable->expanding = false;
    return value;
}

void makefile_bind(Makefile *makefile, const char *name, const char *value)
{
    variable_set(&makefile->variables, name, value, (SourcePlace){0})->expanded = true;
}

static const char *for_each(Makefile *makefile, StrList arguments)
{
    Arena *arena = makefile->arena;
    const char *name = str_trim(arena, makefile_expand(makefile, arguments.items[0]));
    const StrList words = str_split(arena, makefile_expand(makefile, arguments.items[1]), blanks);
    Buf result = {.arena = arena};
    VEC_EACH (word, words) {
        makefile_bind(makefile, name, *word);
        buf_format(&result, "%s ",
                   result.length < EXPANSION_LIMIT ? makefile_expand(makefile, arguments.items[2]) : UNKNOWN);
    }
    return buf_text(&result);
}

static const char *call(Makefile *makefile, StrList values)
{
    static const char *const names[CALL_ARGUMENTS] = {"1", "2", "3", "4", "5", "6", "7", "8", "9"};
    const char *outer[CALL_ARGUMENTS];
    for (size_t i = 0; i < CALL_ARGUMENTS; i++) {
        const Variable *bound = variable_find(&makefile->variables, names[i]);
        outer[i] = bound ? buf_text(&bound->value) : "";
        if (bound || i + 1 < values.count)
            makefile_bind(makefile, names[i], i + 1 < values.count ? values.items[i + 1] : "");
    }
    const char *result = value_of(makefile, str_trim(makefile->arena, values.items[0]));
    for (size_t i = 0; i < CALL_ARGUMENTS; i++)
        if (*outer[i] || i + 1 < values.count)
            makefile_bind(makefile, names[i], outer[i]);
    return result;
}

static const char *shell(Makefile *makefile, const char *command)
{
    if (str_equal(command, "pwd"))
        return ".";
    if (strchr(command, '/'))
        VEC_PUSH(makefile->arena, &makefile->shell_calls,
                 (RecipeLine){command, makefile->place, makefile->conditional});
    return UNKNOWN;
}

static const char *wildcard(Makefile *makefile, const char *text)
{
    Arena *arena = makefile->arena;
    StrList patterns = str_split(arena, text, blanks), names = {0};
    VEC_EACH (pattern, patterns) {
        /* Nothing outside the tree is looked at, and a file that is absent now may be made by the build. */
        const bool inside = **pattern != '/' && path_is_inside(scan_resolve(arena, makefile->folder, *pattern),
                                                               makefile->scan->facts->folder);
        const StrList found = inside && scan_spend(makefile->scan, COST_OF_GLOB)
                                  ? path_glob(arena, makefile->folder, *pattern)
                                  : (StrList){0};
        VEC_EACH (path, found)
            strlist_push(arena, &names, *path + strlen(makefile->folder) + !str_equal(makefile->folder, "/"));
        if (!found.count)
            strlist_push(arena, &names, UNKNOWN);
    }
    return strlist_join(arena, names, " ");
}

static StrList split_arguments(Arena *arena, const char *text)
{
    StrList arguments = {0};
    for (const char *comma; *(comma = makefile_find(text, ",")); text = comma + 1)
        strlist_push(arena, &arguments, str_slice(arena, text, (size_t)(comma - text)));
    strlist_push(arena, &arguments, text);
    return arguments;
}

static const char *apply_to_values(Makefile *makefile, const char *function, StrList values)
{
    Arena *arena = makefile->arena;
    const char *first = values.items[0], *last = values.items[values.count - 1];
    if (str_equal(function, "call"))
        return call(makefile, values);
    if (str_equal(function, "shell"))
        return shell(makefile, strlist_join(arena, values, ","));
    if (str_equal(function, "wildcard"))
        return wildcard(makefile, last);
    if (str_equal(function, "eval")) {
        makefile_read_text(makefile, strlist_join(arena, values, ","), false);
        return "";
    }
    if (str_equal(function, "strip") || str_equal(function, "sort"))
        return str_trim(arena, strlist_join(arena, values, ","));
    if (str_equal(function, "firstword") || str_equal(function, "lastword")) {
        const StrList words = str_split(arena, last, blanks);
        return words.count ? words.items[str_equal(function, "firstword") ? 0 : words.count - 1] : "";
    }
    if (values.count == 2 && str_starts(function, "filter"))
        return filter(makefile, str_equal(function, "filter"), first, last);
    if (values.count == 3 && str_equal(function, "subst") && *first && text_is_known(first))
        return scan_spend(makefile->scan, strlen(last) * strlen(values.items[1]) / strlen(first))
                   ? str_replace(arena, last, first, values.items[1])
                   : UNKNOWN;
    if (values.count == 3 && str_equal(function, "patsubst") && text_is_known(first))
        return map_words(makefile, function, first, values.items[1], last);
    if (text_has_word("addprefix addsuffix dir notdir abspath realpath", function))
        return map_words(makefile, function, values.count > 1 ? first : "", "", last);
    return UNKNOWN;
}

static const char *apply_function(Makefile *makefile, const char *function, const char *text)
{
    Arena *arena = makefile->arena;
    if (text_has_word("info warning error", function))
        return "";

    StrList arguments = split_arguments(arena, text);
    if (str_equal(function, "foreach") && arguments.count >= 3) {
        arguments.items[2] = text + strlen(arguments.items[0]) + strlen(arguments.items[1]) + 2;
        return for_each(makefile, arguments);
    }
    if (str_equal(function, "if")) {
        const char *condition = str_trim(arena, makefile_expand(makefile, arguments.items[0]));
        const size_t branch = *condition ? 1 : 2;
        return !text_is_known(condition)  ? UNKNOWN
               : branch < arguments.count ? makefile_expand(makefile, arguments.items[branch])
                                          : "";
    }
    VEC_EACH (argument, arguments)
        *argument = makefile_expand(makefile, *argument);
    return apply_to_values(makefile, function, arguments);
}

/* `inside` is what stands between $( and ). */
static const char *expand_reference(Makefile *makefile, const char *inside)
{
    Arena *arena = makefile->arena;
    const size_t word = strspn(inside, "abcdefghijklmnopqrstuvwxyz-");
    if (word && inside[word] && strchr(blanks, inside[word]))
        return apply_function(makefile, str_slice(arena, inside, word), inside + word + strspn(inside + word, blanks));
    const char *name = makefile_expand(makefile, inside);
    const char *colon = strchr(name, ':'), *equals = colon ? strchr(colon, '=') : NULL;
    if (!equals)
        return value_of(makefile, name);
    const char *from = str_slice(arena, colon + 1, (size_t)(equals - colon - 1)), *stem = strchr(from, '%') ? "" : "%";
    return map_words(makefile, "patsubst", str_format(arena, "%s%s", stem, from),
                     str_format(arena, "%s%s", stem, equals + 1),
                     value_of(makefile, str_slice(arena, name, (size_t)(colon - name))));
}

static const char *closing(const char *open)
{
    const char close = *open == '(' ? ')' : '}';
    const char *at = open;
    for (int depth = 0; *at && (depth += (*at == *open) - (*at == close)) > 0;)
        at++;
    return at;
}

const char *makefile_expand(Makefile *makefile, const char *text)
{
    if (!strchr(text, '$'))
        return text;
    if (makefile->depth >= EXPANSION_DEPTH_LIMIT)
        return UNKNOWN;
    makefile->depth++;
    Buf result = {.arena = makefile->arena};
    for (const char *dollar; (dollar = strchr(text, '$')) && dollar[1];) {
        buf_append(&result, text, (size_t)(dollar - text));
        const bool bracketed = dollar[1] == '(' || dollar[1] == '{';
        const char *start = dollar + 1 + bracketed, *end = bracketed ? closing(dollar + 1) : start + 1;
        const char *value = UNKNOWN;
        if (dollar[1] == '$')
            value = "$";
        else if (result.length < EXPANSION_LIMIT &&
                 scan_spend(makefile->scan, COST_OF_REFERENCE + (size_t)(end - start)))
            value = expand_reference(makefile, str_slice(makefile->arena, start, (size_t)(end - start)));
        buf_add(&result, scan_spend(makefile->scan, strlen(value)) ? value : UNKNOWN);
        text = end + (bracketed && *end);
    }
    buf_add(&result, text);
    makefile->depth--;
    return buf_text(&result);
}

StrList makefile_words(Makefile *makefile, const char *name)
{
    const Variable *variable = variable_find(&makefile->variables, name);
    return str_split(makefile->arena, variable ? makefile_expand(makefile, buf_text(&variable->value)) : NULL, " \t");
}
