#include "search/complaints.h"

#include "run/process.h"

#include <ctype.h>
#include <string.h>

static bool is_echoed_command(const char *line)
{
    return str_contains(line, " -o ") || str_contains(line, " -c ");
}

const char *complaints_in(Arena *arena, const char *output)
{
    enum { MOST_READ = 64 << 10 };
    const size_t length = strlen(output);
    const StrList lines = str_split(arena, output + (length > MOST_READ ? length - MOST_READ : 0), "\n");
    Buf kept = {.arena = arena};
    VEC_EACH (line, lines)
        if (!is_echoed_command(*line))
            buf_format(&kept, "%s\n", *line);
    return buf_text(&kept);
}

static bool is_name_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

bool complaints_name(const char *complaints, const char *text)
{
    enum { SHORTEST = 4 };
    const size_t length = text ? strlen(text) : 0;
    for (const char *at = complaints; length >= SHORTEST && (at = strstr(at, text)); at++)
        if ((at == complaints || !is_name_character(at[-1])) && !is_name_character(at[length]))
            return true;
    return false;
}

bool complaints_name_flag(Arena *arena, const char *complaints, const char *flag)
{
    const StrList parts = str_split(arena, flag, " ,=");
    VEC_EACH (part, parts)
        if (complaints_name(complaints, *part) ||
            (str_fits(*part, "-[DUILBx]?*") && complaints_name(complaints, *part + 2)) ||
            (str_fits(*part, "-W???*") && str_contains(complaints, str_format(arena, "[-Werror=%s]", *part + 2))) ||
            (str_starts(*part, "-l") && str_contains(complaints, *part)))
            return true;
    return false;
}

bool complaints_refuse_flag(Arena *arena, const char *complaints, const char *flag)
{
    static const char refusal[] =
        "(?i)(?:unrecogni[sz]ed|unknown|invalid|unsupported|illegal) (?:[\\w-]+ ){0,2}"
        "(?:option|argument|switch|flag|value|CPU)|bad value|not recogni[sz]ed|expected a number";
    const StrList lines = str_split(arena, complaints, "\n");
    VEC_EACH (line, lines)
        if (complaints_name_flag(arena, *line, flag) && !strcasestr(*line, "warning") &&
            str_capture(arena, *line, refusal))
            return true;
    return false;
}

/* A line's letters, without colours and without the words that change from run to run, such as /tmp/ccA4xQ.o. */
static void add_essence(Buf *essence, const char *line)
{
    for (const char *at = line; *at;) {
        const size_t start = essence->length;
        bool varies = false;
        for (; *at && *at != ' '; at++) {
            if (at[0] == '\033' && at[1] == '[') {
                at += 2 + strspn(at + 2, "0123456789;");
                if (!*at)
                    at--;
                continue;
            }
            varies |= *at == '/' || isdigit((unsigned char)*at);
            if (isalpha((unsigned char)*at))
                buf_add_char(essence, *at);
        }
        if (varies && essence->data) {
            essence->length = start;
            essence->data[start] = '\0';
        }
        if (*at == ' ')
            at++;
    }
}

static const char *essence_of(Arena *arena, const char *text)
{
    Buf essence = {.arena = arena};
    const StrList lines = str_split(arena, text, "\n");
    VEC_EACH (line, lines)
        add_essence(&essence, *line);
    return buf_text(&essence);
}

/* Whether `known` has the first few complaints of `output`, or its last line if none looks like one. */
static bool has_complaints_of(const char *known, const char *output, size_t most)
{
    Arena *arena = arena_new();
    const char *essence = essence_of(arena, known);
    const StrList lines = str_split(arena, output, "\n");
    size_t compared = 0;
    bool has_all = true;
    /* A command that is echoed has the very flags that a trial changes, such as -Werror. */
    VEC_EACH (line, lines)
        if (line_reports_error(*line) && !is_echoed_command(*line) && compared++ < most)
            has_all = has_all && str_contains(essence, essence_of(arena, *line));
    if (!compared && lines.count && !is_echoed_command(lines.items[lines.count - 1]))
        has_all = str_contains(essence, essence_of(arena, lines.items[lines.count - 1]));
    arena_free(arena);
    return has_all;
}

bool failures_are_alike(const char *failure, const char *output)
{
    enum { MOST_COMPARED = 20 };
    return has_complaints_of(failure, output, MOST_COMPARED);
}

bool failure_recurs(const char *failure, const char *output)
{
    return has_complaints_of(output, failure, 1);
}
