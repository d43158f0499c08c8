/* A clone without --recursive leaves the folders of .gitmodules empty. */
#include "repair/build/proposer.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "repair/build/missing_file.h"

static void propose_submodules(Failure *failure, Candidates *candidates)
{
    Arena *arena = failure->arena;
    const char *top = failure->build->shell->workload.project.command.folder, *stem = missing_file_of(failure).stem;
    for (top = path_absolute(arena, top ? top : "."); top[1] && !path_exists(path_join(arena, top, ".git"));)
        top = path_parent(arena, top);
    const StrList lines = str_split(arena, file_text(arena, path_join(arena, top, ".gitmodules")), "\r\n");
    StrList words = path_same_file(top, ".") ? STRLIST(arena, "git") : STRLIST(arena, "git", "-C", top);
    STRLIST_ADD(arena, &words, "submodule", "update", "--init", "--recursive");
    VEC_EACH (line, lines) {
        const char *folder = str_capture(arena, *line, "^\\s*path\\s*=\\s*(.*\\S)");
        /* The failure must be about it: a project may have others that this build never reads. */
        if (folder && !candidates->count && !path_list(arena, path_join(arena, top, folder)).count &&
            (str_contains(failure->run.output, folder) || (stem && str_contains(str_lower(arena, folder), stem))) &&
            (stem ||
             str_capture(arena, failure->run.output, "(?i)no such file|not (?:exist|contain)|cannot find|no rule")))
            candidates_add_one(failure, candidates, (Change){CHANGE_RUN_FIRST, .value = text_shell_line(arena, words)},
                               TRY_AS_A_LINE);
    }
}

const Proposer submodules_proposer = {propose_submodules, TURN_AT_ONCE};
