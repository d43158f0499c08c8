#include "repair/cures.h"

#include "base/text.h"
#include "diagnose/advice.h"
#include "repair/cures/cure.h"

static const Cure *const tables[] = {
#define LISTED(name) name##_cures,
#include "cure_list.h"
};

static void ask_cures(Proposal *proposal, FindingId id, bool second_choice)
{
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const Cure *cure = tables[i]; cure->propose; cure++)
            if (cure->cause == proposal->cause.kind && (cure->any_finding || cure->finding == id) &&
                cure->second_choice == second_choice)
                cure->propose(proposal);
}

Fixes cures_propose(Arena *arena, const Observation *observation, const Finding *finding)
{
    Proposal proposal = {arena, observation, &observation->facts, finding->cause};
    if (finding->cause.chosen_by_user)
        return proposal.candidates;
    ask_cures(&proposal, finding->id, false);
    ask_cures(&proposal, finding->id, true);
    VEC_EACH (candidate, proposal.candidates) {
        candidate->id = finding->id;
        candidate->finding = finding;
        /* An image's folder is for wherever the image runs. */
        if (finding->cause.this_node_only && !observation->stack.in_root)
            fix_tie_to_this_node(arena, candidate);
    }
    return proposal.candidates;
}

void cures_assess(const Examination *examination)
{
    VEC_EACH (finding, examination->findings.list) {
        const Fixes candidates = cures_propose(examination->findings.arena, examination->observation, *finding);
        (*finding)->cure = candidates.count ? CURE_FOLDER : CURE_NONE;
        VEC_EACH (candidate, candidates)
            if (fix_fits_a_profile(candidate))
                (*finding)->cure = CURE_PROFILE;
    }
}

void cures_advise(const Examination *examination, const char *nvcc, StrList arguments)
{
    const Findings *findings = &examination->findings;
    Arena *arena = findings->arena;
    StrList words = STRLIST(arena, "--nvcc", nvcc);
    strlist_extend(arena, &words, arguments);
    const char *options = text_shell_line(arena, words);
    VEC_EACH (listed, findings->list) {
        Finding *finding = *listed;
        if (finding->cure != CURE_NONE && strlist_has(arguments, "--root"))
            finding_remedy(finding, "fix it with a folder to copy into the image: cucanary fix %s\nor by hand: %s",
                           options, finding->remedy);
        else if (finding->cure == CURE_PROFILE)
            finding_remedy(finding, "fix it for yourself: cucanary fix %s\nor for everyone: %s\nor by hand: %s",
                           options, advice_apply_as_root(arena, examination->observation, nvcc, arguments),
                           finding->remedy);
        else if (finding->cure == CURE_FOLDER)
            finding_remedy(finding, "fix it with a fix folder%s: cucanary fix %s\nor by hand: %s",
                           finding->cause.this_node_only ? " for this node" : " or a module", options, finding->remedy);
    }
}
