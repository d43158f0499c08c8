/* A command that names the toolkit by a path, as in NVCC=/opt/cuda/bin/nvcc or `./configure /usr`, goes past the fix
 * folder with its cures and its usual layout. */
#include "repair/build/proposer.h"

#include "base/path.h"
#include "repair/build/build_options.h"
#include "search/command_words.h"

static void offer_folder_as_toolkit(Failure *failure, const Delivery *delivery, Candidates *candidates)
{
    Arena *arena = failure->arena;
    const StrList words = command_all_words(arena, failure_command(failure));
    VEC_EACH (word, words) {
        /* --prefix=/usr names the same folder for another purpose, and so may a word that follows it. */
        const char *top = str_capture(arena, *word, "^(?:[^=]*(?i:cuda|toolkit)[^=]*=)?(/.*)");
        const bool is_a_prefix = word > words.items && str_fits(word[-1], "-*prefix");
        if (!top || is_a_prefix || !path_same_file(path_join(arena, top, "bin/nvcc"), delivery->nvcc))
            continue;
        const StrList replacement = STRLIST(arena, str_replace(arena, *word, top, delivery->folder));
        /* With other words the script is another step, so only the whole build can speak for it. */
        candidates_add_one(failure, candidates,
                           (Change){CHANGE_REPLACE_WORD, *word, .words = replacement, .evidence = EVIDENCE_SEEN},
                           TRY_TO_THE_END);
    }
}

static void propose_folders_nvcc(Failure *failure, Candidates *candidates)
{
    const Delivery *delivery = &failure->build->result->delivery;
    if (!delivery->folder)
        return;
    const BuildOptions options = delivery->repair.set.fixes.count ? build_options_read(failure) : (BuildOptions){0};
    VEC_EACH (option, options) {
        const Change *change =
            path_same_file(option->value, delivery->nvcc)
                ? build_option_set(failure, option, path_join(failure->arena, delivery->folder, "bin/nvcc"))
                : NULL;
        if (change)
            candidates_add(failure, candidates, changes_of(failure->arena, change), TRY_ON_COMMAND);
    }
    if (!failure->blame)
        offer_folder_as_toolkit(failure, delivery, candidates);
}

const Proposer named_nvcc_proposer = {propose_folders_nvcc, TURN_MENDED_VALUE,
                                      .also_for = BLAME_SOURCE | BLAME_TOOLKIT};
