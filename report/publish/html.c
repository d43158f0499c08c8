/* One page that needs no other file. Its script only adds the filters and the copy buttons. */
#include "base/embedded.h"
#include "base/text.h"
#include "formats/arch.h"
#include "formats/nodeset.h"
#include "report/formats.h"
#include "report/markup.h"
#include "report/publish/outline.h"
#include "report/tree.h"

/* A toolkit's warning recurs in each of its stacks, but is shown once. */
typedef struct {
    const json_t *finding;
    StrList links; /* to those stacks */
} Warning;

typedef struct {
    Arena *arena;
    const Outline *outline;
    Buf page;
    size_t stacks_written;
    VEC(Warning) warnings;
} Html;

static const char *const tone_classes[] = {"plain", "good", "warn", "fixable", "bad", "unknown"};
/* So that colour is never the only sign. */
static const char *const tone_marks[] = {"", "&#10003;", "!", "+", "&#10005;", "?"};

static const char *escaped(const Html *html, const char *text)
{
    return markup_escaped(html->arena, text);
}

static const char *field_html(const Html *html, Field field)
{
    if (str_is_empty(field.text))
        return "";
    if (field.tone)
        return str_format(html->arena, "<span class=\"badge %s\">%s</span>", tone_classes[field.tone],
                          escaped(html, field.text));
    return field.is_code ? str_format(html->arena, "<code>%s</code>", escaped(html, field.text))
                         : escaped(html, field.text);
}

static void add_table(Html *html, const Section *table)
{
    buf_add(&html->page, "<div class=\"scroll\"><table class=\"list\">\n<thead><tr>");
    VEC_EACH (heading, table->headings)
        buf_format(&html->page, "<th scope=\"col\">%s</th>", escaped(html, *heading));
    buf_add(&html->page, "</tr></thead>\n<tbody>\n");
    VEC_EACH (row, table->rows) {
        buf_add(&html->page, "<tr>");
        VEC_EACH (field, *row)
            buf_format(&html->page, "<td>%s</td>", field_html(html, *field));
        buf_add(&html->page, "</tr>\n");
    }
    buf_add(&html->page, "</tbody></table></div>\n");
}

/* `more` is HTML. */
static void add_finding(Html *html, const json_t *finding, bool is_open, const char *more)
{
    Arena *arena = html->arena;
    const StrList evidence = tree_get_texts(arena, finding, "evidence"),
                  hosts = tree_get_texts(arena, finding, "hosts");
    buf_format(&html->page, "<details class=\"finding %s\"%s><summary><b>%s</b> %s <code>%s</code></summary>\n",
               tone_classes[severity_tone(finding)], is_open ? " open" : "",
               escaped(html, tree_get_text(finding, "severity")), escaped(html, tree_get_text(finding, "summary")),
               escaped(html, tree_get_text(finding, "id")));
    if (hosts.count)
        buf_format(&html->page, "<p>On <code>%s</code></p>\n", escaped(html, nodeset_fold(arena, hosts)));
    if (evidence.count)
        buf_format(&html->page, "<pre>%s</pre>\n", escaped(html, strlist_join(arena, evidence, "\n")));
    buf_format(&html->page, "<p class=\"remedy\">%s</p>%s</details>\n", escaped(html, tree_get_text(finding, "remedy")),
               more);
}

/* A warning's number on the page, or 0 if it is not listed yet. */
static size_t warning_number(const Html *html, const json_t *finding)
{
    VEC_EACH (warning, html->warnings)
        if (str_equal(tree_get_text(warning->finding, "id"), tree_get_text(finding, "id")) &&
            str_equal(tree_get_text(warning->finding, "summary"), tree_get_text(finding, "summary")) &&
            str_equal(tree_get_text(warning->finding, "remedy"), tree_get_text(finding, "remedy")))
            return (size_t)(warning - html->warnings.items) + 1;
    return 0;
}

static void refer_to_warning(Html *html, const json_t *cell, const json_t *finding)
{
    Arena *arena = html->arena;
    if (!warning_number(html, finding))
        VEC_PUSH(arena, &html->warnings, {finding});
    const size_t number = warning_number(html, finding);
    strlist_push_new(arena, &html->warnings.items[number - 1].links,
                     str_format(arena, "<a href=\"#stack-%zu\">%s</a>", html->stacks_written,
                                escaped(html, cell_name(arena, cell))));
    buf_format(&html->page, "<a class=\"badge warn\" href=\"#warning-%zu\">%s</a>\n", number,
               escaped(html, tree_get_text(finding, "id")));
}

