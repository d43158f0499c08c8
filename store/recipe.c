#include "store/recipe.h"

#include "base/json.h"
#include "base/text.h"
#include "formats/cuda_libraries.h"

#include <ctype.h>
#include <string.h>

static const char *const kind_names[] = {
    [WANT_TOOLKIT] = "toolkit", [WANT_LIBRARIES] = "libraries", [WANT_COMPILER] = "compiler", [WANT_TOOL] = "tool"};
static const char *const source_names[] = {[SOURCE_CONDA_FORGE] = "conda-forge", [SOURCE_WHEELS] = "wheels"};

static const char *names_text(Arena *arena, StrList names)
{
    const char *last = names.items[--names.count];
    return names.count ? str_format(arena, "%s and %s", strlist_join(arena, names, ", "), last) : last;
}

const char *want_text(Arena *arena, const Want *want)
{
    const char *names = want->names.count ? names_text(arena, want->names) : "";
    const char *release = version_release(arena, want->version);
    if (want->kind == WANT_COMPILER)
        return str_format(arena, "gcc %d", want->version.major);
    if (!release)
        return want->kind == WANT_TOOLKIT ? "CUDA" : names;
    if (want->kind == WANT_TOOL)
        return str_format(arena, "%s %s or later", names, version_text(arena, want->version));
    return want->kind == WANT_LIBRARIES ? str_format(arena, "%s for CUDA %s", names, release)
                                        : str_format(arena, "CUDA %s%s%s", release, *names ? " with " : "", names);
}

bool want_is_cuda(const Want *want)
{
    return want->kind == WANT_TOOLKIT || want->kind == WANT_LIBRARIES;
}

bool want_keeps_major(const Want *want)
{
    return want->kind == WANT_TOOL && strlist_has(want->names, "cmake") && want->version.major >= 3;
}

bool want_is_sound(Arena *arena, const Want *want)
{
    if (want->kind == WANT_TOOL)
        return want->names.count == 1 && str_fits(want->names.items[0], "cmake ninja meson");
    VEC_EACH (name, want->names)
        if (!cuda_library_named(str_replace(arena, *name, "_static", "")) && !str_equal(*name, DRIVER_STUB))
            return false;
    return version_is_known(want->version) && (want->kind != WANT_LIBRARIES || want->names.count);
}

static bool is_word(const char *text)
{
    enum { LONGEST = 128 };
    if (str_is_empty(text) || strlen(text) > LONGEST || !(isalnum((unsigned char)*text) || *text == '_'))
        return false;
    while (isalnum((unsigned char)*text) || (*text && strchr("._+!-", *text)))
        text++;
    return !*text;
}

bool package_is_sound(const Package *package)
{
    /* pip takes a name such as x.whl for a file. */
    return is_word(package->name) && is_word(package->version) &&
           (package->build ? is_word(package->build) : !strchr(package->name, '.'));
}

const Package *recipe_package(const Recipe *recipe, const char *name)
{
    VEC_EACH (package, recipe->packages)
        if (str_equal(package->name, name))
            return package;
    return NULL;
}

bool tool_version_serves(Version version, const Want *want)
{
    return !version_is_known(want->version) || (version_compare(version, want->version) >= 0 &&
                                                (!want_keeps_major(want) || version.major == want->version.major));
}

bool recipe_serves(Arena *arena, const Recipe *recipe, const Want *want)
{
    const Want *had = &recipe->want;
    if (had->kind != want->kind)
        return false;
    if (want->kind == WANT_COMPILER)
        return had->version.major == want->version.major;
    VEC_EACH (name, want->names)
        if (!strlist_has(had->names, *name) && !strlist_has(had->names, str_format(arena, "%s_static", *name)) &&
            !(want->kind == WANT_TOOLKIT && str_equal(*name, "thrust")))
            return false;
    if (want->kind != WANT_TOOL)
        return had->version.major == want->version.major && had->version.minor == want->version.minor;
    const Package *tool = recipe_package(recipe, had->names.items[0]);
    return tool && tool_version_serves(version_parse(tool->version), want);
}

