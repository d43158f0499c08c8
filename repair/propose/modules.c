/* Loads one more module: that of the library which is missing, or a newer CMake. */
#include "repair/build/proposer.h"

#include "base/path.h"
#include "base/text.h"
#include "check/stacks.h"
#include "probe/modules.h"
#include "repair/build/missing_file.h"
#include "search/step.h"

#include <string.h>

/* NAME/VERSION for each module whose name starts so, in any case; the newest first. */
static StrList modules_called(Arena *arena, Env env, const char *stem)
{
    const StrList tops = env_list(arena, env, "MODULEPATH");
    StrList names = {0}, newest_first = {0};
    VEC_EACH (top, tops) {
        const StrList folders = path_list(arena, *top);
        VEC_EACH (folder, folders) {
            const StrList files = stem && !strncasecmp(*folder, stem, strlen(stem))
                                      ? path_glob(arena, path_join(arena, *top, *folder), "*")
                                      : (StrList){0};
            VEC_EACH (file, files)
                strlist_push_new(arena, &names,
                                 path_join(arena, *folder, str_capture(arena, path_name(*file), "^(.*?)(?:\\.lua)?$")));
        }
    }
    strlist_sort(&names);
    for (size_t i = names.count; i-- > 0;)
        strlist_push(arena, &newest_first, names.items[i]);
    return newest_first;
}

static void offer_module(Failure *failure, const char *name, Candidates *candidates)
{
    Arena *arena = failure->arena;
    const Build *build = failure->build;
    const char *folder = build->result->delivery.folder;
    OfferedStack *offered = ARENA_NEW(arena, OfferedStack);
    offered->stack.env = folder ? build->env : build_user_env(build);
    offered->line = text_shell_line(arena, STRLIST(arena, "module", "load", name));
    if (folder)
        offered->line =
            str_format(arena, ". %s && %s", text_shell_word(arena, path_join(arena, folder, "env.sh")), offered->line);
    if (!strlist_has(env_list(arena, offered->stack.env, "LOADEDMODULES"), name) &&
        modules_load(build->workspace, STRLIST(arena, name), &offered->stack, &(Error){0}))
        candidates_add_one(failure, candidates, (Change){CHANGE_STACK, .stack = offered, .evidence = EVIDENCE_SEEN},
                           TRY_ON_COMMAND);
}

static void propose_modules(Failure *failure, Candidates *candidates)
{
    enum { MOST_OF_A_NAME = 3 };
    Arena *arena = failure->arena;
    const bool uses_cmake = failure_is_configured(failure) || str_contains(failure->run.output, "cmake");
    const bool may_be_cmakes =
        uses_cmake && (failure->blame != BLAME_SOURCE || step_kind(failure->step) != STEP_COMPILATION);
    if (changes_have(failure->base, CHANGE_STACK))
        return;
    const StrList libraries = modules_called(arena, failure->env, missing_file_of(failure).stem);
    for (size_t i = 0; i < libraries.count && i < MOST_OF_A_NAME; i++)
        offer_module(failure, libraries.items[i], candidates);
    const StrList cmakes = may_be_cmakes ? modules_called(arena, failure->env, "cmake") : (StrList){0};
    if (cmakes.count)
        offer_module(failure, cmakes.items[0], candidates);
}

const Proposer modules_proposer = {propose_modules, TURN_MODULES, .also_for = BLAME_SOURCE | BLAME_TOOLKIT,
                                   .only_choices = true};
