#include "run/shell.h"

#include "base/path.h"
#include "run/process.h"

#include <string.h>

enum { SCRIPT_SECONDS = 60, ENVIRONMENT_LIMIT = 4 << 20 };

bool shell_read_scripts(Arena *arena, StrList scripts, Env *env, Error *error)
{
    static const char *const shell_own[] = {"_", "PWD", "OLDPWD", "SHLVL", "PS1", "PROMPT_COMMAND"};
    if (!scripts.count)
        return true;
    StrList argv = STRLIST(arena, path_is_program("/bin/bash") ? "/bin/bash" : "/bin/sh", "-c",
                           "for script do . \"$script\" >&2; done; command -p env -0", "sh");
    strlist_extend(arena, &argv, scripts);
    const Command command = {
        .argv = argv, .env = *env, .timeout = SCRIPT_SECONDS, .output_kept = ENVIRONMENT_LIMIT, .split_streams = true};
    const Run *run = process_run(arena, &command);
    if (!run_passed(run) || !run->output_size)
        return error_set(error, ERROR_SYSTEM, "cannot read the environment that %s sets: %s",
                         strlist_join(arena, scripts, ", "), run_first_error(arena, run));
    *env = (Env){0};
    for (const char *entry = run->output; entry < run->output + run->output_size; entry += strlen(entry) + 1)
        *env = env_with_entry(arena, *env, entry);
    for (size_t i = 0; i < COUNT_OF(shell_own); i++)
        *env = env_with(arena, *env, shell_own[i], NULL);
    return true;
}
