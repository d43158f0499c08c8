#include "diagnose/log/literals.h"

#include <string.h>

enum { LONG_ENOUGH = 12, COMBINATION_LIMIT = 32 };

/* The literals of a part of an expression. For "cuda(rt)?" both lists hold "cuda" and "cudart"; for "\w+" both are
 * empty. */
typedef struct {
    StrList exact;    /* it matches these and nothing else */
    StrList required; /* every match holds one of these */
} Piece;

typedef struct {
    Arena *arena;
    const char *at;
} RegexParser;

static size_t shortest(StrList literals)
{
    size_t length = literals.count ? LONG_ENOUGH : 0;
    VEC_EACH (literal, literals)
        length = strnlen(*literal, length);
    return length;
}

/* A short literal turns up by chance in many lines, so the set whose shortest one is longer wins, and then the smaller
 * set. */
static StrList better(StrList a, StrList b)
{
    return shortest(b) > shortest(a) || (shortest(b) && shortest(b) == shortest(a) && b.count < a.count) ? b : a;
}

static StrList combine(Arena *arena, StrList heads, StrList tails)
{
    StrList all = {0};
    VEC_EACH (head, heads)
        VEC_EACH (tail, tails) {
            char *both = arena_alloc(arena, strlen(*head) + strlen(*tail) + 1);
            stpcpy(stpcpy(both, *head), *tail);
            strlist_push(arena, &all, both);
        }
    return all;
}

static Piece read_alternatives(RegexParser *parser);

static Piece read_group(RegexParser *parser)
{
    const bool named = str_starts(parser->at, "?<it>") || str_starts(parser->at, "?-i:");
    const bool looks = !named && parser->at[0] == '?' && strchr("!=<", parser->at[1]);
    if (*parser->at == '?')
        parser->at += named ? strcspn(parser->at, ">:") + 1 : 2;
    const Piece inner = read_alternatives(parser);
    parser->at += *parser->at == ')';
    return looks ? (Piece){STRLIST(parser->arena, "")} : inner;
}

/* A run of plain characters. In "errors?" it stops before the s, which the ? applies to. */
static Piece read_text(RegexParser *parser)
{
    size_t length = strcspn(parser->at, "\\()[|.^$?*+{");
    length -= length > 1 && parser->at[length] && strchr("?*+{", parser->at[length]);
    length += !length;
    char *text = arena_alloc(parser->arena, length + 1);
    for (char *out = text; length; length--, parser->at++)
        if (*parser->at != ' ')
            *out++ = *parser->at;
    return (Piece){STRLIST(parser->arena, text)};
}

static Piece read_atom(RegexParser *parser)
{
    if (!strchr("\\([.^$", *parser->at))
        return read_text(parser);
    const char first = *parser->at++;
    if (first == '(')
        return read_group(parser);
    if (first == '[') {
        while (*parser->at && *parser->at != ']')
            parser->at += *parser->at == '\\' ? 2 : 1;
        parser->at += *parser->at == ']';
    } else if (first == '\\') {
        const char *escaped = parser->at++;
        parser->at += *escaped == 'x' ? 2 : 0;
        if ((*escaped | ' ') < 'a' || (*escaped | ' ') > 'z')
            return (Piece){STRLIST(parser->arena, str_slice(parser->arena, escaped, 1))};
    }
    return (Piece){0};
}

static Piece read_repeated_atom(RegexParser *parser)
{
    Piece piece = read_atom(parser);
    const char *quantifier = parser->at;
    if (*parser->at == '{')
        parser->at += strcspn(parser->at, "}") + 1;
    parser->at += strspn(parser->at, "?*+");
    if (parser->at == quantifier)
        return piece;
    if (*quantifier == '?' && piece.exact.count) {
        strlist_push_new(parser->arena, &piece.exact, "");
        return (Piece){piece.exact};
    }
    const bool optional = *quantifier == '?' || *quantifier == '*' || str_starts(quantifier, "{0");
    return optional ? (Piece){0} : (Piece){.required = better(piece.required, piece.exact)};
}

static Piece read_sequence(RegexParser *parser)
{
    StrList best = {0};
    StrList run = STRLIST(parser->arena, "");
    bool exact = true;
    while (*parser->at && *parser->at != '|' && *parser->at != ')') {
        const Piece piece = read_repeated_atom(parser);
        const size_t combinations = run.count * piece.exact.count;
        best = better(better(best, piece.required), piece.exact);
        if (combinations && combinations <= (shortest(run) < LONG_ENOUGH ? COMBINATION_LIMIT : run.count)) {
            run = combine(parser->arena, run, piece.exact);
        } else {
            run = piece.exact.count ? piece.exact : STRLIST(parser->arena, "");
            exact = false;
        }
        best = better(run, best);
    }
    return (Piece){exact ? run : (StrList){0}, shortest(best) ? best : (StrList){0}};
}

static Piece read_alternatives(RegexParser *parser)
{
    Piece all = {0};
    bool exact = true, required = true;
    for (bool more = true; more; parser->at += more) {
        const Piece branch = read_sequence(parser);
        exact = exact && branch.exact.count;
        required = required && branch.required.count;
        strlist_extend(parser->arena, &all.exact, branch.exact);
        strlist_extend(parser->arena, &all.required, branch.required);
        more = *parser->at == '|';
    }
    return (Piece){exact ? all.exact : (StrList){0}, required ? all.required : (StrList){0}};
}

StrList literals_required(Arena *arena, const char *expression)
{
    RegexParser parser = {arena, expression};
    return read_alternatives(&parser).required;
}
