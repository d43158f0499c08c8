#include "report/explain.h"

#include "base/path.h"
#include "cli/session.h"
#include "diagnose/log/confirm.h"
#include "report/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { HIGHEST_EXIT_STATUS = 255 };

static Status show_rules(Invocation *invocation, const Rule *only)
{
    for (FindingId id = 0; id < FINDING_COUNT; id++)
        if (!only || only->id == id)
            explain_add_rule(invocation->report, catalogue_rule(id));
    return conclude(invocation, true);
}

static Status refuse_operand(Invocation *invocation, const char *operand)
{
    if (errno != ENOENT || strpbrk(operand, "./")) {
        error_errno(&invocation->error, ERROR_INPUT, "cannot read '%s'", operand);
        return STATUS_BAD_INPUT;
    }
    StrList names = {0};
    for (FindingId id = 0; id < FINDING_COUNT; id++)
        strlist_push(invocation->arena, &names, catalogue_rule(id)->name);
    return usage_error(invocation, "'%s' is neither a file nor a finding id; the nearest id is '%s'", operand,
                       str_nearest(operand, names));
}

static Status conclude_log(Invocation *invocation, const Explanation *explanation)
{
    const bool fails = explanation->failed || (invocation->options.strict && explanation->causes.count);
    if (fails || explanation->outcome != OUTCOME_UNKNOWN)
        return conclude(invocation, !fails);
    json_object_set_new(invocation->report, "verdict", json_null());
    return conclude_without_verdict(invocation, "the log shows neither failure nor success; give --status N, the "
                                                "exit status of its command");
}

/* The verdict stays the log's, whatever else is wrong with this machine. */
static Status confirm_here(Invocation *invocation, const char *name, Explanation *explanation)
{
    Session session;
    if (!session_open(&session, invocation))
        return error_status(invocation);
    const Examination *examination = session_examine(&session);
    session_report(&session, examination);
    confirm_remedies(invocation->arena, explanation, examination->observation);
    explain_add_log(invocation->arena, invocation->report, name, explanation, &examination->findings);
    tree_substitute(json_object_get(invocation->report, "machine_findings"),
                    (Substitution){session.workspace.scratch, "$TMP"});
    return session_close(&session, conclude_log(invocation, explanation));
}

/* A NULL path is standard input. */
static Status explain_log(Invocation *invocation, const char *path)
{
    Arena *arena = invocation->arena;
    const char *given = invocation->options.status;
    long status = EXIT_STATUS_UNKNOWN;
    if (given && !str_to_long(given, 0, HIGHEST_EXIT_STATUS, &status))
        return usage_error(invocation, "--status takes a number from 0 to %d, not '%s'", HIGHEST_EXIT_STATUS, given);
    const int descriptor = path ? open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY) : fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    const char *name = path ? path : "-";
    if (descriptor < 0)
        return refuse_operand(invocation, name);
    Explanation explanation;
    if (!log_explain_status(arena, log_reader_open(arena, descriptor, name), (int)status, &explanation,
                            &invocation->error))
        return error_status(invocation);
    if (invocation->options.confirm)
        return confirm_here(invocation, name, &explanation);
    explain_add_log(arena, invocation->report, name, &explanation, NULL);
    return conclude_log(invocation, &explanation);
}

static Status run(Invocation *invocation)
{
    const Options *options = &invocation->options;
    const char *operand = options->operands.count ? options->operands.items[0] : NULL;
    if (options->operands.count > (options->list ? 0 : 1))
        return usage_error(invocation, "'explain' takes one log, one finding id, or --list");
    if (options->list)
        return show_rules(invocation, NULL);
    if (!operand && isatty(STDIN_FILENO))
        return usage_error(invocation,
                           "name a log, pipe one in (make 2>&1 | cucanary explain), or give - to paste one");
    const Rule *rule = operand && !path_is_file(operand) ? catalogue_find(str_lower(invocation->arena, operand)) : NULL;
    return rule ? show_rules(invocation, rule) : explain_log(invocation, str_equal(operand, "-") ? NULL : operand);
}

const Subcommand subcommand_explain = {
    .name = "explain",
    .topic = TOPIC_RESCUE,
    .summary = "Name the root cause in a failed build's log, or describe a finding.",
    .operands = "[LOG | - | FINDING-ID]",
    .example = "make 2>&1 | cucanary explain",
    .options = OPTIONS_EXAMINE | OPTIONS_EXPLAIN,
    .run = run,
    .render = explain_render,
};
