#include "formats/closure.h"

#include "base/path.h"
#include "formats/loader.h"

#include <search.h>
#include <string.h>

/* The answer to one search. */
typedef struct {
    const char *key;
    const char *path;
    const Binary *binary;
} Memo;

struct Closures {
    Arena *arena;
    Env env;
    void *memos; /* a tsearch tree */
};

/* A file whose needs are still to be found. */
typedef struct {
    const char *path;
    const Binary *binary;
    StrList inherited; /* an RPATH, unlike a RUNPATH, serves the libraries below it too */
} Loaded;
typedef VEC(Loaded) LoadQueue;

Closures *closures_new(Arena *arena, Env env)
{
    Closures *closures = ARENA_NEW(arena, Closures);
    *closures = (Closures){.arena = arena, .env = env};
    return closures;
}

static void leave_to_arena(void *memo)
{
    (void)memo;
}

void closures_close(Closures *closures)
{
    tdestroy(closures->memos, leave_to_arena);
}

static int compare_memos(const void *a, const void *b)
{
    return strcmp(((const Memo *)a)->key, ((const Memo *)b)->key);
}

static const Memo *search(Closures *closures, Arena *scratch, const char *name, StrList first, StrList later)
{
    const Memo wanted = {
        str_format(scratch, "%s\n%s\n%s", name, strlist_join(scratch, first, ":"), strlist_join(scratch, later, ":"))};
    const Memo *const *known = tfind(&wanted, &closures->memos, compare_memos);
    if (known)
        return *known;
    Arena *arena = closures->arena;
    Memo *memo = ARENA_NEW(arena, Memo);
    memo->key = str_copy(arena, wanted.key);
    memo->path = path_absolute(arena, loader_find(scratch, closures->env, name, first, later));
    if (memo->path) {
        Binary *binary = ARENA_NEW(arena, Binary);
        *binary = binary_read_to(arena, memo->path, READ_LINKAGE);
        memo->binary = binary;
    }
    tsearch(memo, &closures->memos, compare_memos);
    return memo;
}

StrList closure_search_folders(Arena *arena, const char *path, const Binary *binary)
{
    StrList folders = strlist_copy(arena, binary->runpath.count ? binary->runpath : binary->rpath);
    if (!folders.count)
        return folders;
    /* The loader resolves links in a program's own path, but not in a library's. */
    const char *real = binary->program ? path_real(arena, path) : NULL;
    const char *origin = path_parent(arena, real ? real : path_absolute(arena, path));
    VEC_EACH (folder, folders)
        *folder = str_replace(arena, str_replace(arena, *folder, "${ORIGIN}", "$ORIGIN"), "$ORIGIN", origin);
    return folders;
}

static bool is_mapped(LoadedLibraries libraries, const Binary *root, const char *name)
{
    VEC_EACH (library, libraries)
        if (str_equal(library->name, name) || (library->binary && str_equal(library->binary->soname, name)))
            return true;
    return str_equal(root->soname, name);
}

static Memo loaded_already(LoadedLibraries loaded, const char *name)
{
    VEC_EACH (library, loaded)
        if (library->binary && (str_equal(library->name, name) || str_equal(library->binary->soname, name)))
            return (Memo){name, library->path, library->binary};
    return (Memo){0};
}

/* A loader of Nix or a Gentoo prefix has default folders of its own. */
static StrList folders_of_own_loader(Arena *arena, const Binary *program)
{
    if (!program->program || !str_starts(program->loader, "/") || str_fits(program->loader, "/lib* /usr/lib*"))
        return (StrList){0};
    return path_glob(arena, path_parent(arena, program->loader), "{.,../usr/lib64,../usr/lib}");
}

static void load_needs(Closures *closures, Arena *scratch, LoadQueue *queue, size_t index, const ClosureHelp *help,
                       LoadedLibraries *libraries)
{
    const Loaded file = queue->items[index];
    const bool has_runpath = file.binary->runpath.count > 0;
    const StrList own = closure_search_folders(scratch, file.path, file.binary), none = {0};
    StrList rpaths = has_runpath ? none : strlist_copy(scratch, own);
    VEC_EACH (folder, file.inherited)
        strlist_push_new(scratch, &rpaths, *folder);
    StrList later = has_runpath ? strlist_copy(scratch, own) : none;
    strlist_extend(scratch, &later, folders_of_own_loader(scratch, queue->items[0].binary));
    VEC_EACH (name, file.binary->needed) {
        if (libraries->count == CLOSURE_LIMIT || is_mapped(*libraries, queue->items[0].binary, *name))
            continue;
        Memo found = loaded_already(help->loaded, *name);
        if (!found.path)
            found = *search(closures, scratch, *name, has_runpath ? none : rpaths, later);
        if (!found.path && help->last_folders.count && !library_is_the_drivers(&(LoadedLibrary){*name}))
            found = *search(closures, scratch, *name, help->last_folders, none);
        VEC_PUSH(closures->arena, libraries, (LoadedLibrary){*name, file.path, found.path, found.binary});
        if (found.path)
            VEC_PUSH(scratch, queue, (Loaded){found.path, found.binary, rpaths});
    }
}

bool library_is_the_drivers(const LoadedLibrary *library)
{
    return str_starts(library->name, "libcuda.so") || str_starts(library->name, "libnvidia-");
}

LoadedLibraries closure_of(Closures *closures, const char *path, const Binary *binary)
{
    return closure_with(closures, path, binary, &(ClosureHelp){0});
}

LoadedLibraries closure_with(Closures *closures, const char *path, const Binary *binary, const ClosureHelp *help)
{
    Arena *scratch = arena_new();
    LoadedLibraries libraries = {0};
    LoadQueue queue = {0};
    VEC_PUSH(scratch, &queue, (Loaded){path, binary});
    for (size_t i = 0; i < queue.count; i++)
        load_needs(closures, scratch, &queue, i, help, &libraries);
    arena_free(scratch);
    return libraries;
}
