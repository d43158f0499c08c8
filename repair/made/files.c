#include "repair/made/files.h"

#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "project/build_folder.h"
#include "search/command_words.h"

#include <ctype.h>
#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_NAMES = 100000, MOST_SECONDS = 3, MOST_DESCRIPTIONS = 500, MANY_FILES = 500, LARGEST_SCRIPT = 256 << 10 };

typedef struct {
    const char *path;
    bool is_named; /* by the command or its output, unlike a folder that merely lies in such a one */
    bool in_build_folder;
} Folder;

typedef struct {
    const char *name;
    bool is_folder;
} FolderEntry;
typedef VEC(FolderEntry) FolderEntries;

typedef struct {
    MadeFiles *made;
    VEC(Folder) queue;
    json_t *visited, *source_stems;
    StrList shared, descriptions;
    StrList unproven; /* new products outside a build folder of CMake's or Meson's */
    size_t names;
} Walk;

bool text_speaks_of(const char *text, const char *name)
{
    for (const char *at = text; *name && (at = strstr(at, name)); at++)
        if ((at == text || !isalnum((unsigned char)at[-1])) && !isalnum((unsigned char)at[strlen(name)]))
            return true;
    return false;
}

/* Lustre keeps whole seconds, so there the second in which the run started counts too. */
static bool is_of_the_run(const MadeFiles *made, uid_t owner, struct timespec time)
{
    const struct timespec started = made->build->started;
    const bool may_be_ours = owner == geteuid() || !owner || !geteuid();
    return may_be_ours && (time.tv_sec != started.tv_sec ? time.tv_sec > started.tv_sec
                                                         : !time.tv_nsec || time.tv_nsec >= started.tv_nsec);
}

/* By ctime, since `install -p` and `cp -p` keep the old mtime. */
static bool is_new(const MadeFiles *made, const struct stat *status)
{
    return is_of_the_run(made, status->st_uid, status->st_ctim);
}

bool made_is_new(const MadeFiles *made, const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && is_new(made, &status);
}

bool made_was_born(const MadeFiles *made, const char *path)
{
    struct stat status;
    struct timespec born;
    return lstat(path, &status) == 0 && path_birth_time(path, &born) && is_of_the_run(made, status.st_uid, born);
}

static bool may_be_product(const char *name, const struct stat *status)
{
    return S_ISREG(status->st_mode) && ((status->st_mode & S_IXUSR) || str_fits(name, "*.so *.so.* *.a *.whl *.egg"));
}

bool made_is_product(const MadeFiles *made, const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !may_be_product(path_name(path), &status) || !is_new(made, &status))
        return false;
    /* `pip wheel` also copies the wheels that a package depends on. */
    if (python_is_wheel(path))
        return str_fits(path_name(path), "*-linux[_-]*");
    const char *head = file_head(made->arena, path, 4);
    return head && (memcmp(head, "\177ELF", 4) == 0 || memcmp(head, "!<ar", 4) == 0);
}

static bool holds(Arena *arena, const char *folder, const char *name)
{
    return path_exists(path_join(arena, folder, name));
}

/* A home folder, /tmp or a prefix. */
static bool is_shared(const MadeFiles *made, const char *folder)
{
    Arena *arena = made->arena;
    const char *home = path_real(arena, env_get(made->build->env, "HOME"));
    struct stat status;
    if (stat(folder, &status) != 0 || !folder[1] || (home && path_is_inside(home, folder)))
        return true;
    if (path_same_file(folder, ".") || path_same_file(folder, made->top) || is_build_folder(arena, folder))
        return (status.st_mode & S_ISVTX) && !status.st_uid && !strchr(folder + 1, '/');
    return (status.st_mode & S_ISVTX) || access(folder, W_OK) != 0 ||
           (holds(arena, folder, "bin") && (holds(arena, folder, "include") || holds(arena, folder, "share")));
}

static void add_named_folder(Walk *walk, const char *path)
{
    Arena *arena = walk->made->arena;
    const char *folder = path_is_folder(path) ? path_real(arena, path) : NULL;
    if (!folder || !tree_set_add(walk->visited, folder))
        return;
    if (is_shared(walk->made, folder))
        strlist_push(arena, &walk->shared, folder);
    else if (!str_contains(folder, "/CMakeFiles/"))
        VEC_PUSH(arena, &walk->queue, {folder, true, build_folder_around(arena, folder) != NULL});
}

