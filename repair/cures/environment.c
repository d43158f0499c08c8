/* Cures that edit the environment. The cause says all, so they serve any finding. */
#include "repair/cures/cure.h"

static void add_edit(Proposal *proposal, Fix *fix, EditKind kind, const char *value)
{
    VEC_PUSH(proposal->arena, &fix->edits, {kind, proposal->cause.variable, value});
}

static void set_variable(Proposal *proposal)
{
    const Cause cause = proposal->cause;
    if (cause.replacement)
        add_edit(proposal, propose(proposal, "set %s=%s", cause.variable, cause.replacement), EDIT_SET,
                 cause.replacement);
    else
        add_edit(proposal, propose(proposal, "unset %s", cause.variable), EDIT_UNSET, NULL);
}

static void remove_entry(Proposal *proposal)
{
    const Cause cause = proposal->cause;
    add_edit(proposal, propose(proposal, "remove %s from %s", cause.entry, cause.variable),
             cause.kind == CAUSE_FLAG ? EDIT_REMOVE_FLAG : EDIT_REMOVE, cause.entry);
}

static void add_entry(Proposal *proposal)
{
    const Cause cause = proposal->cause;
    add_edit(proposal, propose(proposal, "add %s to %s", cause.entry, cause.variable), EDIT_PREPEND, cause.entry);
}

static void use_the_folder(Proposal *proposal)
{
    const NvccFacts *nvcc = &proposal->facts->nvcc;
    const char *variable = proposal->cause.variable;
    const bool is_projects_own =
        variable && str_equal(variable, proposal->observation->workload.project.home.variable) &&
        !strlist_has(STRLIST(proposal->arena, "CUDA_HOME", "CUDA_PATH", "CUDA_ROOT"), variable);
    if (nvcc->root && is_projects_own)
        add_edit(proposal, propose(proposal, "point %s at this toolkit", variable), EDIT_SET, FOLDER_MARK);
    else if (nvcc->root && str_equal(variable, "MPI_HOME"))
        propose(proposal, "point MPI_HOME at this MPI")->by_folder_alone = true;
    else if (nvcc->root)
        propose(proposal, "%s",
                variable          ? "point CUDA_HOME and its kin at this toolkit"
                : nvcc->link_here ? "run the real nvcc in place of the link"
                                  : "put nvcc on PATH")
            ->by_folder_alone = true;
}

static void add_toolkit_folder(Proposal *proposal)
{
    const Cause cause = proposal->cause;
    add_edit(proposal, propose(proposal, "add the toolkit's %s to %s", cause.entry, cause.variable), EDIT_PREPEND,
             str_format(proposal->arena, FOLDER_MARK "/%s", cause.entry));
}

const Cure environment_cures[] = {
    {.propose = set_variable, .cause = CAUSE_VARIABLE, .any_finding = true},
    {.propose = remove_entry, .cause = CAUSE_ENTRY, .any_finding = true},
    {.propose = remove_entry, .cause = CAUSE_FLAG, .any_finding = true},
    {.propose = add_entry, .cause = CAUSE_MISSING_ENTRY, .any_finding = true},
    {.propose = use_the_folder, .cause = CAUSE_TOOLKIT_PLACE, .any_finding = true},
    {.propose = add_toolkit_folder, .cause = CAUSE_TOOLKIT_FOLDER, .any_finding = true},
    {0},
};
