#include "fixups/outputs/block.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "base/path.h"
#include "base/text.h"
#include "fixups/outputs/block_files.h"
#include "fixups/outputs/entries.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define BACKUP_PREFIX "nvcc.profile.backup-"

/* What is to be on disk. */
typedef struct {
    const char *profile;        /* its path */
    const char *before, *after; /* its text; NULL: absent */
    Fragments fragments;
    Entries files;
    Entries copies; /* of edited files that are about to go, by their names in the fragment folder */
    BlockFiles old; /* what is there now */
} BlockChange;

static const char *fragment_folder(Arena *arena, const char *profile)
{
    return path_join(arena, path_parent(arena, profile), FRAGMENT_FOLDER);
}

const char *block_render(const FixSet *set)
{
    Arena *arena = set->arena;
    const Facts *facts = &set->toolkit->facts;
    const Fragments fragments = fix_set_fragments(set);
    const bool created =
        !facts->profile.text || (managed_block_read(arena, facts->profile.text).created_file && !*set->profile_text);
    const char *original = set->profile_text ? set->profile_text : "";
    if (!fragments.count)
        return created ? NULL : original;
    const bool adds_newline = *original && !str_ends(original, "\n");
    const char *folder = fragment_folder(arena, facts->profile.path);
    const char *body =
        str_format(arena,
                   "# Merged from %s by 'cucanary fix --apply'. Edit there, not here; 'cucanary undo' removes it.\n"
                   "CUCANARY_FILES = %s/" BLOCK_FILES_NAME "\n%s",
                   folder, folder, fragments_merge(arena, fragments));
    return str_format(arena, "%s%s" BLOCK_BEGIN " nvcc=%s sha256=%.16s%s%s\n%s" BLOCK_END "\n", original,
                      adds_newline ? "\n" : "", version_text(arena, facts->nvcc.version), text_sha256(arena, body),
                      adds_newline ? BLOCK_ADDED_NEWLINE : "", created ? BLOCK_CREATED_FILE : "", body);
}

/* Whether a write would be denied. Other trouble, such as a missing folder, is left for the write to report. */
static bool is_forbidden(const char *path)
{
    return access(path, W_OK) != 0 && (errno == EACCES || errno == EPERM || errno == EROFS);
}

bool block_is_writable(Arena *arena, const char *profile)
{
    return !is_forbidden(path_parent(arena, profile)) && !is_forbidden(profile) &&
           !is_forbidden(fragment_folder(arena, profile));
}

static const char *backup_path(Arena *arena, const char *profile, const char *text)
{
    return str_format(arena, "%s/" BACKUP_PREFIX "%.12s", fragment_folder(arena, profile), text_sha256(arena, text));
}

static const char *wanted_text(const BlockChange *change, const char *name)
{
    VEC_EACH (fragment, change->fragments)
        if (str_equal(fragment->name, name))
            return fragment->text;
    return NULL;
}

/* The files, and their record last. */
static Entries files_to_write(Arena *arena, const BlockChange *change, bool with_old)
{
    Entries entries = {0};
    VEC_EACH (entry, change->files)
        VEC_PUSH(arena, &entries, *entry);
    if (entries.count)
        VEC_PUSH(arena, &entries, block_files_record(arena, &change->old, change->files, with_old));
    return entries;
}

static StrList owned_paths(Arena *arena, const BlockFiles *files)
{
    StrList paths = {0};
    VEC_EACH (entry, files->owned)
        strlist_push(arena, &paths, entry->path);
    STRLIST_ADD(arena, &paths, files->record ? BLOCK_RECORD_NAME : NULL);
    return paths;
}

static void add_copy(Arena *arena, BlockChange *change, Entry entry)
{
    const char *digest = entry_digest(arena, &entry);
    entry.path = str_format(arena, "%s.backup-%.12s", path_name(entry.path), digest);
    entry.text = entry.link ? str_format(arena, "a link to %s\n", entry.link) : entry.text;
    VEC_PUSH(arena, &change->copies, entry);
}

/* The block holds each fragment as it was written, unless the block itself is gone or was edited. */
static bool is_unedited(Arena *arena, const BlockChange *change, Fragment *fragment)
{
    const ManagedBlock block = managed_block_read(arena, change->before);
    const bool is_in_block = !block.edited && str_contains(block.body, str_format(arena, "# --- %s\n", fragment->name));
    return fragment_fits_its_template(arena, *fragment) &&
           (!is_in_block || str_contains(block.body, fragments_merge(arena, (Fragments){fragment, 1})));
}

