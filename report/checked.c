/* When, where and with what a report was made. */
#include "report/examination.h"

#include "base/text.h"
#include "report/tree.h"

const char *report_time(Arena *arena, const json_t *report)
{
    const char *stamp = tree_get_text(json_object_get(report, "checked"), "time");
    const char *minute = stamp ? str_capture(arena, stamp, "^[0-9-]{10}T[0-9:]{5}") : NULL;
    return minute ? str_format(arena, "%s UTC", str_replace(arena, minute, "T", " ")) : NULL;
}

const char *report_system(Arena *arena, const json_t *report)
{
    const json_t *facts = json_object_get(report, "facts"), *os = json_object_get(facts ? facts : report, "os");
    const char *id = tree_get_text(os, "id"), *glibc = tree_get_text(os, "glibc"),
               *root = tree_get_text(report, "root");
    StrList parts =
        STRLIST(arena, id ? strlist_join(arena, STRLIST(arena, id, tree_get_text(os, "version")), " ") : NULL);
    STRLIST_ADD(arena, &parts, glibc ? str_format(arena, "glibc %s", glibc) : NULL);
    STRLIST_ADD(arena, &parts, root ? str_format(arena, "in %s", root) : NULL);
    return parts.count ? strlist_join(arena, parts, ", ") : NULL;
}

void page_checked(Page *page, const json_t *report)
{
    Arena *arena = page->arena;
    const json_t *checked = json_object_get(report, "checked");
    const StrList modules = tree_get_texts(arena, checked, "modules"),
                  options = tree_get_texts(arena, checked, "options");
    if (!report_time(arena, report) || page->verbosity == VERBOSITY_QUIET)
        return;
    bool tells_more = false;
    VEC_EACH (module, modules)
        tells_more |= !strlist_has(options, *module);
    page_add(page, STYLE_FAINT, "Checked %s%s%s%s%s", report_time(arena, report), options.count ? " with " : "",
             text_shell_line(arena, options), tells_more ? "; modules: " : "",
             tells_more ? strlist_join(arena, modules, " ") : "");
    page_end_line(page);
}
