#include "report/needs.h"

#include "diagnose/needs.h"
#include "report/tree.h"

enum { NEEDS_SHOWN = 12 };

/* Why a pass for this tree may not mean that it builds, or NULL. */
static const char *reason_for_doubt(Arena *arena, const Observation *observation)
{
    const Project *project = &observation->workload.project;
    /* With a command, the build itself is about to tell. */
    if (project->command.system)
        return NULL;
    if (project->has_other_system)
        return str_format(arena, "the tree can also be built with %s",
                          strlist_join(arena, project->other_builds, " or "));
    if (project->habits.shows_no_cuda)
        return "no CUDA was found in this build";
    if (!project->system)
        return "the tree has no build file at its top";
    if (project->met_limit)
        return "part of the tree was not read";
    VEC_EACH (need, project->needs)
        if (need->certainty == NEED_LIKELY && need_is_met(arena, observation, need) == ANSWER_NO)
            return str_format(arena, "the build may need %s", need_label(arena, need));
    if (project->system != BUILD_MAKE && project->system != BUILD_CMAKE)
        return str_format(arena, "a build with %s is read only in part", build_system_name(project->system));
    return NULL;
}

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
                                               need->certainty == NEED_CERTAIN, "met", tree_answer(met)));
    }
    json_object_set_new(report, "project",
                        json_pack("{so so so so sb so}", "folder", tree_text(project->folder), "build_system",
                                  tree_text(build_system_name(project->system)), "read", tree_texts(project->read),
                                  "other_builds", tree_texts(project->other_builds), "found_no_cuda",
                                  project->habits.shows_no_cuda, "doubt",
                                  tree_text(reason_for_doubt(arena, observation))));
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
        page_line(page, "%s; if you build with that, rehearse its command", strlist_join(page->arena, others, ", "));
    }
    if (json_is_true(json_object_get(project, "found_no_cuda"))) {
        page_add(page, STYLE_STRONG, "%-14s  ", "  no CUDA");
        page_line(page, "%s", "none was found in this build; what an option would switch on is not judged");
    }
    page_some_needs(page, json_object_get(report, "needs"), true);
    page_some_needs(page, json_object_get(report, "needs"), false);
}

void page_project_doubt(Page *page, const json_t *report)
{
    const char *doubt = tree_get_text(json_object_get(report, "project"), "doubt");
    if (!doubt || !str_equal(tree_get_text(report, "verdict"), "pass"))
        return;
    page_add(page, STYLE_WARN, "The build may still fail");
    page_line(page, ": %s. To find out, rehearse it:", doubt);
    page_line(page, "  cucanary build --dry-run -- COMMAND");
}
