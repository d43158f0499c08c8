/* Tells a repair from a choice: first by the tables, which say what may go, and then by what the two runs did. */
#include "search/rule.h"

#include "base/json.h"
#include "base/path.h"
#include "formats/options.h"
#include "formats/variables.h"
#include "search/complaints.h"
#include "search/settings.h"
#include "search/step.h"

#include <string.h>

static bool is_refused(Arena *arena, const Change *change, const char *output)
{
    return change->kind == CHANGE_DROP_FLAG && !option_has(change->value, OPTION_SELECTS) &&
           complaints_refuse_flag(arena, complaints_in(arena, output), change->value);
}

bool change_may_repair(Arena *arena, const Change *change, const char *output)
{
    switch (change->kind) {
    case CHANGE_UNSET:
    case CHANGE_DROP_ENTRY:
        return !change->is_chosen && variable_has(change->variable, VARIABLE_MAY_GO);
    case CHANGE_DROP_FLAG:
        /* Another Fortran compiler's flag, such as -autodouble or -convert, often changes what the program computes. */
        if (str_fits(change->variable, "FFLAGS FCFLAGS F77FLAGS F90FLAGS") && !option_has(change->value, OPTION_PLACE))
            return false;
        return !change->is_chosen && variable_facts(change->variable).effect &&
               (option_has(change->value, OPTION_PLACE) || variable_has(change->variable, VARIABLE_INJECTS) ||
                is_refused(arena, change, output));
    case CHANGE_SET_ASIDE:
    case CHANGE_FIX:
    case CHANGE_OWN_ENVIRONMENT:
        return !change->is_chosen;
    default:
        return false;
    }
}

bool change_spares_objects(Arena *arena, const Change *change, const char *output)
{
    return change->kind == CHANGE_SET_ASIDE || change->kind == CHANGE_CLEAN ||
           (change_edits_a_variable(change) &&
            (variable_has(change->variable, VARIABLE_LATE) ||
             (change->kind == CHANGE_DROP_FLAG &&
              (option_has(change->value, OPTION_LATE) || is_refused(arena, change, output)))));
}

/* The names, without their folders, of the files that a run found. */
static json_t *names_found(Arena *arena, const Recording *recording)
{
    json_t *names = tree_set_new(arena);
    VEC_EACH (program, recording->programs)
        VEC_EACH (file, (*program)->files)
            if (file->uses & (FILE_SEEN | FILE_READ))
                tree_set_add(names, path_name(file->path));
    return names;
}

/* For /usr/include/hdf5/H5.h, whether the folder has H5.h, hdf5/H5.h or include/hdf5/H5.h. */
static bool folder_has_such_a_file(Arena *arena, const char *folder, const char *path)
{
    enum { MOST_PARTS = 3 };
    const char *start = path + strlen(path);
    for (int parts = 0; parts < MOST_PARTS && (start = memrchr(path, '/', (size_t)(start - path))); parts++)
        if (path_is_file(path_join(arena, folder, start + 1)))
            return true;
    return false;
}

/* A build goes on without a program or a header that it can do without, as when it finds no h5pcc and takes cc. So all
 * that the folder has, and that the trial sought, must have been found elsewhere. */
static const char *file_lost_with(Arena *arena, const char *folder, const Comparison *comparison)
{
    json_t *found = names_found(arena, comparison->after);
    VEC_EACH (program, comparison->after->programs)
        VEC_EACH (file, (*program)->files)
            if (!json_object_get(found, path_name(file->path)) && (file->uses & FILE_MISSED) &&
                folder_has_such_a_file(arena, folder, file->path))
                return path_name(file->path);
    /* CMake lists folders instead of asking for names. */
    const char *taken = NULL;
    VEC_EACH (program, comparison->before->programs)
        VEC_EACH (file, (*program)->files)
            if ((file->uses & FILE_READ) && path_is_inside(file->path, folder)) {
                if (json_object_get(found, path_name(file->path)))
                    return NULL;
                taken = taken ? taken : path_name(file->path);
            }
    return taken;
}

/* The folder's program of the same name, if PATH leads there and no other copy would do; or NULL. Another ld does the
 * same job, but another pip installs into another Python. */
static const char *namesake_that_matters(Arena *arena, const char *folder, const Program *program, Env env)
{
    const char *name = path_name(program->path), *own = path_join(arena, folder, name);
    const bool is_found_there = path_is_program(own) && path_same_file(env_which(arena, env, name), own);
    return is_found_there && !program_is_interchangeable(own) ? own : NULL;
}

