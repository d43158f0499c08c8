#include "store/fetch.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "base/path.h"
#include "base/scratch.h"
#include "store/entry.h"
#include "store/layout.h"
#include "store/lock.h"
#include "store/manager.h"
#include "store/recipe.h"
#include "store/stubs.h"
#include "store/usage.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define GET_MICROMAMBA "micromamba is one file that needs no root: put it on PATH, from https://mamba.readthedocs.io"
#define ELSEWHERE "set CUCANARY_STORE to another folder"

static const Backend *const backends[] = {[SOURCE_CONDA_FORGE] = &conda_backend, [SOURCE_WHEELS] = &wheels_backend};

static bool cannot_fetch(const Store *store, const Want *want, const char *reason, Error *error)
{
    return error_set(error, ERROR_SYSTEM, "cannot fetch %s: %s", want_text(store->arena, want),
                     str_copy(store->arena, reason));
}

static bool check_want_and_store(const Store *store, const Want *want, Error *error)
{
    if (!want_is_sound(store->arena, want))
        return cannot_fetch(store, want, "no package of it is known", error);
    if (!store->path)
        return cannot_fetch(store, want, "there is no home for the store; set CUCANARY_STORE to a folder", error);
    /* nvcc and most makefiles split a path at a space. */
    return (path_is_plain(store->path) && !str_contains(store->path, " ")) ||
           cannot_fetch(store, want, "the store's path has a space, " PATH_NOT_PLAIN "; " ELSEWHERE, error);
}

bool store_can_fetch(const Store *store, const Want *want, Error *error)
{
    Arena *arena = store->arena;
    if (!check_want_and_store(store, want, error))
        return false;
    const char *conda_lacks = conda_backend.lacks(arena, want), *wheels_lack = wheels_backend.lacks(arena, want);
    if ((!conda_lacks && conda_backend.find(store).count) || (!wheels_lack && wheels_backend.find(store).count))
        return true;
    const char *reason =
        conda_lacks && wheels_lack ? str_format(arena, "%s, and %s", conda_lacks, wheels_lack)
        : conda_lacks
            ? str_format(arena, "%s, and pip is not here. To get it: python3 -m ensurepip --user", conda_lacks)
        : wheels_lack
            ? str_format(arena, "%s, and micromamba, mamba and conda are not here. " GET_MICROMAMBA, wheels_lack)
            : "micromamba, mamba, conda and pip are not here. " GET_MICROMAMBA;
    return cannot_fetch(store, want, reason, error);
}

static const char *scratch_take(const Store *store, Error *error)
{
    return store->scratch ? store->scratch : scratch_create(store->arena, store->env, error);
}

static void scratch_give_back(const Store *store, const char *scratch)
{
    if (!store->scratch)
        scratch_remove(scratch);
}

bool store_releases(const Store *store, Version lowest, Releases *releases, Error *error)
{
    Arena *arena = store->arena;
    const char *scratch = scratch_take(store, error);
    if (!scratch)
        return false;
    *releases = (Releases){0};
    StrList reasons = {0};
    for (size_t i = 0; i < COUNT_OF(backends) && !(releases->count && version_compare(releases->items[0], lowest) >= 0);
         i++) {
        const StrList program = backends[i]->find(store);
        Manager manager;
        Error failure = {0};
        if (program.count && !(manager_open(&manager, store, program, scratch, &failure) &&
                               backends[i]->releases(&manager, releases, &failure)))
            strlist_push(arena, &reasons, str_copy(arena, failure.message));
    }
    scratch_give_back(store, scratch);
    return releases->count ||
           error_set(error, ERROR_SYSTEM, "cannot fetch a CUDA toolkit: %s",
                     reasons.count ? reasons.items[0]
                                   : "micromamba, mamba, conda and pip are not here. " GET_MICROMAMBA);
}

static FetchPlan plan_of(Arena *arena, const Recipe *recipe, StrList program)
{
    FetchPlan plan = {*recipe, path_name(program.items[program.count - 1])};
    VEC_EACH (package, recipe->packages) {
        plan.download_bytes += package->bytes;
        const char *all = package->licence ? package->licence : "not given";
        const StrList licences =
            str_split(arena, str_contains(all, "(") ? all : str_replace(arena, all, " AND ", "\n"), "\n");
        VEC_EACH (licence, licences)
            strlist_push_new(arena, &plan.licences, *licence);
        /* How much each kind grows when unpacked: device code is compressed already, and gcc's headers are not. */
        const double growth = !want_is_cuda(&recipe->want) ? (recipe->source == SOURCE_WHEELS ? 3 : 5.5)
                              : str_fits(package->name, "*nvcc* *nvvm* *nvptx* *cccl*") ? 4
                              : recipe->source == SOURCE_WHEELS                         ? 1.6
                                                                                        : 2.3;
        plan.disk_bytes += (uint64_t)((double)package->bytes * growth);
    }
    return plan;
}

