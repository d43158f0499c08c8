#include "repair/fetch/supply.h"

#include "base/path.h"
#include "fixups/fetched.h"
#include "formats/cuda_packages.h"
#include "repair/deliver/folder.h"
#include "repair/fetch/download.h"

bool supply_search(Supply *supply)
{
    FolderJob folder;
    Error error = {0};
    if (!folder_job_prepare(&supply->job, job_unwrapped(&supply->job), NULL, &folder, &error))
        return false;
    folder.repair.goal = supply->goal;
    folder.repair.given = supply->job.given;
    if (repair_search(&folder.repair, &supply->repair, &error))
        return true;
    supply->job.fetcher->obstacle = str_copy(job_workspace(&supply->job)->arena, error.message);
    return false;
}

static bool has_entry(Fixes fixes, const char *path)
{
    VEC_EACH (fix, fixes)
        if (str_equal(fix->store_entry, path))
            return true;
    return false;
}

Fixes supply_additions(const Supply *supply, Fixes before)
{
    Fixes added = {0};
    VEC_EACH (fix, supply->job.given)
        if (fix->store_entry && !has_entry(before, fix->store_entry))
            VEC_PUSH(job_workspace(&supply->job)->arena, &added, *fix);
    return added;
}

static bool holds_for_any_toolkit(const Fix *fix)
{
    if (fix->recipe)
        return fix->recipe->want.kind == WANT_TOOL;
    VEC_EACH (edit, fix->edits)
        if (edit->kind == EDIT_PREPEND && (str_contains(edit->value, "cuda") || str_starts(edit->value, FOLDER_MARK)))
            return false;
    return fix->edits.count && !fix->entries.count && !fix->fragment.name && !fix->ccbin && !fix->family;
}

void job_change_toolkit(DeliveryJob *job, const StoreEntry *toolkit)
{
    Stack stack = job_unwrapped(job)->stack;
    Fixes kept = {0};
    stack.nvcc = toolkit->nvcc;
    job->now = trial_on(job->now, stack);
    VEC_EACH (fix, job->given)
        if (holds_for_any_toolkit(fix))
            VEC_PUSH(job_workspace(job)->arena, &kept, *fix);
    job->given = kept;
}

/* `entry` may be NULL. */
static bool add(Supply *supply, const StoreEntry *entry, const Finding *because)
{
    Arena *arena = job_workspace(&supply->job)->arena;
    Error error = {0};
    if (!entry || has_entry(supply->job.given, entry->path))
        return false;
    if (!plan_accepts_path(entry->path, &error)) {
        supply->job.fetcher->obstacle = str_format(arena, "%s; set CUCANARY_STORE", error.message);
        return false;
    }
    if (entry->recipe.want.kind == WANT_TOOLKIT)
        job_change_toolkit(&supply->job, entry);
    Fixes given = {0};
    VEC_EACH (fix, supply->job.given)
        VEC_PUSH(arena, &given, *fix);
    VEC_PUSH(arena, &given, fix_of_store_entry(arena, entry, because));
    supply->job.given = given;
    return true;
}

/* Each kind is an entry of its own, since they are to be had for different releases and from different places. */
typedef enum { LIBRARY_OF_TOOLKIT, LIBRARY_NVML, LIBRARY_STUB, LIBRARY_APART, LIBRARY_KINDS } LibraryKind;

static StrList libraries_of_kind(Arena *arena, StrList names, LibraryKind kind)
{
    StrList picked = {0};
    VEC_EACH (name, names) {
        const CudaLibrary *library = cuda_library_named(str_replace(arena, *name, "_static", ""));
        if (kind == (!library                           ? LIBRARY_STUB
                     : library->comes_apart             ? LIBRARY_APART
                     : str_equal(library->name, "nvml") ? LIBRARY_NVML
                                                        : LIBRARY_OF_TOOLKIT))
            strlist_push(arena, &picked, *name);
    }
    return picked;
}

