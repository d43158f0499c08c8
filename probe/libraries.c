#include "probe/steps.h"

#include "base/file.h"
#include "base/path.h"
#include "formats/binary.h"
#include "formats/releases.h"

#include <string.h>

/* On x86-64 both libraries store CUDART_VERSION with "mov dword [rdi], imm32", and hold no version text. */
static Version version_in_code(const char *path)
{
    enum { LARGEST = 4 << 20, LOWEST = 9000, HIGHEST = 19990 };
    Arena *arena = arena_new();
    const size_t size = file_size(path) < LARGEST ? file_size(path) : 0;
    const unsigned char *bytes = (const unsigned char *)file_head(arena, path, size);
    int found = 0;
    for (const unsigned char *at = bytes; at && (at = memmem(at, size - (size_t)(at - bytes), "\xC7\x07", 2)); at++) {
        const int number = at + 6 <= bytes + size && !at[4] && !at[5] ? at[2] | at[3] << 8 : 0;
        if (number >= LOWEST && number <= HIGHEST && number % 10 == 0)
            found = !found || found == number ? number : -1;
    }
    arena_free(arena);
    return found > 0 ? version_of(found / 1000, found % 1000 / 10) : (Version){0};
}

/* A shared runtime's real name has the full version, except in wheels. */
static Version version_in_name(Arena *arena, const char *path)
{
    const Version version = version_parse(str_after(path_name(path_real(arena, path)), ".so."));
    return version.parts == 3 ? version_of(version.major, version.minor)
                              : (Version){.major = version.major, .parts = version.parts > 0};
}

RuntimeLibrary runtime_library_read(Arena *arena, const char *path, Version expected)
{
    const Binary binary = binary_read(arena, path);
    const bool is_device_runtime = str_equal(path_name(path), "libcudadevrt.a");
    RuntimeLibrary library = {.path = path, .size = file_size(path), .archs = binary.relocatable.cubins};
    library.passed_over = binary.kind == BINARY_UNREADABLE || binary.foreign_cpu || library.size <= strlen("!<arch>\n");
    library.damaged = binary.damaged || !binary.objects || (is_device_runtime && !library.archs.count);
    if (library.damaged)
        return library;
    library.version =
        is_device_runtime ? release_of_ptx(binary.relocatable.ptx_version, expected) : version_in_name(arena, path);
    if (library.version.parts < 2) {
        const Version exact = version_in_code(path);
        library.version = version_is_known(exact) ? exact : library.version;
    }
    return library;
}

const RuntimeLibrary *runtime_library_used(RuntimeLibraries libraries)
{
    VEC_EACH (library, libraries)
        if (library->used)
            return library;
    return NULL;
}

const RuntimeLibrary *runtime_library_own(RuntimeLibraries libraries)
{
    const RuntimeLibrary *own = NULL;
    VEC_EACH (library, libraries)
        if (library->own && str_ends(library->path, ".a") && (!own || (own->damaged && !library->damaged)))
            own = library;
    return own;
}

static StrList absolute_paths(Arena *arena, StrList paths)
{
    StrList absolute = {0};
    VEC_EACH (path, paths)
        strlist_push(arena, &absolute, path_absolute(arena, *path));
    return absolute;
}

static void read_search_orders(Probe *probe, LibraryFacts *libraries)
{
    Arena *arena = probe->arena;
    const Facts *facts = &probe->facts;
    const StrList named =
        absolute_paths(arena, option_values(arena, dryrun_command(&facts->nvcc.dryrun, "nvlink"), "-L"));
    const StrList from_variable = env_list(arena, probe->env, "LIBRARY_PATH");
    libraries->device_search = strlist_copy(arena, named);
    /* nvlink has no default folders. Only newer ones read LIBRARY_PATH. */
    if (version_compare(facts->nvcc.version, version_of(12, 4)) >= 0)
        strlist_extend(arena, &libraries->device_search, from_variable);
    libraries->host_search = strlist_copy(arena, named);
    strlist_extend(arena, &libraries->host_search, facts->host.compiler.library_path);
    strlist_extend(arena, &libraries->host_search, from_variable);
    strlist_extend(arena, &libraries->host_search, path_glob(arena, "/usr", "{local/,}{lib/*-linux-gnu,lib64,lib}"));
}

