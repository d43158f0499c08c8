/* Makes the folder into which a step writes, as when `make install` copies to a prefix that is not there yet. */
#include "repair/build/proposer.h"

#include "base/path.h"
#include "base/text.h"
#include "repair/build/line.h"
#include "repair/build/missing_file.h"

static void propose_missing_folder(Failure *failure, Candidates *candidates)
{
    Arena *arena = failure->arena;
    const char *folder = missing_destination(arena, failure->step, failure->run.output);
    if (!folder || path_exists(confinement_file_left(arena, failure->files, folder)))
        return;
    const char *line = text_shell_line(arena, STRLIST(arena, "mkdir", "-p", path_as_typed(arena, folder)));
    candidates_add_one(failure, candidates, (Change){CHANGE_RUN_FIRST, .value = line, .evidence = EVIDENCE_SEEN},
                       TRY_ON_COMMAND);
}

const Proposer missing_folder_proposer = {propose_missing_folder, TURN_MISSING_FILE, .also_for = BLAME_SOURCE,
                                          .only_choices = true};