bool store_plan(const Store *store, const Want *want, FetchPlan *plan, Error *error)
{
    Arena *arena = store->arena;
    const char *scratch = store_can_fetch(store, want, error) ? scratch_take(store, error) : NULL;
    if (!scratch)
        return false;
    StrList reasons = {0};
    bool planned = false;
    for (size_t i = 0; i < COUNT_OF(backends) && !planned && !interrupt_pending(); i++) {
        const StrList program = backends[i]->lacks(arena, want) ? (StrList){0} : backends[i]->find(store);
        Recipe recipe = {*want, (PackageSource)i};
        Manager manager;
        Error failure = {0};
        planned = program.count && manager_open(&manager, store, program, scratch, &failure) &&
                  backends[i]->choose(&manager, &recipe, &failure);
        if (planned)
            *plan = plan_of(arena, &recipe, program);
        else if (program.count)
            strlist_push(arena, &reasons, str_copy(arena, failure.message));
    }
    scratch_give_back(store, scratch);
    return planned || cannot_fetch(store, want, reasons.count ? reasons.items[0] : "interrupted", error);
}

bool store_plan_exact(const Store *store, const Recipe *recipe, FetchPlan *plan, Error *error)
{
    if (!check_want_and_store(store, &recipe->want, error))
        return false;
    const StrList program = backends[recipe->source]->find(store);
    if (!program.count)
        return cannot_fetch(
            store, &recipe->want,
            recipe->source == SOURCE_WHEELS
                ? "it was made of wheels, and pip is not here"
                : "it came from conda-forge, and micromamba, mamba and conda are not here. " GET_MICROMAMBA,
            error);
    *plan = plan_of(store->arena, recipe, program);
    return true;
}

typedef struct {
    const Store *store;
    const FetchPlan *plan;
    const FetchProgress *progress;
    const char *path, *mark;
} NewEntry;

static void tick(void *context)
{
    const NewEntry *new_entry = context;
    utimensat(AT_FDCWD, new_entry->mark, NULL, 0);
    if (!new_entry->progress)
        return;
    /* The folder holds the downloads too, beside what they unpack to. */
    const double kept = (double)new_entry->plan->disk_bytes, all = kept + (double)new_entry->plan->download_bytes;
    const double done = (double)folder_usage(new_entry->path, NULL).bytes / (all + 1);
    new_entry->progress->tell(new_entry->progress->context, FETCH_RUNNING, (uint64_t)(kept * (done < 1 ? done : 1)));
}

static bool has_room(const NewEntry *new_entry, Error *error)
{
    Arena *arena = new_entry->store->arena;
    const char *store = new_entry->store->path;
    const uint64_t needed = new_entry->plan->download_bytes + new_entry->plan->disk_bytes,
                   left = folder_free_bytes(store);
    if (folder_is_noexec(store))
        return error_set(error, ERROR_SYSTEM, "no program can run from '%s', which is mounted noexec; " ELSEWHERE,
                         store);
    return needed <= left || error_set(error, ERROR_SYSTEM,
                                       "it needs about %s while it unpacks, and '%s' has %s free; " ELSEWHERE
                                       ", or make room with 'cucanary store --remove'",
                                       size_text(arena, needed), store, size_text(arena, left));
}

static bool install(NewEntry *new_entry, Error *error)
{
    const Store *store = new_entry->store;
    Arena *arena = store->arena;
    const Recipe *recipe = &new_entry->plan->recipe;
    const char *work = path_join(arena, new_entry->path, "work"), *scratch = scratch_take(store, error);
    if (!scratch)
        return false;
    Manager manager;
    /* Private, since a package manager notes there the URLs that it used. */
    bool installed = (mkdir(work, S_IRWXU) == 0 || error_errno(error, ERROR_SYSTEM, "cannot create '%s'", work)) &&
                     manager_open(&manager, store, backends[recipe->source]->find(store), scratch, error);
    manager.tick = tick;
    manager.context = new_entry;
    installed = installed &&
                backends[recipe->source]->install(&manager, recipe, path_join(arena, new_entry->path, ENTRY_FILES),
                                                  work, error) &&
                (folder_remove(work) || error_errno(error, ERROR_SYSTEM, "cannot remove '%s'", work));
    scratch_give_back(store, scratch);
    return installed;
}

