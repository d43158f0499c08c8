#include "repair/made/rebuild.h"

#include "base/json.h"
#include "base/path.h"
#include "base/text.h"
#include "repair/build/choices.h"
#include "repair/build/line.h"
#include "repair/made/ideas.h"

#include <string.h>

enum { MOST_LINES = 4 };

/* "install", with the options that make pip or uv build the package again. Without them pip keeps what is installed or
 * in a --target, and takes the wheel from its cache. Only a package that is given as a folder is always built anew. */
static StrList install_again(const MadeFiles *made)
{
    Arena *arena = made->arena;
    const char *command = strlist_join(arena, made->words, " ");
    const bool is_a_folder = made->command->system == BUILD_PYTHON;
    StrList options = {0}, words = STRLIST(arena, "install");
    if (str_capture(arena, command, "\\buv pip install"))
        options = STRLIST(arena, "--reinstall", "--no-deps", "--no-cache");
    else if (!str_capture(arena, command, "\\bpip[\\d.]* (?:-\\S+ )*install"))
        return words;
    else if (str_capture(arena, command, " (?:--target|-t)[ =]"))
        options = STRLIST(arena, "--upgrade", is_a_folder ? NULL : "--no-cache-dir");
    else if (!is_a_folder)
        options = STRLIST(arena, "--force-reinstall", "--no-deps", "--no-cache-dir");
    VEC_EACH (option, options)
        if (!strlist_has(made->words, *option))
            strlist_push(arena, &words, *option);
    return words;
}

/* Unsets the variables that `build` added in case they were wanted, and that would only clutter the line. */
static Changes needless_additions(const Rebuild *rebuild)
{
    const MadeFiles *made = rebuild->made;
    const Build *build = made->build;
    const char *const names[] = {made->cmake_folder || str_contains(made->said, "cmake") ? NULL : CMAKE_ARCH_VARIABLE,
                                 rebuild->is_torchs ? NULL : TORCH_ARCH_VARIABLE,
                                 strcasestr(made->said, "mpi") ? NULL : "MPI_HOME"};
    Changes changes = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i] && !build->result->delivery.folder && !env_get(build_user_env(build), names[i]))
            VEC_PUSH(made->arena, &changes, change_new(made->arena, (Change){CHANGE_UNSET, names[i]}));
    return changes;
}

/* What makes the build tool do its work again, since few of them notice a changed variable. Not `make -B`, which would
 * also run "params.ini: ; cp example.ini $@". */
static Changes changes_to_build_again(const Rebuild *rebuild, const Idea *idea, bool will_be_tried)
{
    Arena *arena = rebuild->arena;
    const MadeFiles *made = rebuild->made;
    const bool cmake_notices = made->cmake_folder && made->command->system != BUILD_PYTHON && idea->changes.count &&
                               idea->changes.items[0]->kind != CHANGE_SET;
    Changes changes = {0};
    Change clean = {CHANGE_CLEAN};
    StrList touch = STRLIST(arena, "touch");
    /* Only a trial shows that a file can be made again. */
    VEC_EACH (path, rebuild->stale)
        if (cmake_notices)
            break;
        else if (will_be_tried || str_fits(*path, "*/build/lib.* */build/temp.*") ||
                 (str_ends(*path, ".o") && made_was_born(made, *path)))
            strlist_push(arena, &clean.words, *path);
        else if (!str_ends(*path, ".o"))
            VEC_PUSH(arena, &changes, change_new(arena, (Change){CHANGE_SET_ASIDE, .value = *path}));
        else if (object_likely_source(made, *path))
            strlist_push_new(arena, &touch, path_as_typed(arena, object_likely_source(made, *path)));
    if (touch.count > 1)
        VEC_PUSH(arena, &changes,
                 change_new(arena, (Change){CHANGE_RUN_FIRST, .value = text_shell_line(arena, touch)}));
    if (clean.words.count)
        VEC_PUSH(arena, &changes, change_new(arena, clean));
    /* As in `mkdir build && cd build`, which now fails. */
    for (size_t i = 0; i + 1 < made->words.count; i++)
        if (str_equal(made->words.items[i], "mkdir") && made_was_born(made, made->words.items[i + 1]))
            changes = changes_of(
                arena,
                change_new(arena, (Change){CHANGE_SET_ASIDE, .value = path_absolute(arena, made->words.items[i + 1])}));
    const StrList install = install_again(made);
    if (install.count > 1)
        VEC_PUSH(arena, &changes, change_new(arena, (Change){CHANGE_REPLACE_WORD, "install", .words = install}));
    /* PyTorch would ask the GPU, which may not be the one that is meant, or not be there. */
    ArchList all = {0};
    VEC_EACH (gpu, made->build->result->made.gpus)
        arch_list_add(arena, &all, (Arch){gpu->arch, 0, true});
    const char *list = arch_list_for_torch(arena, all, &rebuild->facts->torch.dialect);
    if (rebuild->is_torchs && list && str_is_empty(env_get(made->build->env, TORCH_ARCH_VARIABLE)))
        VEC_PUSH(arena, &changes, change_new(arena, (Change){CHANGE_SET, TORCH_ARCH_VARIABLE, list}));
    return changes_joined(arena, needless_additions(rebuild), changes_joined(arena, idea->changes, changes));
}

typedef enum { LINE_UNTRIED, LINE_CURES, LINE_FAILS, LINE_REMOVES_TOO_MUCH } LineEnd;

