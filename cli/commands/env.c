#include "base/path.h"
#include "check/other_stack.h"
#include "cli/delivery.h"
#include "cli/fetch.h"
#include "fixups/outputs/export.h"
#include "report/examination.h"
#include "report/fixes.h"
#include "report/tree.h"

static Status run_env(Invocation *invocation)
{
    Arena *arena = invocation->arena;
    const Options *options = &invocation->options;
    const ExportForm *form = export_form_named(arena, options->as ? options->as : "sh", &invocation->error);
    Session session;
    if (!form || !session_open(&session, invocation))
        return error_status(invocation);
    DeliveryJob job = session_delivery_job(&session);
    job.wants_folder = form->needs_folder || options->out || session.trial->stack.mpi;
    Delivery delivery;
    Env env;
    if (!session_fetch(&session, &job, GOAL_ALL_CURES) ||
        !deliver_for_command(&job, path_absolute(arena, options->out), true, &delivery, &env, &invocation->error))
        return session_close(&session, error_status(invocation));
    other_stack_advise(session.trial, delivery.examination);
    const Status status = session_report_delivery(&session, &delivery);
    if (status == STATUS_OK) {
        const Export export = export_of(arena, &delivery, invocation->env, env, &invocation->error);
        invocation->product = form->render(&export);
    }
    json_object_set_new(invocation->report, "as", tree_text(form->name));
    return session_close(&session, status);
}

static bool is_for_a_shell(const char *form)
{
    return !form || str_equal(form, "sh") || str_equal(form, "csh");
}

static bool prints_for_a_shell(const Options *options)
{
    return is_for_a_shell(options->as);
}

static void render_env(Page *page, const json_t *report)
{
    const bool passed = str_equal(tree_get_text(report, "verdict"), "pass");
    page_toolchain(page, report);
    page_canaries(page, report);
    page_fixes(page, report);
    page_findings(page, report);
    page_summary(page, report);
    if (!passed)
        page_line(page, "%s was printed on standard output.",
                  is_for_a_shell(tree_get_text(report, "as")) ? "Only 'false'" : "Nothing");
}

const Subcommand subcommand_env = {
    .name = "env",
    .topic = TOPIC_CHECK,
    .summary = "Print the proven stack, with its fixes, for a shell, CMake, Meson or Spack.",
    .example = "cucanary env --as cmake --arch sm_90 >toolchain.cmake",
    .options = OPTIONS_EXAMINE | OPTIONS_OUT | OPTIONS_ENV | OPTIONS_FETCH,
    .prints_product = true,
    .is_for_eval = prints_for_a_shell,
    .run = run_env,
    .render = render_env,
};
