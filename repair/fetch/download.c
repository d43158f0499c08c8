#include "repair/fetch/download.h"

#include "formats/releases.h"
#include "store/usage.h"

static bool give_up(Fetcher *fetcher, const Error *error)
{
    fetcher->obstacle = str_copy(fetcher->store.arena, error->message);
    return false;
}

/* Where it returns false, the fetcher notes what --fetch would get, or why that would be in vain. */
static bool may_download(Fetcher *fetcher, const Want *want, const char *what)
{
    Error error = {0};
    if (!store_can_fetch(&fetcher->store, want, &error))
        return give_up(fetcher, &error);
    if (!fetcher->may_download)
        strlist_push_new(fetcher->store.arena, &fetcher->wanted, what);
    return fetcher->may_download;
}

typedef struct {
    const Fetcher *fetcher;
    const FetchPlan *plan;
} Download;

static void tell_progress(void *context, FetchStage stage, uint64_t bytes)
{
    const Download *download = context;
    Arena *arena = download->fetcher->store.arena;
    const uint64_t total = download->plan->disk_bytes;
    download->fetcher->show_progress(stage == FETCH_WAITING
                                         ? "Waiting for another run that is writing to the store."
                                         : str_format(arena, "%s%s%s so far.", size_text(arena, bytes),
                                                      total > bytes ? " of about " : "",
                                                      total > bytes ? size_text(arena, total) : ""));
}

static const StoreEntry *download(Fetcher *fetcher, const FetchPlan *plan)
{
    Arena *arena = fetcher->store.arena;
    const char *what = want_text(arena, &plan->recipe.want);
    fetcher->say(str_format(arena, "Fetching %s into %s, with %s: %s.", what, fetcher->store.path, plan->manager,
                            plan->download_bytes
                                ? str_format(arena, "%s to download, about %s on disk",
                                             size_text(arena, plan->download_bytes), size_text(arena, plan->disk_bytes))
                                : "its size is not known beforehand"));
    fetcher->say(str_format(arena, "Licences: %s.",
                            plan->licences.count ? strlist_join(arena, plan->licences, "; ") : "none are stated"));
    Error error = {0};
    const double started = clock_now();
    const StoreEntry *entry =
        store_fetch(&fetcher->store, plan, &(FetchProgress){tell_progress, &(Download){fetcher, plan}}, &error);
    fetcher->seconds += clock_now() - started;
    if (!entry)
        give_up(fetcher, &error);
    return entry;
}

static bool plan_for(Fetcher *fetcher, const Want *want, FetchPlan *plan)
{
    Error error = {0};
    const char *what = want_text(fetcher->store.arena, want);
    const double started = clock_now();
    fetcher->show_progress(str_format(fetcher->store.arena, "Looking for %s.", what));
    const bool planned = store_plan(&fetcher->store, want, plan, &error);
    fetcher->seconds += clock_now() - started;
    return planned || give_up(fetcher, &error);
}

const StoreEntry *fetcher_get(Fetcher *fetcher, const Want *want)
{
    const StoreEntry *entry = store_find(&fetcher->store, want);
    FetchPlan plan;
    if (entry || !may_download(fetcher, want, want_text(fetcher->store.arena, want)))
        return entry;
    return plan_for(fetcher, want, &plan) ? download(fetcher, &plan) : NULL;
}

const StoreEntry *fetcher_get_exact(Fetcher *fetcher, const Recipe *recipe)
{
    const StoreEntry *entry = store_find_exact(&fetcher->store, recipe);
    const char *what = want_text(fetcher->store.arena, &recipe->want);
    FetchPlan plan;
    Error error = {0};
    if (entry || !may_download(fetcher, &recipe->want, what))
        return entry;
    if (store_plan_exact(&fetcher->store, recipe, &plan, &error))
        return download(fetcher, &plan);
    give_up(fetcher, &error);
    return NULL;
}

static const StoreEntry *stored_toolkit(const Store *store, const ReleaseWindow *window, StrList libraries)
{
    const StoreEntries entries = store_entries(store);
    Releases stored = {0};
    VEC_EACH (entry, entries)
        if ((*entry)->recipe.want.kind == WANT_TOOLKIT)
            VEC_PUSH(store->arena, &stored, (*entry)->recipe.want.version);
    stored = window_rank(store->arena, window, stored);
    VEC_EACH (release, stored) {
        const StoreEntry *found = store_find(store, &(Want){WANT_TOOLKIT, *release, libraries});
        if (found)
            return found;
    }
    return stored.count ? store_find(store, &(Want){WANT_TOOLKIT, stored.items[0]}) : NULL;
}

static Releases known_releases(Arena *arena)
{
    enum { AFTER_ALL = 999 };
    Releases releases = {0};
    for (Version release = version_of(AFTER_ALL, 0); version_is_known(release = release_before(release));)
        VEC_PUSH(arena, &releases, release);
    return releases;
}

static const StoreEntry *no_release_fits(Fetcher *fetcher, const ReleaseWindow *window)
{
    Arena *arena = fetcher->store.arena;
    const char *lowest = version_text(arena, window->lowest), *highest = version_text(arena, window->highest);
    fetcher->obstacle = str_format(arena, "no toolkit can be fetched that is%s%s%s%s%s", lowest ? " at least " : "",
                                   lowest ? lowest : "", lowest && highest ? " and" : "", highest ? " at most " : "",
                                   highest  ? highest
                                   : lowest ? ""
                                            : " for this machine");
    return NULL;
}

/* As on a login node, whose compute nodes may have an older driver. */
static void warn_of_unknown_driver(const Fetcher *fetcher, const ReleaseWindow *window, Version release)
{
    const Version driver = release_driver(version_of(release.major, 0));
    if (!version_is_known(window->driver) && version_is_known(driver))
        fetcher->say(
            str_format(fetcher->store.arena,
                       "No driver is known here, and programs of CUDA %d need %d or later. To choose for another node, "
                       "save `cucanary probe --format json` there, and give that file to --against.",
                       release.major, driver.major));
}

const StoreEntry *fetcher_get_toolkit(Fetcher *fetcher, const ReleaseWindow *window, StrList libraries)
{
    enum { MOST_ASKED_FOR = 4 };
    Arena *arena = fetcher->store.arena;
    const StoreEntry *stored = stored_toolkit(&fetcher->store, window, libraries);
    if (stored)
        return stored;
    Releases releases = window_rank(arena, window, known_releases(arena));
    if (!releases.count)
        return no_release_fits(fetcher, window);
    const Want likely = {WANT_TOOLKIT, releases.items[0], libraries};
    const char *what = version_is_known(window->highest) ? want_text(arena, &likely) : "a CUDA toolkit";
    if (!may_download(fetcher, &likely, what))
        return NULL;
    Error error = {0};
    const double started = clock_now();
    fetcher->show_progress("Asking which releases of CUDA can be had.");
    const bool is_listed =
        store_releases(&fetcher->store, window->lowest, &releases, &error) || give_up(fetcher, &error);
    fetcher->seconds += clock_now() - started;
    if (!is_listed)
        return NULL;
    releases = window_rank(arena, window, releases);
    /* A mirror may lack a library of one release. */
    FetchPlan plan;
    for (size_t i = 0; i < releases.count && i < MOST_ASKED_FOR; i++)
        if (plan_for(fetcher, &(Want){WANT_TOOLKIT, releases.items[i], libraries}, &plan)) {
            fetcher->obstacle = NULL;
            warn_of_unknown_driver(fetcher, window, releases.items[i]);
            return download(fetcher, &plan);
        }
    return releases.count ? NULL : no_release_fits(fetcher, window);
}
