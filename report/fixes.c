#include "report/fixes.h"

#include "base/path.h"
#include "report/examination.h"
#include "report/tree.h"

static StrList files_of(Arena *arena, const Fix *fix, const char *folder, const char *fragment_folder)
{
    StrList files = {0};
    if (fix->fragment.name)
        strlist_push(arena, &files, path_join(arena, fragment_folder, fix->fragment.name));
    if (!folder)
        return files;
    VEC_EACH (entry, fix->entries)
        if (entry->text || !fix->fragment.name)
            strlist_push(arena, &files, path_join(arena, folder, entry->path));
    if (fix->ccbin)
        strlist_push(arena, &files, path_join(arena, folder, "bin/nvcc"));
    if (fix->edits.count || fix->by_folder_alone || fix->ccbin || fix->family)
        STRLIST_ADD(arena, &files, path_join(arena, folder, "env.sh"), path_join(arena, folder, "env.csh"));
    return files;
}

static json_t *tree_fix_name(const Fix *fix)
{
    return json_pack("{ss so}", "id", catalogue_rule(fix->id)->name, "summary", tree_text(fix->summary));
}

/* A cure that gives one variable of the user's another value has found its culprit too. */
static Cause culprit_of(const Fix *fix, Env users)
{
    const EnvEdit *edit = fix->edits.count == 1 ? fix->edits.items : NULL;
    return edit && edit->kind == EDIT_SET && env_get(users, edit->variable) ? (Cause){CAUSE_VARIABLE, edit->variable}
                                                                            : fix->finding->cause;
}

static void add_fixes(Arena *arena, json_t *report, const Delivery *delivery)
{
    const Repair *repair = &delivery->repair;
    const char *place = delivery->folder ? delivery->folder : path_parent(arena, delivery->profile);
    json_t *fixes = json_array(), *kept = json_array(), *dropped = json_array();
    json_object_set_new(report, "fixes", fixes);
    json_object_set_new(report, "kept", kept);
    json_object_set_new(report, "dropped", dropped);
    if (!place || repair->end != REPAIR_PROVEN)
        return;
    VEC_EACH (fix, repair->set.fixes) {
        json_t *entry = tree_fix_name(fix);
        json_array_append_new(fix->finding ? fixes : kept, entry);
        if (!fix->finding)
            continue;
        json_object_set_new(entry, "proven_by", tree_texts(fix->proven_by));
        json_object_set_new(entry, "culprit", tree_culprit(culprit_of(fix, repair->set.toolkit->stack.env)));
        json_object_set_new(
            entry, "files",
            tree_texts(files_of(arena, fix, delivery->folder, path_join(arena, place, FRAGMENT_FOLDER))));
    }
    VEC_EACH (fix, repair->dropped)
        json_array_append_new(dropped, tree_fix_name(fix));
}

static void name_final_places(Arena *arena, json_t *report, const Delivery *delivery)
{
    const char *staged = delivery->repair.staged_at;
    if (!staged)
        return;
    if (delivery->folder) {
        tree_substitute(report, (Substitution){staged, delivery->folder, true});
        return;
    }
    const Facts *unfixed = &delivery->repair.set.toolkit->facts;
    tree_substitute(report, (Substitution){path_join(arena, staged, "real/nvcc.profile"), unfixed->profile.path});
    tree_substitute(report, (Substitution){path_join(arena, staged, "real/nvcc"), unfixed->nvcc.place.path});
    tree_substitute(report, (Substitution){path_join(arena, staged, "bin/nvcc"), unfixed->nvcc.place.path});
}

void report_add_delivery(Arena *arena, json_t *report, const Delivery *delivery, bool dry_run)
{
    name_final_places(arena, report, delivery);
    add_fixes(arena, report, delivery);
    report_add_outcome(report, &delivery->outcome, dry_run);
    if (delivery->bypasses_wrapper)
        json_object_set_new(report, "bypassed_wrapper", tree_text(delivery->nvcc));
}

void report_add_outcome(json_t *report, const Outcome *outcome, bool dry_run)
{
    json_object_set_new(report, "changed", json_boolean(outcome->changed));
    json_object_set_new(report, "saved", tree_texts(outcome->saved));
    if (dry_run) {
        json_object_set_new(report, "dry_run", json_true());
        json_object_set_new(report, "diff", tree_text(outcome->diff ? outcome->diff : ""));
    }
}

