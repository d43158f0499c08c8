#include "base/path.h"
#include "cli/delivery.h"
#include "cli/fetch.h"
#include "report/examination.h"
#include "report/fixes.h"
#include "report/tree.h"

#include <string.h>

static void report_changes(Invocation *invocation, Env before, Env after)
{
    Arena *arena = invocation->arena;
    json_t *changes = json_object();
    VEC_EACH (entry, before.entries)
        if (!strlist_has(after.entries, *entry))
            json_object_set_new(changes, str_slice(arena, *entry, strcspn(*entry, "=")), json_null());
    VEC_EACH (entry, after.entries)
        if (!strlist_has(before.entries, *entry))
            json_object_set_new(changes, str_slice(arena, *entry, strcspn(*entry, "=")),
                                tree_text(str_after(*entry, "=")));
    json_object_set_new(invocation->report, "environment", changes);
}

static Status run_exec(Invocation *invocation)
{
    const Options *options = &invocation->options;
    Session session;
    if (!options->operands.count)
        return usage_error(invocation, "no command to run: write it after --, as in 'cucanary exec -- make -j'");
    if (!session_open(&session, invocation))
        return error_status(invocation);
    invocation->become = options->operands;
    DeliveryJob job = session_delivery_job(&session);
    Delivery delivery;
    if (!session_fetch(&session, &job, GOAL_ALL_CURES) ||
        !deliver_for_command(&job, path_absolute(invocation->arena, options->out), !options->no_fix, &delivery,
                             &invocation->become_env, &invocation->error))
        return session_close(&session, error_status(invocation));
    report_changes(invocation, session.trial->stack.env, invocation->become_env);
    return session_close(&session, session_report_delivery(&session, &delivery));
}

static void render_exec(Page *page, const json_t *report)
{
    const bool passed = str_equal(tree_get_text(report, "verdict"), "pass");
    json_t *changes = json_object_get(report, "environment"), *value;
    const char *name;
    page_toolchain(page, report);
    page_canaries(page, report);
    page_fixes(page, report);
    json_object_foreach (changes, name, value)
        if (passed)
            page_line(page, "  %s %s%s%s", json_is_null(value) ? "unset" : "set", name, json_is_null(value) ? "" : "=",
                      json_is_null(value) ? "" : json_string_value(value));
    page_findings(page, report);
    page_summary(page, report);
    if (!passed)
        page_line(page, "The command was not run.");
}

const Subcommand subcommand_exec = {
    .name = "exec",
    .topic = TOPIC_CHECK,
    .summary = "Check, fix what can be fixed, and run a command with the fixes in effect.",
    .operands = "-- COMMAND...",
    .example = "cucanary exec --arch sm_90 -- make -j16",
    .options = OPTIONS_EXAMINE | OPTIONS_OUT | OPTIONS_EXEC | OPTIONS_FETCH,
    .wraps_program = true,
    .run = run_exec,
    .render = render_exec,
};
