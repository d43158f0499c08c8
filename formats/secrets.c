#include "formats/secrets.h"

#include "base/path.h"
#include "base/word_set.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define SMALL_LETTERS "abcdefghijklmnopqrstuvwxyz"
#define NAME_CHARACTERS CAPITALS SMALL_LETTERS DIGITS "_-."

enum {
    SHORTEST_SECRET = 6, /* a shorter value could be an ordinary word, so it needs a name such as PASSWORD */
    SHORTEST_TOKEN = 16, /* a user's name is shorter, in https://TOKEN@host */
    LONGEST_NUMBER = 8,
};

typedef struct {
    const char *start, *end;
    const char *variable; /* the variable whose whole value this is, or NULL */
} Span;
typedef VEC(Span) Spans;

struct Secrets {
    const WordSet *values;
    StrList variables; /* for each value, as in a Span */
};

static const char *text_of(Arena *arena, Span span)
{
    return str_slice(arena, span.start, (size_t)(span.end - span.start));
}

static bool is_one_of(char character, const char *set)
{
    return character && strchr(set, character);
}

static bool ends_word(char character)
{
    return !character || isspace((unsigned char)character);
}

static bool is_made_of(const char *text, const char *set)
{
    return !text[strspn(text, set)];
}

/* /opt/key is a path. Base64 may start with a slash too, but seldom has only small letters up to the next slash. */
static bool is_path(const char *value)
{
    return str_fits(value, "./* ../* ~/*") ||
           (*value == '/' && strchr("/", value[1 + strspn(value + 1, SMALL_LETTERS DIGITS "_-.")]));
}

/* Whether it only stands for a secret, as $API_KEY does. */
static bool is_placeholder(const char *value)
{
    return is_made_of(value, "*") || str_fits(value, "$[{(]*") ||
           (*value == '$' && is_made_of(value + 1, CAPITALS DIGITS "_"));
}

/* PASSWORD_FILE only says where a secret is, and TOKENIZER and MONKEY hold TOKEN and KEY by chance. */
static SecretHint hint_of(const char *name)
{
    const SecretHint hint = env_name_hint(name);
    return hint && !str_fits(name, "*_FILE *_PATH *_DIR *_LEN *_LENGTH *_SIZE *_BITS *_COUNT *_TYPE *TOKENIZ* "
                                   "*[DM]ONKEY *HOTKEY")
               ? hint
               : SECRET_HINT_NONE;
}

static bool is_secret(Arena *arena, SecretHint hint, const char *value)
{
    if (!hint || is_placeholder(value) || is_path(value) ||
        (strlen(value) < SHORTEST_SECRET && str_fits(str_lower(arena, value), "0 1 on off yes no true false")))
        return false;
    /* A kernel is built with -DSORT_KEY=uint64_t or -DMAX_TOKENS=131072, and a log quotes token=next(). */
    return hint == SECRET_HINT_STRONG ||
           (strlen(value) >= SHORTEST_SECRET && !(is_made_of(value, DIGITS) && strlen(value) <= LONGEST_NUMBER) &&
            !str_fits(value, "*_t std::* double double[234] float[234] unsigned *()*"));
}

/* Spells a flag like a variable: api-key becomes API_KEY. */
static const char *in_capitals(Arena *arena, const char *start, const char *end)
{
    char *name = arena_alloc(arena, (size_t)(end - start) + 1);
    for (size_t i = 0; start + i < end; i++)
        name[i] = (char)(isalnum((unsigned char)start[i]) ? toupper((unsigned char)start[i]) : '_');
    return name;
}

static const char *name_before(const char *text, const char *end)
{
    while (end > text && is_one_of(end[-1], NAME_CHARACTERS))
        end--;
    return end;
}

/* A password may hold & ; , or a quote, so these end it only where something else plainly begins, as in x&user=ann. */
static bool ends_value(const char *at)
{
    if (is_one_of(*at, "&;,"))
        return ends_word(at[1]) || at[1] == '-' || at[1 + strspn(at + 1, NAME_CHARACTERS)] == '=';
    if (is_one_of(*at, "'\"`"))
        return !isalnum((unsigned char)at[1]) && at[1] != '\\';
    return ends_word(*at) || str_starts(at, "\u2019");
}