static bool copy_what_was_edited(Arena *arena, BlockChange *change, Error *error)
{
    VEC_EACH (fragment, change->old.fragments) {
        const char *wanted = wanted_text(change, fragment->name);
        if ((fragment->generated || wanted) && !str_equal(wanted, fragment->text) &&
            !is_unedited(arena, change, fragment))
            add_copy(arena, change, (Entry){fragment->name, fragment->text});
    }
    VEC_EACH (path, change->old.present) {
        const Entry *wanted = entries_find(change->files, *path), *owned = entries_find(change->old.owned, *path);
        Entry old;
        if (!wanted && !owned)
            continue;
        if (!entry_read(arena, change->old.files_folder, *path, &old, error))
            return false;
        /* An edited file that stays is copied too, since the new record will vouch for it. */
        const bool stays = wanted && str_equal(entry_digest(arena, wanted), entry_digest(arena, &old));
        if (!(owned && block_files_vouch_for(arena, &change->old, owned)) &&
            (!stays ||
             (owned && change->old.record && !path_exists(path_join(arena, change->old.files_folder, DRAFT_NAME)))))
            add_copy(arena, change, old);
    }
    return true;
}

static const char *describe(Arena *arena, const BlockChange *change)
{
    const BlockFiles *old = &change->old;
    Buf diff = {.arena = arena};
    buf_add(&diff, text_diff(arena, change->profile, change->before, change->after));
    VEC_EACH (fragment, change->fragments) {
        const char *path = path_join(arena, old->folder, fragment->name);
        buf_add(&diff, text_diff(arena, path, file_text(arena, path), fragment->text));
    }
    VEC_EACH (fragment, old->fragments)
        if (fragment->generated && !wanted_text(change, fragment->name))
            buf_add(&diff, text_diff(arena, path_join(arena, old->folder, fragment->name), fragment->text, NULL));
    /* Files of release 0.1.0 that stay as they are need no record, so that applying again changes nothing. */
    const Entries files =
        old->record || *entries_changes(arena, old->files_folder, change->files, owned_paths(arena, old))
            ? files_to_write(arena, change, false)
            : change->files;
    buf_add(&diff, entries_changes(arena, old->files_folder, files, owned_paths(arena, old)));
    return buf_text(&diff);
}

static bool write_if_different(Arena *arena, const char *path, const char *text, Error *error)
{
    return str_equal(file_text(arena, path), text) || (folder_make(arena, path_parent(arena, path), error) &&
                                                       file_replace(arena, path, text, FILE_MODE_DATA, error));
}

static bool remove_file(const char *path, Error *error)
{
    return unlink(path) == 0 || errno == ENOENT || error_errno(error, ERROR_SYSTEM, "cannot remove '%s'", path);
}

static bool install_files(Arena *arena, const BlockChange *change, Entries entries, StrList owned, Error *error)
{
    const BlockFiles *old = &change->old;
    return !*entries_changes(arena, old->files_folder, entries, owned) ||
           (folder_make(arena, old->folder, error) && entries_install(arena, old->files_folder, entries, owned, error));
}

/* Until the profile is replaced, the old block is in use, so the files that it names stay. */
static bool write_what_the_profile_needs(Arena *arena, const BlockChange *change, Error *error)
{
    VEC_EACH (copy, change->copies)
        if (!write_if_different(arena, path_join(arena, change->old.folder, copy->path), copy->text, error))
            return false;
    if (!install_files(arena, change, files_to_write(arena, change, true), (StrList){0}, error))
        return false;
    VEC_EACH (fragment, change->fragments)
        if (!write_if_different(arena, path_join(arena, change->old.folder, fragment->name), fragment->text, error))
            return false;
    return true;
}

/* The fragments go last, since without a record they are what tells which files are ours. */
static bool remove_what_is_obsolete(Arena *arena, const BlockChange *change, Error *error)
{
    if (!install_files(arena, change, files_to_write(arena, change, false), owned_paths(arena, &change->old), error))
        return false;
    VEC_EACH (fragment, change->old.fragments)
        if (fragment->generated && !wanted_text(change, fragment->name) &&
            !remove_file(path_join(arena, change->old.folder, fragment->name), error))
            return false;
    return true;
}

