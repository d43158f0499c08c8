#include "project/source.h"

#include "base/path.h"
#include "base/scratch.h"
#include "project/needs/survey.h"
#include "project/source/cmake.h"
#include "project/source/make.h"
#include "project/source/release.h"
#include "project/source/script.h"
#include "project/upstream.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

/* The makefiles come in the order in which one is preferred: what a person wrote before what was made from it. */
typedef enum {
    MARK_AUTOMAKE,
    MARK_GNU_MAKEFILE,
    MARK_LOWER_MAKEFILE,
    MARK_MAKEFILE,
    MARK_MAKEFILE_TEMPLATE,
    MARK_CMAKE,
    MARK_CMAKE_CACHE,
    MARK_CONFIGURE,
    MARK_CONFIGURE_SOURCE,
    MARK_CONFIGURE_LOG,
    MARK_COUNT,
} Mark;

static const char *const mark_names[MARK_COUNT] = {
    "Makefile.am",    "GNUmakefile",    "makefile",  "Makefile",     "Makefile.in",
    "CMakeLists.txt", "CMakeCache.txt", "configure", "configure.ac", "config.log",
};

typedef struct {
    bool has[MARK_COUNT];
    StrList folders;
    StrList files; /* only for a survey */
} Listing;

/* What a folder takes from those above it. */
typedef struct {
    int depth;
    MakeFolder *makefile;
    const char *package; /* the nearest folder with a configure script */
    bool in_cmake;
    Use use; /* for a build file with none of its kind above it */
} Above;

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
        for (Mark mark = 0; mark < MARK_COUNT; mark++)
            listing.has[mark] |= *entry->d_name == *mark_names[mark] && str_equal(entry->d_name, mark_names[mark]);
        if (scan->survey && name_is_code(entry->d_name))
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
    const bool needed = !listing->has[MARK_MAKEFILE] && !listing->has[MARK_CMAKE];
    if (script)
        script_record(scan, script, folder, (SourcePlace){0}, needed ? USE_DEFAULT : USE_ON_REQUEST, NULL);
}

static Above scan_build_files(Scan *scan, Arena *arena, const char *folder, const Listing *listing, Above above)
{
    Above below = above;
    const bool reads_make = !scan->system || scan->system == BUILD_MAKE || scan->system == BUILD_AUTOTOOLS;
    if (listing->has[MARK_CONFIGURE] || listing->has[MARK_CONFIGURE_SOURCE])
        below.package = folder;
    if (reads_make && listing->has[MARK_CONFIGURE] && !above.depth)
        scan_configure(scan, arena, folder, listing);
    if (scan->reads_cmake && listing->has[MARK_CMAKE] && !above.in_cmake && !above.makefile && above.use != USE_NEVER) {
        cmake_scan(scan, folder, above.use);
        below.in_cmake = true;
        below.use = use_weaker(above.use, USE_UNSURE);
    } else if (scan->survey && above.in_cmake && listing->has[MARK_CMAKE] &&
               survey_cmake_switches_on(scan->survey, path_name(folder))) {
        /* Such a folder is often added by a function, which the reader does not follow. */
        cmake_scan(scan, folder, USE_UNSURE);
    }
    Mark makefile = MARK_AUTOMAKE;
    while (makefile < MARK_CMAKE && !listing->has[makefile])
        makefile++;
    if (reads_make && makefile < MARK_CMAKE && !listing->has[MARK_CMAKE_CACHE] &&
        (above.makefile || above.use != USE_NEVER)) {
        below.makefile = ARENA_NEW(arena, MakeFolder);
        *below.makefile = (MakeFolder){.path = path_join(arena, folder, mark_names[makefile]),
                                       .top = below.package,
                                       .parent = above.makefile,
                                       .use = above.use,
                                       .lies_aside = above.use == USE_NEVER};
        make_scan(scan, below.makefile);
    }
    return below;
}

static void scan_folder(Scan *scan, const char *folder, Above above)
{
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
    if (listing.has[MARK_CONFIGURE_LOG] && (!above.depth || (above.depth == 1 && !listing.has[MARK_CONFIGURE])))
        release_read_log(scan, path_join(arena, folder, "config.log"));
    const bool is_build_folder = above.depth && !listing.has[MARK_CMAKE] && !listing.has[MARK_CONFIGURE] &&
                                 (listing.has[MARK_CMAKE_CACHE] || listing.has[MARK_CONFIGURE_LOG]);
    if (!is_build_folder) {
        VEC_EACH (name, listing.files)
            survey_file(scan->survey, folder, *name, above.use == USE_NEVER);
        const Above below = scan_build_files(scan, arena, folder, &listing, above);
        VEC_EACH (name, listing.folders) {
            Above next = below;
            next.depth++;
            /* With no build file at the top, the build may start in a folder such as src, but hardly in one of many. */
            const bool may_start = listing.folders.count == 1 || text_has_word("src source build cmake", *name);
            next.use = use_weaker(next.use, name_is_aside(*name) ? USE_NEVER : may_start ? USE_DEFAULT : USE_UNSURE);
            scan_folder(scan, path_join(arena, folder, *name), next);
        }
    }
    arena_free(arena);
}

SourceFacts source_survey(Arena *arena, Env env, const char *folder, const BuildCommand *command, Survey *survey)
{
    SourceFacts facts = {.folder = path_absolute(arena, folder)};
    if (!facts.folder)
        return facts;
    VEC_EACH (entry, command->environment.entries)
        env = env_with_entry(arena, env, *entry);
    Scan scan = {.arena = arena,
                 .env = env,
                 .facts = &facts,
                 .command = command,
                 .system = survey            ? survey->project->system
                           : command->folder ? command->system
                                             : command->implied,
                 .survey = survey,
                 .text_left = SOURCE_TEXT_LIMIT,
                 .folders_left = command->in_home            ? 1
                                 : survey || command->system ? SOURCE_FOLDER_LIMIT
                                                             : SIZE_MAX};
    scan.reads_cmake = !scan.system || scan.system == BUILD_CMAKE ||
                       (scan.system == BUILD_PYTHON && !setup_script_stands_alone(arena, facts.folder));
    facts.noexec = folder_is_noexec(facts.folder);
    release_scan(&scan);
    scan_folder(&scan, facts.folder, (Above){.package = facts.folder});
    scripts_finish(&scan);
    upstream_find_mended(arena, &facts);
    return facts;
}

SourceFacts source_scan(Arena *arena, Env env, const char *folder, const BuildCommand *command)
{
    return source_survey(arena, env, folder, command, NULL);
}

const char *source_place_text(Arena *arena, SourcePlace place)
{
    return place.line ? str_format(arena, "%s:%d", place.file, place.line) : place.file;
}
