/* Walks the folders of a tree, and gives each build file to its reader. */
#include "project/source/scan.h"

#include "base/path.h"
#include "base/scratch.h"
#include "project/needs/collector.h"
#include "project/source/cmake.h"
#include "project/source/make.h"
#include "project/source/release.h"
#include "project/source/script.h"
#include "project/upstream.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

/* The makefiles come in the order in which one is preferred: what a person wrote before what was made from it. */
typedef enum {
    FILE_AUTOMAKE,
    FILE_GNU_MAKEFILE,
    FILE_LOWER_MAKEFILE,
    FILE_MAKEFILE,
    FILE_MAKEFILE_TEMPLATE,
    FILE_CMAKE,
    FILE_CMAKE_CACHE,
    FILE_CONFIGURE,
    FILE_CONFIGURE_SOURCE,
    FILE_CONFIGURE_LOG,
    FILE_COUNT,
} BuildFile;

static const char *const build_file_names[FILE_COUNT] = {
    "Makefile.am",    "GNUmakefile",    "makefile",  "Makefile",     "Makefile.in",
    "CMakeLists.txt", "CMakeCache.txt", "configure", "configure.ac", "config.log",
};

typedef struct {
    bool has[FILE_COUNT];
    StrList folders;
    StrList files; /* source files and headers */
} Listing;

typedef struct {
    Scan scan;
    Collector *own;   /* for the files of the project's build system */
    Collector *other; /* for another system's files, whose needs are dropped; NULL if the user named the system */
    bool has_cmake;   /* the project's build reads CMakeLists.txt */
} TreeWalk;

/* What a folder takes from those above it. */
typedef struct {
    int depth;
    const MakeFolder *makefile;
    const char *package; /* the nearest folder with a configure script */
    bool in_cmake;
    Certainty certainty; /* of a makefile or CMakeLists.txt that has none of its kind above it */
} Inherited;

static bool is_folder(DIR *folder, const struct dirent *entry)
{
    struct stat status;
    if (entry->d_type != DT_UNKNOWN)
        return entry->d_type == DT_DIR;
    return fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISDIR(status.st_mode);
}

/* Only names are read, so a file that is not a build file costs no system call. */
static Listing list_folder(Scan *scan, Arena *arena, const char *path)
{
    Listing listing = {0};
    DIR *folder = opendir(path);
    if (!folder) {
        scan_note_unread(scan, path, strerror(errno));
        return listing;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (*entry->d_name == '.')
            continue;
        if (is_folder(folder, entry)) {
            strlist_push(arena, &listing.folders, str_copy(arena, entry->d_name));
            continue;
        }
        for (BuildFile kind = 0; kind < FILE_COUNT; kind++)
            listing.has[kind] |=
                *entry->d_name == *build_file_names[kind] && str_equal(entry->d_name, build_file_names[kind]);
        if (name_is_code(entry->d_name))
            strlist_push(arena, &listing.files, str_copy(arena, entry->d_name));
    }
    closedir(folder);
    strlist_sort(&listing.folders);
    strlist_sort(&listing.files);
    return listing;
}

static void scan_configure(Scan *scan, Arena *arena, const char *folder, const Listing *listing)
{
    const ShellCommand command = {.words = STRLIST(arena, "./configure"), .folder = folder};
    const char *script = script_of(scan, arena, &command);
    /* With another way to build, or once it is configured, nobody need run it. */
    const bool needed = !listing->has[FILE_MAKEFILE] && !listing->has[FILE_CMAKE];
    if (script)
        script_record(scan, script, folder, (SourcePlace){0}, needed ? NEED_CERTAIN : NEED_OPTIONAL, NULL);
}

/* Sets the collector for the next build file. False where that file is not to be read. */
static bool choose_collector(TreeWalk *walk, bool is_own)
{
    walk->scan.collector = is_own || !walk->other ? walk->own : walk->other;
    return is_own || walk->other;
}

/* Whether a switch with the folder's name is on, as GGML_CUDA for ggml-cuda. */
static bool is_switched_on(const Scan *scan, const char *folder_name)
{
    char name[NAME_MAX + 1] = {0};
    for (size_t i = 0; folder_name[i] && i < NAME_MAX; i++)
        name[i] = (char)(folder_name[i] == '-' ? '_' : toupper((unsigned char)folder_name[i]));
    const char *value = env_get(scan->command->settings, name);
    return value ? cmake_truth(value) == NEED_CERTAIN : strlist_has(scan->cuda_options, name);
}

