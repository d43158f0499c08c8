#include "report/page.h"

#include "base/text.h"
#include "report/tree.h"
#include "report/wrap.h"

#include <string.h>

static void add_styled(Page *page, Style style, const char *text)
{
    static const char *const codes[] = {"", "1", "2", "32", "1;31", "1;33", "36"};
    text = text_printable(page->arena, text);
    if (page->colour && style != STYLE_PLAIN)
        buf_format(&page->text, "\033[%sm%s\033[0m", codes[style], text);
    else
        buf_add(&page->text, text);
}

void page_add(Page *page, Style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_styled(page, style, str_vformat(page->arena, format, arguments));
    va_end(arguments);
}

void page_line(Page *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_styled(page, STYLE_PLAIN, str_vformat(page->arena, format, arguments));
    va_end(arguments);
    page_end_line(page);
}

void page_end_line(Page *page)
{
    const char *text = buf_text(&page->text), *end = memrchr(text, '\n', page->text.length);
    const size_t start = end ? (size_t)(end + 1 - text) : 0;
    const char *line = str_copy(page->arena, text + start);
    page->text.length = start;
    buf_format(&page->text, "%s\n", line_wrapped(page->arena, line, page->width));
}

void page_block(Page *page, Style style, const char *indent, const char *text)
{
    const StrList lines = str_split(page->arena, text, "\n");
    VEC_EACH (line, lines) {
        add_styled(page, style, str_format(page->arena, "%s%s", indent, *line));
        buf_add_char(&page->text, '\n');
    }
}

void page_gap(Page *page)
{
    while (page->text.length &&
           !str_ends(buf_text(&page->text) + (page->text.length > 2 ? page->text.length - 2 : 0), "\n\n"))
        buf_add_char(&page->text, '\n');
}

void page_finding(Page *page, const json_t *finding)
{
    const char *severity = tree_get_text(finding, "severity");
    const Style style = str_equal(severity, "error")     ? STYLE_BAD
                        : str_equal(severity, "warning") ? STYLE_WARN
                                                         : STYLE_NOTE;
    if (style == STYLE_NOTE && page->verbosity == VERBOSITY_QUIET)
        return;
    page_gap(page);
    page_add(page, style, "%s[%s]", severity, tree_get_text(finding, "id"));
    page_add(page, STYLE_STRONG, ": %s", tree_get_text(finding, "summary"));
    page_end_line(page);
    const StrList remedy = str_split(page->arena, tree_get_text(finding, "remedy"), "\n");
    VEC_EACH (line, remedy) {
        page_add(page, STYLE_GOOD, "  -> ");
        page_line(page, "%s", *line);
    }
    const StrList evidence = tree_get_texts(page->arena, finding, "evidence");
    /* A healthy machine often has a note or two, and its report should stay short. */
    if (style == STYLE_NOTE && remedy.count && page->verbosity != VERBOSITY_VERBOSE)
        return;
    VEC_EACH (line, evidence)
        page_line(page, "  %s", *line);
}

void page_findings(Page *page, const json_t *report)
{
    size_t index;
    const json_t *findings = json_object_get(report, "findings"), *finding;
    json_array_foreach (findings, index, finding)
        page_finding(page, finding);
}

void page_tally(Page *page, const json_t *report)
{
    size_t index, errors = 0, warnings = 0;
    const json_t *findings = json_object_get(report, "findings"), *finding;
    json_array_foreach (findings, index, finding) {
        errors += str_equal(tree_get_text(finding, "severity"), "error");
        warnings += str_equal(tree_get_text(finding, "severity"), "warning");
    }
    page_add(page, errors ? STYLE_BAD : STYLE_GOOD, "%s", errors ? counted(page->arena, errors, "error") : "no errors");
    if (warnings) {
        page_add(page, STYLE_PLAIN, ", ");
        page_add(page, STYLE_WARN, "%s", counted(page->arena, warnings, "warning"));
    }
}

const char *counted(Arena *arena, size_t count, const char *noun)
{
    return str_format(arena, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}
