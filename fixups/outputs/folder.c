#include "fixups/outputs/folder.h"

#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "base/text.h"
#include "fixups/fetched.h"
#include "fixups/outputs/entries.h"
#include "fixups/outputs/manifest.h"
#include "formats/secrets.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#define SAVED_FOLDER "saved"

static bool may_write_in(Arena *arena, const char *folder, Error *error)
{
    struct stat status;
    if (!plan_accepts_path(folder, error))
        return false;
    if (stat(folder, &status) != 0)
        return errno == ENOENT || errno == ENOTDIR || error_errno(error, ERROR_SYSTEM, "cannot write '%s'", folder);
    if (!S_ISDIR(status.st_mode))
        return error_set(error, ERROR_INPUT, "refusing '%s': it is not a folder", folder);
    StrList names;
    if (!folder_read(arena, folder, &names, error))
        return false;
    if (!names.count)
        return true;
    if (!strlist_has(names, DRAFT_NAME) && !manifest_read(arena, folder, error))
        return error_set(error, ERROR_INPUT, "refusing to write into a folder that holds other files: %s",
                         error->message);
    if (geteuid() == 0 && status.st_uid != 0)
        return error_set(error, ERROR_INPUT, "as root, refusing '%s': it is another user's", folder);
    return true;
}

static bool read_site_fragments(Arena *arena, FixFolder *folder, Error *error)
{
    const char *place = path_join(arena, folder->path, FRAGMENT_FOLDER);
    Fragments fragments;
    if (!fragments_read_all(arena, place, &fragments, error))
        return false;
    Fragments *site = &folder->site_fragments;
    VEC_EACH (fragment, fragments) {
        if (fragment->generated)
            continue;
        if (!fragments_add_trusted(arena, place, fragment->name, site, error))
            return false;
        if (!site->count || !str_equal(site->items[site->count - 1].text, fragment->text))
            return error_set(error, ERROR_INPUT, "refusing '%s/%s': it changed while it was being read", place,
                             fragment->name);
    }
    return true;
}

/* Since no other user can write to the folders above, the files cannot be swapped after this look. */
static bool files_are_trusted(Arena *arena, const FixFolder *folder, Error *error)
{
    VEC_EACH (fix, folder->fixes) {
        if (fix->fragment.name &&
            !file_is_trusted(arena, str_format(arena, "%s/" FRAGMENT_FOLDER "/%s", folder->path, fix->fragment.name),
                             error))
            return false;
        VEC_EACH (entry, fix->entries)
            if (entry->text && !file_is_trusted(arena, path_join(arena, folder->path, entry->path), error))
                return false;
    }
    return true;
}

bool fix_folder_read(Arena *arena, const char *path, FixFolder *folder, Error *error)
{
    *folder = (FixFolder){path};
    if (!may_write_in(arena, path, error) || !read_site_fragments(arena, folder, error))
        return false;
    folder->manifest = manifest_read_trusted(arena, path, &folder->distrust);
    folder->manifest = folder->manifest ? folder->manifest : manifest_read(arena, path, NULL);
    if (!folder->manifest) {
        folder->distrust = (Error){0};
        return true;
    }
    if (!manifest_fixes(arena, path, folder->manifest, &folder->fixes, error))
        return false;
    if (!folder->distrust.kind)
        files_are_trusted(arena, folder, &folder->distrust);
    return true;
}

static EnvEdits edits_of(Arena *arena, const json_t *manifest)
{
    return manifest_edits(arena, json_object_get(manifest, "environment"));
}

Stack fix_folder_in_effect(Arena *arena, const FixFolder *folder, Stack stack)
{
    stack.ccbin = NULL;
    return plan_put_in_effect(arena, &(FolderPlan){.edits = edits_of(arena, folder->manifest)}, stack);
}

Stack fix_folder_unwrap(Arena *arena, Stack stack)
{
    enum { MOST_LAYERS = 8 };
    const char *chosen = fix_folder_of(arena, nvcc_locate(arena, stack.env, stack.nvcc).path), *active;
    for (int i = 0; i < MOST_LAYERS && (active = fix_folder_of(arena, env_which(arena, stack.env, "nvcc"))); i++)
        stack.env = edits_take_back(arena, stack.env, edits_of(arena, manifest_read(arena, active, NULL)));
    const char *original = chosen ? manifest_toolkit(manifest_read(arena, chosen, NULL), "nvcc") : NULL;
    if (original)
        stack.nvcc = str_equal(env_which(arena, stack.env, "nvcc"), original) ? NULL : original;
    return stack;
}