/* Every copy of `name`: those in the search order, the toolkit's own, then those that the environment points at. */
static void read_copies(Probe *probe, const char *name, StrList search, RuntimeLibraries *libraries)
{
    Arena *arena = probe->arena;
    const NvccFacts *nvcc = &probe->facts.nvcc;
    const StrList own = toolkit_search(arena, nvcc, name);
    StrList folders = strlist_copy(arena, probe->facts.libraries.host_search), paths = {0}, seen = {0};
    strlist_extend(arena, &folders, path_glob(arena, env_get(probe->env, "CUDA_HOME"), "{lib64,lib}"));
    VEC_EACH (folder, search)
        strlist_push(arena, &paths, path_join(arena, *folder, name));
    strlist_extend(arena, &paths, own);
    VEC_EACH (folder, folders)
        strlist_push_new(arena, &paths, path_join(arena, *folder, name));
    bool taken = false;
    for (size_t i = 0; i < paths.count; i++) {
        if (!path_is_file(paths.items[i]) || paths_have(seen, paths.items[i]))
            continue;
        strlist_push(arena, &seen, paths.items[i]);
        RuntimeLibrary library = runtime_library_read(arena, paths.items[i], nvcc->version);
        library.own = paths_have(own, library.path) && !version_release_differs(library.version, nvcc->version) &&
                      (library.damaged || !library.passed_over);
        library.used = !taken && i < search.count && !library.passed_over;
        taken |= library.used;
        VEC_PUSH(arena, libraries, library);
    }
}

static const char *first_own(Arena *arena, const NvccFacts *nvcc, const char *name)
{
    const StrList found = toolkit_search(arena, nvcc, name);
    VEC_EACH (path, found)
        if (path_is_file(*path))
            return *path;
    return NULL;
}

/* conda links its libraries into a lib folder that has much else. The links' target folder holds CUDA's alone. */
static const char *own_folder(Arena *arena, const NvccFacts *nvcc, const LibraryFacts *libraries)
{
    const RuntimeLibrary *own = runtime_library_own(libraries->cudadevrt);
    own = own ? own : runtime_library_own(libraries->cudart);
    if (!own)
        return NULL;
    const bool elsewhere = path_link_target(arena, own->path) || !path_is_inside(own->path, nvcc->root);
    return path_parent(arena, elsewhere ? path_real(arena, own->path) : own->path);
}

static void find_sdk_libraries(Arena *arena, const NvccFacts *nvcc, LibraryFacts *libraries)
{
    const char *release = version_release(arena, nvcc->version);
    if (nvcc->layout != LAYOUT_HPC_SDK || !release)
        return;
    const char *top = path_absolute(arena, path_join(arena, path_real(arena, nvcc->root), "../.."));
    const char *homes = str_format(arena, "{math_libs/%s,comm_libs/%s/nccl}", release, release);
    libraries->sdk_headers = path_glob(arena, top, path_join(arena, homes, "include"));
    libraries->sdk_libraries = path_glob(arena, top, path_join(arena, homes, "{lib64,lib}"));
    const StrList names = cuda_library_names(arena);
    VEC_EACH (name, names)
        if (path_first_holding(arena, libraries->sdk_headers, cuda_library_named(*name)->header))
            strlist_push(arena, &libraries->sdk_has, *name);
}

/* A wheel's record tells the major release that it is for, as in nvidia_nccl_cu12-2.21.5.dist-info. */
static StrList wheel_homes(Arena *arena, const char *prefix, const char *name, int major)
{
    const char *records = str_format(arena, "lib/python3*/site-packages/nvidia_%s_cu", name);
    if (path_glob(arena, prefix, str_format(arena, "%s*", records)).count &&
        !path_glob(arena, prefix, str_format(arena, "%s%d-*", records, major)).count)
        return (StrList){0};
    return path_glob(arena, prefix, str_format(arena, "lib/python3*/site-packages/nvidia/%s", name));
}

