#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "run/shell.h"
#include "site/image/tools.h"

#include <string.h>

enum { SCRIPT_SECONDS = 60 };

static const char default_path[] = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";
static const char home[] = "/tmp/home";

/* /etc/environment is read by PAM, not by a shell: it expands nothing. */
static Env with_system_variables(Arena *arena, Env env)
{
    const StrList lines = str_split(arena, file_text(arena, "/etc/environment"), "\r\n");
    VEC_EACH (line, lines) {
        const char *entry = str_trim(arena, *line);
        entry = str_starts(entry, "export ") ? str_after(entry, "export ") : entry;
        if (*entry != '#')
            env = env_with_entry(arena, env, strlist_join(arena, text_shell_split(arena, entry), " "));
    }
    return env;
}

/* A root that cannot run its own shell would make every tool in it look broken. */
static bool check_programs_run(Arena *arena, const Image *image, Env env, Error *error)
{
    const Command command = {.argv = STRLIST(arena, "/bin/sh", "-c", ":"), .env = env, .timeout = SCRIPT_SECONDS};
    const Run *run = path_exists("/bin/sh") ? process_run(arena, &command) : NULL;
    return !run || run_passed(run) ||
           error_set(error, ERROR_SYSTEM,
                     "the programs of '%s' do not run here (%s): it is for another CPU, or on a noexec mount",
                     image->name, run_first_error(arena, run));
}

bool image_environment(Arena *arena, const Image *image, bool with_modules, Env *env, Error *error)
{
    *env = env_with(arena, env_with(arena, (Env){0}, "PATH", default_path), "HOME", home);
    if (!folder_make(arena, home, error) || !check_programs_run(arena, image, *env, error))
        return false;
    VEC_EACH (entry, image->env.entries)
        *env = env_with_entry(arena, *env, *entry);
    StrList scripts = path_glob(arena, "/.singularity.d/env", "*.sh");
    const bool is_container = scripts.count || image->kind == IMAGE_SIF || *image_transport(image->kind);
    if (!is_container) {
        *env = with_system_variables(arena, *env);
        scripts = path_glob(arena, "/etc", "profile");
    } else if (with_modules) {
        /* Not /etc/profile itself, which would reset the container's PATH. */
        const StrList all = path_glob(arena, "/etc/profile.d", "*.sh");
        VEC_EACH (script, all)
            if (str_contains(*script, "lmod") || str_contains(*script, "module"))
                strlist_push(arena, &scripts, *script);
    }
    return shell_read_scripts(arena, scripts, env, error);
}
