/* Usage: fetcher toolkit|libraries|compiler|tool VERSION [NAME...]
 *        fetcher exactly RECIPE.json
 * Gets one entry as --fetch does, without a search around it, and prints its path. With $USED_BY, it notes that folder
 * as a user. */
#include "base/json.h"
#include "store/fetch.h"

#include <stdio.h>
#include <unistd.h>

static void tell(void *context, FetchStage stage, uint64_t bytes)
{
    (void)context;
    fprintf(stderr, "%s %llu\n", stage == FETCH_WAITING ? "waiting" : "running", (unsigned long long)bytes);
}

static const StoreEntry *get(const Store *store, char **words, Error *error)
{
    Arena *arena = store->arena;
    const StoreEntry *entry = NULL;
    FetchPlan plan;
    if (str_equal(words[0], "exactly")) {
        Recipe recipe;
        if (!recipe_read(arena, tree_kept_by(arena, json_load_file(words[1], 0, NULL)), &recipe)) {
            error_set(error, ERROR_INPUT, "that is no recipe");
            return NULL;
        }
        if ((entry = store_find_exact(store, &recipe)) || !store_plan_exact(store, &recipe, &plan, error))
            return entry;
    } else {
        const WantKind kind = str_equal(words[0], "toolkit")     ? WANT_TOOLKIT
                              : str_equal(words[0], "libraries") ? WANT_LIBRARIES
                              : str_equal(words[0], "compiler")  ? WANT_COMPILER
                                                                 : WANT_TOOL;
        const Want want = {kind, version_parse(words[1]), strlist_from(arena, (const char *const *)words + 2)};
        if ((entry = store_find(store, &want)) || !store_plan(store, &want, &plan, error))
            return entry;
    }
    return store_fetch(store, &plan, &(FetchProgress){tell}, error);
}

int main(int count, char **words)
{
    if (count < 3)
        return ERROR_INPUT;
    Arena *arena = arena_new();
    const Store store = store_of(arena, env_from(arena, environ));
    Error error = {0};
    const StoreEntry *entry = get(&store, words + 1, &error);
    if (entry && env_get(store.env, "USED_BY"))
        store_note_user(&store, entry, env_get(store.env, "USED_BY"));
    fprintf(entry ? stdout : stderr, "%s\n", entry ? entry->path : error.message);
    arena_free(arena);
    return entry ? 0 : (int)error.kind;
}