static void find_separate_copy(Probe *probe, const CudaLibrary *library)
{
    Arena *arena = probe->arena;
    const NvccFacts *nvcc = &probe->facts.nvcc;
    const char *conda = env_get(probe->env, "CONDA_PREFIX");
    StrList homes = {0};
    STRLIST_ADD(arena, &homes, env_get(probe->env, str_format(arena, "%s_HOME", library->variable)));
    STRLIST_ADD(arena, &homes, env_get(probe->env, str_format(arena, "%s_ROOT", library->variable)));
    STRLIST_ADD(arena, &homes, nvcc->layout == LAYOUT_CONDA ? nvcc->root : NULL);
    STRLIST_ADD(arena, &homes, conda);
    if (nvcc->layout == LAYOUT_PIP)
        strlist_push(arena, &homes, path_join(arena, path_parent(arena, nvcc->root), library->name));
    const char *python = env_get(probe->env, "VIRTUAL_ENV");
    strlist_extend(arena, &homes, wheel_homes(arena, python ? python : conda, library->name, nvcc->version.major));
    VEC_EACH (home, homes) {
        const char *headers = path_absolute(arena, path_join(arena, *home, "include"));
        const StrList files = path_glob(arena, *home, str_format(arena, "{lib,lib64}/lib%s.so*", library->link));
        if (**home && files.count && path_is_file(path_join(arena, headers, library->header))) {
            VEC_PUSH(arena, &probe->facts.libraries.apart,
                     (LibraryCopy){library->name, headers, path_absolute(arena, files.items[0])});
            return;
        }
    }
}

void probe_libraries(Probe *probe)
{
    Arena *arena = probe->arena;
    const NvccFacts *nvcc = &probe_need(probe, STEP_HOST)->nvcc;
    LibraryFacts *libraries = &probe->facts.libraries;
    if (!nvcc->here)
        return;
    read_search_orders(probe, libraries);
    find_sdk_libraries(arena, nvcc, libraries);
    const StrList names = cuda_library_names(arena);
    VEC_EACH (name, names)
        if (cuda_library_named(*name)->comes_apart)
            find_separate_copy(probe, cuda_library_named(*name));
    read_copies(probe, "libcudadevrt.a", libraries->device_search, &libraries->cudadevrt);
    read_copies(probe, "libcudart_static.a", libraries->host_search, &libraries->cudart);
    libraries->own = own_folder(arena, nvcc, libraries);
    /* nvcc links the static runtime, so a shared one is only listed. */
    const size_t static_count = libraries->cudart.count;
    for (size_t i = 0; i < static_count; i++) {
        const RuntimeLibrary beside = libraries->cudart.items[i];
        const StrList shared = path_glob(arena, path_parent(arena, beside.path), "libcudart.so*");
        if (shared.count && path_is_file(shared.items[0])) {
            RuntimeLibrary library = runtime_library_read(arena, shared.items[0], nvcc->version);
            library.own = beside.own;
            VEC_PUSH(arena, &libraries->cudart, library);
        }
    }
    libraries->libdevice_folder = path_absolute(arena, env_get(nvcc->dryrun.variables, "NVVMIR_LIBRARY_DIR"));
    libraries->own_libdevice = path_is_folder(libraries->libdevice_folder)
                                   ? libraries->libdevice_folder
                                   : path_parent(arena, first_own(arena, nvcc, "libdevice*.bc"));
    libraries->own_libnvvm = first_own(arena, nvcc, "libnvvm.so*");
    libraries->own_stubs =
        path_first_holding(arena, STRLIST(arena, path_join(arena, libraries->own, "stubs")), "libcuda.so");
}