static void add_named_folders(Walk *walk)
{
    const MadeFiles *made = walk->made;
    Arena *arena = made->arena;
    add_named_folder(walk, made->command->build_folder);
    add_named_folder(walk, ".");
    add_named_folder(walk, made->top);
    VEC_EACH (word, made->words) {
        const char *value = str_fits(*word, "-[BC]?*") ? *word + 2 : strchr(*word, '=') ? str_after(*word, "=") : *word;
        const char *home = env_get(made->build->env, "HOME");
        if (home && str_fits(value, "~/* $HOME/*"))
            value = path_join(arena, home, str_after(value, "/"));
        add_named_folder(walk, str_replace(arena, value, "$PWD", "."));
        /* As in -o ../bin/app. */
        if (strchr(value, '/') && made_is_new(made, value) && path_is_file(value))
            strlist_push_new(arena, &walk->shared, path_parent(arena, path_absolute(arena, value)));
    }
    static const char *const marks[] = {"Entering directory ", "Build files have been written to:", "Build dir:"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        for (const char *at = made->log; (at = str_after(at, marks[i])) && *at;)
            add_named_folder(walk, str_slice(arena, at + 1, strcspn(at + 1, "'\r\n")));
}

static FolderEntries entries_of(Walk *walk, const char *folder)
{
    Arena *arena = walk->made->arena;
    FolderEntries entries = {0};
    DIR *stream = opendir(folder);
    struct stat status;
    for (const struct dirent *entry; stream && walk->names < MOST_NAMES && (entry = readdir(stream)); walk->names++) {
        const bool is_folder =
            entry->d_type != DT_UNKNOWN
                ? entry->d_type == DT_DIR
                : fstatat(dirfd(stream), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISDIR(status.st_mode);
        VEC_PUSH(arena, &entries, {str_copy(arena, entry->d_name), is_folder});
    }
    if (stream)
        closedir(stream);
    return entries;
}

static bool has_entry(FolderEntries entries, const char *ending)
{
    VEC_EACH (entry, entries)
        if (str_ends(entry->name, ending))
            return true;
    return false;
}

/* The "app" of app_sm80, libapp.so and app.cu. */
static const char *stem_of(Arena *arena, const char *name)
{
    name += str_starts(name, "lib") && str_fits(name, "*.so *.so.* *.a") ? strlen("lib") : 0;
    name += strspn(name, "_.-");
    return str_slice(arena, name, strcspn(name, "_.-+ "));
}

static void note_file(Walk *walk, const Folder *folder, const char *name)
{
    MadeFiles *made = walk->made;
    Arena *arena = made->arena;
    const char *path = path_join(arena, folder->path, name);
    const bool is_projects = path_is_inside(path, made->top);
    struct stat status = {0};
    if (str_ends(name, ".o")) {
        strlist_push(arena, &made->objects, path);
    } else if (str_contains(folder->path, "/CMakeFiles") || str_starts(name, "conftest") ||
               str_fits(name, "*.[hd] *.hpp *.cuh *.cucanary-old*")) {
        return;
    } else if (str_fits(name, "*.c *.cc *.cpp *.cxx *.cu *.[fF]90")) {
        if (is_projects)
            tree_set_add(walk->source_stems, stem_of(arena, name));
        if (is_projects && str_ends(name, ".cu"))
            strlist_push(arena, &made->cuda_sources, path);
    } else if (str_fits(name, "[Mm]akefile* GNUmakefile *.mk [Mm]ake.* *.sh build.ninja CMakeLists.txt setup.py")) {
        if ((is_projects || folder->is_named) && !folder->in_build_folder &&
            walk->descriptions.count < MOST_DESCRIPTIONS)
            strlist_push(arena, &walk->descriptions, path);
    } else if (str_fits(name, "*.ptx *.cubin *.fatbin *.optixir")) {
        made->wrote_device_files |= made_is_new(made, path);
    } else if (lstat(path, &status) == 0 && S_ISLNK(status.st_mode)) {
        /* As with build -> /scratch/me/build. Other jobs may write there too. */
        const char *target = is_projects && path_is_folder(path) ? path_real(arena, path) : NULL;
        if (target && !path_is_inside(target, made->top) && made_is_new(made, target))
            strlist_push_new(arena, &walk->shared, target);
    } else if (may_be_product(name, &status)) {
        if (str_fits(name, "lib*.so*"))
            strlist_push_new(arena, &made->library_folders, folder->path);
        if (!is_new(made, &status))
            strlist_push(arena, &made->older, path);
        else if (made_is_product(made, path))
            strlist_push(arena, folder->in_build_folder ? &made->in_trees : &walk->unproven, path);
    }
}

static void read_folder(Walk *walk, Folder folder)
{
    MadeFiles *made = walk->made;
    Arena *arena = made->arena;
    const FolderEntries entries = entries_of(walk, folder.path);
    const bool is_top = path_is_inside(made->top, folder.path), is_cmakes = has_entry(entries, "CMakeCache.txt");
    const bool is_configured = is_cmakes || has_entry(entries, "meson-private");
    if (!is_top && (has_entry(entries, "pyvenv.cfg") || has_entry(entries, "conda-meta"))) {
        strlist_extend(arena, &made->sites, path_glob(arena, folder.path, "lib/python*/site-packages"));
        return;
    }
    if (!is_top && has_entry(entries, ".dist-info")) {
        strlist_push(arena, &made->sites, folder.path);
        return;
    }
    /* Another job may be building there, or in another repository. A submodule's .git is a file. */
    const bool is_a_repository = !is_top && has_entry(entries, ".git") && holds(arena, folder.path, ".git/HEAD");
    if ((is_configured || is_a_repository) && !folder.is_named && !folder.in_build_folder &&
        !text_speaks_of(made->said, path_name(folder.path)))
        return;
    folder.in_build_folder |= is_configured;
    /* Such as a data set. Asking for the time of each file would take seconds. */
    const bool is_large_and_untouched =
        entries.count > MANY_FILES && !folder.is_named && !made_is_new(made, folder.path);
    if (is_cmakes && !made->cmake_folder)
        made->cmake_folder = folder.path;
    VEC_EACH (entry, entries) {
        const char *path = entry->is_folder ? path_join(arena, folder.path, entry->name) : NULL;
        if (!path && is_large_and_untouched && !str_ends(entry->name, ".cu") && !str_ends(entry->name, ".o"))
            continue;
        if (!path)
            note_file(walk, &folder, entry->name);
        else if ((*entry->name != '.' || str_fits(entry->name, ".libs .venv .build*")) &&
                 !str_fits(entry->name, "meson-private __pycache__ node_modules *.cucanary-old*") &&
                 (!str_ends(folder.path, "/CMakeFiles") || str_ends(path, ".dir")) &&
                 !json_object_get(walk->visited, path))
            VEC_PUSH(arena, &walk->queue, {path, false, folder.in_build_folder});
    }
}

static const char *texts_of(Arena *arena, StrList paths)
{
    Buf texts = {.arena = arena};
    VEC_EACH (path, paths) {
        const char *text = file_size(*path) <= LARGEST_SCRIPT ? file_text(arena, *path) : NULL;
        buf_format(&texts, "%s\n", text ? text : "");
    }
    return buf_text(&texts);
}

/* With `make O=a` and `make O=b` side by side, each finds a/app and b/app, and speaks of one of those folders. */
static bool has_likelier_twin(const Walk *walk, const char *path)
{
    const MadeFiles *made = walk->made;
    VEC_EACH (other, walk->unproven) {
        if (*other == path || !str_equal(path_name(*other), path_name(path)))
            continue;
        size_t common = 0;
        for (size_t i = 0; path[i] == (*other)[i]; i++)
            common = path[i] == '/' ? i + 1 : common;
        const char *own = path + common, *theirs = *other + common;
        if (strchr(own, '/') && strchr(theirs, '/') &&
            !text_speaks_of(made->said, str_slice(made->arena, own, strcspn(own, "/"))) &&
            text_speaks_of(made->said, str_slice(made->arena, theirs, strcspn(theirs, "/"))))
            return true;
    }
    return false;
}

static void keep_those_spoken_of(Walk *walk)
{
    MadeFiles *made = walk->made;
    Arena *arena = made->arena;
    const char *described = NULL;
    VEC_EACH (path, walk->unproven) {
        const char *name = path_name(*path), *stem = stem_of(arena, name);
        bool is_ours = str_equal(name, "a.out") || python_is_wheel(name) || json_object_get(walk->source_stems, stem) ||
                       text_speaks_of(made->said, name) || text_speaks_of(made->said, stem);
        if (!is_ours && !described)
            described = texts_of(arena, walk->descriptions);
        is_ours = is_ours || text_speaks_of(described, name) || text_speaks_of(described, stem);
        if (is_ours && !has_likelier_twin(walk, *path))
            strlist_push(arena, &made->in_trees, *path);
    }
}

MadeFiles made_files_find(Build *build, const char *log)
{
    Arena *arena = build->arena;
    const BuildCommand *command = &build->shell->workload.project.command;
    MadeFiles made = {build, arena, command, command_all_words(arena, build->job->command), log};
    made.top = path_real(arena, command->folder ? command->folder : ".");
    if (!made.top)
        return made;
    StrList scripts = {0};
    VEC_EACH (word, made.words)
        if (str_fits(*word, "*.sh *.py ./*") && !str_ends(*word, "setup.py"))
            strlist_push(arena, &scripts, *word);
    made.said = str_format(arena, "%s\n%s%s", strlist_join(arena, made.words, " "), texts_of(arena, scripts), log);
    Walk walk = {&made, .visited = tree_set_new(arena), .source_stems = tree_set_new(arena)};
    /* TMPDIR may lie in the project, and canaries may have been built there since the start. */
    tree_set_add(walk.visited, path_real(arena, build->workspace->scratch));
    add_named_folders(&walk);
    const double deadline = clock_now() + MOST_SECONDS;
    for (size_t i = 0; i < walk.queue.count && !made.met_limit; i++) {
        read_folder(&walk, walk.queue.items[i]);
        made.met_limit = walk.names >= MOST_NAMES || clock_now() > deadline;
    }
    keep_those_spoken_of(&walk);
    VEC_EACH (path, walk.descriptions)
        if (str_fits(path_name(*path), "*[Mm]ake[f.]* *.mk") && path_is_inside(*path, made.top))
            strlist_push(arena, &made.makefiles, *path);
    made_add_installed(&made, walk.shared);
    strlist_sort(&made.in_trees);
    return made;
}