static bool add_toolkit(Supply *supply, const Lacks *lacks, const Finding *because)
{
    Fetcher *fetcher = supply->job.fetcher;
    const StrList libraries = libraries_of_kind(lacks->arena, lacks->used, LIBRARY_OF_TOOLKIT);
    if (!fetcher->toolkit_named_by)
        return add(supply, fetcher_get_toolkit(fetcher, &lacks->window, libraries), because);
    fetcher->obstacle =
        str_format(lacks->arena, "no other toolkit is fetched, since %s names this one", fetcher->toolkit_named_by);
    return false;
}

/* The newest gcc whose programs run with the C++ library in use. A gcc-toolset has that of the system's older gcc. */
static int runtime_gcc(Arena *arena, const Compiler *compiler)
{
    static const int first_minor_of_gcc[] = {[8] = 25, [9] = 26, [10] = 28, [11] = 29, [12] = 30, [13] = 31, [14] = 33};
    const int minor = version_parse(str_capture(arena, compiler->cxx_library, "\\.so\\.6\\.0\\.(\\d+)$")).major;
    int gcc = COUNT_OF(first_minor_of_gcc) - 1;
    if (minor > first_minor_of_gcc[gcc])
        return 0;
    while (first_minor_of_gcc[gcc] > minor)
        gcc--;
    return gcc;
}

/* conda-forge compiles NCCL itself, often with a newer gcc than the system's, and NVIDIA's wheel is then the one that
 * links. Without pip, a fetched compiler brings the C++ library that conda-forge's needs. */
static const StoreEntry *get_apart(Fetcher *fetcher, Want want, const Compiler *compiler)
{
    want.runtime_gcc = runtime_gcc(fetcher->store.arena, compiler);
    const StoreEntry *entry = fetcher_get(fetcher, &want);
    if (entry || !str_contains(fetcher->obstacle, "needs the libstdc++"))
        return entry;
    fetcher->obstacle = NULL;
    want.runtime_gcc = 0;
    return fetcher_get(fetcher, &want);
}

/* Before CUDA 12, most libraries come only with a toolkit. The next major release is the likeliest to build the same.
 */
static bool add_toolkit_for_libraries(Supply *supply, const Observation *observation, Lacks *lacks)
{
    const Version first = version_of(FIRST_CONDA_MAJOR, 0);
    window_fit_project(lacks->arena, &lacks->window, &observation->workload.project);
    window_narrow(lacks->arena, &lacks->window, "fetching", first, (Version){0});
    if (lacks->window.in_use.major < first.major)
        lacks->window.in_use = first;
    supply->job.fetcher->obstacle = NULL;
    return add_toolkit(supply, lacks, lacks->because[WANT_LIBRARIES]);
}

static bool add_libraries(Supply *supply, const Observation *observation, Lacks *lacks)
{
    Fetcher *fetcher = supply->job.fetcher;
    const Version own = version_of(observation->facts.nvcc.version.major, observation->facts.nvcc.version.minor);
    bool added = false;
    if (!own.major || version_compare(own, lacks->window.lowest) < 0)
        return add_toolkit_for_libraries(supply, observation, lacks);
    for (LibraryKind kind = 0; kind < LIBRARY_KINDS; kind++) {
        const Want want = {WANT_LIBRARIES, own, libraries_of_kind(lacks->arena, lacks->libraries, kind)};
        const size_t wanted = fetcher->wanted.count;
        if (!want.names.count)
            continue;
        const StoreEntry *entry = kind == LIBRARY_APART ? get_apart(fetcher, want, &observation->facts.host.compiler)
                                                        : fetcher_get(fetcher, &want);
        if (!entry && kind == LIBRARY_OF_TOOLKIT && own.major < FIRST_CONDA_MAJOR && fetcher->wanted.count == wanted &&
            !fetcher->toolkit_named_by)
            return add_toolkit_for_libraries(supply, observation, lacks);
        added |= add(supply, entry, lacks->because[WANT_LIBRARIES]);
    }
    return added;
}

