/* CommonMark with tables, as wikis and CI summaries read it. */
#include "base/text.h"
#include "formats/nodeset.h"
#include "report/formats.h"
#include "report/publish/outline.h"
#include "report/tree.h"

#include <ctype.h>
#include <string.h>

static const char *const tone_marks[] = {"", "\u2705 ", "\u26A0\uFE0F ", "\U0001F527 ", "\u274C ", ""};

static const char *one_line(Arena *arena, const char *text)
{
    return text_printable(arena, strlist_join(arena, str_split(arena, text, "\n"), " "));
}

/* Character references, since the dialects disagree on what a backslash escapes. The text never starts a line. */
static const char *escaped(Arena *arena, const char *text)
{
    Buf plain = {.arena = arena};
    const char *line = one_line(arena, text);
    for (const char *at = line; *at; at++) {
        const bool is_inner = at > line && isalnum((unsigned char)at[-1]) && isalnum((unsigned char)at[1]);
        if (strchr("\\`*[]<>|&~#${}@", *at) || (*at == '_' && !is_inner) || str_starts(at, "://"))
            buf_format(&plain, "&#%d;", *at);
        else
            buf_add_char(&plain, *at);
    }
    return buf_text(&plain);
}

static const char *code(Arena *arena, const char *text)
{
    return strpbrk(text, "`|") ? escaped(arena, text) : str_format(arena, "`%s`", one_line(arena, text));
}

static const char *field_text(Arena *arena, Field field)
{
    if (str_is_empty(field.text))
        return "";
    return field.is_code ? code(arena, field.text)
                         : str_format(arena, "%s%s", tone_marks[field.tone], escaped(arena, field.text));
}

static void add_row(Buf *text, StrList fields)
{
    buf_format(text, "| %s |\n", strlist_join(text->arena, fields, " | "));
}

static void add_headings(Buf *text, StrList headings)
{
    add_row(text, headings);
    for (size_t i = 0; i < headings.count; i++)
        buf_add(text, "|---");
    buf_add(text, "|\n");
}

static void add_table(Buf *text, const Section *table)
{
    add_headings(text, table->headings);
    VEC_EACH (row, table->rows) {
        StrList fields = {0};
        VEC_EACH (field, *row)
            strlist_push(text->arena, &fields, field_text(text->arena, *field));
        add_row(text, fields);
    }
}

/* Indented, since no text can end such a block. */
static void add_block(Buf *text, StrList lines)
{
    VEC_EACH (line, lines)
        buf_format(text, "    %s\n", text_printable(text->arena, *line));
}

static void add_finding(Buf *text, const json_t *finding)
{
    Arena *arena = text->arena;
    const StrList hosts = tree_get_texts(arena, finding, "hosts"),
                  remedy = str_split(arena, tree_get_text(finding, "remedy"), "\n");
    StrList lines = tree_get_texts(arena, finding, "evidence");
    VEC_EACH (line, remedy)
        strlist_push(arena, &lines, str_format(arena, "-> %s", *line));
    buf_format(text, "%s**%s** %s: %s%s%s\n\n", tone_marks[severity_tone(finding)],
               escaped(arena, tree_get_text(finding, "severity")), escaped(arena, tree_get_text(finding, "id")),
               escaped(arena, tree_get_text(finding, "summary")), hosts.count ? ", on " : "",
               hosts.count ? code(arena, nodeset_fold(arena, hosts)) : "");
    add_block(text, lines);
}

static void add_stack(Buf *text, const json_t *cell)
{
    Arena *arena = text->arena;
    add_row(text, STRLIST(arena, field_text(arena, cell_field(cell)), code(arena, cell_load(arena, cell)),
                          escaped(arena, cell_arch_range(arena, cell)), escaped(arena, cell_reason(arena, cell))));
}

static const char *grid_text(Arena *arena, const json_t *cell)
{
    const char *state = field_text(arena, cell_field(cell)), *cause = tree_get_text(cell_cause(cell), "id");
    return cause ? str_format(arena, "%s: %s", state, escaped(arena, cause)) : state;
}

static void add_grid(Buf *text, const Grid *grid)
{
    Arena *arena = text->arena;
    StrList headings = STRLIST(arena, "Compiler", "MPI");
    VEC_EACH (toolkit, grid->toolkits)
        strlist_push(arena, &headings, escaped(arena, *toolkit));
    buf_add(text, "\n");
    add_headings(text, headings);
    VEC_EACH (row, grid->rows) {
        StrList fields = STRLIST(arena, escaped(arena, row->compiler), escaped(arena, row->mpi));
        for (size_t column = 0; column < grid->toolkits.count; column++)
            strlist_push(arena, &fields, row->cells[column] ? grid_text(arena, row->cells[column]) : "");
        add_row(text, fields);
    }
}

static void add_section(Buf *text, const Section *section)
{
    const json_t *item;
    size_t index;
    buf_format(text, "\n## %s\n\n", section->title);
    if (section->kind == SECTION_TABLE) {
        add_table(text, section);
    } else if (section->kind == SECTION_TEXT) {
        add_block(text, str_fields(text->arena, str_trim(text->arena, section->text), '\n'));
    } else if (section->kind == SECTION_FINDINGS) {
        json_array_foreach (section->items, index, item) {
            buf_add(text, index ? "\n" : "");
            add_finding(text, item);
        }
    } else {
        add_headings(text, STRLIST(text->arena, "Verdict", "Line", "GPUs", "Cause"));
        json_array_foreach (section->items, index, item)
            add_stack(text, item);
    }
}

const char *format_markdown(Arena *arena, const json_t *report, const char *plain)
{
    const Outline outline = outline_of(arena, report, plain);
    Buf text = {.arena = arena};
    buf_format(&text, "# %s%s%s\n\n%s**%s**\n%s", escaped(arena, outline.title), outline.host ? " on " : "",
               escaped(arena, outline.host), tone_marks[outline.headline.tone], escaped(arena, outline.headline.text),
               outline.about.rows.count ? "\n" : "");
    VEC_EACH (row, outline.about.rows)
        buf_format(&text, "- %s: %s\n", row->items[0].text, field_text(arena, row->items[1]));
    if (outline.grid.rows.count)
        add_grid(&text, &outline.grid);
    VEC_EACH (section, outline.sections)
        add_section(&text, section);
    return buf_text(&text);
}
