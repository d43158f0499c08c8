#include "diagnose/log/clean.h"

#include <limits.h>
#include <string.h>

enum { LABEL_LIMIT = 64 };

typedef struct {
    const char *from, *to;
} Spelling;

/* A NULL replacement marks a way of writing the escape character. */
static const Spelling spellings[] = {
    {"\033", NULL},       {"^[", NULL},         {"\\u001b", NULL},
    {"\\x1b", NULL},      {"\\033", NULL},      {"␛", NULL},
    {"`", "'"},           {"\"", "'"},          {"‘", "'"},
    {"’", "'"},           {"“", "'"},           {"”", "'"},
    {"„", "'"},           {"«", "'"},           {"»", "'"},
    {"「", "'"},          {"」", "'"},          {"´", "'"},
    {"：", ": "},         {"\xc2\xa0", " "},    {"\xe2\x80\xaf", " "},
    {"\xef\xbb\xbf", ""}, {"\xe2\x80\x8b", ""}, {"\t", " "},
    {"\r", "^M"},         {"\\n", " "},         {"\\\"", "'"},
    {"\\'", "'"},         {"\\_", "_"},         {"\\*", "*"},
    {"&quot;", "'"},      {"&#39;", "'"},       {"&#x27;", "'"},
    {"&lt;", "<"},        {"&gt;", ">"},        {"&amp;", "&"},
    {"&nbsp;", " "},
};

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static bool has_prefix(const char *at, const char *end, const char *prefix)
{
    const size_t length = strlen(prefix);
    return (size_t)(end - at) >= length && !memcmp(at, prefix, length);
}

/* Skips what follows an escape character: a control sequence, a hyperlink or a choice of character set. */
static const char *skip_escape(const char *at, const char *end)
{
    if (at < end && *at == ']') {
        while (at < end && *at != '\a' && *at != '\033')
            at++;
        return at;
    }
    if (at < end && (*at == '[' || *at == '('))
        for (at++; at < end && *at >= ' ' && *at < '@';)
            at++;
    return at < end ? at + 1 : end;
}

/* Web pages drop the escape character and leave "[01;31m[K". Returns `at` when this bracket is no such thing. */
static const char *skip_bare_colour(const char *at, const char *end)
{
    const char *next = at + 1;
    while (next < end && (is_digit(*next) || *next == ';'))
        next++;
    if (next == end || *next != 'm')
        return at;
    if (has_prefix(next, end, "m[K"))
        return next + 3;
    return next > at + 1 && !has_prefix(next, end, "ms]") ? next + 1 : at;
}

static bool is_iso_time(const char *at, const char *end)
{
    return end - at > 16 && is_digit(*at) && at[4] == '-' && at[7] == '-' && at[10] == 'T' && at[13] == ':';
}

static char *put(CleanLine *line, char *out, char character)
{
    const bool after_blank = out > line->storage && out[-1] == ' ';
    if (character == ' ' && out == line->storage)
        line->indent++;
    else if (character == ':' && after_blank)
        out[-1] = ':';
    else if (character != ' ' || !after_blank)
        *out++ = character;
    return out;
}

static const Spelling *find_spelling(const char *at, const char *end)
{
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (*spellings[i].from == *at && has_prefix(at, end, spellings[i].from))
            return &spellings[i];
    return NULL;
}

/* Printable ASCII other than the blank and " & : [ \ ^ `, which may need a change. Most bytes of a log come through
 * here, and comparisons in place of the table make `explain` a tenth slower. */
static bool is_plain(char character)
{
    static const bool plain[UCHAR_MAX + 1] = {
        ['!'] = true, ['#' ... '%'] = true, ['\'' ... '9'] = true, [';' ... 'Z'] = true,
        [']'] = true, ['_'] = true,         ['a' ... '~'] = true,
    };
    return plain[(unsigned char)character];
}

static char *respell(const RawLine *raw, CleanLine *line)
{
    char *out = line->storage;
    const char *end = raw->bytes + raw->length;
    for (const char *at = raw->bytes; at < end;) {
        while (at < end && is_plain(*at))
            *out++ = *at++;
        if (at == end)
            break;
        if (*at == ' ' || *at == ':') {
            out = put(line, out, *at++);
            continue;
        }
        const Spelling *spelling = *at == '[' ? NULL : find_spelling(at, end);
        const char *next = *at == '[' ? skip_bare_colour(at, end) : at;
        if (*at == '\t' && is_iso_time(at + 1, end)) /* a CI job's and step's names stand before it */
            out = line->storage;
        if (spelling && spelling->to) {
            for (const char *to = spelling->to; *to; to++)
                out = put(line, out, *to);
            line->width -= strlen(spelling->from) - 1;
            at += strlen(spelling->from);
        } else if (spelling || next > at) {
            next = spelling ? skip_escape(at + strlen(spelling->from), end) : next;
            line->width -= (size_t)(next - at);
            at = next;
        } else {
            line->width -= (*at & 0xc0) == 0x80;
            if ((unsigned char)*at >= ' ')
                *out++ = *at;
            at++;
        }
    }
    return out;
}

