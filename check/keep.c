#include "check/examine.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/secrets.h"

#define SCRIPT_START "#!/bin/sh\nset -ex\ncd \"$(dirname \"$0\")\"\n"

bool examination_was_kept_in(Arena *arena, const char *folder)
{
    return str_starts(file_text(arena, path_join(arena, folder, "nvcc.sh")), SCRIPT_START) &&
           str_starts(file_text(arena, path_join(arena, folder, "nvcc.log")), "$ ");
}

static bool keep_file(Arena *arena, const char *folder, const char *name, const char *text, Error *error)
{
    return file_replace(arena, path_join(arena, folder, name), text, FILE_MODE_DATA, error);
}

static bool keep_canary(const Workspace *workspace, const Observation *observation, const Canary *canary,
                        const Secrets *secrets, const char *folder, Error *error)
{
    Arena *arena = workspace->arena;
    const char *sources = path_join(arena, workspace->scratch, "sources");
    Buf script = {.arena = arena}, log = {.arena = arena};
    buf_add(&script, SCRIPT_START);
    VEC_EACH (run, canary->runs) {
        const StrList words = strlist_copy(arena, (*run)->argv);
        VEC_EACH (word, words)
            *word = str_replace(arena, str_replace(arena, *word, sources, "."), observation->folder, ".");
        const char *line = secrets_hide(arena, secrets, text_shell_line(arena, words));
        buf_format(&script, "%s\n", line);
        buf_format(&log, "$ %s\n%s[%s]\n", line, secrets_hide(arena, secrets, (*run)->output), run_ending(arena, *run));
    }
    return keep_file(arena, folder, str_format(arena, "%s.sh", canary->name), buf_text(&script), error) &&
           keep_file(arena, folder, str_format(arena, "%s.log", canary->name), buf_text(&log), error);
}

bool examination_keep(const Workspace *workspace, const Examination *examination, const char *folder, Error *error)
{
    const Observation *observation = examination->observation;
    Arena *arena = workspace->arena;
    const Secrets *secrets = secrets_of(arena, observation->stack.env);
    bool kept = folder_make(arena, folder, error);
    VEC_EACH (name, workspace->sources_written) {
        const char *text = file_text(arena, str_format(arena, "%s/sources/%s", workspace->scratch, *name));
        kept = kept && folder_make(arena, path_parent(arena, path_join(arena, folder, *name)), error) &&
               keep_file(arena, folder, *name, text ? text : "", error);
    }
    VEC_EACH (site, observation->workload.site_canaries)
        kept = kept && keep_file(arena, folder, site->file_name, site->source, error);
    VEC_EACH (canary, observation->canaries)
        kept = kept && (!(*canary)->runs.count || keep_canary(workspace, observation, *canary, secrets, folder, error));
    return kept;
}
