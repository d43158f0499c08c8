#include "cli/baseline.h"

#include "base/path.h"
#include "base/text.h"
#include "cli/session.h"
#include "cli/stacks.h"
#include "report/regressions.h"
#include "report/saved.h"
#include "report/tree.h"

static bool covers_archs(Arena *arena, ArchRequest now, ArchRequest then)
{
    return strlist_has_all(arch_code_names(arena, now.named), arch_code_names(arena, then.named)) &&
           now.all >= then.all && (now.all || now.all_major >= then.all_major) && now.native >= then.native;
}

/* Also compares the last part alone, since a CI job's checkout moves between runs. */
static bool has_path(Arena *arena, StrList paths, const char *wanted)
{
    VEC_EACH (path, paths)
        if (str_equal(path_name(path_absolute(arena, *path)), path_name(path_absolute(arena, wanted))))
            return true;
    return paths_have(paths, wanted);
}

static void add_lacking_paths(Arena *arena, StrList *lacking, const char *option, StrList now, StrList then)
{
    VEC_EACH (path, then)
        if (!has_path(arena, now, *path))
            STRLIST_ADD(arena, lacking, option, *path);
}

static void add_each(Arena *arena, StrList *words, const char *option, StrList values)
{
    VEC_EACH (value, values)
        STRLIST_ADD(arena, words, option, *value);
}

static bool is_as_strict_as(Invocation *invocation, const Options *earlier)
{
    Arena *arena = invocation->arena;
    Error *error = &invocation->error;
    const Options *options = &invocation->options;
    Workload now, then;
    if (!workload_of_options(invocation, options, &now))
        return false;
    if (!workload_of_options(invocation, earlier, &then))
        return error_set(error, ERROR_INPUT, "--baseline '%s': %s", options->baseline, error->message);
    StrList lacking = STRLIST(arena, earlier->site && !options->site ? "--site" : NULL);
    if (!covers_archs(arena, now.archs, then.archs))
        add_each(arena, &lacking, "--arch", earlier->arch);
    /* What --mpi requires is asked only of the stacks that it names. */
    const unsigned unasked = then.required & ~now.required & ~(earlier->mpi.count ? (unsigned)CAPABILITY_MPI : 0);
    if (unasked || !strlist_has_all(now.libraries, then.libraries) || !strlist_has_all(now.standards, then.standards))
        add_each(arena, &lacking, "--require", earlier->require);
    add_lacking_paths(arena, &lacking, "--against", options->against, earlier->against);
    add_lacking_paths(arena, &lacking, "--source", STRLIST(arena, options->source), STRLIST(arena, earlier->source));
    add_lacking_paths(arena, &lacking, "--policy", STRLIST(arena, invocation->policy.path),
                      STRLIST(arena, earlier->policy));
    StrList cures = STRLIST(arena, lacking.count ? str_format(arena, "add %s", text_shell_line(arena, lacking)) : NULL);
    if (now.depth < stacks_depth(&then) && (options->quick > earlier->quick || options->no_run > earlier->no_run))
        strlist_push(arena, &cures, options->quick > earlier->quick ? "leave out --quick" : "leave out --no-run");
    return !cures.count ||
           error_set(error, ERROR_INPUT,
                     "--baseline '%s' was made with stricter options, so this run would miss regressions\n"
                     "%s; or save a new baseline with these options",
                     options->baseline, strlist_join(arena, cures, ", and "));
}

bool baseline_read(Invocation *invocation)
{
    Arena *arena = invocation->arena;
    Error *error = &invocation->error;
    const char *file = invocation->options.baseline;
    if (!file || invocation->baseline)
        return true;
    const json_t *report = invocation->baseline = tree_kept_by(arena, saved_read_for_diff(arena, file, error));
    if (!report)
        return false;
    if (!saved_is_matrix(report))
        return error_set(error, ERROR_INPUT, "--baseline '%s' is not a report of 'matrix'", file);
    const char *obstacle = regressions_obstacle(arena, report);
    if (obstacle)
        return error_set(error, ERROR_INPUT, "no stack passed in --baseline '%s', so none could regress\n%s", file,
                         obstacle);
    /* The first release did not record its options. */
    const json_t *checked = json_object_get(report, "checked");
    Options earlier = {0};
    options_parse(arena, tree_get_texts(arena, checked, "options"), ~0U, false, &earlier, NULL);
    return !checked || is_as_strict_as(invocation, &earlier);
}

Status baseline_conclude(Invocation *invocation, const Workload *workload)
{
    json_t *report = invocation->report;
    const char *file = invocation->options.baseline;
    const StackQuery named = stack_query_of(invocation, false, MPI_EITHER);
    const StackFilter filter = {invocation->given.modules, named.nvccs, named.compilers, named.mpis,
                                workload_requires(workload, CAPABILITY_MPI) && !named.mpis.count};
    if (!regressions_write(invocation->arena, (SavedMatrix){file, invocation->baseline}, filter, report))
        return usage_error(invocation, "this run's options leave out every stack that passed in --baseline '%s'", file);
    const size_t untried = regressions_count(report, REGRESSION_UNTRIED);
    const bool regressed = regressions_count(report, REGRESSION_BROKE) || regressions_count(report, REGRESSION_GONE);
    return untried && !regressed
               ? conclude_without_verdict(invocation, "a stack that passed in the baseline could not be tried")
               : conclude(invocation, !regressed);
}