/* `around` is the character before the flag, which is a quote in '-DPASSWORD=two words'. */
static Span value_at(const char *start, char around)
{
    char quote = '\0';
    for (; is_one_of(*start, "\\'\""); start++)
        if (*start != '\\')
            quote = *start;
    const char *end = start;
    if (quote && !ends_word(*start)) {
        while (*end && *end != '\n' && (*end != quote || isalnum((unsigned char)end[1])))
            end++;
        while (end > start && is_one_of(end[-1], "\\'\""))
            end--;
        return (Span){start, end};
    }
    while (!ends_value(end))
        end += *end == '\\' && is_one_of(end[1], " '") ? 2 : 1;
    const char *close = *end == ' ' && is_one_of(around, "'\"") ? end + strcspn(end, "'\"=-\n") : NULL;
    return (Span){start, close && *close == around ? close : end};
}

/* The add_ functions look at one "=", " " or "://" of the text and add its secrets. Each returns the last character
 * that it has dealt with. */

static const char *add_value(Arena *arena, SecretHint hint, Span value, Spans *spans)
{
    if (is_secret(arena, hint, text_of(arena, value)))
        VEC_PUSH(arena, spans, value);
    return value.end - 1;
}

static const char *add_assigned(Arena *arena, const char *text, const char *equals, Spans *spans)
{
    /* CMake has -DAPI_KEY:STRING=x. */
    const char *end = equals, *start = name_before(text, end);
    if (start > text && start[-1] == ':' && (str_starts(start, "STRING=") || str_starts(start, "INTERNAL=")))
        start = name_before(text, end = start - 1);
    const bool is_macro = str_starts(start, "-D");
    const SecretHint hint = hint_of(in_capitals(arena, is_macro ? start + 2 : start, end));
    /* Compilers have options such as -debug-pass=Structure. */
    const bool is_compiler_option = *start == '-' && start[1] != '-' && !is_macro;
    if (!hint || equals[1] == '=' || (hint == SECRET_HINT_WEAK && is_compiler_option))
        return equals;
    return add_value(arena, hint, value_at(equals + 1, (char)(*start == '-' && start > text ? start[-1] : 0)), spans);
}

static const char *add_next_word(Arena *arena, const char *text, const char *space, Spans *spans)
{
    static const char *const words[] = {"--password ", "--passphrase ", "--token ", "--api-key ", "Bearer "};
    const char *start = name_before(text, space);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (str_starts(start, words[i]) && space[1] != '-')
            return add_value(arena, SECRET_HINT_WEAK, value_at(space + 1, '\0'), spans);
    return space;
}

static const char *add_login(Arena *arena, const char *text, const char *mark, Spans *spans)
{
    const char *user = mark + strlen("://"), *user_end = user + strcspn(user, ":/@[ \t\n'\""), *end = NULL;
    const bool has_password = *user_end == ':' && !is_one_of(user_end[1 + strspn(user_end + 1, DIGITS)], "/");
    const char *at = user_end;
    /* A password may hold @ or /, so it runs to the last @ before the path. */
    for (; has_password && !ends_word(*at) && !str_starts(at, "://") && !(end && is_one_of(*at, "/,;'\"")); at++)
        end = *at == '@' && !str_starts(at, "@sha256:") ? at : end;
    /* A long line was shortened with "..." before it came here, perhaps within the password. */
    if (has_password && !end && at - user_end > 4 && str_starts(at - 3, "...") && !isdigit((unsigned char)user_end[1]))
        end = at - 3;
    const bool is_ssh = mark - text >= 3 && str_starts(mark - 3, "ssh");
    if ((end || *user_end == '@') && user_end - user >= SHORTEST_TOKEN && !is_ssh)
        VEC_PUSH(arena, spans, {user, user_end});
    if (end && !is_placeholder(text_of(arena, (Span){user_end + 1, end})))
        VEC_PUSH(arena, spans, {user_end + 1, end});
    return end ? end : mark;
}

static Spans secrets_by_place(Arena *arena, const char *text)
{
    Spans spans = {0};
    for (const char *at = text; (at = strpbrk(at, "= :")); at++)
        at = *at == '='              ? add_assigned(arena, text, at, &spans)
             : *at == ' '            ? add_next_word(arena, text, at, &spans)
             : str_starts(at, "://") ? add_login(arena, text, at, &spans)
                                     : at;
    return spans;
}

