#include "probe/loading.h"

#include "formats/symbols.h"

typedef struct {
    const Binary *library;
    SymbolSet symbols;
} Definitions;

struct Loading {
    Arena *arena;
    const InspectionJob *job;
    Closures *closures;
    const Python *python;
    VEC(const HostTorch *) torches;
    VEC(Definitions) definitions;
};

Loading *loading_new(Arena *arena, const InspectionJob *job)
{
    Loading *loading = ARENA_NEW(arena, Loading);
    *loading = (Loading){arena, job, closures_new(arena, job->env), job->python};
    return loading;
}

void loading_close(Loading *loading)
{
    closures_close(loading->closures);
}

const Python *loading_python(Loading *loading)
{
    if (!loading->python) {
        Python *python = ARENA_NEW(loading->arena, Python);
        *python = python_ask(loading->arena, loading->job->env, loading->job->python_name);
        loading->python = python;
    }
    return loading->python;
}

/* What a program in `folder` would load if it were linked with the libraries `names`. */
static LoadedLibraries libraries_of(Loading *loading, const char *folder, StrList names)
{
    return closure_of(loading->closures, folder,
                      &(Binary){.needed = names, .runpath = STRLIST(loading->arena, folder)});
}

static const HostTorch *torch_at(Loading *loading, const char *package)
{
    Arena *arena = loading->arena;
    const char *version = package ? torch_release(arena, package) : NULL;
    if (!version || !path_is_file(path_join(arena, package, "lib/libc10.so")))
        return NULL;
    VEC_EACH (known, loading->torches)
        if (path_same_file((*known)->package, package))
            return *known;
    HostTorch *torch = ARENA_NEW(arena, HostTorch);
    *torch = (HostTorch){package, version, torch_cuda_release(arena, package),
                         libraries_of(loading, path_join(arena, package, "lib"),
                                      STRLIST(arena, "libtorch_global_deps.so", "libtorch_python.so", "libc10.so"))};
    VEC_PUSH(arena, &loading->torches, torch);
    return torch;
}

/* The PyTorch installed beside the file, else the PyTorch in its rpath, else that of a Python which could import the
 * file. */
static const HostTorch *torch_for(Loading *loading, const InspectedFile *file)
{
    Arena *arena = loading->arena;
    const HostTorch *torch = NULL;
    for (const char *folder = path_absolute(arena, file->path); !torch && !str_equal(folder, "/");) {
        folder = path_parent(arena, folder);
        torch = torch_at(loading, path_join(arena, folder, "torch"));
    }
    VEC_EACH (library, file->libraries)
        if (!torch && library->path && str_equal(library->name, "libc10.so"))
            return torch_at(loading, path_parent(arena, path_parent(arena, library->path)));
    torch = torch ? torch : torch_at(loading, loading->job->torch);
    if (torch)
        return torch;
    const char *tag = str_capture(arena, path_name(file->path), "\\.(cpython-\\d+)");
    const Python *python = loading_python(loading);
    return !tag || str_equal(tag, python->tag) ? torch_at(loading, python->torch) : NULL;
}

/* A package may load libraries from these folders before its extension, as many do with ctypes. */
static StrList folders_of_the_package(Loading *loading, const InspectedFile *file)
{
    Arena *arena = loading->arena;
    const char *folder = path_parent(arena, path_absolute(arena, file->path));
    StrList folders = STRLIST(arena, folder, path_join(arena, folder, "lib"));
    for (; !str_equal(folder, "/"); folder = path_parent(arena, folder))
        if (str_ends(folder, "-packages"))
            strlist_extend(arena, &folders, path_glob(arena, folder, "{*,*/*}/{lib,lib64}"));
    if (file->torch)
        strlist_extend(arena, &folders, path_glob(arena, file->torch->package, "{lib,../nvidia/*/lib}"));
    else if (loading->python)
        VEC_EACH (site, loading->python->folders)
            strlist_extend(arena, &folders, path_glob(arena, *site, "nvidia/*/lib"));
    return folders;
}

static SymbolSet defined_by(Loading *loading, const LoadedLibrary *library)
{
    VEC_EACH (known, loading->definitions)
        if (file_id_equal(known->library->file, library->binary->file))
            return known->symbols;
    const SymbolSet symbols = symbols_defined(loading->arena, library->path);
    VEC_PUSH(loading->arena, &loading->definitions, {library->binary, symbols});
    return symbols;
}

