#include "fixups/outputs/entries.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "base/path.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A folder that is being filled. All writes go through its descriptor, so nobody can redirect them by renaming it. */
typedef struct {
    Arena *arena;
    const char *path;
    int descriptor;
    bool durable;
    const struct stat *replaced; /* the folder whose group and mode it takes over, or NULL */
    StrList folders;
} Draft;

static bool sync_at(const Draft *draft, const char *path)
{
    const int descriptor = openat(draft->descriptor, path, O_RDONLY | O_CLOEXEC);
    return file_close_after(descriptor, descriptor >= 0 && (fsync(descriptor) == 0 || errno == EINVAL));
}

static bool make_parents(Draft *draft, const char *path)
{
    const char *parent = path_parent(draft->arena, path);
    if (str_equal(parent, ".") || strlist_has(draft->folders, parent))
        return true;
    strlist_push(draft->arena, &draft->folders, parent);
    return make_parents(draft, parent) && mkdirat(draft->descriptor, parent, FILE_MODE_PROGRAM) == 0;
}

static bool write_entry(Draft *draft, const Entry *entry)
{
    if (!make_parents(draft, entry->path))
        return false;
    if (entry->link)
        return symlinkat(entry->link, draft->descriptor, entry->path) == 0;
    const int file = openat(draft->descriptor, entry->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                            entry->executable ? FILE_MODE_PROGRAM : FILE_MODE_DATA);
    return file_close_after(file, file >= 0 && file_write_all(file, entry->text, strlen(entry->text)) &&
                                      (!draft->durable || fsync(file) == 0));
}

/* Only a member can give a folder to a group, and the old mode is not meant for another group. */
static bool take_over(const Draft *draft)
{
    if (fchown(draft->descriptor, (uid_t)-1, draft->replaced->st_gid) != 0)
        return errno == EPERM || errno == EINVAL || errno == ENOTSUP;
    return fchmod(draft->descriptor, draft->replaced->st_mode & 07777) == 0 || errno == EPERM || errno == ENOTSUP;
}

/* `carried` are files of `old_folder` that somebody else put there. */
static bool fill_draft(Draft *draft, Entries entries, const char *old_folder, StrList carried, Error *error)
{
    struct stat status;
    const mode_t mask = umask(022);
    draft->descriptor = mkdir(draft->path, FILE_MODE_PROGRAM) == 0
                            ? open(draft->path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)
                            : -1;
    bool good = draft->descriptor >= 0 && fstat(draft->descriptor, &status) == 0;
    if (good && geteuid() == 0 && status.st_uid != 0) {
        errno = EPERM;
        good = false;
    }
    VEC_EACH (entry, entries)
        good = good && write_entry(draft, entry);
    VEC_EACH (path, carried)
        good = good && make_parents(draft, *path) &&
               linkat(AT_FDCWD, path_join(draft->arena, old_folder, *path), draft->descriptor, *path, 0) == 0;
    good = good && (!draft->replaced || take_over(draft));
    strlist_push(draft->arena, &draft->folders, ".");
    VEC_EACH (folder, draft->folders)
        good = good && (!draft->durable || sync_at(draft, *folder));
    umask(mask);
    return file_close_after(draft->descriptor, good) ||
           error_errno(error, ERROR_SYSTEM, "cannot write '%s'", old_folder);
}

bool entries_write(Arena *arena, const char *folder, Entries entries, Error *error)
{
    return fill_draft(&(Draft){.arena = arena, .path = folder}, entries, folder, (StrList){0}, error);
}

static bool list_below(Arena *arena, const char *folder, const char *prefix, StrList *paths, Error *error)
{
    StrList names;
    if (!folder_read(arena, folder, &names, error))
        return false;
    VEC_EACH (name, names) {
        struct stat status;
        const char *path = path_join(arena, folder, *name), *relative = str_format(arena, "%s%s", prefix, *name);
        if (lstat(path, &status) != 0)
            return error_errno(error, ERROR_SYSTEM, "cannot read '%s'", path);
        if (!S_ISDIR(status.st_mode))
            strlist_push(arena, paths, relative);
        else if (!str_equal(relative, DRAFT_NAME) &&
                 !list_below(arena, path, str_format(arena, "%s/", relative), paths, error))
            return false;
    }
    return true;
}