static Inherited scan_build_files(TreeWalk *walk, Arena *arena, const char *folder, const Listing *listing,
                                  Inherited above)
{
    Scan *scan = &walk->scan;
    const BuildSystem system = walk->own->project->system;
    Inherited below = above;
    BuildFile makefile = FILE_AUTOMAKE;
    while (makefile < FILE_CMAKE && !listing->has[makefile])
        makefile++;
    const bool has_make =
        makefile < FILE_CMAKE && !listing->has[FILE_CMAKE_CACHE] && (above.makefile || above.certainty != NEED_NOT);
    const bool starts_cmake =
        listing->has[FILE_CMAKE] && !above.in_cmake && !above.makefile && above.certainty != NEED_NOT;
    /* With no build file at the top, src/ may have both kinds, and nothing says which is used. */
    if (!system && has_make && starts_cmake)
        walk->own->at_most = NEED_LIKELY;
    if (listing->has[FILE_CONFIGURE] || listing->has[FILE_CONFIGURE_SOURCE])
        below.package = folder;
    if (listing->has[FILE_CMAKE] && choose_collector(walk, walk->has_cmake)) {
        /* A folder that a switch names is often added by a function, which the reader does not follow. */
        if (starts_cmake || (above.in_cmake && is_switched_on(scan, path_name(folder))))
            cmake_scan(scan, folder, starts_cmake ? above.certainty : NEED_LIKELY);
        below.in_cmake |= starts_cmake;
        below.certainty = certainty_weaker(above.certainty, starts_cmake ? NEED_LIKELY : NEED_CERTAIN);
    }
    if (!choose_collector(walk, !system || system == BUILD_MAKE || system == BUILD_AUTOTOOLS))
        return below;
    if (listing->has[FILE_CONFIGURE] && !above.depth)
        scan_configure(scan, arena, folder, listing);
    if (has_make) {
        MakeFolder *make = ARENA_NEW(arena, MakeFolder);
        *make = (MakeFolder){path_join(arena, folder, build_file_names[makefile]), below.package, above.makefile,
                             above.certainty};
        make_scan(scan, arena, make);
        below.makefile = make;
    }
    return below;
}

static void scan_folder(TreeWalk *walk, const char *folder, Inherited above)
{
    Scan *scan = &walk->scan;
    if (above.depth > SOURCE_DEPTH_LIMIT) {
        scan_note_unread(scan, folder, str_format(scan->arena, "it lies over %d folders deep", SOURCE_DEPTH_LIMIT));
        return;
    }
    if (!scan->folders_left)
        return;
    if (!--scan->folders_left && above.depth)
        scan_note_unread(scan, folder,
                         str_format(scan->arena, "no folder past the first %d is read", SOURCE_FOLDER_LIMIT));
    Arena *arena = arena_new();
    const Listing listing = list_folder(scan, arena, folder);
    /* A deeper configure script writes a log of its own, with options that the user did not give. */
    if (listing.has[FILE_CONFIGURE_LOG] && (!above.depth || (above.depth == 1 && !listing.has[FILE_CONFIGURE])))
        release_read_log(scan, path_join(arena, folder, "config.log"));
    const bool is_build_folder = above.depth && !listing.has[FILE_CMAKE] && !listing.has[FILE_CONFIGURE] &&
                                 (listing.has[FILE_CMAKE_CACHE] || listing.has[FILE_CONFIGURE_LOG]);
    if (!is_build_folder) {
        VEC_EACH (name, listing.files)
            collect_file(walk->own, folder, *name, above.certainty == NEED_NOT);
        const Inherited below = scan_build_files(walk, arena, folder, &listing, above);
        VEC_EACH (name, listing.folders) {
            Inherited next = below;
            next.depth++;
            /* With no build file at the top, the build may start in a folder such as src, but hardly in one of many. */
            const bool may_start = listing.folders.count == 1 || text_has_word("src source build cmake", *name);
            next.certainty = certainty_weaker(next.certainty, name_is_auxiliary(*name) ? NEED_NOT
                                                              : may_start              ? NEED_CERTAIN
                                                                                       : NEED_LIKELY);
            scan_folder(walk, path_join(arena, folder, *name), next);
        }
    }
    arena_free(arena);
}

SourceFacts scan_tree(Collector *collector)
{
    Arena *arena = collector->arena;
    const Project *project = collector->project;
    const BuildCommand *command = &project->command;
    const BuildSystem system = project->system;
    SourceFacts facts = {.folder = project->folder, .noexec = folder_is_noexec(project->folder)};
    Project other_project = {.folder = project->folder};
    Collector other = collector_new(arena, collector->env, &other_project, NEED_LIKELY);
    TreeWalk walk = {.scan = {.arena = arena,
                              .env = collector->env,
                              .facts = &facts,
                              .command = command,
                              .collector = collector,
                              .text_left = SOURCE_TEXT_LIMIT,
                              .folders_left = command->in_home  ? 1
                                              : command->system ? SOURCE_FOLDER_LIMIT
                                                                : SIZE_MAX},
                     .own = collector,
                     .other = command->folder || command->implied ? NULL : &other,
                     .has_cmake = !system || system == BUILD_CMAKE ||
                                  (system == BUILD_PYTHON && !setup_script_stands_alone(arena, facts.folder))};
    release_scan(&walk.scan);
    scan_folder(&walk, facts.folder, (Inherited){.package = facts.folder});
    scripts_finish(&walk.scan);
    upstream_find_mended(arena, &facts);
    return facts;
}

const char *source_place_text(Arena *arena, SourcePlace place)
{
    return place.line ? str_format(arena, "%s:%d", place.file, place.line) : place.file;
}