/* "[12:00:01]", "[ 40%]", "[rank0]:" or "[1,0]<stderr>:", but not "[ERROR]", which is part of the message. */
static size_t bracketed_prefix(const char *text)
{
    const size_t length = strcspn(text, "]");
    const bool counts = is_digit(text[1]) || text[1] == ' ';
    if (!text[length] || length > LABEL_LIMIT ||
        (!counts && (memmem(text, length, "rror", 4) || memmem(text, length, "RROR", 4) ||
                     memmem(text, length, "FAIL", 4) || memmem(text, length, "FATAL", 5))))
        return 0;
    if (str_starts(text + length, "]<std"))
        return length + strcspn(text + length, ":");
    return length + 1;
}

/* A time, a rank or a line number, but not the number that gcc puts before a line of source. */
static size_t numeric_prefix(const char *text, bool indented)
{
    const size_t length = strspn(text, "0123456789:.,-+/TZ");
    const bool bare = strspn(text, "0123456789") == length;
    if ((text[length] && text[length] != ' ') || (bare && (!indented || str_starts(text + length, " |"))))
        return 0;
    return length;
}

static size_t named_prefix(const char *text)
{
    static const char *const labels[] = {"cargo:warning=", "cargo::warning=", "npm ERR! ", "npm error ", "remote: ",
                                         "DEBUG ",         "INFO ",           "Step #",    "│",          "╰─>"};
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        if (*text == *labels[i] && str_starts(text, labels[i]))
            return strlen(labels[i]);
    const size_t word = (size_t)(strchrnul(text, ' ') - text);
    if (!word || word > LABEL_LIMIT)
        return 0;
    if (str_starts(text + word, " |") && (!text[word + 2] || text[word + 2] == ' ')) /* docker compose */
        return word + 2;
    if (text[word - 1] == '>' && !memchr(text, '<', word)) /* nix, and replies that name their author */
        return word;
    if (word == strlen("warning:") && str_starts(text, "warning: ")) { /* cargo's "warning: crate@1.0: " */
        const size_t crate = strcspn(text + word + 1, " ");
        return memchr(text + word + 1, '@', crate) ? word + 1 + crate : 0;
    }
    return 0;
}

/* "(Worker pid=12)", as Ray and its like mark a process's output. */
static size_t worker_prefix(const char *text)
{
    const size_t length = strcspn(text, ")");
    return text[length] && length <= LABEL_LIMIT && memmem(text, length, "pid=", 4) ? length + 1 : 0;
}

static size_t prefix_length(const char *text, bool indented)
{
    if (*text == '>' || *text == ':')
        return 1;
    if (*text == '[')
        return bracketed_prefix(text);
    if (*text == '(')
        return worker_prefix(text);
    if (*text == 'E' && str_starts(text, "ERROR ") && is_digit(text[6]) && text[7] &&
        text[8] == '-') /* before a date */
        return strlen("ERROR");
    if (*text == '#' && is_digit(text[1]))
        return 1 + numeric_prefix(text + 1, true);
    if (*text == '|' || *text == '*')
        return text[strspn(text, "|*")] <= ' ' ? strspn(text, "|*") : 0;
    return is_digit(*text) ? numeric_prefix(text, indented) : named_prefix(text);
}

/* A line that was pasted into Markdown as **bold** or as `code`. Returns the width of the mark at each end. */
static size_t emphasis(const char *text, const char *end)
{
    if (end - text > 4 && has_prefix(text, end, "**") && text[2] != '*' && has_prefix(end - 2, end, "**"))
        return 2;
    const char *second_quote = *text == '\'' ? strchr(text + 1, '\'') : NULL;
    if (!second_quote || end[-1] != '\'')
        return 0;
    /* The line 'a' and 'b' starts and ends with a quote too, but is not quoted as a whole. */
    return strchr(text, ' ') && (second_quote == end - 1 || second_quote[-1] == ' ');
}

void log_clean(const RawLine *raw, CleanLine *line)
{
    line->number = raw->number;
    line->cut = raw->cut;
    line->width = raw->length;
    line->indent = 0;
    char *end = respell(raw, line);
    line->ends_in_blank = end > line->storage && end[-1] == ' ';
    end -= line->ends_in_blank;
    *end = '\0';
    const char *text = line->storage;
    for (size_t length; *text && (length = prefix_length(text, line->indent || text > line->storage));)
        text += length + (text[length] == ' ');
    const size_t mark = emphasis(text, end);
    text += mark;
    end -= mark;
    *end = '\0';
    line->text = text;
    line->length = (size_t)(end - text);
}
