/* The cures for compilers that do not work with this toolkit, or with each other. Each makes nvcc, C and C++ use one
 * family of compilers, unless the user has named another. */
#include "repair/cures/cure.h"

#include "base/path.h"

static bool is_usable(const Compiler *compiler)
{
    return compiler->accepted == ANSWER_YES && path_is_plain(compiler->path);
}

/* nvcc follows the build's own C++ compiler. */
static void follow_cxx(Proposal *proposal)
{
    const Facts *facts = proposal->facts;
    const BuildCompiler *cxx = &facts->build.cxx;
    if (cxx->chosen_by && is_usable(&cxx->compiler) && !facts->host.chosen_by && !facts->build.cxx_is_host)
        propose(proposal, "use the build's own %s, %s, as the host compiler",
                compiler_label(proposal->arena, &cxx->compiler), cxx->compiler.path)
            ->ccbin = cxx->compiler.path;
}

static void propose_others(Proposal *proposal, bool as_family)
{
    enum { MOST_TRIED = 5 };
    int tried = 0;
    VEC_EACH (other, proposal->facts->host.others) {
        if (!is_usable(other) || tried++ >= MOST_TRIED)
            continue;
        Fix *fix = propose(proposal, "use %s, %s, as the host compiler%s", compiler_label(proposal->arena, other),
                           other->path, as_family ? ", and for C and C++" : "");
        fix->ccbin = other->path;
        fix->family = as_family ? other->path : NULL;
    }
}

/* Where no family can be proven, a compiler for nvcc alone is better than no cure. */
static void choose_compiler(Proposal *proposal)
{
    follow_cxx(proposal);
    if (!proposal->facts->build.cxx.chosen_by)
        propose_others(proposal, true);
    propose_others(proposal, false);
}

/* The build's own compilers follow nvcc's, or else the other way round. */
static void align_compilers(Proposal *proposal)
{
    const Compiler *host = &proposal->facts->host.compiler;
    if (!proposal->facts->build.cxx.chosen_by && is_usable(host))
        propose(proposal, "use nvcc's host compiler, %s, %s, for C and C++ too", compiler_label(proposal->arena, host),
                host->path)
            ->family = host->path;
    follow_cxx(proposal);
}

/* The cache goes beside the fix folder and not into it, since each rewrite of the folder links all its files anew. */
static void move_cache(Proposal *proposal)
{
    Fix *fix = propose(proposal, "set %s to a folder beside the fix folder", proposal->cause.variable);
    VEC_PUSH(proposal->arena, &fix->edits, {EDIT_SET, proposal->cause.variable, FOLDER_MARK "/../compiler-cache"});
}

static void forward_host_flags(Proposal *proposal)
{
    propose(proposal, "make nvcc hand flags that it does not know to the host compiler")->nvcc_flag =
        "-forward-unknown-to-host-compiler";
}

const Cure compiler_cures[] = {
    {.propose = choose_compiler, .cause = CAUSE_HOST_COMPILER, .any_finding = true},
    {.propose = align_compilers, .cause = CAUSE_BUILD_COMPILER, .any_finding = true},
    {.propose = move_cache, .cause = CAUSE_COMPILER_CACHE, .any_finding = true},
    {.propose = forward_host_flags, .cause = CAUSE_HOST_FLAGS, .any_finding = true},
    {0},
};
