/* A fix folder or a managed block that no longer fits its toolkit. */
#include "diagnose/diagnosis.h"

#include "base/path.h"
#include "base/text.h"
#include "diagnose/advice.h"

#include <string.h>

static StrList folder_changes(Arena *arena, const Facts *facts)
{
    const InstalledFacts *installed = &facts->installed;
    const char *version = version_text(arena, facts->nvcc.version);
    StrList changes = {0};
    if (installed->moved_from)
        strlist_push(arena, &changes,
                     str_format(arena, "it was written as %s, and its files name that path", installed->moved_from));
    if (installed->program_is_gone)
        strlist_push(arena, &changes, str_format(arena, "its toolkit's nvcc is gone: %s", installed->program));
    else if (version && !str_equal(version, installed->version))
        strlist_push(arena, &changes,
                     str_format(arena, "it was proven for nvcc %s, which is now %s", installed->version, version));
    else if (installed->profile_has_changed)
        strlist_push(arena, &changes, str_format(arena, "%s has changed since it was written", installed->profile));
    VEC_EACH (fragment, installed->fragments)
        if (facts->profile.text && !str_contains(facts->profile.text, fragment->text))
            strlist_push(arena, &changes, str_format(arena, "its fragment %s is not in its profile", fragment->name));
    return changes;
}

static const char *block_change(Arena *arena, const Facts *facts)
{
    const char *profile = facts->profile.path, *version = version_text(arena, facts->nvcc.version);
    const char *folder = path_join(arena, path_parent(arena, profile), FRAGMENT_FOLDER);
    const ManagedBlock block = managed_block_read(arena, facts->profile.text);
    const Fragments fragments = facts->installed.fragments;
    if (block.unpaired_line)
        return str_format(arena, "%s:%d: a marker of the managed block has lost its partner", profile,
                          block.unpaired_line);
    if (block.edited)
        return str_format(arena, "%s:%d: the managed block was edited by hand", profile, block.line);
    if (!block.present && fragments.count)
        return str_format(arena, "%s holds fragments, but %s has no managed block, so nvcc never reads them", folder,
                          profile);
    if (block.present && !str_equal(strstr(block.body, "# --- "), fragments_merge(arena, fragments)))
        return str_format(arena, "the fragments in %s differ from the managed block at %s:%d", folder, profile,
                          block.line);
    if (block.present && version && !str_equal(block.nvcc_version, version))
        return str_format(arena, "%s:%d: the managed block was not proven for nvcc %s", profile, block.line, version);
    return NULL;
}

static void detect_stale_fix(Diagnosis *diagnosis)
{
    Arena *arena = diagnosis->arena;
    const Facts *facts = diagnosis->facts;
    const InstalledFacts *installed = &facts->installed;
    const StrList changes = installed->folder
                                ? folder_changes(arena, facts)
                                : STRLIST(arena, installed->reads_real_profile ? block_change(arena, facts) : NULL);
    if (!changes.count)
        return;
    Finding *finding = finding_add(diagnosis->findings, FINDING_FIX_STALE, SEVERITY_WARNING, "%s is out of date",
                                   installed->folder ? str_format(arena, "the fix folder %s", installed->folder)
                                                     : "the fix in nvcc.profile");
    strlist_extend(arena, &finding->evidence, changes);
    if (installed->folder)
        finding_remedy(finding, "cucanary fix --refresh %s", text_shell_word(arena, installed->folder));
    else
        finding_remedy(finding, "%s",
                       advice_apply_as_root(arena, diagnosis->observation, facts->nvcc.place.path, (StrList){0}));
    if (installed->folder && !facts->nvcc.here)
        diagnosis_explain(diagnosis, finding, canary_find(diagnosis->observation, CANARY_NVCC));
}

const Detector stale_fix_detectors[] = {
    {.detect = detect_stale_fix, .order = ORDER_STARTING},
    {0},
};
