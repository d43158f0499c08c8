#include "report/matrix.h"
#include "cli/baseline.h"
#include "cli/stacks.h"
#include "repair/fixable.h"
#include "report/tree.h"

/* The run passes if some stack does. With --strict, every stack must pass and every module must load. */
static Status conclude_cells(Invocation *invocation, Cells cells, const Findings *unused)
{
    const bool strict = invocation->options.strict;
    size_t passing = 0, failing = 0;
    const char *gap = NULL;
    VEC_EACH (cell, cells) {
        const Verdict verdict = examination_verdict((*cell)->result, false);
        passing += verdict == VERDICT_PASS;
        failing += verdict == VERDICT_FAIL;
        gap = verdict == VERDICT_NONE ? examination_gap((*cell)->result) : gap;
    }
    if (gap && (strict ? !failing : !passing))
        return conclude_without_verdict(invocation, gap);
    return conclude(invocation, passing > 0 && (!strict || (passing == cells.count && !findings_fail(unused, true))));
}

static bool has_several_mpis(OfferedStacks stacks)
{
    VEC_EACH (offered, stacks)
        if (offered->stack.mpi != stacks.items[0].stack.mpi)
            return true;
    return false;
}

/* Notes that --site found no modules, as happens under cron, which reads no profile script. */
static void note_lack_of_modules(const Invocation *invocation, StackList *list)
{
    const char *path =
        env_get(invocation->host_modules ? invocation->host_modules->start : invocation->env, "MODULEPATH");
    VEC_EACH (offered, list->stacks)
        if (offered->stack.modules.count)
            return;
    Finding *finding = finding_add(&list->findings, FINDING_NO_MODULES_FOUND, SEVERITY_NOTE,
                                   "no module gives a part of a stack, so only installed tools were surveyed");
    if (str_is_empty(path))
        finding_evidence(finding, "MODULEPATH is not set");
    else
        finding_evidence(finding, "MODULEPATH is %s", path);
}

static Status run_matrix(Invocation *invocation)
{
    const Options *options = &invocation->options;
    const StackQuery query = stack_query_of(invocation, options->site, options->site ? MPI_EITHER : MPI_IF_REQUIRED);
    Error *error = &invocation->error;
    Session session;
    StackList list;
    Cells cells;
    if (!baseline_read(invocation) || !session_open(&session, invocation))
        return error_status(invocation);
    if (!stacks_list(session.trial, &query, &list, error))
        return session_close(&session, error_status(invocation));
    if (options->site)
        stacks_sort(&session.workspace, list.stacks);
    if (!matrix_examine(session.trial, list.stacks, !options->site && !has_several_mpis(list.stacks), &cells, error) ||
        !cells_find_fixable(&session.workspace, cells, error))
        return session_close(&session, error_status(invocation));
    json_object_set_new(invocation->report, "site", json_boolean(options->site));
    report_add_matrix(invocation->report, cells);
    if (options->site)
        note_lack_of_modules(invocation, &list);
    stacks_report_findings(&session, &list);
    for (size_t i = 0; options->keep && i < cells.count && !error->kind; i++)
        examination_keep(&session.workspace, cells.items[i]->result,
                         str_format(invocation->arena, "%s/%zu", options->keep, i + 1), error);
    if (session_close(&session, STATUS_OK) != STATUS_OK)
        return error_status(invocation);
    return invocation->baseline ? baseline_conclude(invocation, &session.trial->workload)
                                : conclude_cells(invocation, cells, &list.findings);
}

static bool load_site(Invocation *invocation)
{
    return baseline_read(invocation) && (!invocation->options.site || stacks_before_root(invocation, MPI_EITHER));
}

const Subcommand subcommand_matrix = {
    .name = "matrix",
    .topic = TOPIC_SITE,
    .summary = "Show which toolkits, compilers and MPIs work together; with --site, which modules.",
    .example = "cucanary matrix --site --format html --output stacks.html",
    .options = OPTIONS_EXAMINE | OPTIONS_MATRIX,
    .tries_every_stack = true,
    .before_root = load_site,
    .run = run_matrix,
    .render = page_matrix,
};