bool entries_list(Arena *arena, const char *folder, StrList *paths, Error *error)
{
    *paths = (StrList){0};
    return list_below(arena, folder, "", paths, error);
}

const Entry *entries_find(Entries entries, const char *path)
{
    VEC_EACH (entry, entries)
        if (str_equal(entry->path, path))
            return entry;
    return NULL;
}

bool entry_read(Arena *arena, const char *folder, const char *path, Entry *entry, Error *error)
{
    const char *file = path_join(arena, folder, path);
    *entry = (Entry){path, .link = path_link_target(arena, file)};
    entry->executable = !entry->link && path_is_program(file);
    return entry->link ||
           (file_text_if_present(arena, file, &entry->text, error) &&
            (entry->text || error_set(error, ERROR_SYSTEM, "'%s' has vanished; run the command again", file)));
}

static const char *shown(Arena *arena, const char *text, const char *link)
{
    return link ? str_format(arena, "a link to %s\n", link) : text;
}

const char *entry_digest(Arena *arena, const Entry *entry)
{
    return str_format(arena, "%.16s", text_sha256(arena, shown(arena, entry->text, entry->link)));
}

static const char *shown_on_disk(Arena *arena, const char *path)
{
    const char *link = path_link_target(arena, path);
    return shown(arena, link ? NULL : file_text(arena, path), link);
}

const char *entries_changes(Arena *arena, const char *folder, Entries entries, StrList owned)
{
    Buf diff = {.arena = arena};
    VEC_EACH (entry, entries) {
        const char *path = path_join(arena, folder, entry->path);
        const char *before = entry->executable && !path_is_program(path) ? NULL : shown_on_disk(arena, path);
        buf_add(&diff, text_diff(arena, path, before, shown(arena, entry->text, entry->link)));
    }
    VEC_EACH (old, owned) {
        if (entries_find(entries, *old))
            continue;
        const char *path = path_join(arena, folder, *old), *before = shown_on_disk(arena, path);
        buf_add(&diff, text_diff(arena, path, before ? before : "(unreadable)\n", NULL));
    }
    return buf_text(&diff);
}

/* A link that was in the way must not lead the write somewhere else. */
static bool clear_the_way(Arena *arena, const char *folder, const char *path, Error *error)
{
    for (const char *parent = path_parent(arena, path); !str_equal(parent, "."); parent = path_parent(arena, parent))
        if (path_link_target(arena, path_join(arena, folder, parent)) && !strchr(parent, '/'))
            unlink(path_join(arena, folder, parent));
    const char *full = path_join(arena, folder, path);
    if (path_is_folder(full) && !path_link_target(arena, full))
        folder_remove(full);
    return folder_make(arena, path_parent(arena, full), error);
}

static bool move_entry(Arena *arena, const char *draft, const char *folder, const Entry *entry, Error *error)
{
    return clear_the_way(arena, folder, entry->path, error) &&
           (rename(path_join(arena, draft, entry->path), path_join(arena, folder, entry->path)) == 0 ||
            error_errno(error, ERROR_SYSTEM, "cannot write '%s/%s'", folder, entry->path));
}

/* Removes owned files that are no longer wanted. With `in_the_way`, only those that block an entry, as a link lib64
 * blocks lib64/libcudart.so; without it, only the others. */
static bool remove_obsolete(Arena *arena, const char *folder, Entries entries, StrList owned, bool in_the_way,
                            Error *error)
{
    VEC_EACH (old, owned) {
        bool blocks = false;
        VEC_EACH (entry, entries)
            blocks = blocks || path_is_inside(*old, entry->path) || path_is_inside(entry->path, *old);
        if (entries_find(entries, *old) || blocks != in_the_way)
            continue;
        if (unlink(path_join(arena, folder, *old)) != 0 && errno != ENOENT)
            return error_errno(error, ERROR_SYSTEM, "cannot remove '%s/%s'", folder, *old);
    }
    return true;
}

/* Each rename is atomic. An obsolete file stays until the files that refer to it are replaced. The manifest, which is
 * the last entry, is replaced after that, so a killed run leaves no obsolete file unlisted. */
