#include "cli/output.h"
#include "cli/stacks.h"
#include "repair/fixable.h"
#include "report/matrix.h"

static bool prints_the_line_alone(const Options *options)
{
    return options->quiet && (!options->format || str_equal(options->format, "text"));
}

static Status conclude_pick(Invocation *invocation, const Pick *pick)
{
    VEC_EACH (cell, pick->rejected)
        if (!pick->chosen && (*cell)->full &&
            examination_verdict((*cell)->result, invocation->options.strict) == VERDICT_NONE)
            return conclude_without_verdict(invocation, examination_gap((*cell)->result));
    bool has_cure = false;
    VEC_EACH (cell, pick->rejected)
        has_cure |= (*cell)->fixable;
    if (!pick->chosen && prints_the_line_alone(&invocation->options))
        output_remark("cucanary: ",
                      has_cure ? "no stack passes as it is; without --quiet, pick names those that fix may cure"
                               : "no stack passes; without --quiet, pick says why");
    return conclude(invocation, pick->chosen != NULL);
}

static bool likely_needs_mpi(const Project *project)
{
    VEC_EACH (need, project->needs)
        if (need->kind == NEED_MPI && need->certainty == NEED_LIKELY)
            return true;
    return false;
}

/* An MPI does no harm to a build that turns out not to use it. */
static OfferedStacks with_mpi_first(Arena *arena, OfferedStacks stacks)
{
    OfferedStacks ordered = {0};
    VEC_EACH (offered, stacks)
        if (!offered->stack.no_mpi)
            VEC_PUSH(arena, &ordered, *offered);
    VEC_EACH (offered, stacks)
        if (offered->stack.no_mpi)
            VEC_PUSH(arena, &ordered, *offered);
    return ordered;
}

static Status run_pick(Invocation *invocation)
{
    const Options *options = &invocation->options;
    StackQuery query = stack_query_of(invocation, true, MPI_IF_REQUIRED);
    Error *error = &invocation->error;
    Session session;
    StackList list;
    Pick pick;
    query.with_default_compiler = true;
    if (!session_open(&session, invocation))
        return error_status(invocation);
    query.mpi = likely_needs_mpi(&session.trial->workload.project) ? MPI_EITHER : query.mpi;
    if (!stacks_list(session.trial, &query, &list, error))
        return session_close(&session, error_status(invocation));
    stacks_sort(&session.workspace, list.stacks);
    list.stacks = with_mpi_first(invocation->arena, list.stacks);
    if (!matrix_pick(session.trial, list.stacks, (PickRules){options->strict}, &pick, error) ||
        !cells_find_fixable(&session.workspace, pick.rejected, error))
        return session_close(&session, error_status(invocation));
    json_object_set_new(invocation->report, "stack", pick.chosen ? tree_cell(pick.chosen) : json_null());
    report_add_cells(invocation->report, "rejected", pick.rejected);
    stacks_report_findings(&session, &list);
    if (options->keep && pick.chosen)
        examination_keep(&session.workspace, pick.chosen->result, options->keep, error);
    return session_close(&session, conclude_pick(invocation, &pick));
}

static bool load_site(Invocation *invocation)
{
    return stacks_before_root(invocation, invocation->options.source ? MPI_EITHER : MPI_IF_REQUIRED);
}

const Subcommand subcommand_pick = {
    .name = "pick",
    .topic = TOPIC_SITE,
    .summary = "Name the newest modules, or installed tools, that are proven to build your code.",
    .example = "cucanary pick --arch V100 --require mpi",
    .options = OPTIONS_EXAMINE,
    .tries_every_stack = true,
    .is_for_eval = prints_the_line_alone,
    .before_root = load_site,
    .run = run_pick,
    .render = page_pick,
};
