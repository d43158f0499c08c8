#include "base/path.h"
#include "base/text.h"
#include "cli/delivery.h"
#include "cli/output.h"
#include "repair/rescue.h"
#include "report/examination.h"
#include "report/fixes.h"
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

static Status report_rescue(Session *session, const Rescue *rescue, bool story_was_told)
{
    Invocation *invocation = session->invocation;
    json_t *report = invocation->report;
    session_report_delivery(session, &rescue->delivery);
    json_object_set_new(report, "status", json_integer(rescue->status));
    json_object_set_new(report, "runs", json_integer(rescue->runs));
    json_object_set_new(report, "trials", json_integer(session->workspace.trials));
    json_object_set_new(report, "story", tree_texts(story_was_told ? (StrList){0} : rescue->story));
    json_object_del(report, "error");
    return conclude(invocation, rescue->status == 0);
}

static Status run_build(Invocation *invocation)
{
    const Options *options = &invocation->options;
    RescueJob job = {.command = options->operands,
                     .folder = path_absolute(invocation->arena, options->out),
                     .budget = DEFAULT_BUDGET,
                     .may_retry = !options->no_retry};
    Session session;
    if (!options->operands.count)
        return usage_error(invocation, "no command to run: write it after --, as in 'cucanary build -- make -j'");
    if (!seconds_read("--budget", options->budget, &job.budget, &invocation->error) ||
        !session_open(&session, invocation))
        return error_status(invocation);
    job.deepest = session.trial->workload.depth;
    session.trial->workload.depth = DEPTH_QUICK;
    job.delivery = session_delivery_job(&session);
    if (output_wants_commentary(invocation))
        job.say = output_wants_progress(invocation) ? say_over_progress : say_plainly;
    Rescue rescue;
    if (!rescue_command(&job, &rescue, &invocation->error))
        return session_close(&session, error_status(invocation));
    const bool is_text = !options->format || str_equal(options->format, "text");
    return session_close(&session, report_rescue(&session, &rescue, job.say && is_text && !options->output));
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
    VEC_EACH (line, story)
        if (page->verbosity != VERBOSITY_QUIET)
            page_line(page, "%s", *line);
    page_saved(page, report);
    if (folder && str_equal(tree_get_text(report, "verdict"), "pass") && !json_object_get(report, "root") &&
        json_array_size(json_object_get(report, "fixes"))) {
        page_add(page, STYLE_PLAIN, "To keep this: ");
        page_add(page, STYLE_STRONG, ". %s", text_shell_word(page->arena, path_join(page->arena, folder, "env.sh")));
        page_line(page, "%s", "");
    }
    page_findings(page, report);
}

const Subcommand subcommand_build = {
    .name = "build",
    .topic = TOPIC_RESCUE,
    .summary = "Run a build. If it fails, find the cause by experiment, prove a cure, and run it again.",
    .operands = "-- COMMAND...",
    .example = "cucanary build -- make -j16",
    .options = OPTIONS_EXAMINE | OPTIONS_OUT | OPTIONS_BUILD,
    .wraps_program = true,
    .run = run_build,
    .render = render_build,
};
