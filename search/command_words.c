#include "search/command_words.h"

#include "base/path.h"
#include "base/text.h"
#include "search/step.h"

#include <string.h>

#define BETWEEN_PROGRAMS ";&|()\n"

typedef struct {
    size_t start, end; /* in the script */
    const char *text;  /* without its quotes */
    bool starts_program;
} Word;
typedef VEC(Word) Words;

/* The place of the script in `sh -ec SCRIPT`, or 0. */
static size_t script_place(StrList argv)
{
    return argv.count > 2 && str_fits(path_name(argv.items[0]), "sh bash dash zsh") &&
                   str_fits(argv.items[1], "-c -[a-z]*c")
               ? 2
               : 0;
}

static const char *script_of(Arena *arena, StrList argv)
{
    return script_place(argv) ? argv.items[script_place(argv)] : text_shell_line(arena, argv);
}

static size_t end_of_word(const char *script, size_t at)
{
    int depth = 0; /* of $( ) */
    for (char quote = 0; script[at] && (quote || depth || !strchr(" \t" BETWEEN_PROGRAMS, script[at])); at++)
        if ((script[at] == '\\' && quote != '\'' && script[at + 1]) || (!quote && str_starts(script + at, ">&")))
            at++;
        else if (script[at] == quote || (!quote && strchr("'\"", script[at])))
            quote = (char)(quote ? 0 : script[at]);
        else if (!quote && str_starts(script + at, "$("))
            depth++;
        else if (!quote && script[at] == ')')
            depth--;
    return at;
}

static Words words_of(Arena *arena, const char *script)
{
    Words words = {0};
    bool starts_program = true;
    for (size_t at = 0; script[at];) {
        const size_t end = end_of_word(script, at);
        if (end == at) {
            starts_program |= strchr(BETWEEN_PROGRAMS, script[at++]) != NULL;
            continue;
        }
        const char *text = strlist_join(arena, text_shell_split(arena, str_slice(arena, script + at, end - at)), " ");
        const bool comes_before = starts_program && str_fits(text, "[A-Za-z_]*=* env time exec nice");
        VEC_PUSH(arena, &words, {at, end, text, starts_program && !comes_before});
        starts_program = comes_before;
        at = end;
    }
    return words;
}

StrList command_all_words(Arena *arena, StrList argv)
{
    const Words words = words_of(arena, script_of(arena, argv));
    StrList texts = {0};
    VEC_EACH (word, words)
        strlist_push(arena, &texts, word->text);
    return texts;
}

/* Where in the script each run of the program ends, the last first. */
static Words ends_of_runs(Arena *arena, const char *script, const char *program)
{
    const Words words = words_of(arena, script);
    Words ends = {0};
    for (size_t first = words.count; first-- > 0;) {
        Program run = {0};
        size_t next = first;
        do
            strlist_push(arena, &run.argv, words.items[next++].text);
        while (next < words.count && !strpbrk(str_slice(arena, script + words.items[next - 1].end,
                                                        words.items[next].start - words.items[next - 1].end),
                                              BETWEEN_PROGRAMS));
        if (words.items[first].starts_program && str_equal(path_name(words.items[first].text), program) &&
            (str_equal(program, "make") || step_kind(&run) == STEP_CONFIGURATION))
            VEC_PUSH(arena, &ends, words.items[next - 1]);
    }
    return ends;
}

bool command_runs(Arena *arena, StrList argv, const char *program)
{
    return ends_of_runs(arena, script_of(arena, argv), program).count;
}

static const char *spliced(Arena *arena, const char *script, size_t start, size_t end, const char *text)
{
    return str_format(arena, "%.*s%s%s", (int)start, script, text, script + end);
}

/* In CFLAGS="-I$PWD -bad", the shell is to expand $PWD as before, so only the part that differs is written anew. */
static const char *respelled(Arena *arena, const char *typed, const char *was, StrList words)
{
    const char *now = words.count == 1 && strpbrk(was, "$`") ? words.items[0] : NULL;
    if (!now)
        return text_shell_line(arena, words);
    size_t head = 0, old_end = strlen(was), new_end = strlen(now);
    while (head < old_end && head < new_end && was[head] == now[head])
        head++;
    while (old_end > head && new_end > head && was[old_end - 1] == now[new_end - 1])
        old_end--, new_end--;
    const char *part = str_slice(arena, now + head, new_end - head);
    for (size_t at = 0; at + old_end - head <= strlen(typed); at++) {
        const char *edited = spliced(arena, typed, at, at + old_end - head, part);
        const StrList read = text_shell_split(arena, edited);
        if (read.count == 1 && str_equal(read.items[0], now))
            return edited;
    }
    return text_shell_line(arena, words);
}

static const char *script_with(Arena *arena, const char *script, const Change *change)
{
    if (change->kind == CHANGE_ADD_OPTION) {
        const Words ends = ends_of_runs(arena, script, change->variable);
        VEC_EACH (last, ends)
            script = spliced(arena, script, last->end, last->end,
                             str_format(arena, " %s", text_shell_word(arena, change->value)));
        return script;
    }
    const Words words = words_of(arena, script);
    for (size_t i = words.count; i-- > 0;) {
        const Word word = words.items[i];
        if (!str_equal(word.text, change->variable))
            continue;
        const char *typed = str_slice(arena, script + word.start, word.end - word.start);
        const bool drops_its_space = !change->words.count && word.start && script[word.start - 1] == ' ';
        script = spliced(arena, script, drops_its_space ? word.start - 1 : word.start, word.end,
                         respelled(arena, typed, word.text, change->words));
    }
    return script;
}

StrList command_with(Arena *arena, StrList argv, Changes changes)
{
    if (!changes_have(changes, CHANGE_ADD_OPTION) && !changes_have(changes, CHANGE_REPLACE_WORD))
        return argv;
    const char *script = script_of(arena, argv);
    VEC_EACH (change, changes)
        if ((*change)->kind == CHANGE_ADD_OPTION || (*change)->kind == CHANGE_REPLACE_WORD)
            script = script_with(arena, script, *change);
    if (!script_place(argv))
        return text_shell_split(arena, script);
    const StrList changed = strlist_copy(arena, argv);
    VEC_EACH (word, changed)
        if ((size_t)(word - changed.items) == script_place(argv))
            *word = script;
    return changed;
}
