#include "report/needs.h"

#include "diagnose/needs.h"
#include "report/tree.h"

enum { NEEDS_SHOWN = 12 };

void report_add_needs(Arena *arena, json_t *report, const Observation *observation)
{
    const Project *project = &observation->workload.project;
    if (!project->folder && !project->was_read)
        return;
    json_t *needs = json_array();
    VEC_EACH (need, project->needs) {
        const Answer met = need_is_met(arena, observation, need);
        /* A program uses hundreds of CUDA's names. */
        if (need->certainty == NEED_NOT || (need->kind == NEED_NAME && met != ANSWER_NO))
            continue;
        json_array_append_new(needs, json_pack("{so so sb so}", "what", tree_text(need_label(arena, need)), "where",
                                               tree_text(source_place_text(arena, need->place)), "certain",
                                               need->certainty == NEED_CERTAIN, "met",
                                               met == ANSWER_UNKNOWN ? json_null() : json_boolean(met == ANSWER_YES)));
    }
    json_object_set_new(report, "project",
                        json_pack("{so so so so sb}", "folder", tree_text(project->folder), "build_system",
                                  tree_text(build_system_name(project->system)), "read", tree_texts(project->read),
                                  "other_builds", tree_texts(project->other_builds), "found_no_cuda",
                                  project->habits.shows_no_cuda));
    json_object_set_new(report, "needs", needs);
}

static void page_some_needs(Page *page, const json_t *needs, bool certain)
{
    const json_t *need;
    size_t index;
    StrList names = {0};
    json_array_foreach (needs, index, need)
        if (json_is_true(json_object_get(need, "certain")) == certain)
            strlist_push_new(page->arena, &names, tree_get_text(need, "what"));
    const size_t more = names.count > NEEDS_SHOWN ? names.count - NEEDS_SHOWN : 0;
    if (!names.count)
        return;
    names.count -= more;
    page_add(page, STYLE_STRONG, "%-14s  ", certain ? "  needs" : "  may need");
    page_line(page, "%s%s", strlist_join(page->arena, names, ", "),
              more ? str_format(page->arena, ", and %zu more", more) : "");
}

void page_needs(Page *page, const json_t *report)
{
    const json_t *project = json_object_get(report, "project");
    const char *system = tree_get_text(project, "build_system"), *folder = tree_get_text(project, "folder");
    if (!project)
        return;
    page_add(page, STYLE_STRONG, "%-14s  ", "Project");
    if (folder)
        page_add(page, STYLE_PLAIN, "%s, %s; ", folder, system ? system : "no build file at its top");
    page_line(page, "read %s", strlist_join(page->arena, tree_get_texts(page->arena, project, "read"), ", "));
    const StrList others = tree_get_texts(page->arena, project, "other_builds");
    if (others.count) {
        page_add(page, STYLE_STRONG, "%-14s  ", "  not judged");
        page_line(page, "%s; if you build with that, give its command to `cucanary exec` or `cucanary build`",
                  strlist_join(page->arena, others, ", "));
    }
    if (json_is_true(json_object_get(project, "found_no_cuda"))) {
        page_add(page, STYLE_STRONG, "%-14s  ", "  no CUDA");
        page_line(page, "%s", "none was found in this build; what an option would switch on is not judged");
    }
    page_some_needs(page, json_object_get(report, "needs"), true);
    page_some_needs(page, json_object_get(report, "needs"), false);
}
