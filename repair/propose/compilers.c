/* One family of compilers for nvcc, C and C++, where the user has named none. */
#include "repair/build/proposer.h"

#include "base/path.h"
#include "search/step.h"

static Fixes other_compilers(const Failure *failure, const FixSet *set)
{
    enum { MOST_TRIED = 4 };
    Arena *arena = failure->arena;
    const Facts *facts = &set->toolkit->facts;
    Fixes fixes = {0};
    if (!facts->build.cxx_is_host)
        fixes_add_for(set, FINDING_MIXED_CXX_COMPILERS, (Cause){CAUSE_BUILD_COMPILER}, &fixes);
    if (facts->host.chosen_by || facts->build.cxx.chosen_by || facts->build.cc.chosen_by)
        return fixes;
    Finding *finding = finding_of_rule(arena, FINDING_MISSING_SETTING);
    finding->cause = (Cause){CAUSE_HOST_COMPILER};
    const StrList others = compilers_installed(arena, failure->build->shell->stack.env, facts->nvcc.root);
    VEC_EACH (other, others)
        if (fixes.count < MOST_TRIED && path_is_plain(*other) && !path_same_file(*other, facts->host.compiler.path))
            VEC_PUSH(arena, &fixes,
                     {finding->id, str_format(arena, "use %s as the host compiler, and for C and C++", *other),
                      .ccbin = *other, .family = *other, .finding = finding});
    return fixes;
}

static void propose_compilers(Failure *failure, Candidates *candidates)
{
    const FixSet set = build_fix_set(failure->build);
    if (!set.toolkit || !set.toolkit->facts.nvcc.here || !failure_may_lie_in(failure, LAYER_COMPILE, LAYER_LOAD))
        return;
    const StepKind kind = step_kind(failure->step);
    const Changes changes = changes_of_fixes(failure->arena, other_compilers(failure, &set), EVIDENCE_DOCUMENTED);
    VEC_EACH (change, changes)
        candidates_add(failure, candidates, (Changes){change, 1}, kind ? TRY_ON_CHEAPEST : TRY_ON_COMMAND);
    /* The fault of a link may lie in the objects that it reads. */
    VEC_EACH (change, changes)
        if (kind == STEP_LINK)
            candidates_add(failure, candidates, (Changes){change, 1}, TRY_ON_COMMAND);
}

const Proposer compilers_proposer = {propose_compilers, TURN_COMPILERS};