bool fix_folder_options(Arena *arena, const char *path, StrList *options, Error *error)
{
    const json_t *manifest = manifest_read_trusted(arena, path, error);
    *options = tree_get_texts(arena, manifest, "options");
    return manifest != NULL;
}

/* A folder under its lock, and what is to be in it. */
typedef struct {
    Arena *arena;
    const char *path; /* with links resolved */
    int lock;
    const json_t *manifest;
    StrList present, owned;
} Destination;

static bool list_files(Destination *destination, Error *error)
{
    Arena *arena = destination->arena;
    if (!entries_list(arena, destination->path, &destination->present, error))
        return false;
    if (!strlist_has(destination->present, MANIFEST_NAME))
        return true;
    destination->manifest = manifest_read(arena, destination->path, error);
    const StrList listed = tree_get_texts(arena, destination->manifest, "files");
    VEC_EACH (path, destination->present)
        if (strlist_has(listed, *path))
            strlist_push(arena, &destination->owned, *path);
    return destination->manifest != NULL;
}

static bool open_destination(Arena *arena, const char *folder, bool dry_run, Destination *destination, Error *error)
{
    const char *real = path_real(arena, folder);
    *destination = (Destination){arena, real ? real : folder, -1};
    if (!real && path_link_target(arena, folder))
        return error_set(error, ERROR_INPUT, "refusing '%s': it is a link that leads nowhere", folder);
    const char *parent = path_parent(arena, destination->path);
    /* A rewrite exchanges the folder itself, unless its parent is closed to us. */
    const char *locked = real && access(parent, R_OK) != 0 && access(parent, W_OK) != 0 ? real : parent;
    if (!dry_run && (!folder_make(arena, parent, error) || (destination->lock = folder_lock(locked, error)) < 0))
        return false;
    return may_write_in(arena, folder, error) && list_files(destination, error);
}

static bool close_destination(const Destination *destination, bool succeeded)
{
    if (destination->lock >= 0)
        close(destination->lock);
    return succeeded;
}

/* As when somebody put include/my.h there, and include is now to be a link. */
static bool is_in_the_way(const char *path, Entries wanted)
{
    VEC_EACH (entry, wanted)
        if (path_is_inside(path, entry->path) || path_is_inside(entry->path, path))
            return true;
    return false;
}

/* Copies of the files that the write would replace or remove, and that are not as cucanary left them. */
static bool copy_edited_files(const Destination *destination, Entries wanted, Entries *copies, Error *error)
{
    Arena *arena = destination->arena;
    /* After a run that was killed half-way, files that are not listed yet are that run's. */
    const bool half_written = path_exists(path_join(arena, destination->path, DRAFT_NAME));
    VEC_EACH (path, destination->present) {
        const Entry *next = entries_find(wanted, *path);
        const bool owned = strlist_has(destination->owned, *path);
        Entry old;
        if (!owned && !next && !half_written && is_in_the_way(*path, wanted))
            return error_set(error, ERROR_INPUT,
                             "'%s/%s' is not cucanary's, and is in the way; move it, or name another --out",
                             destination->path, *path);
        if (str_equal(*path, MANIFEST_NAME) || (!owned && (!next || half_written)))
            continue;
        if (!entry_read(arena, destination->path, *path, &old, error))
            return false;
        const char *digest = entry_digest(arena, &old);
        if ((next && str_equal(digest, entry_digest(arena, next))) ||
            manifest_vouches_for(arena, destination->path, destination->manifest, &old))
            continue;
        old.path = str_format(arena, SAVED_FOLDER "/%s-%.12s", path_name(*path), digest);
        if (!entries_find(*copies, old.path))
            VEC_PUSH(arena, copies, old);
    }
    return true;
}

/* The manifest is the last of `wanted`. */
static bool write_entries(const Destination *destination, Entries wanted, bool dry_run, Outcome *outcome, Error *error)
{
    Arena *arena = destination->arena;
    Entries entries = {0};
    if (!copy_edited_files(destination, wanted, &entries, error))
        return false;
    *outcome = (Outcome){0};
    VEC_EACH (copy, entries)
        strlist_push(arena, &outcome->saved, path_join(arena, destination->path, copy->path));
    VEC_EACH (entry, wanted)
        VEC_PUSH(arena, &entries, *entry);
    outcome->diff = entries_changes(arena, destination->path, entries, destination->owned);
    outcome->changed = *outcome->diff != '\0';
    if (!dry_run && !outcome->changed)
        entries_clear_drafts(arena, destination->path);
    return dry_run || !outcome->changed ||
           entries_install(arena, destination->path, entries, destination->owned, error);
}

