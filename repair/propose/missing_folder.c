/* Makes the folder into which a step writes, as when `make install` copies to a prefix that is not there yet. */
#include "repair/build/proposer.h"

#include "base/path.h"
#include "base/text.h"
#include "repair/build/line.h"
#include "search/complaints.h"
#include "search/step.h"

/* The folder of the step's output, as its words give it; or NULL. */
static const char *destination_of(Arena *arena, const Program *step, const char *complaints)
{
    const bool copies = str_fits(path_name(step->path), "cp install mv ln touch mkdir");
    const char *target = copies ? step->argv.items[step->argv.count - 1] : step_output(arena, step);
    const char *line = target ? str_line_with(arena, complaints, target) : NULL;
    if (!line || !str_capture(arena, complaints, "No such file|[Nn]ot a directory"))
        return NULL;
    /* Given several files, cp and its kin call their last word the target, and want a folder there. */
    const bool is_folder = str_ends(target, "/") || str_contains(complaints, ": target ");
    const char *path = path_from(arena, step->folder, target);
    return is_folder ? path : path_parent(arena, path);
}

static void propose_missing_folder(Failure *failure, Candidates *candidates)
{
    Arena *arena = failure->arena;
    const char *folder = destination_of(arena, failure->step, complaints_in(arena, failure->run.output));
    if (!folder || path_exists(confinement_file_left(arena, failure->files, folder)))
        return;
    const char *line = text_shell_line(arena, STRLIST(arena, "mkdir", "-p", path_as_typed(arena, folder)));
    candidates_add_one(failure, candidates, (Change){CHANGE_RUN_FIRST, .value = line, .evidence = EVIDENCE_SEEN},
                       TRY_ON_COMMAND);
}

const Proposer missing_folder_proposer = {propose_missing_folder, TURN_MISSING_FILE, .also_for = BLAME_SOURCE,
                                          .only_choices = true};
