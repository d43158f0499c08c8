#include "repair/build/flag_ways.h"

#include "base/path.h"
#include "base/text.h"
#include "formats/options.h"
#include "repair/build/build_options.h"
#include "repair/build/proposer.h"
#include "search/complaints.h"
#include "search/step.h"

#include <string.h>

typedef struct {
    const char *sources;  /* patterns; NULL for a link */
    const char *variable; /* that builds put on this compiler's command line */
    const char *wrapped;  /* ends the names of the variables that give an MPI's wrapper this compiler */
} FlagVariables;

static const char *compiler_of(const Program *step)
{
    return step->argv.items[step_compiler_place(step)];
}

static FlagVariables flag_variables_of(const Program *step)
{
    static const FlagVariables languages[] = {
        {"*.c", "CFLAGS", "CC"}, {"*.[fF] *.[fF][09]?", "FFLAGS", "FC"}, {"*", "CXXFLAGS", "CXX"}};
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (str_fits(step_source(step), languages[i].sources))
            return languages[i];
    return (FlagVariables){NULL, "LDFLAGS"};
}

static void add_to_variable(const Failure *failure, const char *name, const char *usual, const char *flags,
                            Changes *ways)
{
    Arena *arena = failure->arena;
    const BuildOptions options = build_options_read(failure);
    /* An argument of make overrides the environment. */
    VEC_EACH (option, options)
        if (option->holder == HELD_BY_COMMAND && str_equal(option->name, name)) {
            VEC_PUSH(arena, ways, build_option_set(failure, option, str_format(arena, "%s %s", option->value, flags)));
            return;
        }
    const char *was = str_is_empty(env_get(failure->env, name)) ? usual : env_get(failure->env, name);
    VEC_PUSH(arena, ways,
             change_new(arena, (Change){CHANGE_SET, name, was ? str_format(arena, "%s %s", was, flags) : flags}));
}

static const char *compiler_behind_wrapper(const Failure *failure)
{
    VEC_EACH (program, failure->recording.programs)
        if ((*program)->parent == failure->step && step_kind(*program))
            return (*program)->argv.items[0];
    return NULL;
}

static void add_variables(const Failure *failure, const char *flags, Changes *ways)
{
    Arena *arena = failure->arena;
    const FlagVariables language = flag_variables_of(failure->step);
    const char *tool = path_name(compiler_of(failure->step)), *wrapped = compiler_behind_wrapper(failure);
    if (str_equal(tool, "nvcc")) {
        add_to_variable(failure, "NVCC_APPEND_FLAGS", NULL, flags, ways);
        return;
    }
    add_to_variable(failure, str_starts(flags, "-l") ? "LDLIBS" : language.variable, NULL, flags, ways);
    if (str_fits(flags, "-D* -include*"))
        add_to_variable(failure, "CPPFLAGS", NULL, flags, ways);
    if (str_starts(tool, "mpi") && wrapped && language.wrapped) {
        add_to_variable(failure, str_format(arena, "OMPI_%s", language.wrapped), wrapped, flags, ways);
        add_to_variable(failure, str_format(arena, "MPICH_%s", language.wrapped), wrapped, flags, ways);
    }
}

static void add_options_that_hold(const Failure *failure, Changes dropped, Changes *ways)
{
    enum { MOST_TRIED = 3 };
    Arena *arena = failure->arena;
    const BuildOptions options = build_options_read(failure);
    VEC_EACH (option, options) {
        const StrList flags = options_in_text(arena, option->value),
                      unwanted = changes_values(arena, dropped, CHANGE_DROP_WORD);
        StrList kept = {0};
        VEC_EACH (flag, flags)
            if (!strlist_has(unwanted, *flag))
                strlist_push(arena, &kept, *flag);
        const Change *way = kept.count + unwanted.count <= flags.count && ways->count < MOST_TRIED
                                ? build_option_set(failure, option, strlist_join(arena, kept, " "))
                                : NULL;
        if (way)
            VEC_PUSH(arena, ways, way);
    }
}

static bool is_only_refused(const Failure *failure, Changes changes)
{
    const char *complaints = complaints_in(failure->arena, failure->run.output);
    VEC_EACH (change, changes)
        if ((*change)->kind != CHANGE_DROP_WORD || option_has((*change)->value, OPTION_SELECTS) ||
            !complaints_refuse_flag(failure->arena, complaints, (*change)->value))
            return false;
    return true;
}

/* A script of the tool's name, first on PATH, reaches any build that finds the tool there. */
static const Change *wrapper_for(const Failure *failure, Changes changes)
{
    Arena *arena = failure->arena;
    const char *tool = path_name(compiler_of(failure->step)), *real = env_which(arena, failure->env, tool);
    StrList dropped = {0}, added = {0};
    VEC_EACH (change, changes)
        if ((*change)->kind == CHANGE_ADD_FLAG)
            strlist_extend(arena, &added, str_split(arena, (*change)->value, " "));
        else if ((*change)->words.count == 1)
            strlist_push(arena, &dropped, text_shell_word(arena, (*change)->value));
        else
            return NULL;
    if (!real || str_equal(tool, "nvcc") ||
        (!step_compiler_place(failure->step) && !path_same_file(real, failure->step->path)))
        return NULL;
    const char *script =
        template_fill(arena, "repair/templates/flags.sh",
                      STRLIST(arena, "DROPPED", dropped.count ? strlist_join(arena, dropped, " | ") : "''", "TOOL",
                              text_shell_word(arena, real), "ADDED", text_shell_line(arena, added)));
    const char *folder = str_format(arena, "flags-%.8s", text_sha256(arena, script)),
               *origin = changes.items[0]->origin;
    Finding *finding = finding_of_rule(arena, FINDING_HOST_FLAG_REFUSED);
    Fix *fix = ARENA_NEW(arena, Fix);
    *fix = (Fix){finding->id,
                 added.count ? str_format(arena, "give %s %s", tool, text_shell_line(arena, added))
                             : str_format(arena, "keep %s from %s%s", strlist_join(arena, dropped, " and "), tool,
                                          origin ? str_format(arena, " (set at %s)", origin) : ""),
                 .finding = finding};
    VEC_PUSH(arena, &fix->entries, {path_join(arena, folder, tool), script, .executable = true});
    VEC_PUSH(arena, &fix->edits, {EDIT_PREPEND, "PATH", str_format(arena, FOLDER_MARK "/%s", folder)});
    return change_new(arena, (Change){CHANGE_FIX, .fix = fix, .is_chosen = !is_only_refused(failure, changes)});
}

Changes flag_ways(const Failure *failure, Changes to_the_step)
{
    Arena *arena = failure->arena;
    const Change *wrapper = wrapper_for(failure, to_the_step);
    /* A wrapper that only drops a flag which its tool refuses is a repair, and so comes first. */
    const bool wrapper_leads = wrapper && !wrapper->is_chosen;
    Changes ways = wrapper_leads ? changes_of(arena, wrapper) : (Changes){0};
    if (changes_have(to_the_step, CHANGE_ADD_FLAG))
        add_variables(failure, strlist_join(arena, changes_values(arena, to_the_step, CHANGE_ADD_FLAG), " "), &ways);
    else
        add_options_that_hold(failure, to_the_step, &ways);
    if (wrapper && !wrapper_leads)
        VEC_PUSH(arena, &ways, wrapper);
    return ways;
}
