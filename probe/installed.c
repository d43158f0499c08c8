#include "probe/steps.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

static void read_folder(Arena *arena, InstalledFacts *installed)
{
    const json_t *manifest = manifest_read(arena, installed->folder, NULL);
    installed->program = manifest_toolkit(manifest, "program");
    installed->version = manifest_toolkit(manifest, "version");
    installed->profile = manifest_toolkit(manifest, "profile");
    /* A module's folder works wherever it is. */
    if (!path_same_file(manifest_folder(manifest), installed->folder) &&
        !path_exists(path_join(arena, installed->folder, FOLDER_HOST_COMPILER)))
        installed->moved_from = manifest_folder(manifest);
    installed->program_is_gone = !path_exists(installed->program);
    const char *text = file_text(arena, installed->profile);
    installed->profile_has_changed =
        !str_equal(text_sha256(arena, text ? text : ""), manifest_toolkit(manifest, "profile_sha256"));
    installed->fragments = fragments_read(arena, path_join(arena, installed->folder, FRAGMENT_FOLDER));
}

void probe_installed(Probe *probe)
{
    Arena *arena = probe->arena;
    InstalledFacts *installed = &probe->facts.installed;
    const Facts *facts = probe_need(probe, STEP_NVCC);
    const char *read_from = facts->nvcc.dryrun.first_here;
    installed->folder = fix_folder_of(arena, facts->nvcc.place.path);
    installed->reads_real_profile =
        !installed->folder && facts->profile.path && (!read_from || path_same_file(read_from, facts->nvcc.here));
    if (installed->folder)
        read_folder(arena, installed);
    else if (installed->reads_real_profile)
        installed->fragments =
            fragments_read(arena, path_join(arena, path_parent(arena, facts->profile.path), FRAGMENT_FOLDER));
}
