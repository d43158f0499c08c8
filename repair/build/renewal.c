#include "repair/build/renewal.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/options.h"
#include "formats/variables.h"
#include "project/build_folder.h"
#include "search/complaints.h"

#include <string.h>

typedef enum {
    FORGET_THE_SUSPECTS,  /* what the changes touch, and flags that the error names */
    FORGET_THE_TOOLCHAIN, /* every compiler and flag that came from the environment, and every package that was found */
} Forgetting;

typedef struct {
    Failure *failure;
    Arena *arena;
    const char *folder, *target; /* the older folder, and the one to configure: the same, unless it cannot be written */
    Changes changes;
    Env today;
    const char *defaults; /* what the build system says by itself, from a trial; may be NULL */
    Forgetting forgetting;
} Renewal;

static bool takes_away(Changes changes, const char *variable, const char *flag)
{
    VEC_EACH (change, changes)
        if (str_equal((*change)->variable, variable) && (!(*change)->value || str_equal((*change)->value, flag)))
            return true;
    return false;
}

/* What to pass for something that a variable gave at first, such as CMAKE_C_FLAGS. NULL leaves it to the variable. */
static const char *value_to_keep(const Renewal *renewal, const char *variable, const char *value)
{
    Arena *arena = renewal->arena;
    const char *today = env_get(renewal->today, variable);
    if (renewal->forgetting == FORGET_THE_TOOLCHAIN)
        return NULL;
    if (!variable_has(variable, VARIABLE_FLAGS)) {
        const bool is_touched = changes_have(renewal->changes, CHANGE_FIX) ||
                                changes_have(renewal->changes, CHANGE_STACK) ||
                                takes_away(renewal->changes, variable, NULL);
        return is_touched || today || (*value == '/' && !path_exists(value)) ? NULL : value;
    }
    const char *complaints = complaints_in(arena, renewal->failure->run.output);
    const StrList flags = options_in_text(arena, value), todays = options_in_text(arena, today);
    StrList kept = {0};
    VEC_EACH (flag, flags)
        if (!takes_away(renewal->changes, variable, *flag) &&
            (renewal->changes.count || strlist_has(todays, *flag) || !complaints_name_flag(arena, complaints, *flag)))
            strlist_push(arena, &kept, *flag);
    value = strlist_join(arena, kept, " ");
    return str_equal(value, strlist_join(arena, todays, " ")) ? NULL : value;
}

static const char *set_aside_and(Arena *arena, const char *cache, StrList words)
{
    return str_format(arena, "%s && %s",
                      text_shell_line(arena, STRLIST(arena, "mv", cache, leftover_new_name(arena, cache))),
                      text_shell_line(arena, words));
}

static StrList cmake_words(const Renewal *renewal)
{
    Arena *arena = renewal->arena;
    const char *generator = cache_value(arena, renewal->folder, "CMAKE_GENERATOR");
    const bool is_usual = str_equal(generator, "Unix Makefiles") && !env_get(renewal->today, "CMAKE_GENERATOR");
    return STRLIST(arena, "cmake", "-S", cache_cmake_tree(arena, renewal->folder), "-B", renewal->target,
                   generator && !is_usual ? "-G" : NULL, generator);
}

/* The cache does not say which entries the user gave. So each that differs from a plain configuration's is taken for
 * the user's, and becomes a -D option. */
