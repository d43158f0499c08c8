/* A CMake folder that the user may not write, as after `sudo make`, is configured anew in one that they may. */
#include "repair/build/proposer.h"

#include "base/path.h"
#include "project/build_folder.h"
#include "repair/build/renewal.h"
#include "search/command_words.h"

#include <unistd.h>

static void propose_own_folder(Failure *failure, Candidates *candidates)
{
    Arena *arena = failure->arena;
    const char *folder = failure->leftovers.older_folder, *home = env_get(failure->env, "HOME");
    if (!failure->unwritable || !cache_cmake_tree(arena, folder) || !path_is_inside(failure->unwritable, folder))
        return;
    const char *parent = access(path_parent(arena, folder), W_OK) == 0 ? path_parent(arena, folder) : home;
    const char *target = path_join(arena, parent, str_format(arena, "%s-mine", path_name(folder)));
    const StrList words =
        target && !path_exists(target) ? command_all_words(arena, failure_command(failure)) : (StrList){0};
    VEC_EACH (word, words) {
        const Changes renewals = path_same_file(*word, folder) && !candidates->count
                                     ? renewals_into(failure, (Changes){0}, target)
                                     : (Changes){0};
        const Change moved = {CHANGE_REPLACE_WORD, *word, .words = STRLIST(arena, target), .evidence = EVIDENCE_SEEN};
        if (renewals.count)
            candidates_add(
                failure, candidates,
                changes_joined(arena, (Changes){renewals.items, 1}, changes_of(arena, change_new(arena, moved))),
                TRY_AS_A_LINE);
    }
}

const Proposer own_folder_proposer = {propose_own_folder, TURN_MENDED_VALUE, .also_for = BLAME_SOURCE};
