/* Reads the fix folders of release 0.1.0, whose manifest lists the fixes, the edits and the files apart. */
#include "fixups/outputs/manifest.h"

#include "base/file.h"
#include "base/json.h"
#include "base/path.h"

/* The fixes of that release that no fragment and no summary ties to their files or variables. */
static const struct {
    FindingId id;
    const char *parts; /* variables, and beginnings of paths */
} owners[] = {
    {FINDING_MPI_LAUNCHER_MISMATCH, "bin/mpiexec bin/mpirun"},
    {FINDING_MPI_CXX_BINDINGS, "mpi/ OMPI_CXXFLAGS MPICH_CXX I_MPI_CXX LIBRARY_PATH"},
    {FINDING_TMPDIR_UNUSABLE, "TMPDIR"},
    {FINDING_TMPDIR_FULL, "TMPDIR"},
};

static bool is_listed_as_its_own(Arena *arena, const char *id, const char *part)
{
    for (size_t i = 0; i < COUNT_OF(owners); i++) {
        const StrList parts = str_split(arena, owners[i].parts, " ");
        VEC_EACH (listed, parts)
            if (str_equal(catalogue_rule(owners[i].id)->name, id) && str_starts(part, *listed))
                return true;
    }
    return false;
}

static bool owns_edit(Arena *arena, const json_t *fix, const json_t *edit, const char *own_path)
{
    const char *summary = tree_get_text(fix, "summary"), *variable = tree_get_text(edit, "variable"),
               *value = tree_get_text(edit, "value");
    if (!variable || (str_starts(value, own_path) && !str_ends(value, "/mpi")))
        return false;
    return is_listed_as_its_own(arena, tree_get_text(fix, "id"), variable) ||
           (str_contains(summary, str_format(arena, " %s", variable)) && (!value || str_contains(summary, value)));
}

static void add_edits(Arena *arena, json_t *fix, const json_t *manifest)
{
    size_t index;
    json_t *edits = json_array(), *all = json_object_get(manifest, "environment"), *edit;
    const char *own_path = manifest_folder(manifest);
    json_array_foreach (all, index, edit)
        if (own_path && owns_edit(arena, fix, edit, own_path))
            json_array_append(edits, edit);
    json_object_set_new(fix, "environment", edits);
}

/* A fix has at most one fragment, which is named for its finding. `unclaimed` loses what it takes. */
static void add_files(Arena *arena, const char *folder, json_t *fix, StrList unclaimed)
{
    const char *id = tree_get_text(fix, "id"), *fragment = NULL;
    const bool edits = json_array_size(json_object_get(fix, "environment")) > 0;
    StrList files = {0};
    VEC_EACH (path, unclaimed) {
        if (!edits && !fragment && str_starts(*path, FRAGMENT_FOLDER "/") &&
            str_ends(*path, str_format(arena, "-%s.profile", id))) {
            fragment = file_text(arena, path_join(arena, folder, *path));
            strlist_push(arena, &files, *path);
            *path = "";
        }
    }
    VEC_EACH (path, unclaimed)
        if (is_listed_as_its_own(arena, id, *path) || fragment_refers_to(arena, fragment, *path))
            strlist_push(arena, &files, *path);
    json_object_set_new(fix, "files", tree_texts(files));
}

json_t *old_manifest_fixes(Arena *arena, const char *folder, const json_t *manifest)
{
    const char *script = file_text(arena, path_join(arena, folder, "bin/nvcc"));
    const char *ccbin = str_capture(arena, script, "^ccbin='(.+)'$"),
               *flag = str_capture(arena, script, "^added=' (.+)'$");
    const StrList unclaimed = tree_get_texts(arena, manifest, "files");
    json_t *fixes = tree_kept_by(arena, json_deep_copy(json_object_get(manifest, "fixes"))), *fix;
    size_t index;
    json_array_foreach (fixes, index, fix) {
        add_edits(arena, fix, manifest);
        if (ccbin && str_contains(tree_get_text(fix, "summary"), str_format(arena, ", %s, ", ccbin)))
            json_object_set_new(fix, "ccbin", tree_text(ccbin));
        else if (str_equal(tree_get_text(fix, "id"), catalogue_rule(FINDING_HOST_FLAG_TO_NVCC)->name))
            json_object_set_new(fix, "nvcc_flag", tree_text(flag));
        else if (tree_get_text(fix, "id"))
            add_files(arena, folder, fix, unclaimed);
    }
    return fixes;
}

/* Without the heading, which has changed since. */
static bool same_script(const char *old, const char *now)
{
    const char *body = str_after(old, "\n");
    return body && str_equal(body, str_after(str_after(now, "\n"), "\n"));
}

/* People add lines at the end. An unedited profile ends with a line of ours, or with a fragment. */
static bool profile_ends_as_written(Arena *arena, const char *folder, const char *text)
{
    const Fragments fragments = fragments_read(arena, path_join(arena, folder, FRAGMENT_FOLDER));
    VEC_EACH (fragment, fragments)
        if (str_ends(text, fragments_merge(arena, (Fragments){fragment, 1})))
            return true;
    return str_ends(text, "/" FRAGMENT_FILES "\n") || str_ends(text, "/" LINK_NAMES "\"\n");
}

/* The files that people edit are compared with what that release would have written. */
bool old_manifest_vouches_for(Arena *arena, const char *folder, const json_t *manifest, const Entry *entry)
{
    const EnvEdits edits = manifest_edits(arena, json_object_get(manifest, "environment"));
    const char *own_path = manifest_folder(manifest);
    if (entry->link)
        return true;
    if (str_equal(entry->path, "env.sh"))
        return same_script(entry->text, edits_as_sh(arena, edits));
    if (str_equal(entry->path, "env.csh"))
        return own_path &&
               same_script(entry->text, edits_as_csh(arena, edits, path_join(arena, own_path, "real/env-value")));
    if (str_equal(entry->path, "bin/nvcc"))
        return template_fits(arena, "fixups/templates/nvcc-0.1.0.sh", entry->text);
    if (str_equal(entry->path, "real/nvcc.profile"))
        return profile_ends_as_written(arena, folder, entry->text);
    const Fragments fragments = fragments_read(arena, path_join(arena, folder, FRAGMENT_FOLDER));
    VEC_EACH (fragment, fragments)
        if (str_equal(entry->path, path_join(arena, FRAGMENT_FOLDER, fragment->name)))
            return fragment_fits_its_template(arena, *fragment);
    return true;
}