static void page_fix_names(Page *page, const json_t *report, const char *key, const char *label, const char *why)
{
    const json_t *fixes = json_object_get(report, key), *fix;
    size_t index;
    json_array_foreach (fixes, index, fix) {
        page_add(page, STYLE_NOTE, "%s[%s]", label, tree_get_text(fix, "id"));
        page_line(page, ": %s", tree_get_text(fix, "summary"));
        if (page->verbosity != VERBOSITY_QUIET)
            page_line(page, "  %s", why);
    }
}

void page_saved(Page *page, const json_t *report)
{
    const StrList copies = tree_get_texts(page->arena, report, "saved");
    VEC_EACH (copy, copies)
        page_line(page, "A file that was edited by hand %s saved as %s",
                  json_object_get(report, "dry_run") ? "would be" : "is", *copy);
}

/* One change, such as another compiler, may cure several findings. */
static void page_fix(Page *page, const json_t *report, const char *summary)
{
    Arena *arena = page->arena;
    StrList ids = {0}, proofs = {0};
    const json_t *fix;
    size_t index;
    json_array_foreach (json_object_get(report, "fixes"), index, fix) {
        if (!str_equal(tree_get_text(fix, "summary"), summary))
            continue;
        const StrList own = tree_get_texts(arena, fix, "proven_by");
        strlist_push_new(arena, &ids, tree_get_text(fix, "id"));
        VEC_EACH (proof, own)
            strlist_push_new(arena, &proofs, *proof);
    }
    page_add(page, STYLE_GOOD, "%s[%s]", json_object_get(report, "dry_run") ? "would fix" : "fixed",
             strlist_join(arena, ids, ", "));
    page_line(page, ": %s", summary);
    if (page->verbosity != VERBOSITY_QUIET)
        page_line(page, "  proven by: %s", strlist_join(arena, proofs, ", "));
}

void page_fixes(Page *page, const json_t *report)
{
    const json_t *fixes = json_object_get(report, "fixes"), *fix;
    StrList shown = {0};
    size_t index;
    page_gap(page);
    json_array_foreach (fixes, index, fix) {
        if (!strlist_has(shown, tree_get_text(fix, "summary")))
            page_fix(page, report, tree_get_text(fix, "summary"));
        strlist_push(page->arena, &shown, tree_get_text(fix, "summary"));
    }
    page_fix_names(page, report, "kept", "kept",
                   "an earlier run wrote it, and this one has not shown it to be needless");
    page_fix_names(page, report, "dropped", json_object_get(report, "dry_run") ? "would drop" : "dropped",
                   "this toolkit does not need it");
    page_saved(page, report);
    if (tree_get_text(report, "bypassed_wrapper"))
        page_line(page, "The fix folder runs the toolkit's nvcc directly, without whatever the wrapper %s adds.",
                  tree_get_text(report, "bypassed_wrapper"));
}

void page_diff(Page *page, const json_t *report)
{
    const StrList lines = str_split(page->arena, tree_get_text(report, "diff"), "\n");
    page_gap(page);
    VEC_EACH (line, lines) {
        /* Tabs stay, so that the diff can be applied. */
        const StrList pieces = str_fields(page->arena, *line, '\t');
        VEC_EACH (piece, pieces) {
            page_add(page, **line == '+' ? STYLE_GOOD : **line == '-' ? STYLE_BAD : STYLE_PLAIN, "%s", *piece);
            buf_add_char(&page->text, piece + 1 < pieces.items + pieces.count ? '\t' : '\n');
        }
    }
}

static void page_install_lines(Page *page, const json_t *install, const char *key, const char *title)
{
    page_gap(page);
    page_line(page, "%s", title);
    page_block(page, STYLE_STRONG, "  ", strlist_join(page->arena, tree_get_texts(page->arena, install, key), "\n"));
}

/* The lines that put a fix folder into an image, if the report has them. */
static void page_install(Page *page, const json_t *report)
{
    const json_t *install = json_object_get(report, "install");
    const char *folder = tree_get_text(report, "folder");
    if (!install || page->verbosity == VERBOSITY_QUIET)
        return;
    page_gap(page);
    page_line(page, "The folder is %s on this machine. It works only as %s in the image.", folder,
              tree_get_text(install, "path"));
    page_install_lines(page, install, "containerfile",
                       str_format(page->arena, "In a Containerfile in %s:", path_parent(page->arena, folder)));
    page_install_lines(page, install, "apptainer", "In an Apptainer definition:");
}

void page_delivery(Page *page, const json_t *report, void (*next_steps)(Page *page, const json_t *report))
{
    page_toolchain(page, report);
    page_canaries(page, report);
    page_diff(page, report);
    page_fixes(page, report);
    page_findings(page, report);
    if (page->verbosity != VERBOSITY_QUIET)
        next_steps(page, report);
    page_summary(page, report);
    page_install(page, report);
}