/* Removes the drafts of a killed run, empty folders, and a backup that the profile now equals. */
static void tidy(Arena *arena, const BlockChange *change)
{
    const char *folder = fragment_folder(arena, change->profile);
    StrList drafts = path_glob(arena, folder, ".*" DRAFT_NAME);
    strlist_extend(arena, &drafts, path_glob(arena, path_parent(arena, change->profile), ".*profile" DRAFT_NAME));
    VEC_EACH (draft, drafts)
        folder_remove(*draft);
    StrList left;
    entries_clear_drafts(arena, change->old.files_folder);
    if (entries_list(arena, change->old.files_folder, &left, NULL) && !left.count)
        folder_remove(change->old.files_folder);
    if (change->after && !managed_block_read(arena, change->after).present)
        unlink(backup_path(arena, change->profile, change->after));
    rmdir(folder);
}

static bool write_change(Arena *arena, const BlockChange *change, BlockOutcome *result, Error *error)
{
    const ManagedBlock old = managed_block_read(arena, change->before);
    const bool differs = !str_equal(change->before, change->after) && change->before != change->after;
    /* A block of ours can be made again; the original, and lines that somebody added to the block, cannot. */
    if (differs && change->before && (!old.present || old.edited)) {
        const char *backup = backup_path(arena, change->profile, change->before);
        if (!write_if_different(arena, backup, change->before, error))
            return false;
        result->backup = backup;
    }
    if (!write_what_the_profile_needs(arena, change, error))
        return false;
    const char *now;
    if (!file_text_if_present(arena, change->profile, &now, error))
        return false;
    if (now != change->before && !str_equal(now, change->before))
        return error_set(error, ERROR_SYSTEM, "'%s' changed while the fix was being proven; run the command again",
                         change->profile);
    if (differs && !(change->after ? file_replace(arena, change->profile, change->after, FILE_MODE_DATA, error)
                                   : remove_file(change->profile, error)))
        return false;
    return remove_what_is_obsolete(arena, change, error);
}

static bool survey(Arena *arena, BlockChange *change, Error *error)
{
    const char *folder = fragment_folder(arena, change->profile), *text;
    /* Text that was read only up to a NUL, or not at all, must not replace the file. */
    if (!file_text_if_present(arena, change->profile, &text, error))
        return false;
    if (text && !change->before)
        return error_set(error, ERROR_SYSTEM, "'%s' could not be read at first; run the command again",
                         change->profile);
    /* Whoever can write in nvcc.profile.d chooses what every user's nvcc runs. So if the toolkit's folder is safe from
     * other users, this one must be too. */
    if (change->fragments.count && path_exists(folder) && file_is_trusted(arena, path_parent(arena, folder), NULL) &&
        !file_is_trusted(arena, folder, error))
        return false;
    return block_files_read(arena, change->profile, &change->old, error) && copy_what_was_edited(arena, change, error);
}

static bool carry_out(Arena *arena, BlockChange *change, bool dry_run, BlockOutcome *result, Error *error)
{
    const int unpaired = managed_block_read(arena, change->before).unpaired_line;
    if (unpaired)
        return error_set(
            error, ERROR_INPUT,
            "%s:%d: a marker of the managed block has lost its partner; restore it, or delete the block by hand",
            change->profile, unpaired);
    if (!survey(arena, change, error))
        return false;
    *result = (BlockOutcome){.outcome.diff = describe(arena, change)};
    VEC_EACH (copy, change->copies)
        strlist_push(arena, &result->outcome.saved, path_join(arena, change->old.folder, copy->path));
    result->outcome.changed = *result->outcome.diff != '\0';
    if (dry_run || !block_is_writable(arena, change->profile))
        return true;
    interrupt_guard();
    const bool written = !result->outcome.changed || write_change(arena, change, result, error);
    if (written)
        tidy(arena, change);
    interrupt_release();
    return written;
}

bool block_apply(const FixSet *set, bool dry_run, BlockOutcome *result, Error *error)
{
    Arena *arena = set->arena;
    const ProfileFacts *profile = &set->toolkit->facts.profile;
    BlockChange change = {profile->path, profile->text, block_render(set)};
    VEC_EACH (fix, set->fixes) {
        VEC_PUSH(arena, &change.fragments, fix->fragment);
        VEC_EACH (entry, fix->entries)
            VEC_PUSH(arena, &change.files,
                     {entry->path + strlen(FRAGMENT_FILES "/"), entry->text, entry->link, entry->executable});
    }
    return carry_out(arena, &change, dry_run, result, error);
}

bool block_undo(Arena *arena, const char *profile, bool dry_run, BlockOutcome *result, Error *error)
{
    const char *text;
    if (!file_text_if_present(arena, profile, &text, error))
        return false;
    const ManagedBlock block = managed_block_read(arena, text);
    BlockChange change = {profile, text, block.created_file && !*block.without ? NULL : block.without};
    return carry_out(arena, &change, dry_run, result, error);
}