static bool move_one_by_one(Arena *arena, const char *draft, const char *folder, Entries entries, StrList owned,
                            Error *error)
{
    if (!remove_obsolete(arena, folder, entries, owned, true, error))
        return false;
    /* First what is new, since what is replaced may refer to it. */
    Entries order = {0};
    for (int replaces = 0; replaces <= 1; replaces++)
        for (size_t i = 0; i + 1 < entries.count; i++)
            if (strlist_has(owned, entries.items[i].path) == replaces)
                VEC_PUSH(arena, &order, entries.items[i]);
    VEC_EACH (entry, order)
        if (!move_entry(arena, draft, folder, entry, error))
            return false;
    return remove_obsolete(arena, folder, entries, owned, false, error) &&
           (!entries.count || move_entry(arena, draft, folder, &entries.items[entries.count - 1], error));
}

static bool is_mount_point(const char *folder, const char *parent)
{
    struct stat inner, outer;
    return stat(folder, &inner) == 0 && stat(parent, &outer) == 0 && inner.st_dev != outer.st_dev;
}

static bool install_in_place(Arena *arena, const char *folder, Entries entries, StrList owned, Error *error)
{
    /* After a failure half-way, and all through the next attempt, this marks the folder as ours. */
    const char *mark = path_join(arena, folder, DRAFT_NAME), *draft = path_join(arena, mark, "draft");
    if (path_link_target(arena, mark))
        unlink(mark);
    folder_remove(draft);
    const bool moved =
        folder_make(arena, mark, error) &&
        fill_draft(&(Draft){.arena = arena, .path = draft, .durable = true}, entries, folder, (StrList){0}, error) &&
        move_one_by_one(arena, draft, folder, entries, owned, error);
    StrList present;
    folder_remove(moved || (entries_list(arena, folder, &present, NULL) && !present.count) ? mark : draft);
    return moved;
}

static const char *draft_beside(Arena *arena, const char *folder)
{
    return str_format(arena, "%s/.%s" DRAFT_NAME, path_parent(arena, folder), path_name(folder));
}

void entries_clear_drafts(Arena *arena, const char *folder)
{
    folder_remove(draft_beside(arena, folder));
    folder_remove(path_join(arena, folder, DRAFT_NAME));
}

static bool install(Arena *arena, const char *folder, Entries entries, StrList owned, Error *error)
{
    const char *parent = path_parent(arena, folder);
    const char *draft = draft_beside(arena, folder);
    struct stat old;
    StrList present;
    const bool exists = stat(folder, &old) == 0;
    if (!exists && errno != ENOENT)
        return error_errno(error, ERROR_SYSTEM, "cannot write '%s'", folder);
    if (!entries_list(arena, folder, &present, error))
        return false;
    folder_remove(draft);
    /* An empty folder was made for us, perhaps with an owner and a mode that are meant to stay. */
    if (exists && (!present.count || access(parent, W_OK) != 0 || is_mount_point(folder, parent)))
        return install_in_place(arena, folder, entries, owned, error);
    StrList carried = {0};
    VEC_EACH (path, present)
        if (!strlist_has(owned, *path) && !entries_find(entries, *path))
            strlist_push(arena, &carried, *path);
    bool installed =
        fill_draft(&(Draft){.arena = arena, .path = draft, .durable = true, .replaced = exists ? &old : NULL}, entries,
                   folder, carried, error);
    if (installed && (exists ? syscall(SYS_renameat2, AT_FDCWD, draft, AT_FDCWD, folder, RENAME_EXCHANGE)
                             : rename(draft, folder)) != 0) {
        const bool cannot_exchange =
            exists && (errno == EINVAL || errno == ENOSYS || errno == EXDEV || errno == EBUSY || errno == ENOTSUP);
        installed = cannot_exchange ? install_in_place(arena, folder, entries, owned, error)
                                    : error_errno(error, ERROR_SYSTEM, "cannot write '%s'", folder);
    }
    folder_remove(draft);
    return installed && (folder_sync(parent) || error_errno(error, ERROR_SYSTEM, "cannot sync '%s'", parent));
}

bool entries_install(Arena *arena, const char *folder, Entries entries, StrList owned, Error *error)
{
    interrupt_guard();
    const bool installed = install(arena, folder, entries, owned, error);
    interrupt_release();
    return installed;
}
