/* What `build` reads of a failed command: its recording, the commands that its log echoes, and its own script. Nothing
 * is run. */
#include "file.h"

#include "search/command_words.h"
#include "search/complaints.h"
#include "search/rule.h"
#include "search/step.h"
#include "search/step_words.h"

static void look_at(Arena *arena, const Program *step, Env origin)
{
    if (!step)
        return;
    HOLDS(step->argv.count > 0 && step_label(arena, step) && step_key(arena, step));
    HOLDS(step_under(arena, step, origin, env_with(arena, origin, "CFLAGS", "-O1")).argv.count > 0);
}

static void change_options(Arena *arena, const char *script)
{
    const StrList argv = STRLIST(arena, "sh", "-c", script), words = command_all_words(arena, argv);
    const Change added = {CHANGE_ADD_OPTION, "make", "A=1"};
    const Change replaced = {CHANGE_REPLACE_WORD, words.count ? words.items[words.count / 2] : "",
                             .words = STRLIST(arena, "B=$PWD")};
    HOLDS(str_equal(command_with(arena, argv, changes_of(arena, &added)).items[2], script) !=
          command_runs(arena, argv, "make"));
    HOLDS(command_with(arena, argv, changes_of(arena, &replaced)).count == argv.count);
}

static void fuzz(Arena *arena, const char *bytes, size_t size)
{
    const Env origin = env_with(arena, env_with(arena, (Env){0}, "PATH", "/usr/bin"), "CFLAGS", "-g -fbad");
    const Recording recording = recording_load(arena, file_of_bytes(arena, bytes, size));
    const Program *failed = step_that_failed(arena, &recording, "error: a.cu");
    look_at(arena, failed, origin);
    if (failed)
        tally_is_met_by(arena, tally_of_run(arena, &recording, failed), &recording);
    look_at(arena, step_in_log(arena, bytes, STRLIST(arena, "."), origin), origin);
    HOLDS(!step_in_log(arena, bytes, (StrList){0}, origin));
    failures_are_alike(bytes, bytes + size / 2);
    change_options(arena, bytes);
}
