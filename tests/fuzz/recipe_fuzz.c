#include "fuzz.h"

#include "base/json.h"
#include "store/recipe.h"

/* A recipe comes from a fix folder, and its words become a package manager's arguments and a folder's name. */
static void fuzz(Arena *arena, const char *bytes, size_t size)
{
    Recipe recipe, again;
    if (!recipe_read(arena, tree_kept_by(arena, json_loadb(bytes, size, 0, NULL)), &recipe))
        return;
    VEC_EACH (package, recipe.packages)
        HOLDS(!strpbrk(package->name, "/@ ") && !strpbrk(package->version, "/@ ") && *package->name != '-');
    const char *label = recipe_label(arena, &recipe);
    HOLDS(!strchr(label, '/') && *label != '.' && *want_text(arena, &recipe.want));
    HOLDS(recipe_read(arena, tree_kept_by(arena, recipe_tree(arena, &recipe)), &again));
    HOLDS(str_equal(recipe_digest(arena, &recipe), recipe_digest(arena, &again)));
}
