#include "report/site_modules.h"

#include "base/text.h"
#include "report/fixes.h"
#include "report/tree.h"

static json_t *tree_site_module(Arena *arena, const SiteModule *module, const DeliveryJob *job)
{
    const Delivery *delivery = &module->delivery;
    const Verdict verdict = site_module_verdict(module, job->strict);
    const char *state = verdict == VERDICT_NONE   ? "unknown"
                        : verdict == VERDICT_FAIL ? "broken"
                        : module->is_retired      ? "retired"
                        : delivery->folder        ? "mended"
                                                  : "sound";
    json_t *entry = json_pack("{so ss so so so so}", "name", tree_text(module->name), "state", state, "original",
                              tree_text(module->place.form.original), "file",
                              tree_text(delivery->folder ? module_file(arena, &module->place) : NULL), "folder",
                              tree_text(delivery->folder), "reason",
                              tree_text(module->obstacle.kind ? module->obstacle.message : delivery->gap));
    json_object_set_new(entry, "findings",
                        delivery->examination ? tree_findings(&delivery->examination->findings) : json_array());
    report_add_delivery(arena, entry, delivery, job->dry_run);
    json_object_set_new(entry, "removed", tree_texts(module->removed));
    json_object_set_new(entry, "unused_folder", tree_text(module->unused_folder));
    if (module->removed.count)
        json_object_set_new(entry, "changed", json_true());
    return entry;
}

void report_add_site_modules(Arena *arena, json_t *report, const SiteDelivery *site, const DeliveryJob *job)
{
    json_t *entries = json_array();
    const char *use = NULL;
    bool changed = false;
    VEC_EACH (module, site->modules) {
        json_array_append_new(entries, tree_site_module(arena, module, job));
        changed |= module->delivery.outcome.changed || module->removed.count;
        if (module->delivery.folder && !job->dry_run)
            use = text_shell_line(arena, STRLIST(arena, "module", "use", module->place.out));
    }
    json_object_set_new(report, "toolkit_modules", entries);
    json_object_set_new(report, "findings", tree_findings(&site->findings));
    json_object_set_new(report, "changed", json_boolean(changed));
    json_object_set_new(report, "use", tree_text(use));
}

static void page_site_module(Page *page, const json_t *module)
{
    const char *state = tree_get_text(module, "state"), *file = tree_get_text(module, "file");
    const bool passes = str_fits(state, "sound mended retired");
    const StrList removed = tree_get_texts(page->arena, module, "removed");
    page_gap(page);
    page_add(page, passes ? STYLE_GOOD : STYLE_BAD, "%-7s ", state);
    page_line(page, "%s", tree_get_text(module, "name"));
    if (file)
        page_line(page, "  %s %s", file,
                  !json_is_true(json_object_get(module, "changed")) ? "is up to date"
                  : json_object_get(module, "dry_run")              ? "would be written"
                                                                    : "was written");
    VEC_EACH (gone, removed)
        page_line(page, "  %s %s", *gone, json_object_get(module, "dry_run") ? "would be removed" : "was removed");
    if (removed.count)
        page_line(page, "  %s stays, for the builds that name it", tree_get_text(module, "unused_folder"));
    if (tree_get_text(module, "reason"))
        page_block(page, STYLE_PLAIN, "  ", tree_get_text(module, "reason"));
    page_diff(page, module);
    page_fixes(page, module);
    if (!passes || page->verbosity == VERBOSITY_VERBOSE)
        page_findings(page, module);
}

void page_site_modules(Page *page, const json_t *report)
{
    const json_t *module;
    size_t index;
    json_array_foreach (json_object_get(report, "toolkit_modules"), index, module)
        page_site_module(page, module);
    page_findings(page, report);
    if (!tree_get_text(report, "use"))
        return;
    page_gap(page);
    page_line(page, "To put them in effect:");
    page_block(page, STYLE_STRONG, "  ", tree_get_text(report, "use"));
}
