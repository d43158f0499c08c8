#include "store/entry.h"

#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "base/text.h"
#include "store/layout.h"
#include "store/recipe.h"
#include "store/usage.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

enum { ENTRY_FORMAT = 1 };

static const char *processor(Arena *arena)
{
    struct utsname system;
    return uname(&system) == 0 ? str_copy(arena, system.machine) : "";
}

/* The name depends on the processor, since x86_64 and aarch64 nodes may share a store. A compiler or a tool has its own
 * path in its files, so its name also depends on the store's path, and a moved store fetches it again. */
const char *entry_path(const Store *store, const Recipe *recipe)
{
    Arena *arena = store->arena;
    const char *identity = str_format(arena, "%s %s %s", recipe_digest(arena, recipe), processor(arena),
                                      want_is_cuda(&recipe->want) ? "" : store->path);
    return str_format(arena, "%s/%s-%.8s", store->path, recipe_label(arena, recipe), text_sha256(arena, identity));
}

const char *entry_record(Arena *arena, const char *path, const Recipe *recipe)
{
    const Usage usage = folder_usage(path_join(arena, path, ENTRY_FILES), NULL);
    json_t *record = json_pack("{s:i,s:o,s:o,s:I,s:I,s:o}", "format", ENTRY_FORMAT, "processor",
                               tree_text(processor(arena)), "path", tree_text(path), "bytes", (json_int_t)usage.bytes,
                               "files", (json_int_t)usage.files, "recipe", recipe_tree(arena, recipe));
    return tree_dump(arena, tree_kept_by(arena, record));
}

static const StoreEntry *open_entry(Arena *arena, const char *path, bool counts_files)
{
    const char *text = NULL;
    if (!file_trusted_text_if_present(arena, path_join(arena, path, ENTRY_RECORD), &text, NULL) || !text)
        return NULL;
    const json_t *record = tree_kept_by(arena, json_loads(text, 0, NULL));
    StoreEntry *entry = ARENA_NEW(arena, StoreEntry);
    *entry = (StoreEntry){
        .name = path_name(path), .path = path, .bytes = (uint64_t)json_integer_value(json_object_get(record, "bytes"))};
    const uint64_t files = (uint64_t)json_integer_value(json_object_get(record, "files"));
    const bool is_usable = json_integer_value(json_object_get(record, "format")) == ENTRY_FORMAT &&
                           str_equal(tree_get_text(record, "processor"), processor(arena)) &&
                           recipe_read(arena, json_object_get(record, "recipe"), &entry->recipe) &&
                           (want_is_cuda(&entry->recipe.want) || path_same_file(tree_get_text(record, "path"), path)) &&
                           layout_describe(arena, entry) &&
                           (!counts_files || folder_usage(path_join(arena, path, ENTRY_FILES), NULL).files >= files);
    return is_usable ? entry : NULL;
}

const StoreEntry *entry_open(Arena *arena, const char *path)
{
    return open_entry(arena, path, false);
}

const StoreEntry *entry_open_checked(Arena *arena, const char *path)
{
    return open_entry(arena, path, true);
}

void entry_note_use(Arena *arena, const StoreEntry *entry)
{
    const char *stamp = str_format(arena, "%s/" ENTRY_NOTES "/used-by-%u", entry->path, geteuid());
    if (utimensat(AT_FDCWD, stamp, NULL, AT_SYMLINK_NOFOLLOW) != 0)
        file_create(stamp, "", FILE_MODE_DATA, NULL);
}

const char *entry_unfinished_mark(Arena *arena, const char *path)
{
    const StrList marks = path_glob(arena, path, ENTRY_UNFINISHED "{discarded,*.*[0-9]}");
    /* An entry's name ends in a digest. That keeps a user's own notes/unfinished.v.2 from passing for a mark. */
    return marks.count && str_capture(arena, path_name(path), "-[0-9a-f]{8}$") ? marks.items[0] : NULL;
}

/* A file in the entry that cucanary did not write, or NULL. Once complete, an entry changes only in its notes and
 * Python's caches, and outside `files` it has only links. */
static const char *foreign_file_in(Arena *arena, const char *path, const char *record)
{
    struct stat sealed;
    const char *found = NULL;
    FTS *walk =
        stat(record, &sealed) == 0 ? fts_open((char *[]){(char *)path, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL) : NULL;
    for (const FTSENT *item; walk && !found && (item = fts_read(walk));) {
        const char *name = item->fts_info == FTS_F ? item->fts_path + strlen(path) + 1 : NULL;
        if (name && !str_fits(name, ENTRY_RECORD " " ENTRY_NOTES "/* *.pyc *.nfs*") &&
            (!str_starts(name, ENTRY_FILES "/") || item->fts_statp->st_mtime > sealed.st_mtime))
            found = str_copy(arena, name);
    }
    if (walk)
        fts_close(walk);
    return found;
}

bool entry_discard(Arena *arena, const char *path, Error *error)
{
    if (rmdir(path) == 0 || errno == ENOENT)
        return true;
    const char *record = path_join(arena, path, ENTRY_RECORD),
               *discarded = path_join(arena, path, ENTRY_UNFINISHED "discarded");
    const char *mark = path_is_file(record) ? record : entry_unfinished_mark(arena, path);
    if (!mark || path_link_target(arena, path))
        return error_set(error, ERROR_SYSTEM, "refusing to remove '%s': cucanary did not make it", path);
    const char *foreign = mark == record ? foreign_file_in(arena, path, record) : NULL;
    if (foreign)
        return error_set(error, ERROR_INPUT,
                         "refusing to remove '%s': its %s is not as cucanary wrote it; move that away first", path,
                         foreign);
    bool removed = rename(mark, discarded) == 0;
    const StrList names = path_list(arena, path);
    VEC_EACH (name, names)
        if (removed && !str_equal(*name, path_name(discarded)))
            removed = folder_remove(path_join(arena, path, *name));
    return (removed && folder_remove(path)) || error_errno(error, ERROR_SYSTEM, "cannot remove '%s'", path);
}
