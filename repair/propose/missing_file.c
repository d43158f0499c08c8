/* Adds a folder that has the header, library or package which the log misses. */
#include "repair/build/missing_file.h"

#include "base/file.h"
#include "base/path.h"
#include "repair/build/proposer.h"

/* Adding such a folder whole would bring a second toolkit, MPI or C++ library into the build. */
static bool holds_part_of_a_stack(Arena *arena, const char *folder)
{
    return path_glob(arena, folder, "{cuda_runtime.h,libcudart*,libcuda.so*,mpi.h,libmpi*,libstdc++*}").count > 0;
}

/* A wheel's folder may have the runtime beside the library, and so tell its release. */
static bool may_serve_this_toolkit(const Failure *failure, const MissingFile *missing, const FilePlace *place)
{
    Arena *arena = failure->arena;
    const CudaLibrary *library =
        missing->kind == MISSING_HEADER ? cuda_library_of_header(missing->name) : cuda_library_of_link(missing->name);
    const StrList runtimes = path_glob(arena, place->folder, "../{.,../cuda_runtime}/lib*/libcudart.so.*");
    const char *own =
        str_format(arena, "*/libcudart.so.%d*", failure->build->machine->observation->facts.nvcc.version.major);
    if (!library)
        return !holds_part_of_a_stack(arena, place->folder) ||
               (place->is_meant && !str_fits(missing->stem, "cuda* mpi*"));
    if (runtimes.count)
        return str_fits(runtimes.items[0], own) &&
               (library->comes_apart || str_contains(place->folder, "-packages/nvidia/"));
    return library->comes_apart || place->is_meant || str_contains(place->folder, "-packages/nvidia/");
}

/* Links to just this library's files, and the libNAME.so that a wheel lacks. */
static const Fix *fix_of_links(const Failure *failure, const MissingFile *missing, const FilePlace *place)
{
    Arena *arena = failure->arena;
    const bool is_header = missing->kind == MISSING_HEADER;
    const char *folder =
        str_format(arena, "found/%s/%s", missing->stem ? missing->stem : "other", is_header ? "include" : "lib");
    const char *link_name = str_format(arena, "lib%s.so", missing->name);
    const StrList files =
        path_glob(arena, place->folder,
                  str_format(arena, "%s%s*", is_header ? "" : "lib", missing->stem ? missing->stem : missing->name));
    Fix *fix = ARENA_NEW(arena, Fix);
    *fix = (Fix){FINDING_MISSING_SETTING, str_format(arena, "take %s from %s", path_name(place->file), place->folder)};
    fix->finding = finding_of_rule(arena, fix->id);
    VEC_EACH (file, files)
        entries_add_link(arena, &fix->entries, path_join(arena, folder, path_name(*file)), *file);
    if (missing->kind == MISSING_LIBRARY && str_contains(path_name(place->file), ".so.") &&
        !path_exists(path_join(arena, place->folder, link_name)))
        entries_add_link(arena, &fix->entries, path_join(arena, folder, link_name), place->file);
    VEC_PUSH(arena, &fix->edits, {EDIT_PREPEND, missing->variable, str_format(arena, FOLDER_MARK "/%s", folder)});
    if (missing->kind == MISSING_LIBRARY)
        VEC_PUSH(arena, &fix->edits, {EDIT_PREPEND, "LD_LIBRARY_PATH", str_format(arena, FOLDER_MARK "/%s", folder)});
    return fix;
}

static const Change *change_to_use(const Failure *failure, const MissingFile *missing, const FilePlace *place,
                                   bool is_a_repair)
{
    Arena *arena = failure->arena;
    const char *was = env_get(failure->env, missing->variable);
    const bool lacks_link_name = missing->kind == MISSING_LIBRARY && str_contains(path_name(place->file), ".so.");
    Change change = {CHANGE_SET, missing->variable,
                     str_is_empty(was) ? place->folder : str_format(arena, "%s:%s", place->folder, was)};
    if (missing->kind != MISSING_PACKAGE && (lacks_link_name || holds_part_of_a_stack(arena, place->folder))) {
        change = (Change){CHANGE_FIX, .fix = fix_of_links(failure, missing, place), .is_chosen = !is_a_repair};
    } else if (is_a_repair) {
        const FixSet set = build_fix_set(failure->build);
        Fixes fixes = {0};
        fixes_add_folder(failure, &set, missing->variable, place->folder, &fixes);
        change = fixes.count ? (Change){CHANGE_FIX, .fix = fixes.items} : change;
    }
    change.evidence = EVIDENCE_SEEN;
    return change_new(arena, change);
}

/* A step that compiles and links will miss the header's library next. */
static void add_its_libraries(const Failure *failure, const MissingFile *header, const FilePlace *place,
                              bool is_a_repair, Changes *changes)
{
    Arena *arena = failure->arena;
    VEC_EACH (word, failure->step->argv) {
        if (!header->stem || !str_starts(*word, "-l") || !str_starts(*word + 2, header->stem))
            continue;
        const MissingFile library = {MISSING_LIBRARY, *word + 2, header->stem, "LIBRARY_PATH"};
        const StrList files = path_glob(arena, path_parent(arena, place->folder),
                                        str_format(arena, "{lib,lib64}/lib%s.{so,a,so.*}", library.name));
        if (files.count) {
            const FilePlace beside = {path_parent(arena, files.items[0]), files.items[0]};
            VEC_PUSH(arena, changes, change_to_use(failure, &library, &beside, is_a_repair));
            return;
        }
    }
}

static void add_place(Failure *failure, const MissingFile *missing, const FilePlace *place, bool is_a_repair,
                      Candidates *candidates)
{
    Changes changes = changes_of(failure->arena, change_to_use(failure, missing, place, is_a_repair));
    if (missing->kind == MISSING_HEADER)
        add_its_libraries(failure, missing, place, is_a_repair, &changes);
    candidates_add(failure, candidates, changes, missing->kind == MISSING_PACKAGE ? TRY_ON_COMMAND : TRY_ON_CHEAPEST);
}

static void propose_missing_file(Failure *failure, Candidates *candidates)
{
    enum { MOST_TRIED = 3 };
    const MissingFile missing = missing_file_of(failure);
    const FilePlaces places = missing.variable ? missing_file_places(failure) : (FilePlaces){0};
    /* Of two versions, the user must choose. */
    const bool has_two = places.count > 1 && places.items[1].is_meant;
    VEC_EACH (place, places)
        if (candidates->count < MOST_TRIED && may_serve_this_toolkit(failure, &missing, place) &&
            !str_fits(place->folder, "/usr /usr/include /usr/lib /usr/lib64 /usr/lib/*-gnu"))
            add_place(failure, &missing, place, place->is_meant && !has_two, candidates);
}

const Proposer missing_file_proposer = {propose_missing_file, TURN_MISSING_FILE, .also_for = BLAME_TOOLKIT};