static void add_warnings(Html *html)
{
    Arena *arena = html->arena;
    if (!html->warnings.count)
        return;
    buf_add(&html->page, "<section>\n<h2>Warnings</h2>\n");
    VEC_EACH (warning, html->warnings) {
        buf_format(&html->page, "<div id=\"warning-%td\">", warning - html->warnings.items + 1);
        add_finding(html, warning->finding, true,
                    str_format(arena, "<p class=\"faint\">In %s: %s</p>", counted(arena, warning->links.count, "stack"),
                               strlist_join(arena, warning->links, ", ")));
        buf_add(&html->page, "</div>\n");
    }
    buf_add(&html->page, "</section>\n");
}

/* The attributes by which page.js filters a stack. */
static const char *stack_data(const Html *html, const json_t *cell)
{
    return str_format(html->arena, "data-state=\"%s\" data-gpus=\"%s\"",
                      tone_classes[state_field(cell_state(cell)).tone],
                      escaped(html, strlist_join(html->arena, cell_archs(html->arena, cell), " ")));
}

static void add_line_to_copy(Html *html, const char *line)
{
    buf_format(&html->page, "<div class=\"line\"><code>%s</code><button type=\"button\" hidden>Copy</button></div>\n",
               escaped(html, line));
}

static void add_stack(Html *html, const json_t *cell)
{
    Arena *arena = html->arena;
    const char *range = cell_arch_range(arena, cell), *versions = cell_versions(arena, cell);
    const json_t *finding;
    size_t index;
    buf_format(&html->page, "<li class=\"stack\" id=\"stack-%zu\" %s>%s<div>\n", ++html->stacks_written,
               stack_data(html, cell), field_html(html, cell_field(cell)));
    add_line_to_copy(html, cell_load(arena, cell));
    buf_format(&html->page, "<p class=\"faint\">%s%s%s</p>\n", escaped(html, versions),
               range && *versions ? " &middot; " : "", escaped(html, range));
    if (cell_state(cell) == CELL_UNTRIED)
        buf_format(&html->page, "<p>%s</p>\n", escaped(html, tree_get_text(cell, "not_tried")));
    json_array_foreach (json_object_get(cell, "findings"), index, finding)
        if (severity_tone(finding) == TONE_BAD)
            add_finding(html, finding, false, "");
        else if (severity_tone(finding) == TONE_WARN)
            refer_to_warning(html, cell, finding);
    if (cell_state(cell) == CELL_FIXABLE) {
        buf_format(&html->page, "<p class=\"faint\">It %s with the fixes in effect:</p>\n",
                   cell_is_quick(cell) ? "may build" : "builds");
        add_line_to_copy(html, cell_cured_line(arena, cell));
    }
    buf_add(&html->page, "</div></li>\n");
}

static void add_section(Html *html, const Section *section)
{
    const json_t *item;
    size_t index;
    buf_format(&html->page, "<section%s>\n<h2>%s</h2>\n", section->kind == SECTION_STACKS ? " class=\"filtered\"" : "",
               escaped(html, section->title));
    if (section->kind == SECTION_TABLE) {
        add_table(html, section);
    } else if (section->kind == SECTION_TEXT) {
        buf_format(&html->page, "<pre>%s</pre>\n", escaped(html, section->text));
    } else if (section->kind == SECTION_FINDINGS) {
        json_array_foreach (section->items, index, item)
            add_finding(html, item, severity_tone(item) != TONE_UNKNOWN, "");
    } else {
        buf_add(&html->page, "<ul class=\"stacks\">\n");
        json_array_foreach (section->items, index, item)
            add_stack(html, item);
        buf_add(&html->page, "</ul>\n");
    }
    buf_add(&html->page, "</section>\n");
}

static void add_grid_cell(Html *html, const json_t *cell)
{
    size_t number = 0;
    VEC_EACH (stack, html->outline->stacks)
        number = *stack == cell ? (size_t)(stack - html->outline->stacks.items) + 1 : number;
    if (!number) {
        buf_add(&html->page, "<td></td>");
        return;
    }
    const Field state = cell_field(cell);
    const char *cause = tree_get_text(cell_cause(cell), "summary");
    buf_format(&html->page,
               "<td><a class=\"%s\" href=\"#stack-%zu\" title=\"%s\" %s><i aria-hidden=\"true\">%s</i> "
               "<span>%s</span> <small>%s</small></a></td>",
               tone_classes[state.tone], number, escaped(html, cause ? cause : cell_load(html->arena, cell)),
               stack_data(html, cell), tone_marks[state.tone], state.text,
               escaped(html, tree_get_text(cell_cause(cell), "id")));
}

/* A narrow screen may break a name after its slashes. */
static const char *breakable(const Html *html, const char *name)
{
    return str_replace(html->arena, escaped(html, name), "/", "/<wbr>");
}

static bool has_state(const Outline *outline, CellState state)
{
    VEC_EACH (cell, outline->stacks)
        if (cell_state(*cell) == state)
            return true;
    return false;
}