static const char *cmake_option(const Renewal *renewal, const char *cache, const char *line)
{
    Arena *arena = renewal->arena;
    const char *name = str_capture(arena, line, "^([\\w.+-]+):(?!INTERNAL|STATIC)\\w+="), *value = str_after(line, "=");
    if (!name || str_ends(value, "-NOTFOUND"))
        return NULL;
    const char *variable = variable_of_cache_entry(name);
    const char *usual = str_capture(arena, renewal->defaults, str_format(arena, "^\\Q%s\\E:\\w+=(.*)", name));
    const bool is_advanced = str_contains(cache, str_format(arena, "\n%s-ADVANCED:", name));
    const bool is_a_path = str_fits(line + strlen(name), ":PATH=* :FILEPATH=*");
    const bool was_found = is_a_path &&
                           (is_advanced || str_ends(name, "_DIR") || str_starts(line + strlen(name), ":FILEPATH")) &&
                           !str_fits(name, "CMAKE_INSTALL_* CMAKE_TOOLCHAIN_FILE");
    if (variable)
        value = value_to_keep(renewal, variable, value);
    else if ((str_starts(name, "CMAKE_") && is_advanced && (!usual || was_found)) ||
             (was_found && (renewal->forgetting == FORGET_THE_TOOLCHAIN || !path_exists(value))))
        value = NULL;
    return !value || str_equal(value, usual) ? NULL : str_format(arena, "-D%s=%s", name, value);
}

static const char *cmake_line(const Renewal *renewal)
{
    Arena *arena = renewal->arena;
    const char *path = path_join(arena, renewal->folder, "CMakeCache.txt"), *cache = file_text(arena, path);
    const StrList lines = str_split(arena, cache, "\r\n");
    StrList words = cmake_words(renewal);
    VEC_EACH (line, lines)
        STRLIST_ADD(arena, &words, cmake_option(renewal, cache, *line));
    return renewal->target == renewal->folder ? set_aside_and(arena, path, words) : text_shell_line(arena, words);
}

/* `meson setup --wipe` would delete all else in the folder too. Meson keeps the user's options as "name = value". */
static const char *meson_line(const Renewal *renewal)
{
    Arena *arena = renewal->arena;
    const StrList lines =
        str_split(arena, file_text(arena, path_join(arena, renewal->folder, "meson-private/cmd_line.txt")), "\n");
    StrList words = STRLIST(arena, "meson", "setup", renewal->folder, cache_meson_tree(arena, renewal->folder));
    VEC_EACH (line, lines) {
        const char *name = str_capture(arena, *line, "^(\\S+) = "), *value = str_after(*line, " = ");
        const StrList files = str_fits(name, "native_file cross_file")
                                  ? text_shell_split(arena, str_capture(arena, value, "^\\[(.*)\\]"))
                                  : (StrList){0};
        VEC_EACH (file, files)
            STRLIST_ADD(arena, &words, str_format(arena, "--%s", str_replace(arena, name, "_", "-")),
                        str_capture(arena, *file, "^(.*?),?$"));
        if (name && !str_fits(name, "native_file cross_file"))
            strlist_push(arena, &words, str_format(arena, "-D%s=%s", name, value));
    }
    return set_aside_and(arena, path_join(arena, renewal->folder, "meson-private/coredata.dat"), words);
}

/* `defaults` is what `config.status --config` prints: the options, and the variables as in 'CFLAGS=-O2'. */
static const char *configure_line(const Renewal *renewal)
{
    Arena *arena = renewal->arena;
    const char *status = file_text(arena, path_join(arena, renewal->folder, "config.status"));
    const char *tree = str_capture(arena, status, "^srcdir='(.*)'");
    const StrList given = text_shell_split(arena, str_trim(arena, renewal->defaults));
    StrList words = STRLIST(arena, path_join(arena, tree, "configure"));
    VEC_EACH (word, given) {
        const char *name = str_capture(arena, *word, "^(\\w+)=");
        const bool is_toolchains = name && (variable_has(name, VARIABLE_FLAGS) || variable_facts(name).program);
        const char *value = is_toolchains ? value_to_keep(renewal, name, str_after(*word, "=")) : NULL;
        STRLIST_ADD(arena, &words, !is_toolchains ? *word : value ? str_format(arena, "%s=%s", name, value) : NULL);
    }
    const char *line = text_shell_line(arena, words);
    if (!tree)
        return NULL;
    if (path_same_file(renewal->folder, "."))
        return line;
    return str_format(arena, "(cd %s && %s)", text_shell_word(arena, renewal->folder), line);
}

