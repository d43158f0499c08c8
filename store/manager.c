#include "store/manager.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/secrets.h"

#include <sys/stat.h>
#include <unistd.h>

/* The deadline is long: gigabytes may take hours, and package managers give up on a dead connection by themselves. */
enum { LONGEST_SECONDS = 6 * 3600, LONGEST_OUTPUT = 32 << 20, LONGEST_REASON = 400 };

static bool mirror_folder(Arena *arena, const char *from, const char *to, const char *left_out, Error *error)
{
    if (!folder_make(arena, to, error))
        return false;
    const StrList names = from ? path_list(arena, from) : (StrList){0};
    VEC_EACH (name, names)
        if (!str_fits(*name, left_out) && symlink(path_join(arena, from, *name), path_join(arena, to, *name)) != 0)
            return error_errno(error, ERROR_SYSTEM, "cannot write in '%s'", to);
    return true;
}

/* micromamba adds each folder that it makes to ~/.conda/environments.txt, and has no switch for that. So it gets a home
 * of links to the real one's files, such as .condarc and .netrc, in which that list and the caches are left out. */
static bool make_home(Arena *arena, const char *real, const char *home, Error *error)
{
    real = str_starts(real, "/") ? real : NULL;
    return path_is_folder(home) ||
           (mirror_folder(arena, real, home, ".conda .cache", error) &&
            mirror_folder(arena, real ? path_join(arena, real, ".conda") : NULL, path_join(arena, home, ".conda"),
                          "environments.txt* envs pkgs", error));
}

void manager_set(Manager *manager, const char *variable, const char *value)
{
    manager->env = env_with(manager->arena, manager->env, variable, value);
}

bool manager_open(Manager *manager, const Store *store, StrList program, const char *scratch, Error *error)
{
    Arena *arena = store->arena;
    const char *home = path_join(arena, scratch, "fetch-home");
    *manager = (Manager){arena, program, store->env, scratch};
    manager_set(manager, "HOME", home);
    manager_set(manager, "XDG_CACHE_HOME", path_join(arena, home, ".cache"));
    manager_set(manager, "TMPDIR", scratch);
    manager_set(manager, "NO_COLOR", "1");
    return make_home(arena, env_get(store->env, "HOME"), home, error);
}

const Run *manager_run(const Manager *manager, StrList arguments)
{
    Command command = {.argv = strlist_copy(manager->arena, manager->program),
                       .env = manager->env,
                       .timeout = LONGEST_SECONDS,
                       .output_kept = LONGEST_OUTPUT,
                       .split_streams = true,
                       .runs_once = true};
    strlist_extend(manager->arena, &command.argv, arguments);
    /* An admin's store is for everyone to read. */
    const mode_t mask = umask(022);
    const Run *run = process_run_ticking(manager->arena, &command, manager->tick, manager->context);
    umask(mask);
    return run;
}

/* A mirror's URL may hold a token anywhere: in its login, its path or its query. Only the host is kept. */
static const char *without_credentials(const Manager *manager, const char *text)
{
    Arena *arena = manager->arena;
    const StrList words = str_split(arena, secrets_masked(arena, text, manager->env), " \t\r\n");
    VEC_EACH (word, words) {
        const char *start = str_capture(arena, *word, "^.*?://"),
                   *host = str_capture(arena, *word, "://(?:.*@)?([^/?#]*)");
        if (start)
            *word = str_format(arena, "%s%s%s", start, host ? host : "",
                               str_contains(start, "[")   ? "]"
                               : str_contains(start, "<") ? ">"
                                                          : "");
        else if (str_capture(arena, *word, "^/.*[/?]") && !path_is_folder(str_capture(arena, *word, "^/[^/]*")))
            *word = "...";
    }
    return strlist_join(arena, words, " ");
}

bool manager_failed(const Manager *manager, const Run *run, const char *said, Error *error)
{
    static const struct {
        const char *pattern, *meaning;
    } causes[] = {
        {"No space left|quota exceeded|errno:? (28|122)|Fail\\w+ writing",
         "the disk is full; set CUCANARY_STORE to a folder with more room"},
        {"(HTTP|error|status|response|code)\\D{0,12}40[137]\\b|Forbidden|Unauthorized", "the server refused it"},
        {"certificate",
         "the server's certificate is not trusted; name your site's in conda's ssl_verify or pip's cert"},
        {"resolve (host|proxy)|name resolution|Name or service not known|unreachable|(not|n't|Failed to) connect|"
         "Connection (refused|failed|timed)|NewConnectionError|ConnectTimeout|Timeout was reached",
         "the network cannot be reached; fetch on a node that has one, and the others can use the store"},
    };
    Arena *arena = manager->arena;
    const char *all = text_valid_utf8(
        arena, str_format(arena, "%s\n%s", said ? said : "", said || *run->errors ? run->errors : run->output));
    const char *meaning = NULL, *line = NULL;
    for (size_t i = 0; i < COUNT_OF(causes) && !line; i++) {
        line = str_capture(arena, all, str_format(arena, "(?i)^(.*(?:%s).*)$", causes[i].pattern));
        meaning = line ? causes[i].meaning : NULL;
    }
    /* pip's warnings come before its error. */
    line = line ? line : str_contains(all, "ERROR: ") ? str_after(all, "ERROR: ") : str_trim(arena, all);
    line = *line ? line : run_ending(arena, run);
    return error_set(error, ERROR_SYSTEM, "%s%s%s said: %s", meaning ? meaning : "", meaning ? ". " : "",
                     path_name(manager->program.items[manager->program.count - 1]),
                     text_printable(arena, text_shorten(arena, without_credentials(manager, line), LONGEST_REASON)));
}

void releases_add(Arena *arena, Releases *releases, Version version)
{
    const Version release = version_of(version.major, version.minor);
    VEC_EACH (known, *releases)
        if (version_compare(*known, release) == 0)
            return;
    VEC_PUSH(arena, releases, release);
    for (size_t i = releases->count - 1; i > 0 && version_compare(releases->items[i - 1], release) < 0; i--) {
        releases->items[i] = releases->items[i - 1];
        releases->items[i - 1] = release;
    }
}
