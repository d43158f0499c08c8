#include "repair/build.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/delivery.h"
#include "cli/fetch.h"
#include "cli/output.h"
#include "report/examination.h"
#include "report/fixes.h"
#include "report/inspection.h"
#include "report/tree.h"

#include <stdio.h>

enum { DEFAULT_BUDGET = 300 };

static void say_plainly(const char *line)
{
    if (line)
        output_remark(*line == ' ' ? "" : "cucanary: ", line);
}

static void say_over_progress(const char *line)
{
    fputs("\r\033[K", stderr);
    say_plainly(line);
}

static json_t *tree_proposal(const ProposedLine *proposal)
{
    return proposal->command ? json_pack("{so so sb}", "command", tree_text(proposal->command), "summary",
                                         tree_text(proposal->summary), "tried", proposal->tried)
                             : json_null();
}

static json_t *tree_set_aside(const BuildResult *result)
{
    json_t *list = json_array();
    VEC_EACH (renaming, result->set_aside)
        json_array_append_new(list,
                              json_pack("{so so}", "from", tree_text(renaming->from), "to", tree_text(renaming->to)));
    return list;
}

/* A rehearsal's fix folder lies in scratch and is thrown away, so the report must not name it. */
static void report_rehearsal(const Session *session, const Rehearsed *rehearsed)
{
    json_t *report = session->invocation->report, *fix;
    const Coverage *coverage = &rehearsed->coverage;
    size_t index;
    json_object_set_new(report, "rehearsal",
                        json_pack("{sI sI sI sI so}", "compilations", (json_int_t)coverage->compilations, "compiled",
                                  (json_int_t)coverage->compiled, "links", (json_int_t)coverage->links, "linked",
                                  (json_int_t)coverage->linked, "not_reached", tree_texts(rehearsed->not_reached)));
    if (!str_starts(tree_get_text(report, "folder"), session->workspace.scratch))
        return;
    json_object_set_new(report, "folder", json_null());
    json_array_foreach (json_object_get(report, "fixes"), index, fix)
        json_array_clear(json_object_get(fix, "files"));
    tree_substitute(report, (Substitution){session->workspace.scratch, "$TMP"});
}

static Status report_result(Session *session, const BuildResult *result, bool story_was_told)
{
    Invocation *invocation = session->invocation;
    json_t *report = invocation->report;
    const ProposedLine with_fetch = session_fetch_proposal(session);
    session_report_delivery(session, &result->delivery);
    json_object_set_new(report, "status", result->rehearsed.obstacle ? json_null() : json_integer(result->status));
    json_object_set_new(report, "runs", json_integer(result->runs));
    json_object_set_new(report, "trials", json_integer(session->workspace.trials));
    json_object_set_new(report, "confinement",
                        tree_text(session->workspace.trials ? guards_name(session->workspace.guards) : NULL));
    json_object_set_new(report, "proposal",
                        tree_proposal(result->proposal.command || !result->status ? &result->proposal : &with_fetch));
    json_object_set_new(report, "set_aside", tree_set_aside(result));
    json_object_set_new(report, "story", tree_texts(story_was_told ? (StrList){0} : result->story));
    if (result->made.was_checked)
        report_add_inspection(invocation->arena, report, "made", &result->made.inspection, result->made.gpus);
    json_object_del(report, "error");
    if (invocation->options.dry_run)
        report_rehearsal(session, &result->rehearsed);
    if (result->rehearsed.obstacle)
        return conclude_without_verdict(invocation, result->rehearsed.obstacle);
    return conclude(invocation, result->status == 0 && !result->made.cannot_run);
}