/* The name of a program that the build no longer gets when this folder leaves PATH, or NULL. */
static const char *program_lost_with(Arena *arena, const char *folder, const Comparison *comparison)
{
    if (!comparison->before) {
        const StrList names = path_list(arena, folder);
        VEC_EACH (name, names)
            if (!program_is_interchangeable(*name))
                return *name;
        return NULL;
    }
    const Program *command = comparison->before->programs.items[0];
    if (str_equal(path_parent(arena, command->path), folder))
        return path_name(command->path);
    VEC_EACH (program, comparison->before->programs) {
        const char *own = namesake_that_matters(arena, folder, *program, comparison->env);
        if (own && path_same_file((*program)->path, own))
            return path_name(own);
    }
    /* The failed run may not have got as far as the program for which the trial took another copy. */
    VEC_EACH (program, comparison->after->programs) {
        const char *own = namesake_that_matters(arena, folder, *program, comparison->env);
        if (own && !path_same_file((*program)->path, own))
            return path_name(own);
    }
    return NULL;
}

/* With a typo in the project's own include/solver.h, an installed solver.h would build the old release. A copy of one
 * of the system's own files, such as stdio.h, is another matter. */
static bool is_the_projects_own(const Change *change, const char *folder, const Comparison *comparison)
{
    if (str_fits(change->hidden, "/usr/include/* /usr/lib*/* /lib*/* /usr/bin/* /bin/*") && *change->value != '-')
        return false;
    VEC_EACH (top, comparison->project)
        if (path_is_inside(folder, *top))
            return true;
    return false;
}

/* A test that passes with another library, or without a memory checker, has not been mended. */
static bool changes_what_is_tested(Arena *arena, const Change *change, const Comparison *comparison)
{
    static const char loaders_error[] = "error while loading shared|symbol lookup error|version \\S+ not found";
    if (variable_has(change->variable, VARIABLE_INJECTS) &&
        str_fits(change->value, "*lib[atlm]san* *libubsan* *efence* *debug*"))
        return true;
    return str_starts(change->variable, "LD_") && comparison->failed && !step_kind(comparison->failed) &&
           step_counts(arena, comparison->failed) && !str_capture(arena, comparison->output, loaders_error);
}

static const char *lost_with_folder(Arena *arena, const Change *change, const Comparison *comparison)
{
    const char *folder =
        path_real(arena, change->kind == CHANGE_UNSET ? NULL : setting_folder(arena, comparison->env, change));
    if (changes_what_is_tested(arena, change, comparison) ||
        (folder && is_the_projects_own(change, folder, comparison)))
        return setting_label(arena, comparison->env, change);
    const char *lost =
        folder && str_equal(change->variable, "PATH") ? program_lost_with(arena, folder, comparison) : NULL;
    if (!lost && folder && comparison->after)
        lost = file_lost_with(arena, folder, comparison);
    return lost ? str_format(arena, "the %s of %s", lost, folder) : NULL;
}

/* Its options and inputs, but not where it looks or writes. */
static StrList words_that_matter(Arena *arena, const Program *step)
{
    const StrList all = options_grouped(arena, (StrList){step->argv.items + 1, step->argv.count - 1});
    StrList words = {0};
    VEC_EACH (word, all)
        if (**word != '-')
            strlist_push(arena, &words, path_name(*word));
        else if (!option_has(*word, OPTION_PLACE) && !option_has(*word, OPTION_OUTPUT) &&
                 !option_has(*word, OPTION_COMPILER))
            strlist_push(arena, &words, *word);
    return words;
}

static bool is_dropped(Changes changes, const char *word)
{
    VEC_EACH (change, changes)
        if (((*change)->kind == CHANGE_DROP_FLAG || (*change)->kind == CHANGE_DROP_WORD) &&
            str_equal((*change)->value, word))
            return true;
    return false;
}

/* A fix may bring another compiler, for which the build picks other options by itself. */
static const char *word_lost(Arena *arena, Changes changes, const Program *before, const Program *after)
{
    const bool has_fix = changes_have(changes, CHANGE_FIX) || changes_have(changes, CHANGE_OWN_ENVIRONMENT);
    const StrList was = words_that_matter(arena, before), is = words_that_matter(arena, after);
    /* nvcc refuses -ffast-math in flags that it shares with gcc. A step of gcc that passed with it does lose it. */
    const bool may_drop = before->status || changes_have(changes, CHANGE_DROP_WORD);
    VEC_EACH (word, was) {
        if (strlist_has(is, *word))
            continue;
        if (has_fix ? option_has(*word, OPTION_SELECTS) && !option_has(*word, OPTION_LATE)
                    : !(may_drop && is_dropped(changes, *word)))
            return *word;
    }
    VEC_EACH (word, is)
        if (!has_fix && !changes_have(changes, CHANGE_ADD_FLAG) && !strlist_has(was, *word) &&
            option_has(*word, OPTION_SELECTS))
            return str_format(arena, "a build without %s", *word);
    return NULL;
}