static StrList sorted_names(Arena *arena, const Want *want)
{
    StrList names = strlist_copy(arena, want->names);
    strlist_sort(&names);
    return names;
}

const char *recipe_digest(Arena *arena, const Recipe *recipe)
{
    StrList lines = STRLIST(arena, kind_names[recipe->want.kind], source_names[recipe->source]);
    strlist_extend(arena, &lines, recipe->want.names);
    VEC_EACH (package, recipe->packages)
        strlist_push(
            arena, &lines,
            str_format(arena, "%s %s %s", package->name, package->version, package->build ? package->build : ""));
    strlist_sort(&lines);
    return text_sha256(arena, strlist_join(arena, lines, "\n"));
}

const char *recipe_label(Arena *arena, const Recipe *recipe)
{
    enum { MOST_NAMES = 3 };
    const Want *want = &recipe->want;
    StrList names = sorted_names(arena, want);
    names.count = names.count > MOST_NAMES ? MOST_NAMES : names.count;
    const char *list = strlist_join(arena, names, "-"), *release = version_release(arena, want->version);
    const Package *tool = recipe_package(recipe, list);
    if (want->kind == WANT_COMPILER)
        return str_format(arena, "gcc-%d", want->version.major);
    if (want->kind == WANT_TOOL)
        return tool ? str_format(arena, "%s-%s", list, tool->version) : list;
    return want->kind == WANT_LIBRARIES ? str_format(arena, "%s-for-cuda-%s", list, release)
                                        : str_format(arena, "cuda-%s%s%s", release, *list ? "-" : "", list);
}

json_t *recipe_tree(Arena *arena, const Recipe *recipe)
{
    json_t *packages = json_array();
    VEC_EACH (package, recipe->packages)
        json_array_append_new(packages,
                              json_pack("{s:o,s:o,s:o,s:o,s:o,s:I}", "name", tree_text(package->name), "version",
                                        tree_text(package->version), "build", tree_text(package->build), "sha256",
                                        tree_text(package->sha256), "licence", tree_text(package->licence), "bytes",
                                        (json_int_t)package->bytes));
    const Want *want = &recipe->want;
    return json_pack("{s:s,s:o,s:o,s:s,s:o}", "kind", kind_names[want->kind], "version",
                     tree_text(version_text(arena, want->version)), "names", tree_texts(want->names), "source",
                     source_names[recipe->source], "packages", packages);
}

static int place_of(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (str_equal(names[i], name))
            return (int)i;
    return -1;
}

bool recipe_read(Arena *arena, const json_t *tree, Recipe *recipe)
{
    /* The recipe's texts are those of a copy, so it outlives the caller's tree. */
    tree = tree_kept_by(arena, json_deep_copy(tree));
    const int kind = place_of(tree_get_text(tree, "kind"), kind_names, COUNT_OF(kind_names));
    const int source = place_of(tree_get_text(tree, "source"), source_names, COUNT_OF(source_names));
    if (kind < 0 || source < 0)
        return false;
    *recipe =
        (Recipe){{(WantKind)kind, version_parse(tree_get_text(tree, "version")), tree_get_texts(arena, tree, "names")},
                 (PackageSource)source};
    const json_t *packages = json_object_get(tree, "packages");
    for (size_t i = 0; i < json_array_size(packages); i++) {
        const json_t *item = json_array_get(packages, i);
        const json_int_t bytes = json_integer_value(json_object_get(item, "bytes"));
        const Package package = {tree_get_text(item, "name"),    tree_get_text(item, "version"),
                                 tree_get_text(item, "build"),   tree_get_text(item, "sha256"),
                                 tree_get_text(item, "licence"), bytes > 0 ? (uint64_t)bytes : 0};
        if (!package_is_sound(&package) || (source == SOURCE_WHEELS) != !package.build)
            return false;
        VEC_PUSH(arena, &recipe->packages, package);
    }
    return recipe->packages.count && want_is_sound(arena, &recipe->want);
}
