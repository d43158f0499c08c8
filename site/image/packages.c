#include "site/image/packages.h"

#include "base/path.h"
#include "diagnose/catalogue.h"
#include "formats/loader.h"
#include "report/tree.h"
#include "run/process.h"

enum { QUERY_SECONDS = 30 };

typedef struct {
    Arena *arena;
    Env host;
    Env owners; /* LIBRARY=PACKAGE, since many stacks lack the same */
} PackageLookup;

/* Empty for a file of no package. dpkg may know it under /lib or /usr/lib, so it gets a pattern. */
static const char *ask_owner(const PackageLookup *lookup, const char *path)
{
    Arena *arena = lookup->arena;
    const char *real = path_real(arena, path);
    const StrList queries[] = {
        STRLIST(arena, "dpkg-query", "--search",
                str_format(arena, "*%s", str_starts(real, "/usr/") ? str_after(real, "/usr") : real)),
        STRLIST(arena, "rpm", "-qf", "--qf", "%{NAME}: /\\n", real)};
    const char *name = NULL;
    for (size_t i = 0; i < COUNT_OF(queries) && !name; i++) {
        const Command command = {.argv = queries[i], .env = lookup->host, .timeout = QUERY_SECONDS};
        name = str_capture(arena, process_run(arena, &command)->output, "^([\\w.+-]+)(:\\w+)?: /");
    }
    return name ? name : "";
}

static void name_package(PackageLookup *lookup, json_t *finding)
{
    Arena *arena = lookup->arena;
    const char *summary = tree_get_text(finding, "summary"), *library = str_capture(arena, summary, "lacks (\\S+)$");
    const char *path = library ? loader_find(arena, lookup->host, library, (StrList){0}, (StrList){0}) : NULL;
    if (!path)
        return;
    if (!env_get(lookup->owners, library))
        lookup->owners = env_with(arena, lookup->owners, library, ask_owner(lookup, path));
    const char *package = env_get(lookup->owners, library);
    json_array_append_new(json_object_get(finding, "evidence"),
                          tree_text(str_format(arena, "this machine has it as %s", path)));
    if (!*package)
        return;
    const char *remedy = str_format(arena, "install %s in the image\nif it has no package of that name, %s", package,
                                    tree_get_text(finding, "remedy"));
    json_object_set_new(finding, "summary", tree_text(str_format(arena, "%s, of the package %s", summary, package)));
    json_object_set_new(finding, "remedy", tree_text(remedy));
}

static void visit(PackageLookup *lookup, json_t *tree)
{
    size_t index;
    const char *key;
    json_t *child;
    if (tree_get_text(tree, "remedy") &&
        str_equal(tree_get_text(tree, "id"), catalogue_rule(FINDING_TOOL_LACKS_LIBRARY)->name))
        name_package(lookup, tree);
    json_array_foreach (tree, index, child)
        visit(lookup, child);
    json_object_foreach (tree, key, child)
        visit(lookup, child);
}

void image_name_packages(Arena *arena, Env host, json_t *report)
{
    visit(&(PackageLookup){arena, host}, report);
}