static bool shows_a_cure(const Rebuild *rebuild, const json_t *report)
{
    size_t index, inner;
    const json_t *item, *run;
    bool has_kernels = false;
    json_array_foreach (json_object_get(report, "findings"), index, item)
        if (str_equal(tree_get_text(item, "severity"), "error") ||
            str_equal(tree_get_text(item, "id"), catalogue_rule(rebuild->finding->id)->name))
            return false;
    json_array_foreach (json_object_get(report, "files"), index, item) {
        has_kernels |= json_is_true(json_object_get(item, "has_kernels"));
        json_array_foreach (json_object_get(item, "runs"), inner, run)
            if (rebuild->finding->id == FINDING_PTX_NEWER_THAN_DRIVER &&
                str_equal(tree_get_text(run, "verdict"), "jit"))
                return false;
    }
    return json_array_size(json_object_get(report, "files")) &&
           (has_kernels || (!rebuild->built.count && rebuild->finding->id != FINDING_BUILT_WITHOUT_GPU));
}

/* What the line makes is gone with the trial, so `inspect` runs in there too. */
static LineEnd try_line(Rebuild *rebuild, Changes changes, const char *line)
{
    Arena *arena = rebuild->arena;
    Build *build = rebuild->made->build;
    const char *report = workspace_new_path(build->workspace, "made");
    StrList argv = STRLIST(arena, "/bin/sh", "-c", "/bin/sh -c \"$1\" || exit; shift; \"$@\" >\"$0\"; exit 0", report,
                           line, path_real(arena, "/proc/self/exe"), "inspect", "--format", "json");
    VEC_EACH (gpu, build->result->made.gpus)
        STRLIST_ADD(arena, &argv, "--arch", str_format(arena, "sm_%d", gpu->arch));
    if (rebuild->made->python && rebuild->made->python->program)
        STRLIST_ADD(arena, &argv, "--python", rebuild->made->python->program);
    strlist_push(arena, &argv, "--");
    VEC_EACH (file, rebuild->faulty) {
        const char *wheel = str_capture(arena, (*file)->path, "^(.*\\.(?:whl|egg))/");
        strlist_push_new(arena, &argv, path_is_file(wheel) ? wheel : (*file)->path);
    }
    const TrialPlan plan = {{.folder = path_absolute(arena, "."), .argv = argv, .env = build_user_env(build)},
                            "the line to propose",
                            build->budget.seconds_left,
                            .remade = changes_have(changes, CHANGE_CLEAN) ? rebuild->stale : (StrList){0},
                            .wanted = report};
    const ConfinedTrial trial = trial_confined(arena, &build->budget, &plan);
    if (trial.not_remade.count && trial.run && trial.run->end == RUN_EXITED) {
        StrList remade = {0};
        VEC_EACH (path, rebuild->stale)
            if (!strlist_has(trial.not_remade, *path) || !str_ends(*path, ".o"))
                strlist_push(arena, &remade, *path);
        const bool has_shrunk = remade.count < rebuild->stale.count;
        rebuild->stale = remade;
        if (has_shrunk)
            return LINE_REMOVES_TOO_MUCH;
    }
    bool lacked_network = false;
    VEC_EACH (program, trial.recording.programs)
        lacked_network |= (*program)->was_cut_off;
    if (!run_passed(trial.run))
        return fails_in_a_step(build, &trial) || (trial.run && trial.run->end == RUN_EXITED && !lacked_network)
                   ? LINE_FAILS
                   : LINE_UNTRIED;
    const json_t *tree = tree_kept_by(arena, trial.wanted_text ? json_loads(trial.wanted_text, 0, NULL) : NULL);

    return !tree ? LINE_UNTRIED : shows_a_cure(rebuild, tree) && !trial.not_remade.count ? LINE_CURES : LINE_FAILS;
}

void rebuild_propose(const MadeFiles *made, const Findings *findings, const Run *run, bool may_try)
{
    Build *build = made->build;
    Arena *arena = made->arena;
    Rebuild rebuild = rebuild_ideas(made, findings->list.items[0], run);
    may_try = may_try && rebuild.ideas.count && budget_guards(&build->budget).traces;
    if (may_try)
        build_say(build,
                  "A line that mends this is tried for up to %.0f s, in trials that change nothing; --no-retry "
                  "prevents that.",
                  build->budget.seconds_left);
    for (size_t i = 0; i < rebuild.ideas.count; i++) {
        /* The last idea is the most general. */
        if (i >= MOST_LINES - 1 && i + 1 < rebuild.ideas.count)
            continue;
        const Idea *idea = &rebuild.ideas.items[i];
        const StrList stale = rebuild.stale;
        const char *line = NULL;
        LineEnd end = LINE_REMOVES_TOO_MUCH;
        for (int tries = 0; tries < 2 && end == LINE_REMOVES_TOO_MUCH; tries++) {
            const Changes changes = changes_to_build_again(&rebuild, idea, true);
            line = line_for(build, changes);
            end = may_try && !idea->needs_gpu ? try_line(&rebuild, changes, line) : LINE_UNTRIED;
        }
        if (end == LINE_FAILS || end == LINE_REMOVES_TOO_MUCH) {
            rebuild.stale = stale;
            continue;
        }
        line = end == LINE_CURES ? line : line_for(build, changes_to_build_again(&rebuild, idea, false));
        const bool tried = end == LINE_CURES && line_is_shown_whole(build, line);
        build->result->proposal = (ProposedLine){
            line, tried ? idea->summary : str_format(arena, "%s; it could not be tried", idea->summary), tried};
        return;
    }
}
