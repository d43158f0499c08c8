#include "project/source/shell.h"

#include "base/path.h"
#include "project/source/scan.h"

#include <ctype.h>
#include <string.h>

/* What is restored when a subshell ends: after (cd lib; make), the folder is the old one again. */
typedef struct {
    const char *folder;
    bool after_guard;
} Subshell;

typedef struct {
    Arena *arena;
    const char *at;
    int line;
    ShellCommands commands;
    const char *folder;
    VEC(Subshell) subshells;
    bool in_backquotes;
    int branches;        /* open if, case and function bodies */
    bool may_have_ended; /* an `exit 0` or a function came before */
    bool after_guard;    /* the rest of this list follows a test && or any || */
    bool after_or;
    const char *tested; /* the name last given to test -x */
} ShellParser;

static bool is_among(const char *word, const char *words)
{
    const size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

static const char *skip_expansion(const char *at)
{
    if (*at == '{' || *at == '(') {
        const char open = *at, close = open == '{' ? '}' : ')';
        for (int depth = 0; *at; at++)
            if ((depth += (*at == open) - (*at == close)) == 0)
                return at + 1;
        return at;
    }
    if (!isalpha((unsigned char)*at) && *at != '_')
        return at + (*at && strchr("0123456789@*#?!$-", *at));
    while (isalnum((unsigned char)*at) || *at == '_')
        at++;
    return at;
}

static const char *read_word(ShellParser *parser)
{
    Buf word = {.arena = parser->arena};
    const char *at = parser->at;
    for (char quote = 0; *at && (quote || !strchr(" \t\n;&|()<>`", *at));) {
        const size_t plain = strcspn(at, " \t\n;&|()<>`'\"\\$");
        if (plain) {
            buf_append(&word, at, plain);
            at += plain;
        } else if (*at == quote || (!quote && (*at == '"' || *at == '\''))) {
            quote = quote ? '\0' : *at;
            at++;
        } else if (*at == '\\' && quote != '\'' && at[1]) {
            buf_append(&word, at + 1, at[1] != '\n');
            at += 2;
        } else if (*at == '$' && quote != '\'') {
            const bool here = str_starts(at, "$(pwd)") || str_starts(at, "${PWD}") || str_starts(at, "$PWD/");
            buf_add(&word, here && parser->folder ? parser->folder : UNKNOWN);
            /* The commands of an unquoted $( are read as a subshell. */
            at = !here && !quote && at[1] == '(' && at[2] != '(' ? at + 1 : skip_expansion(at + 1);
        } else {
            buf_add_char(&word, *at++);
        }
    }
    for (; parser->at < at; parser->at++)
        parser->line += *parser->at == '\n';
    return buf_text(&word);
}

static void skip_blanks(ShellParser *parser)
{
    while (*(parser->at += strspn(parser->at, " \t")) == '\\' && parser->at[1] == '\n') {
        parser->at += 2;
        parser->line++;
    }
    if (*parser->at == '#')
        parser->at += strcspn(parser->at, "\n");
}

/* Keywords, assignments and programs that only start the next word. */
static bool precedes_program(ShellParser *parser, const char *word, ShellCommand *command)
{
    parser->branches += is_among(word, "if case while until function");
    parser->branches -= parser->branches && is_among(word, "fi esac");
    command->tolerated |= is_among(word, "if elif while until !");
    const size_t name = strspn(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    if (name && word[name] == '=')
        strlist_push(parser->arena, &command->assignments, word);
    return (name && word[name] == '=') ||
           is_among(word, "if then elif else fi esac while until do done ! { } exec env /usr/bin/env time nice nohup");
}

static ShellCommand read_command(ShellParser *parser)
{
    ShellCommand command = {.folder = parser->folder};
    for (skip_blanks(parser); *parser->at && !strchr("\n;&|()`", *parser->at); skip_blanks(parser)) {
        if (str_starts(parser->at, "<<") && parser->at[2] != '<') {
            parser->at += strlen(parser->at);
        } else if (*parser->at == '<' || *parser->at == '>') {
            parser->at += strspn(parser->at, "<>&");
            skip_blanks(parser);
            read_word(parser);
        } else {
            const int line = parser->line;
            const char *word = read_word(parser);
            if (!command.words.count && precedes_program(parser, word, &command))
                continue;
            command.line = command.words.count ? command.line : line;
            strlist_push(parser->arena, &command.words, word);
        }
    }
    command.conditional = parser->branches || parser->after_guard || parser->may_have_ended;
    return command;
}

static void apply(ShellParser *parser, ShellCommand command)
{
    const char *program = command.words.items[0];
    const char *argument = command.words.count > 1 ? command.words.items[1] : NULL;
    if (parser->after_or && parser->commands.count) {
        /* As in "./gen || true" and "./gen || sh gen". */
        ShellCommand *failed = &parser->commands.items[parser->commands.count - 1];
        failed->tolerated |=
            is_among(program, "true :") || str_equal(path_name(argument), path_name(failed->words.items[0]));
    }
    command.tolerated |= command.conditional && str_equal(path_name(program), parser->tested);
    if (str_equal(argument, "-x") && is_among(program, "test [ [[") && command.words.count > 2)
        parser->tested = path_name(command.words.items[2]);
    if (is_among(program, "cd pushd popd"))
        parser->folder = command.conditional || str_equal(argument, "-")
                             ? NULL
                             : scan_resolve(parser->arena, parser->folder, argument);
    parser->may_have_ended |= str_equal(program, "exit") && str_equal(argument, "0");
    parser->after_guard |= is_among(program, "test [ [[") && str_starts(parser->at, "&&");
    VEC_PUSH(parser->arena, &parser->commands, command);
}

static void read_separator(ShellParser *parser)
{
    const char separator = *parser->at++;
    const bool opens = separator == '(' || (separator == '`' && !parser->in_backquotes);
    parser->in_backquotes ^= separator == '`';
    if (separator == '(' && *parser->at == ')') {
        /* A function. Where its body ends is not tracked, so all that follows is taken as conditional. */
        parser->at++;
        parser->may_have_ended = true;
    } else if (opens) {
        VEC_PUSH(parser->arena, &parser->subshells, (Subshell){parser->folder, parser->after_guard});
    } else if ((separator == ')' || separator == '`') && parser->subshells.count) {
        const Subshell outer = parser->subshells.items[--parser->subshells.count];
        parser->folder = outer.folder;
        parser->after_guard = outer.after_guard;
        /* What follows a substitution belongs to the command around it, and is no program. */
        read_command(parser);
    } else if (separator == '|' && *parser->at == '|') {
        parser->at++;
        parser->after_or = parser->after_guard = true;
        return;
    } else if ((separator == ';' || separator == '\n') && !parser->subshells.count) {
        parser->after_guard = false;
    }
    parser->line += separator == '\n';
    parser->after_or = false;
}

ShellCommands shell_commands(Arena *arena, const char *text, const char *folder)
{
    ShellParser parser = {.arena = arena, .at = text, .folder = folder};
    while (*parser.at) {
        const ShellCommand command = read_command(&parser);
        const bool case_pattern = *parser.at == ')' && !parser.subshells.count;
        if (command.words.count && !case_pattern)
            apply(&parser, command);
        if (*parser.at)
            read_separator(&parser);
    }
    return parser.commands;
}