/* The rename fails if another run has taken the folder for a leftover meanwhile. */
static bool seal(const NewEntry *new_entry, Error *error)
{
    Arena *arena = new_entry->store->arena;
    StoreEntry entry = {.path = new_entry->path, .recipe = new_entry->plan->recipe};
    if (!layout_describe(arena, &entry))
        return error_set(error, ERROR_SYSTEM, "its packages arrived without its programs or headers");
    if (entry.recipe.source == SOURCE_WHEELS)
        stubs_add(new_entry->store, &entry);
    /* Those who may write to the store may note that they use the entry. */
    const char *notes = path_join(arena, new_entry->path, ENTRY_NOTES),
               *record = entry_record(arena, new_entry->path, &entry.recipe);
    struct stat store;
    const int descriptor = open(new_entry->mark, O_WRONLY | O_CLOEXEC);
    const bool written = descriptor >= 0 && stat(new_entry->store->path, &store) == 0 && mkdir(notes, 0755) == 0 &&
                         chmod(notes, store.st_mode & 07777) == 0 &&
                         file_write_all(descriptor, record, strlen(record)) && syncfs(descriptor) == 0;
    return (file_close_after(descriptor, written) &&
            rename(new_entry->mark, path_join(arena, new_entry->path, ENTRY_RECORD)) == 0 &&
            folder_sync(new_entry->path)) ||
           error_errno(error, ERROR_SYSTEM, "cannot write in '%s'", new_entry->path);
}

/* Returns NULL without an error if another run began the same entry in the same moment, as can happen where locks do
 * not work. The caller then tries again. */
static const StoreEntry *make_entry(NewEntry *new_entry, Error *error)
{
    Arena *arena = new_entry->store->arena;
    const StoreEntry *entry = entry_open_checked(arena, new_entry->path);
    if (entry || !entry_discard(arena, new_entry->path, error) || !has_room(new_entry, error))
        return entry;
    const mode_t mask = umask(022);
    const bool is_ours = mkdir(new_entry->path, 0777) == 0;
    umask(mask);
    if (!is_ours) {
        if (errno != EEXIST)
            error_errno(error, ERROR_SYSTEM, "cannot create '%s'", new_entry->path);
        return NULL;
    }
    if (file_create(new_entry->mark, "", FILE_MODE_DATA, error) && install(new_entry, error) &&
        layout_arrange(arena, new_entry->path, &new_entry->plan->recipe, error) && seal(new_entry, error))
        entry = entry_open(arena, new_entry->path);
    if (!entry && (path_exists(new_entry->mark) || !entry_unfinished_mark(arena, new_entry->path)) &&
        !path_exists(path_join(arena, new_entry->path, ENTRY_RECORD)))
        entry_discard(arena, new_entry->path, NULL);
    if (!entry && !error->kind)
        error_set(error, ERROR_SYSTEM, "cannot read '%s' back", new_entry->path);
    return entry;
}

const StoreEntry *store_fetch(const Store *store, const FetchPlan *plan, const FetchProgress *progress, Error *error)
{
    Arena *arena = store->arena;
    const char *path = entry_path(store, &plan->recipe);
    NewEntry new_entry = {store, plan, progress, path, path_join(arena, path, store_lock_mark(arena))};
    const StoreEntry *entry = entry_open_checked(arena, path);
    Error failure = {0};
    interrupt_guard();
    while (!entry && !failure.kind) {
        const int lock = store_lock(store, progress, &failure);
        if (lock < 0 && !interrupt_pending())
            error_set(&failure, ERROR_SYSTEM, "%s; " ELSEWHERE, str_copy(arena, failure.message));
        entry = lock < 0 ? NULL : make_entry(&new_entry, &failure);
        file_close_after(lock, true);
    }
    interrupt_release();
    if (entry)
        entry_note_use(arena, entry);
    else
        cannot_fetch(store, &plan->recipe.want, failure.message, error);
    return entry;
}