/* The search takes seconds and holds no lock, so another run may have added a fix to the folder meanwhile. */
static bool loses_no_fix(const Destination *destination, FolderWrite *write, Error *error)
{
    Fixes there = {0};
    if (destination->manifest &&
        !manifest_fixes(destination->arena, destination->path, destination->manifest, &there, error))
        return false;
    VEC_EACH (fix, there)
        write->overtaken |= !fixes_replacing(write->set->fixes, fix) && !fixes_replacing(write->dropped, fix);
    return !write->overtaken ||
           error_set(error, ERROR_SYSTEM, "'%s' changed while the fix was being proven; run the command again",
                     destination->path);
}

/* The proof was made at another path. nvlink takes the one to libnvvm for a printf format. */
static bool fixes_accept_path(const FixSet *set, const char *path, Error *error)
{
    VEC_EACH (fix, set->fixes)
        if (str_contains(path, "%") && str_contains(fix->fragment.text, "NVVMIR_LIBRARY_DIR = $(CUCANARY_FILES)"))
            return error_set(error, ERROR_INPUT, "refusing the path '%s': nvlink cannot load libnvvm from one with %%",
                             path);
    return true;
}

/* A cure may extend a value of the user's, as MPICH_CXX="g++ -DAPI_KEY=x". A mask there would change the build. */
static bool sets_no_secret(const FixSet *set, Error *error)
{
    VEC_EACH (fix, set->fixes)
        VEC_EACH (edit, fix->edits)
            if (edit->kind == EDIT_SET && text_holds_secret(set->arena, edit->value))
                return error_set(error, ERROR_INPUT, "refusing to store a secret; set this yourself: %s=%s",
                                 edit->variable, text_shell_word(set->arena, edit->value));
    return true;
}

bool fix_folder_write(FolderWrite *write, const char *path, Outcome *outcome, Error *error)
{
    Arena *arena = write->set->arena;
    FolderPlan plan = plan_folder(write->set, path);
    Destination destination;
    if (!fixes_accept_path(write->set, path, error) || !sets_no_secret(write->set, error))
        return false;
    if (!open_destination(arena, path, write->dry_run, &destination, error) ||
        !loses_no_fix(&destination, write, error))
        return close_destination(&destination, false);
    VEC_PUSH(arena, &plan.entries,
             {MANIFEST_NAME, manifest_text(write->set, &plan, write->options, destination.manifest)});
    const bool written = write_entries(&destination, plan.entries, write->dry_run, outcome, error);
    if (written && !write->dry_run && !write->is_throwaway)
        fixes_note_store_use(arena, write->set->fixes, path);
    return close_destination(&destination, written);
}

bool fix_folder_copy(Arena *arena, const char *from, const char *to, Error *error)
{
    Destination source = {arena, from}, destination;
    Entries entries = {0};
    if (!list_files(&source, error))
        return false;
    strlist_push(arena, &source.owned, MANIFEST_NAME);
    VEC_EACH (path, source.owned) {
        Entry entry;
        if (!entry_read(arena, from, *path, &entry, error))
            return false;
        VEC_PUSH(arena, &entries, entry);
    }
    const bool opened = open_destination(arena, to, false, &destination, error);
    return close_destination(&destination, opened && write_entries(&destination, entries, false, &(Outcome){0}, error));
}

static bool holds_only_our_files(const Destination *destination, Error *error)
{
    Arena *arena = destination->arena;
    VEC_EACH (path, destination->present) {
        Entry entry;
        if (!str_equal(*path, MANIFEST_NAME) &&
            !(strlist_has(destination->owned, *path) && entry_read(arena, destination->path, *path, &entry, NULL) &&
              manifest_vouches_for(arena, destination->path, destination->manifest, &entry)))
            return error_set(error, ERROR_INPUT,
                             "refusing to remove '%s': its %s is not as cucanary wrote it; move that away first",
                             destination->path, *path);
    }
    return true;
}

bool fix_folder_remove(Arena *arena, const char *path, Error *error)
{
    Destination destination;
    if (!open_destination(arena, path, false, &destination, error) || !holds_only_our_files(&destination, error))
        return close_destination(&destination, false);
    /* The manifest goes last, so that what a killed run leaves is still known for a fix folder. */
    VEC_EACH (file, destination.owned)
        if (!str_equal(*file, MANIFEST_NAME))
            unlink(path_join(arena, destination.path, *file));
    return close_destination(&destination,
                             folder_remove(destination.path) ||
                                 error_errno(error, ERROR_SYSTEM, "cannot remove '%s'", destination.path));
}