static Status run_build(Invocation *invocation)
{
    const Options *options = &invocation->options;
    BuildJob job = {.command = options->operands,
                    .folder = path_absolute(invocation->arena, options->out),
                    .budget = DEFAULT_BUDGET,
                    .may_retry = !options->no_retry,
                    .only_rehearses = options->dry_run,
                    .real_run = invocation_words_again(invocation, options->fetch)};
    Session session;
    if (!options->operands.count)
        return usage_error(invocation, "no command to run: write it after --, as in 'cucanary build -- make -j'");
    if (!seconds_read("--budget", options->budget, &job.budget, &invocation->error) ||
        !session_open(&session, invocation))
        return error_status(invocation);
    session.examiner.seeks_few_culprits = true;
    job.deepest = session.trial->workload.depth;
    session.trial->workload.depth = DEPTH_QUICK;
    job.delivery = session_delivery_job(&session);
    job.delivery.dry_run = false;
    job.delivery.writes_to_scratch = options->dry_run;
    if (output_wants_commentary(invocation))
        job.say = output_wants_progress(invocation) ? say_over_progress : say_plainly;
    BuildResult result;
    if (!session_fetch(&session, &job.delivery, GOAL_BUILD) || !build_command(&job, &result, &invocation->error))
        return session_close(&session, error_status(invocation));
    const bool is_text = !options->format || str_equal(options->format, "text");
    return session_close(&session, report_result(&session, &result, job.say && is_text && !options->output));
}

/* With -q there is no story, but all that was changed is still told. */
static void render_changes(Page *page, const json_t *report)
{
    size_t index;
    const json_t *fixes = json_object_get(report, "fixes"), *renamings = json_object_get(report, "set_aside"), *entry;
    json_array_foreach (fixes, index, entry)
        page_line(page, "%s[%s]: %s", json_object_get(report, "dry_run") ? "would fix" : "fixed",
                  tree_get_text(entry, "id"), tree_get_text(entry, "summary"));
    json_array_foreach (renamings, index, entry)
        page_line(page, "renamed: %s to %s", tree_get_text(entry, "from"), tree_get_text(entry, "to"));
    json_array_foreach (json_object_get(json_object_get(report, "rehearsal"), "not_reached"), index, entry)
        page_line(page, "not reached: %s", json_string_value(entry));
}

static void render_proposal(Page *page, const json_t *proposal)
{
    if (!json_is_object(proposal))
        return;
    page_gap(page);
    page_line(page, "%s; %s:",
              json_is_true(json_object_get(proposal, "tried")) ? "To build, type this line, which passed in a trial"
                                                               : "This line may build",
              tree_get_text(proposal, "summary"));
    page_block(page, STYLE_STRONG, "  ", tree_get_text(proposal, "command"));
}

static void render_build(Page *page, const json_t *report)
{
    const StrList story = tree_get_texts(page->arena, report, "story");
    const char *folder = tree_get_text(report, "folder");
    if (page->verbosity == VERBOSITY_VERBOSE) {
        page_toolchain(page, report);
        page_canaries(page, report);
        page_fixes(page, report);
    }
    if (page->verbosity == VERBOSITY_QUIET)
        render_changes(page, report);
    VEC_EACH (line, story)
        if (page->verbosity != VERBOSITY_QUIET)
            page_line(page, "%s", *line);
    page_saved(page, report);
    if (folder && !json_object_get(report, "root") && json_array_size(json_object_get(report, "fixes"))) {
        page_add(page, STYLE_PLAIN, "To keep this: ");
        page_add(page, STYLE_STRONG, ". %s", text_shell_word(page->arena, path_join(page->arena, folder, "env.sh")));
        page_end_line(page);
    }
    page_findings(page, report);
    render_proposal(page, json_object_get(report, "proposal"));
}

const Subcommand subcommand_build = {
    .name = "build",
    .topic = TOPIC_RESCUE,
    .summary = "Run a build. If it fails, find the cause by trials; then repair it, or give a line to type.",
    .operands = "-- COMMAND...",
    .example = "cucanary build -- make -j16",
    .options = OPTIONS_EXAMINE | OPTIONS_OUT | OPTIONS_BUILD | OPTIONS_FETCH | OPTIONS_DRY_RUN,
    .wraps_program = true,
    .run = run_build,
    .render = render_build,
};
