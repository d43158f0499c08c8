#include "probe/modules/tree.h"

#include "base/file.h"
#include "base/path.h"
#include "probe/modules.h"
#include "probe/modules/units.h"

#include <string.h>

enum { DEPTH_LIMIT = 6 };

typedef VEC(TreeModule) TreeModules;

typedef struct {
    Arena *arena;
    const char *top;
    Env env;
    bool reads_lua;
    StrList wanted;
    TreeModules found;
    TreeModules doubtful; /* opaque, and nothing suggests a role */
} Walk;

static StrList kept_texts(Arena *arena, StrList texts)
{
    StrList copy = {0};
    VEC_EACH (text, texts)
        strlist_push(arena, &copy, str_copy(arena, *text));
    return copy;
}

static unsigned roles_of(Arena *arena, const char *name, ModuleText text)
{
    /* Sites that share one body among their modules set a prefix and then include it. */
    VEC_EACH (prefix, text.prefixes)
        if (text.is_opaque)
            strlist_push(arena, &text.program_folders, path_join(arena, *prefix, "bin"));
    return module_roles(arena, name, &text);
}

/* Whether a module is only another name for one beside it, as 12 -> 12.4. It is not if the shared file works its
 * folders out from the name that it is loaded under. */
static bool is_alias(const Walk *walk, Arena *arena, const char *name, const char *file, const char *source,
                     const ModuleText *text)
{
    const char *target = path_link_target(arena, file) ? path_real(arena, file) : NULL;
    if (!target || *path_name(target) == '.' || !path_same_file(path_parent(arena, target), path_parent(arena, file)))
        return false;
    const char *other = path_join(arena, path_parent(arena, name), str_replace(arena, path_name(target), ".lua", ""));
    const StrList folders = module_text_read(arena, other, target, source, walk->env).program_folders;
    return str_equal(strlist_join(arena, folders, ":"), strlist_join(arena, text->program_folders, ":"));
}

/* Adds to `gone` a module whose folder is gone and that claims no role. */
static void read_file(Walk *walk, Arena *arena, const char *relative, TreeModules *gone)
{
    const bool is_lua = str_ends(relative, ".lua");
    const char *file = path_join(arena, walk->top, relative), *source = file_text(arena, file);
    const char *name = str_slice(arena, relative, strlen(relative) - (is_lua ? strlen(".lua") : 0));
    const bool hidden_by_lua = !is_lua && walk->reads_lua && path_exists(str_format(arena, "%s.lua", file));
    if (!source || hidden_by_lua || (is_lua ? !walk->reads_lua : !str_starts(source, "#%Module")))
        return;
    ModuleText text = module_text_read(arena, name, file, source, walk->env);
    const unsigned bundled = bundle_roles(arena, name, &text, walk->env);
    const unsigned roles = bundled ? bundled : roles_of(arena, name, text);
    /* A toolkit's name on a file that seems to do nothing: it may be one that cannot be loaded. */
    text.is_opaque |= !roles && !text.variables.count && !text.loads.count &&
                      module_roles_claimed(arena, name, &text) == ROLE_TOOLKIT;
    StrList holds = {0};
    VEC_EACH (wanted, walk->wanted)
        if (!roles && module_holds(arena, &text, *wanted))
            strlist_push(walk->arena, &holds, *wanted);
    TreeModules *list = roles || holds.count || text.trees.count || text.has_unknown_tree ? &walk->found
                        : text.is_opaque                                                  ? &walk->doubtful
                        : module_gone_folder(arena, name, &text)                          ? gone
                                                                                          : NULL;
    if (list && !is_alias(walk, arena, name, file, source, &text))
        VEC_PUSH(walk->arena, list,
                 {str_copy(walk->arena, name), str_copy(walk->arena, file), roles, text.is_opaque,
                  kept_texts(walk->arena, text.trees), text.has_unknown_tree, .is_bundle = bundled != 0,
                  .is_hidden = *path_name(name) == '.', .holds = holds});
}

static void read_folder(Walk *walk, const char *relative, int depth)
{
    Arena *arena = arena_new();
    const StrList names = path_list(arena, relative ? path_join(arena, walk->top, relative) : walk->top);
    TreeModules gone = {0};
    unsigned roles_here = 0;
    VEC_EACH (name, names) {
        const char *below = relative ? path_join(arena, relative, *name) : *name;
        if (str_fits(*name, ".modulerc* .modulecache .version* -* *~ default"))
            continue;
        if (!path_is_folder(path_join(arena, walk->top, below))) {
            const size_t before = walk->found.count;
            Arena *reading = arena_new();
            read_file(walk, reading, below, &gone);
            arena_free(reading);
            roles_here |= relative && walk->found.count > before ? walk->found.items[before].roles : 0;
        } else if (depth < DEPTH_LIMIT && **name != '.') {
            read_folder(walk, below, depth + 1);
        }
    }
    /* What a dead module gave is known from its other versions. */
    VEC_EACH (module, gone) {
        module->roles = roles_here;
        if (roles_here)
            VEC_PUSH(walk->arena, &walk->found, *module);
    }
    arena_free(arena);
}

ModuleTree module_tree_read(Arena *arena, const char *folder, Env env, StrList wanted)
{
    Walk walk = {arena, folder, env, modules_use_lmod(arena, env), wanted};
    ModuleTree tree = {folder};
    read_folder(&walk, NULL, 0);
    VEC_EACH (module, walk.found)
        VEC_PUSH(arena, &tree.modules, *module);
    tree.unread = walk.doubtful.count > OPAQUE_LOAD_LIMIT ? walk.doubtful.count : 0;
    VEC_EACH (module, walk.doubtful)
        if (!tree.unread)
            VEC_PUSH(arena, &tree.modules, *module);
    return tree;
}

static bool has_file(StrList folders, const char *name)
{
    Arena *arena = arena_new();
    const bool found = path_first_holding(arena, folders, str_format(arena, "%s.lua", name)) ||
                       path_first_holding(arena, folders, name);
    arena_free(arena);
    return found;
}

void module_trees_ask(Workspace *workspace, Env env, ModuleTrees trees)
{
    Arena *arena = workspace->arena;
    ModuleTree *first = NULL;
    VEC_EACH (tree, trees)
        if (!first && !(*tree)->was_asked &&
            ((*tree)->modules.count || path_exists(path_join(arena, (*tree)->folder, ".modulerc"))))
            first = *tree;
    StrList shown = {0};
    const bool answered = first && modules_available(workspace, env, &shown);
    VEC_EACH (tree, trees) {
        VEC_EACH (module, (*tree)->modules)
            module->is_hidden |= answered && !(*tree)->was_asked && !strlist_has(shown, module->name);
        (*tree)->was_asked = true;
    }
    const StrList folders = env_list(arena, env, "MODULEPATH");
    size_t doubtful = 0;
    VEC_EACH (name, shown) {
        bool is_known = has_file(folders, *name);
        VEC_EACH (tree, trees)
            is_known = is_known || strlist_has((*tree)->virtuals, *name);
        if (is_known || !first)
            continue;
        strlist_push(arena, &first->virtuals, *name);
        const unsigned roles = module_roles_claimed(arena, *name, &(ModuleText){0});
        if (roles || ++doubtful <= OPAQUE_LOAD_LIMIT)
            VEC_PUSH(arena, &first->modules, {*name, first->folder, roles, .is_opaque = true});
        else
            first->unread++;
    }
}