static StrList not_defined_by(Loading *loading, StrList names, LoadedLibraries libraries)
{
    VEC_EACH (library, libraries)
        if (names.count && library->binary)
            names = symbols_without(names, defined_by(loading, library));
    return names;
}

/* `names`, less those that Python itself, `import torch` and the package's other libraries may define. */
static StrList not_defined_by_python(Loading *loading, const InspectedFile *file, StrList names)
{
    Arena *arena = loading->arena;
    const char *folder = path_parent(arena, path_absolute(arena, file->path));
    StrList usual = STRLIST(arena, "libc.so.6", "libm.so.6", "libpthread.so.0", "libdl.so.2", "libutil.so.1");
    strlist_extend(arena, &usual, path_glob(arena, folder, "{,lib/}lib*.so*"));
    if (file->torch)
        strlist_push(arena, &usual, path_join(arena, file->torch->package, "lib/libtorch_global_deps.so"));
    return not_defined_by(loading, names, libraries_of(loading, folder, usual));
}

static void find_undefined(Loading *loading, InspectedFile *file)
{
    Arena *arena = loading->arena;
    bool lacks_driver = false;
    file->undefined = (StrList){0};
    VEC_EACH (library, file->libraries) {
        lacks_driver |= !library->path;
        if (!library->path && !library_is_the_drivers(library) && strlist_has(file->binary.needed, library->name))
            return;
    }
    const StrList needed = symbols_needed(arena, file->path);
    StrList names = {0};
    VEC_EACH (name, needed)
        if (!str_starts(*name, "__cudaRegisterLinkedBinary") && !(lacks_driver && str_fits(*name, "cu[A-Z]* nvml*")) &&
            !(file->is_extension && str_fits(*name, "Py* _Py*")))
            strlist_push(arena, &names, *name);
    names = not_defined_by(loading, names, file->libraries);
    file->undefined = names.count && file->is_extension ? not_defined_by_python(loading, file, names) : names;
}

static bool lacks(const InspectedFile *file, const char *patterns)
{
    VEC_EACH (library, file->libraries)
        if (!library->path && !library_is_the_drivers(library) && str_fits(library->name, patterns))
            return true;
    return false;
}

static void load_into_its_host(Loading *loading, InspectedFile *file)
{
    ClosureHelp help = {file->torch ? file->torch->libraries : (LoadedLibraries){0},
                        folders_of_the_package(loading, file)};
    strlist_extend(loading->arena, &help.last_folders, loading->job->library_folders);
    file->libraries = closure_with(loading->closures, file->path, &file->binary, &help);
}

static const char *torch_library_defining(Loading *loading, const HostTorch *torch, const char *symbol)
{
    VEC_EACH (library, torch->libraries)
        if (library->binary && !symbols_without(STRLIST(loading->arena, symbol), defined_by(loading, library)).count)
            return library->path;
    return NULL;
}

void loading_resolve(Loading *loading, InspectedFile *file)
{
    const Binary *binary = &file->binary;
    file->libraries = closure_with(loading->closures, file->path, binary,
                                   &(ClosureHelp){.last_folders = loading->job->library_folders});
    const bool needs_torch = !binary->program && binary_needs_torch(binary);
    const bool is_module = !binary->program && (binary->exports & EXPORTS_PYTHON_MODULE);
    file->is_extension = is_module;
    if (binary->program || (is_module && !needs_torch))
        find_undefined(loading, file);
    /* After --as-needed, an extension may name none of PyTorch's libraries, and yet count on it. */
    if (needs_torch || (is_module && (file->undefined.count || lacks(file, "libcu* libnv* libnccl*"))))
        file->torch = torch_for(loading, file);
    file->is_extension |= file->torch != NULL;
    file->lacks_its_torch = needs_torch && !file->torch && lacks(file, "*");
    if (file->torch || (is_module && (needs_torch || lacks(file, "*")))) {
        load_into_its_host(loading, file);
        find_undefined(loading, file);
    }
    if (file->torch && file->undefined.count)
        file->unlinked = torch_library_defining(loading, file->torch, file->undefined.items[0]);
}
