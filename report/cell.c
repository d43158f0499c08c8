#include "report/cell.h"

#include "base/text.h"
#include "report/tree.h"

#include <ctype.h>
#include <string.h>

bool cell_passes(const json_t *cell)
{
    return str_equal(tree_get_text(cell, "verdict"), "pass");
}

bool cell_is_quick(const json_t *cell)
{
    return json_is_true(json_object_get(cell, "quick"));
}

const char *cell_fix_claim(const json_t *cell)
{
    return cell_is_quick(cell) ? "fix may cure" : "fix cures";
}

const json_t *cell_cause(const json_t *cell)
{
    const json_t *worst = json_array_get(json_object_get(cell, "findings"), 0);
    const char *severity = tree_get_text(worst, "severity");
    const bool counts =
        str_equal(severity, "error") || (str_equal(severity, "warning") && !tree_get_text(cell, "not_tried"));
    return counts && tree_get_text(worst, "id") && tree_get_text(worst, "summary") ? worst : NULL;
}

const char *cell_reason(Arena *arena, const json_t *cell)
{
    const json_t *cause = cell_cause(cell);
    return cause ? str_format(arena, "%s (%s)", tree_get_text(cause, "summary"), tree_get_text(cause, "id"))
                 : tree_get_text(cell, "not_tried");
}

CellState cell_state(const json_t *cell)
{
    if (cell_passes(cell))
        return cell_cause(cell) ? CELL_WARNS : CELL_WORKS;
    return !cell_cause(cell)                                ? CELL_UNTRIED
           : json_is_true(json_object_get(cell, "fixable")) ? CELL_FIXABLE
                                                            : CELL_FAILS;
}

static const char *first_text(const char *first, const char *second, const char *otherwise)
{
    return first ? first : second ? second : otherwise;
}

const char *cell_name(Arena *arena, const json_t *cell)
{
    StrList words = tree_get_texts(arena, cell, "modules");
    strlist_extend(arena, &words, tree_get_texts(arena, cell, "options"));
    if (!words.count)
        STRLIST_ADD(arena, &words, "--nvcc", first_text(tree_get_text(cell, "nvcc"), NULL, "?"), "--ccbin",
                    first_text(tree_get_text(cell, "ccbin"), NULL, "?"));
    return text_shell_line(arena, words);
}

const char *cell_load(Arena *arena, const json_t *cell)
{
    const char *line = tree_get_text(cell, "load");
    return str_is_empty(line) ? cell_name(arena, cell) : line;
}

const char *cell_versions(Arena *arena, const json_t *cell)
{
    const char *cuda = tree_get_text(cell, "cuda");
    StrList parts = STRLIST(arena, cuda ? str_format(arena, "CUDA %s", cuda) : NULL);
    STRLIST_ADD(arena, &parts, tree_get_text(cell, "compiler"));
    STRLIST_ADD(arena, &parts, tree_get_text(cell, "mpi"));
    return strlist_join(arena, parts, ", ");
}

StrList cell_archs(Arena *arena, const json_t *cell)
{
    StrList plain = {0};
    const StrList all = tree_get_texts(arena, cell, "archs");
    VEC_EACH (name, all)
        if (**name && isdigit((unsigned char)(*name)[strlen(*name) - 1]))
            strlist_push(arena, &plain, *name);
    return plain;
}

const char *cell_arch_range(Arena *arena, const json_t *cell)
{
    const StrList archs = cell_archs(arena, cell);
    return archs.count ? str_format(arena, "%s to %s", archs.items[0], archs.items[archs.count - 1]) : NULL;
}

static const char *module_for(const json_t *cell, const char *part)
{
    return tree_get_text(json_object_get(cell, "parts"), part);
}

static const char *with_place(Arena *arena, const char *label, const char *path)
{
    return label && path && !str_contains(label, "/") && !str_equal(label, path)
               ? str_format(arena, "%s (%s)", label, path)
               : first_text(path, label, NULL);
}

const char *cell_toolkit(Arena *arena, const json_t *cell)
{
    const char *cuda = tree_get_text(cell, "cuda");
    return first_text(module_for(cell, "toolkit"),
                      with_place(arena, cuda ? str_format(arena, "CUDA %s", cuda) : NULL, tree_get_text(cell, "nvcc")),
                      "no toolkit");
}

const char *cell_compiler(Arena *arena, const json_t *cell)
{
    const bool is_named = strlist_has(tree_get_texts(arena, cell, "options"), "--ccbin");
    return first_text(module_for(cell, "compiler"),
                      is_named ? with_place(arena, tree_get_text(cell, "compiler"), tree_get_text(cell, "ccbin"))
                               : NULL,
                      "default compiler");
}

const char *cell_mpi(Arena *arena, const json_t *cell)
{
    return first_text(module_for(cell, "mpi"),
                      with_place(arena, tree_get_text(cell, "mpi"), tree_get_text(cell, "mpi_wrapper")), NULL);
}

const char *cells_cured(Arena *arena, const json_t *cells, const char *which)
{
    size_t index, fixable = 0;
    const json_t *cell;
    json_array_foreach (cells, index, cell)
        fixable += cell_state(cell) == CELL_FIXABLE;
    return fixable ? str_format(arena, ", and %s %zu %s", cell_fix_claim(json_array_get(cells, 0)), fixable, which)
                   : "";
}

const char *cells_tally(Arena *arena, const json_t *cells, const char *noun)
{
    size_t index, passing = 0;
    const json_t *cell;
    json_array_foreach (cells, index, cell)
        passing += cell_passes(cell);
    return str_format(arena, "%zu of %s pass%s%s", passing, counted(arena, json_array_size(cells), noun),
                      cell_is_quick(json_array_get(cells, 0)) ? " --quick" : "", cells_cured(arena, cells, "more"));
}

void page_cell(Page *page, const json_t *cell)
{
    Arena *arena = page->arena;
    const CellState state = cell_state(cell);
    const json_t *cause = cell_cause(cell);
    const char *range = cell_arch_range(arena, cell), *load = cell_load(arena, cell);
    page_add(page,
             cell_passes(cell)       ? STYLE_GOOD
             : state == CELL_UNTRIED ? STYLE_WARN
                                     : STYLE_BAD,
             "%-6s",
             cell_passes(cell)       ? "ok"
             : state == CELL_UNTRIED ? "?"
                                     : "FAIL");
    page_add(page, STYLE_STRONG, "%s", load);
    if (range && cell_passes(cell))
        page_add(page, STYLE_FAINT, "  # %s", range);
    page_end_line(page);
    if (state == CELL_UNTRIED)
        page_block(page, STYLE_WARN, "        ", tree_get_text(cell, "not_tried"));
    if (!cause)
        return;
    page_add(page, cell_passes(cell) ? STYLE_WARN : STYLE_BAD, "        %s", tree_get_text(cause, "id"));
    if (state == CELL_FIXABLE)
        page_add(page, STYLE_GOOD, " (%s it)", cell_fix_claim(cell));
    page_line(page, ": %s", tree_get_text(cause, "summary"));
}