static bool is_secret_as_a_whole(Arena *arena, const char *name, const char *value)
{
    return strlen(value) >= SHORTEST_SECRET &&
           (is_secret(arena, hint_of(in_capitals(arena, name, strchr(name, '\0'))), value) ||
            (env_value_looks_random(value) && !str_contains(value, "://"))) &&
           !path_exists(value);
}

const Secrets *secrets_of(Arena *arena, Env env)
{
    Secrets *secrets = ARENA_NEW(arena, Secrets);
    StrList values = {0};
    VEC_EACH (entry, env.entries) {
        const char *value = str_after(*entry, "=");
        if (!value)
            continue;
        const char *name = str_slice(arena, *entry, (size_t)(value - *entry - 1));
        if (is_secret_as_a_whole(arena, name, value)) {
            strlist_push(arena, &values, value);
            strlist_push(arena, &secrets->variables, name);
        }
        const Spans parts = secrets_by_place(arena, value);
        VEC_EACH (part, parts) {
            if (part->end - part->start >= SHORTEST_SECRET) {
                strlist_push(arena, &values, text_of(arena, *part));
                strlist_push(arena, &secrets->variables, NULL);
            }
        }
    }
    secrets->values = word_set_of(arena, values);
    return secrets;
}

/* Orders by start. For equal starts the longest comes first, and then a span that is a variable's whole value. */
static int compare_spans(const void *first, const void *second)
{
    const Span *a = first, *b = second;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return a->end != b->end ? (a->end > b->end ? -1 : 1) : !a->variable - !b->variable;
}

/* In the order of the text, with overlapping spans merged. */
static Spans all_secrets(Arena *arena, const Secrets *secrets, const char *text)
{
    Spans found = secrets_by_place(arena, text), joined = {0};
    const WordMatches matches = word_set_find(arena, secrets->values, text);
    VEC_EACH (match, matches)
        VEC_PUSH(arena, &found, {text + match->start, text + match->end, secrets->variables.items[match->word]});
    if (found.count)
        qsort(found.items, found.count, sizeof *found.items, compare_spans);
    VEC_EACH (span, found) {
        Span *last = joined.count ? &joined.items[joined.count - 1] : NULL;
        if (!last || span->start >= last->end)
            VEC_PUSH(arena, &joined, *span);
        else if (span->end > last->end)
            *last = (Span){last->start, span->end};
    }
    return joined;
}

const char *secrets_hide(Arena *arena, const Secrets *secrets, const char *text)
{
    const Spans spans = text ? all_secrets(arena, secrets, text) : (Spans){0};
    if (!spans.count)
        return text;
    Buf masked = {.arena = arena};
    VEC_EACH (span, spans) {
        buf_append(&masked, text, (size_t)(span->start - text));
        buf_add(&masked, span->variable ? str_format(arena, "$%s", span->variable) : SECRET_MASK);
        text = span->end;
    }
    buf_add(&masked, text);
    return buf_text(&masked);
}

const char *secrets_masked(Arena *arena, const char *text, Env env)
{
    Arena *scratch = arena_new();
    const char *masked = secrets_hide(scratch, secrets_of(scratch, env), text);
    masked = masked == text ? text : str_copy(arena, masked);
    arena_free(scratch);
    return masked;
}

bool text_holds_secret(Arena *arena, const char *text)
{
    return text && secrets_by_place(arena, text).count;
}

const char *secrets_masked_flag(Arena *arena, const char *flag, Env env)
{
    Spans spans = flag ? all_secrets(arena, secrets_of(arena, env), flag) : (Spans){0};
    /* -I/builds/HASH/include has no name, and with a mask it would stand for other folders too. */
    if (spans.count && !memchr(flag, '=', (size_t)(spans.items[0].start - flag)))
        spans = secrets_by_place(arena, flag);
    return spans.count ? str_format(arena, "%.*s" SECRET_MASK "%s", (int)(spans.items[0].start - flag), flag,
                                    spans.items[spans.count - 1].end)
                       : flag;
}
