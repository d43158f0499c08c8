#include "fixups/outputs/default_folder.h"

#include "base/path.h"
#include "base/text.h"
#include "store/store.h"

#include <sys/stat.h>
#include <unistd.h>

static const char *name_part(Arena *arena, const char *text)
{
    const char *part = str_capture(arena, text, "[A-Za-z0-9._+-]+");
    return part ? part : "";
}

/* Its name can be guessed, so another user may have made it first. */
static const char *temporary_parent(const Workspace *workspace, Error *error)
{
    const char *path = str_format(workspace->arena, "%s/cucanary-fixes-%u",
                                  path_parent(workspace->arena, workspace->scratch), geteuid());
    struct stat status;
    mkdir(path, S_IRWXU);
    if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid())
        return path;
    error_set(error, ERROR_SYSTEM, "refusing '%s': it is not a folder of this user's; name one with --out", path);
    return NULL;
}

const char *fix_folder_default(const Workspace *workspace, const Observation *toolkit, bool temporary, Error *error)
{
    Arena *arena = workspace->arena;
    const Facts *facts = &toolkit->facts;
    const Compiler *compiler = &facts->host.compiler;
    const char *data = data_folder(arena, toolkit->stack.env);
    const char *parent = data && !temporary ? data : temporary_parent(workspace, error);
    if (!parent)
        return NULL;
    /* Two installations of one release need two folders. */
    return path_absolute(arena, str_format(arena, "%s/cuda%s-%s%s-%s-%s%s-%.6s", parent,
                                           name_part(arena, version_text(arena, facts->nvcc.version)),
                                           name_part(arena, facts->os.id), name_part(arena, facts->os.version),
                                           facts->os.cpu, vendor_name(compiler->vendor),
                                           name_part(arena, version_text(arena, compiler->version)),
                                           text_sha256(arena, facts->nvcc.here ? facts->nvcc.here : "")));
}
