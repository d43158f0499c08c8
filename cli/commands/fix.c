#include "site/image/fix.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/delivery.h"
#include "cli/fetch.h"
#include "report/fixes.h"
#include "report/tree.h"

static Status run_fix(Invocation *invocation)
{
    const Options *options = &invocation->options;
    if (options->apply + (options->out != NULL) + (options->refresh != NULL) > 1)
        return usage_error(invocation, "choose one of --out, --apply and --refresh");
    const char *folder = path_absolute(invocation->arena, options->out ? options->out : options->refresh);
    if (image_fix_is_for_an_image(invocation->arena, folder) && !str_equal(folder, IMAGE_FIX_PATH))
        return usage_error(invocation, "refusing '%s': that fix folder is for an image, so repeat --root", folder);
    Session session;
    if (!session_open(&session, invocation))
        return error_status(invocation);
    DeliveryJob job = session_delivery_job(&session);
    Delivery delivery;
    if (!session_fetch(&session, &job, GOAL_ALL_CURES) ||
        !(options->apply ? deliver_to_profile(&job, &delivery, &invocation->error)
                         : deliver_to_folder(&job, folder, options->refresh != NULL, &delivery, &invocation->error)))
        return session_close(&session, error_status(invocation));
    const Status status = session_report_delivery(&session, &delivery);
    return session_close(&session, options->apply ? session_report_profile(&session, &delivery, status) : status);
}

static const char *outcome_text(const json_t *report, bool fixed)
{
    const json_t *findings = json_object_get(report, "findings"), *finding;
    size_t index;
    json_array_foreach (findings, index, finding)
        if (!str_equal(tree_get_text(finding, "severity"), "note"))
            return fixed ? "Done, but for what is reported above." : "What is reported above is not fixed.";
    return fixed ? "Done." : "Nothing needed fixing.";
}

static void render_next_steps(Page *page, const json_t *report)
{
    const char *folder = tree_get_text(report, "folder"), *profile = tree_get_text(report, "profile");
    const bool changed = json_is_true(json_object_get(report, "changed")),
               fixed = json_array_size(json_object_get(report, "fixes")) > 0;
    page_gap(page);
    if (json_object_get(report, "dry_run")) {
        page_line(page, "This was a dry run: nothing was written.");
    } else if (folder && !json_object_get(report, "root")) {
        page_line(page, "%s The fix folder %s. To use it in this shell (env.csh for csh):", outcome_text(report, fixed),
                  changed ? "was written" : "is up to date");
        page_add(page, STYLE_STRONG, "  . %s", text_shell_word(page->arena, path_join(page->arena, folder, "env.sh")));
        page_end_line(page);
        page_line(page, "A CMake or Meson build folder from before keeps the old nvcc: configure it afresh.");
        if (str_contains(folder, " "))
            page_line(page, "Its path has a space, which breaks Makefiles that use $(CUDA_HOME) unquoted.");
    } else if (profile && changed) {
        page_line(page, "%s was updated; 'cucanary undo' takes that back.", profile);
        if (tree_get_text(report, "backup"))
            page_line(page, "The old one is saved as %s", tree_get_text(report, "backup"));
    } else if (!folder) {
        page_line(page, "Nothing was changed.");
    }
}

static void render_fix(Page *page, const json_t *report)
{
    page_delivery(page, report, render_next_steps);
}

const Subcommand subcommand_fix = {
    .name = "fix",
    .topic = TOPIC_CHECK,
    .summary = "Prove fixes, and write them to a fix folder (no root needed) or into nvcc.profile.",
    .example = "cucanary fix --out ~/cuda-fix && . ~/cuda-fix/env.sh",
    .options = OPTIONS_EXAMINE | OPTIONS_OUT | OPTIONS_DRY_RUN | OPTIONS_FIX | OPTIONS_FETCH,
    .run = run_fix,
    .render = render_fix,
};