typedef struct {
    VEC(const Program *) steps;
    StrList keys;
} KeyedSteps;

static KeyedSteps compared_steps(Arena *arena, const Recording *recording)
{
    KeyedSteps keyed = {0};
    VEC_EACH (program, recording->programs) {
        const StepKind kind = step_kind(*program);
        if ((kind == STEP_COMPILATION || kind == STEP_LINK) && step_counts(arena, *program)) {
            VEC_PUSH(arena, &keyed.steps, *program);
            strlist_push(arena, &keyed.keys, step_key(arena, *program));
        }
    }
    return keyed;
}

/* A step that ran before loses nothing if any step with the same key in the trial has all its words. */
static const char *lost_in_steps(Arena *arena, Changes changes, const Comparison *comparison)
{
    const KeyedSteps before = compared_steps(arena, comparison->before),
                     after = compared_steps(arena, comparison->after);
    for (size_t i = 0; i < before.steps.count; i++) {
        const char *lost = NULL;
        for (size_t j = 0; j < after.steps.count; j++) {
            if (!str_equal(before.keys.items[i], after.keys.items[j]))
                continue;
            lost = word_lost(arena, changes, before.steps.items[i], after.steps.items[j]);
            if (!lost)
                break;
        }
        if (lost)
            return str_format(arena, "%s in %s", lost, step_label(arena, before.steps.items[i]));
    }
    return NULL;
}

bool failed_step_lost_a_switch(Arena *arena, const Comparison *comparison)
{
    const KeyedSteps before = compared_steps(arena, comparison->before),
                     after = compared_steps(arena, comparison->after);
    for (size_t i = 0; i < before.steps.count; i++)
        for (size_t j = 0; before.steps.items[i]->status > 0 && j < after.steps.count; j++) {
            if (!str_equal(before.keys.items[i], after.keys.items[j]))
                continue;
            const StrList was = words_that_matter(arena, before.steps.items[i]),
                          is = words_that_matter(arena, after.steps.items[j]);
            VEC_EACH (word, was)
                if (option_has(*word, OPTION_SWITCH) && !strlist_has(is, *word))
                    return true;
        }
    return false;
}

const char *steps_lose(Arena *arena, Changes changes, const Comparison *comparison)
{
    return comparison->after ? lost_in_steps(arena, changes, comparison) : NULL;
}

/* The next program from `*at` on with which a configuration tests one of these tools, or NULL. */
static const Program *next_check(const Recording *recording, const char *tools, size_t *at)
{
    while (*at < recording->programs.count) {
        const Program *program = recording->programs.items[(*at)++], *step = program->parent;
        while (step && !step_kind(step))
            step = step->parent;
        if (step && step_kind(step) == STEP_CONFIGURATION && step_kind(program) &&
            str_fits(path_name(program->argv.items[0]), tools))
            return program;
    }
    return NULL;
}

/* A configure script that cannot link with mpicxx may go on without MPI, and so skip the check that had failed. After
 * the first check that ends otherwise the two runs go different ways, so only that one is judged. */
static const char *tool_lost_in_checks(Arena *arena, const char *tools, const Comparison *comparison)
{
    if (!comparison->after || !comparison->failed || step_kind(comparison->failed) != STEP_CONFIGURATION)
        return NULL;
    size_t i = 0, j = 0;
    for (const Program *was, *is;
         (was = next_check(comparison->before, tools, &i)) && (is = next_check(comparison->after, tools, &j));)
        if (!was->status != !is->status)
            return is->status > 0 ? str_format(arena, "a check of %s that had passed", path_name(was->argv.items[0]))
                                  : NULL;
    return NULL;
}

const char *changes_give_up(Arena *arena, Changes changes, const Comparison *comparison)
{
    StrList effects = {0};
    VEC_EACH (change, changes) {
        const bool may_repair = change_may_repair(arena, *change, comparison->output);
        const char *lost = may_repair ? lost_with_folder(arena, *change, comparison) : NULL;
        if (lost || !may_repair)
            strlist_push(arena, &effects,
                         lost ? str_format(arena, "gives up %s", lost)
                              : change_effect(arena, *change, comparison->env));
    }
    if (effects.count)
        return strlist_join(arena, effects, "; ");
    const char *lost = steps_lose(arena, changes, comparison);
    lost = lost ? lost : tool_lost_in_checks(arena, "nvcc", comparison);
    lost = lost ? lost : tool_lost_in_checks(arena, "mpi*", comparison);
    return lost ? str_format(arena, "gives up %s", lost) : NULL;
}