static const char *ask_build_system(const Renewal *renewal, StrList argv, const char *cache)
{
    Arena *arena = renewal->arena;
    TrialPlan plan = failure_plan(renewal->failure, arena, renewal->changes);
    plan.program.argv = argv;
    plan.label = "the build folder's options";
    plan.wanted = cache;
    plan.hidden = STRLIST(arena, cache);
    const ConfinedTrial trial = trial_confined(arena, &renewal->failure->build->budget, &plan);
    return cache ? trial.wanted_text : run_passed(trial.run) ? trial.run->output : NULL;
}

Changes renewals_into(Failure *failure, Changes changes, const char *target)
{
    Arena *arena = failure->arena;
    const char *folder = failure->leftovers.older_folder;
    Renewal renewal = {failure, arena, folder, target, changes, changes_apply(arena, changes, failure->env)};
    const char *(*line_of)(const Renewal *) = NULL;
    if (!folder || changes_have(failure->base, CHANGE_RENEW))
        return (Changes){0};
    if (cache_cmake_tree(arena, folder)) {
        renewal.defaults =
            ask_build_system(&renewal, cmake_words(&renewal), path_join(arena, target, "CMakeCache.txt"));
        line_of = cmake_line;
    } else if (cache_meson_tree(arena, folder)) {
        line_of = meson_line;
    } else {
        renewal.defaults =
            ask_build_system(&renewal, STRLIST(arena, path_join(arena, folder, "config.status"), "--config"), NULL);
        line_of = renewal.defaults ? configure_line : NULL;
    }
    Changes renewals = {0};
    for (; line_of && renewal.forgetting <= FORGET_THE_TOOLCHAIN; renewal.forgetting++) {
        const char *line = line_of(&renewal);
        if (line && !strlist_has(changes_values(arena, renewals, CHANGE_RENEW), line))
            VEC_PUSH(arena, &renewals,
                     change_new(arena, (Change){CHANGE_RENEW, folder, line, .evidence = EVIDENCE_SEEN}));
    }
    return renewals;
}

Changes renewals_for(Failure *failure, Changes changes)
{
    return renewals_into(failure, changes, failure->leftovers.older_folder);
}

static bool differs_from_today(const Failure *failure, const char *variable, const char *value)
{
    Arena *arena = failure->arena;
    const char *today = env_get(failure->env, variable), *usual = variable_facts(variable).program;
    if (!usual)
        return !str_equal(str_trim(arena, value), str_trim(arena, today ? today : ""));
    return !str_equal(value, today) && !path_same_file(value, env_which(arena, failure->env, today ? today : usual));
}

/* Meson keeps its compilers and flags in a file that only it can read, so its folders are always taken to differ. */
bool folder_remembers_otherwise(const Failure *failure)
{
    Arena *arena = failure->arena;
    const char *folder = failure->leftovers.older_folder;
    const char *cache = file_text(arena, path_join(arena, folder, "CMakeCache.txt"));
    const StrList lines =
        str_split(arena, cache ? cache : file_text(arena, path_join(arena, folder, "config.log")), "\r\n");
    VEC_EACH (line, lines) {
        const char *name = str_starts(*line, cache ? "CMAKE_" : "ac_cv_env_")
                               ? str_capture(arena, *line, cache ? "^(\\w+):(?!INTERNAL)" : "^ac_cv_env_(\\w+)_value=.")
                               : NULL;
        const char *variable = name && cache ? variable_of_cache_entry(name) : name;
        const char *value = str_after(*line, "=");
        /* FindCUDA keeps its own nvcc, so a toolkit that has since come first on PATH is not used. */
        if (str_starts(*line, "CUDA_NVCC_EXECUTABLE:") &&
            !path_same_file(value, env_which(arena, failure->env, "nvcc")))
            return true;
        if (variable && differs_from_today(failure, variable,
                                           cache ? value : strlist_join(arena, text_shell_split(arena, value), " ")))
            return true;
    }
    return folder && cache_meson_tree(arena, folder);
}