static void add_grid(Html *html)
{
    static const char *const meanings[CELL_STATE_COUNT] = {
        "builds", "builds, with a warning", "fails, and cucanary has a fix", "fails", "could not be judged"};
    static const char *const quick_meanings[CELL_STATE_COUNT] = {"passed --quick, which builds no kernel",
                                                                 "passed --quick, with a warning",
                                                                 "fails, and cucanary may have a fix"};
    const bool is_quick = html->outline->stacks.count && cell_is_quick(html->outline->stacks.items[0]);
    const Grid *grid = &html->outline->grid;
    buf_add(&html->page, "<section class=\"filtered\">\n<div class=\"scroll\"><table class=\"grid\">\n"
                         "<thead><tr><th scope=\"col\">Compiler and MPI</th>");
    for (size_t column = 0; column < grid->toolkits.count; column++) {
        const char *range = NULL;
        VEC_EACH (row, grid->rows)
            range = range ? range : cell_arch_range(html->arena, row->cells[column]);
        buf_format(&html->page, "<th scope=\"col\">%s <small>%s</small></th>",
                   breakable(html, grid->toolkits.items[column]), escaped(html, range));
    }
    buf_add(&html->page, "</tr></thead>\n<tbody>\n");
    VEC_EACH (row, grid->rows) {
        buf_format(&html->page, "<tr><th scope=\"row\">%s <small>%s</small></th>", breakable(html, row->compiler),
                   breakable(html, row->mpi));
        for (size_t column = 0; column < grid->toolkits.count; column++)
            add_grid_cell(html, row->cells[column]);
        buf_add(&html->page, "</tr>\n");
    }
    buf_add(&html->page, "</tbody></table></div>\n<ul class=\"legend\">");
    for (CellState state = 0; state < CELL_STATE_COUNT; state++)
        if (has_state(html->outline, state))
            buf_format(&html->page, "<li><span class=\"badge %s\">%s</span> %s</li>",
                       tone_classes[state_field(state).tone], tone_marks[state_field(state).tone],
                       is_quick && quick_meanings[state] ? quick_meanings[state] : meanings[state]);
    buf_add(&html->page, "</ul>\n</section>\n");
}

static void add_filters(Html *html)
{
    Arena *arena = html->arena;
    StrList archs = {0};
    VEC_EACH (cell, html->outline->stacks) {
        const StrList own = cell_archs(arena, *cell);
        VEC_EACH (name, own)
            strlist_push_new(arena, &archs, *name);
    }
    strlist_sort(&archs);
    buf_add(&html->page,
            "<form id=\"filters\" hidden>\n<label>GPU <select name=\"gpu\"><option value=\"\">any</option>");
    VEC_EACH (name, archs) {
        Arch arch;
        const char *models = arch_parse_one(*name, &arch) ? arch_examples(arena, arch.number) : NULL;
        buf_format(&html->page, "<option value=\"%s\">%s%s%s</option>", escaped(html, *name), escaped(html, *name),
                   models ? ": " : "", escaped(html, models));
    }
    buf_add(&html->page, "</select></label>\n<label>Verdict <select name=\"verdict\"><option value=\"\">any</option>"
                         "<option value=\"pass\">passes</option><option value=\"fixable\">fixable</option>"
                         "<option value=\"fail\">fails</option></select></label>\n<output></output>\n</form>\n");
}

static void add_header(Html *html, const char *host)
{
    const Outline *outline = html->outline;
    const char *title =
        escaped(html, host ? str_format(html->arena, "%s on %s", outline->title, host) : outline->title);
    buf_format(&html->page,
               "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
               "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
               "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
               "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
               "<title>%s</title>\n<style>\n%s</style>\n</head>\n<body>\n<main>\n<header>\n<h1>%s</h1>\n"
               "<p class=\"headline %s\">%s</p>\n<dl>\n",
               title, embedded_text("report/templates/page.css"), title, tone_classes[outline->headline.tone],
               escaped(html, outline->headline.text));
    VEC_EACH (row, outline->about.rows)
        buf_format(&html->page, "<div><dt>%s</dt><dd>%s</dd></div>\n", row->items[0].text,
                   field_html(html, row->items[1]));
    buf_add(&html->page, "</dl>\n</header>\n");
}

const char *format_html(Arena *arena, const json_t *report, const char *plain)
{
    const Outline outline = outline_of(arena, report, plain);
    Html html = {arena, &outline, {.arena = arena}};
    add_header(&html, outline.host);
    if (outline.grid.rows.count) {
        add_filters(&html);
        add_grid(&html);
    }
    VEC_EACH (section, outline.sections)
        add_section(&html, section);
    add_warnings(&html);
    buf_add(&html.page, "<footer>Written by cucanary " CUCANARY_VERSION "</footer>\n</main>\n");
    if (outline.stacks.count)
        buf_format(&html.page, "<script>\n%s</script>\n", embedded_text("report/templates/page.js"));
    buf_add(&html.page, "</body>\n</html>\n");
    return buf_text(&html.page);
}
