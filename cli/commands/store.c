#include "base/json.h"
#include "base/path.h"
#include "cli/output.h"
#include "cli/subcommand.h"
#include "fixups/outputs/folder.h"
#include "store/upkeep.h"

#include <string.h>

static const char *const kinds[] = {[ITEM_ENTRY] = "entry",
                                    [ITEM_UNUSABLE_ENTRY] = "unusable-entry",
                                    [ITEM_UNFINISHED_ENTRY] = "unfinished-entry",
                                    [ITEM_FIX_FOLDER] = "fix-folder"};

static json_t *item_tree(Arena *arena, const StoreItem *item)
{
    return json_pack("{ss so so sI so so so so}", "kind", kinds[item->kind], "name", tree_text(item->name), "path",
                     tree_text(item->path), "bytes", (json_int_t)item->usage.bytes, "last_use",
                     tree_time(item->usage.last_use), "holds",
                     tree_text(item->recipe ? want_text(arena, &item->recipe->want) : NULL), "recipe",
                     item->recipe ? recipe_tree(arena, item->recipe) : json_null(), "used_by", tree_texts(item->users));
}

static void say_once_that_we_wait(void *context, FetchStage stage, uint64_t bytes)
{
    (void)stage, (void)bytes;
    bool *said = context;
    if (!*said)
        output_remark("cucanary: ", "waiting for another run that is writing to the store");
    *said = true;
}

static bool remove_item(Invocation *invocation, const Store *store, StoreItems named)
{
    bool said = false;
    if (!named.count)
        return error_set(&invocation->error, ERROR_INPUT,
                         "no entry or fix folder is named '%s'; 'cucanary store' lists them",
                         invocation->options.remove);
    return named.items->kind == ITEM_FIX_FOLDER
               ? fix_folder_remove(invocation->arena, named.items->path, &invocation->error)
               : store_remove_entry(store, named.items, &(FetchProgress){say_once_that_we_wait, &said},
                                    &invocation->error);
}

static Status run_store(Invocation *invocation)
{
    Arena *arena = invocation->arena;
    const Store store = store_of(arena, invocation->env);
    const char *given = invocation->options.remove, *name = str_starts(given, "/") ? path_name(given) : given;
    StoreItems items;
    if (!store_items(&store, name, &items, &invocation->error))
        return error_status(invocation);
    /* A path must be that of the item, and not merely end in its name. */
    if (name != given && items.count && !path_same_file(items.items->path, given))
        items.count = 0;
    if (name && !remove_item(invocation, &store, items))
        return error_status(invocation);
    json_t *list = tree_kept_by(arena, json_array());
    VEC_EACH (item, items)
        json_array_append_new(list, item_tree(arena, item));
    json_object_set_new(invocation->report, "store", tree_text(store.path));
    if (name)
        json_object_set(invocation->report, "removed", json_array_get(list, 0));
    else
        json_object_set(invocation->report, "items", list);
    return conclude(invocation, true);
}

static uint64_t bytes_of(const json_t *item)
{
    return (uint64_t)json_integer_value(json_object_get(item, "bytes"));
}

static const char *description(const json_t *item)
{
    const char *kind = tree_get_text(item, "kind");
    return str_equal(kind, kinds[ITEM_FIX_FOLDER])         ? "a fix folder"
           : str_equal(kind, kinds[ITEM_UNFINISHED_ENTRY]) ? "being fetched, or left by a run that was killed"
           : str_equal(kind, kinds[ITEM_UNUSABLE_ENTRY])   ? "damaged, or not for this machine"
                                                           : tree_get_text(item, "holds");
}

static void render_item(Page *page, const json_t *item, int width)
{
    page_add(page, STYLE_PLAIN, "%-*s  %7s  %.10s  %s", width, tree_get_text(item, "name"),
             size_text(page->arena, bytes_of(item)), tree_get_text(item, "last_use"), description(item));
    buf_add_char(&page->text, '\n');
    const StrList users = tree_get_texts(page->arena, item, "used_by");
    VEC_EACH (user, users)
        page_line(page, "  used by %s", *user);
    const json_t *packages = json_object_get(json_object_get(item, "recipe"), "packages");
    for (size_t i = 0; page->verbosity == VERBOSITY_VERBOSE && i < json_array_size(packages); i++) {
        const json_t *package = json_array_get(packages, i);
        const char *licence = tree_get_text(package, "licence");
        page_line(page, "  %s %s, %s", tree_get_text(package, "name"), tree_get_text(package, "version"),
                  licence ? licence : "no licence given");
    }
}

static void render_store(Page *page, const json_t *report)
{
    const json_t *items = json_object_get(report, "items"), *removed = json_object_get(report, "removed");
    if (removed && page->verbosity != VERBOSITY_QUIET)
        page_line(page, "Removed %s, which frees %s.", tree_get_text(removed, "path"),
                  size_text(page->arena, bytes_of(removed)));
    if (page->verbosity != VERBOSITY_QUIET && json_is_object(json_object_get(removed, "recipe")))
        page_line(page, "A program that was linked with its shared libraries must be built again.");
    if (removed)
        return;
    size_t width = strlen("Name");
    uint64_t total = 0;
    for (size_t i = 0; i < json_array_size(items); i++) {
        const size_t length = strlen(tree_get_text(json_array_get(items, i), "name"));
        width = length > width ? length : width;
        total += bytes_of(json_array_get(items, i));
    }
    if (json_array_size(items)) {
        page_add(page, STYLE_STRONG, "%-*s  %7s  %-10s  %s", (int)width, "Name", "Size", "Last use", "Holds");
        buf_add_char(&page->text, '\n');
    }
    for (size_t i = 0; i < json_array_size(items); i++)
        render_item(page, json_array_get(items, i), (int)width);
    page_gap(page);
    const char *store = tree_get_text(report, "store");
    page_line(page, "%s %s%s",
              json_array_size(items) ? str_format(page->arena, "%s in all.", size_text(page->arena, total))
                                     : "Nothing is kept.",
              store ? "The store is " : "There is no home for a store; set CUCANARY_STORE.", store ? store : "");
}

const Subcommand subcommand_store = {
    .name = "store",
    .topic = TOPIC_RESCUE,
    .summary = "List what --fetch got, and the default fix folders, with size and last use; or remove one.",
    .example = "cucanary store --remove cuda-12.9-1a2b3c4d",
    .options = OPTIONS_OUTPUT | OPTIONS_STORE,
    .run = run_store,
    .render = render_store,
};