/* The newest gcc that the toolkit accepts, or the one before if that is the one which fails. */
static bool add_compiler(Supply *supply, const Observation *observation, const Finding *because)
{
    const HostFacts *host = &observation->facts.host;
    const bool has_newest = host->compiler.vendor == VENDOR_GCC && host->compiler.version.major == host->newest_gcc &&
                            because->id != FINDING_LIBSTDCXX_TOO_OLD_AT_RUN && because->id != FINDING_LIBRARY_MISSING &&
                            because->id != FINDING_CC1PLUS_MISSING && because->id != FINDING_HOST_COMPILER_NOT_FOUND;
    const Want want = {WANT_COMPILER, {has_newest ? host->newest_gcc - 1 : host->newest_gcc, .parts = 1}};
    if (!host->newest_gcc || host->chosen_by || fixes_fetched(supply->job.given, WANT_COMPILER) ||
        (has_newest && because->id == FINDING_COMPILER_TOO_OLD) ||
        !add(supply, fetcher_get(supply->job.fetcher, &want), because))
        return false;
    Fix *fix = &supply->job.given.items[supply->job.given.count - 1];
    if (!supply->compiler_alone && !observation->facts.build.cxx.chosen_by)
        fix->family = fix->ccbin;
    fix->summary =
        str_format(because->arena, "%s as the host compiler%s", fix->summary, fix->family ? ", and for C and C++" : "");
    return true;
}

static bool add_once(Supply *supply, const Observation *observation, Lacks *lacks)
{
    bool added = false;
    VEC_EACH (tool, lacks->tools)
        added |= add(supply, fetcher_get(supply->job.fetcher, tool), lacks->because[WANT_TOOL]);
    /* What else is lacking shows only with the new toolkit. */
    if (lacks->because[WANT_TOOLKIT])
        return add_toolkit(supply, lacks, lacks->because[WANT_TOOLKIT]) || added;
    const Trial *before = supply->job.now;
    if (lacks->because[WANT_LIBRARIES])
        added |= add_libraries(supply, observation, lacks);
    if (lacks->because[WANT_COMPILER] && supply->job.now == before)
        added |= add_compiler(supply, observation, lacks->because[WANT_COMPILER]);
    return added;
}

void supply_note_wanted(const Supply *supply, Fixes before)
{
    Fetcher *fetcher = supply->job.fetcher;
    const Fixes stored = supply_additions(supply, before);
    VEC_EACH (fix, stored)
        strlist_push_new(fetcher->store.arena, &fetcher->wanted, want_text(fetcher->store.arena, &fix->recipe->want));
}

void supply_foresee(DeliveryJob job, const Observation *observation, Lacks lacks)
{
    Supply supply = {job};
    add_once(&supply, observation, &lacks);
    supply_note_wanted(&supply, job.given);
}

/* A toolkit from the store may have been fetched for another project, with other libraries. */
static void add_what_the_toolkit_lacks(const Supply *supply, StrList used, Lacks *lacks)
{
    const Fix *toolkit = fixes_fetched(supply->job.given, WANT_TOOLKIT);
    VEC_EACH (name, used)
        if (toolkit && !strlist_has(toolkit->recipe->want.names, *name) && !str_equal(*name, "thrust"))
            lacks_add_library(lacks, cuda_library_named(str_replace(lacks->arena, *name, "_static", "")), *name,
                              toolkit->finding);
}

bool supply_extend(Supply *supply, const Observation *observation, Lacks lacks)
{
    enum { MOST_ROUNDS = 4 };
    int rounds = 0;
    for (const Trial *before = supply->job.now; rounds < MOST_ROUNDS && add_once(supply, observation, &lacks);
         rounds++) {
        if (!supply_search(supply))
            return false;
        const StrList used = supply->job.now == before ? (StrList){0} : lacks.used;
        before = supply->job.now;
        observation = supply->repair.result->observation;
        lacks = lacks_of(supply->repair.result);
        /* The toolkit was chosen with all that is known. If it does not do, no other is fetched on a guess. */
        lacks.because[WANT_TOOLKIT] = NULL;
        add_what_the_toolkit_lacks(supply, used, &lacks);
    }
    return rounds > 0;
}
