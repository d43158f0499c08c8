#include "probe/steps.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "probe/python.h"

/* find_spec locates a top-level package without importing it. */
static const char locate_torch[] =
    "import importlib.util as u, sys, sysconfig; s = u.find_spec('torch'); print('torch at', s and s.origin); "
    "print('cache py%d%d' % sys.version_info[:2]); "
    "print('headers at', sysconfig.get_path('include', 'posix_prefix'))";

static const char *ask_python(Probe *probe, const char *python)
{
    return python ? probe_ask(probe, STRLIST(probe->arena, python, "-B", "-c", locate_torch))->output : NULL;
}

static const char *package_in(Arena *arena, const char *answer)
{
    return str_capture(arena, answer, "^torch at (/.*)/__init__\\.py$");
}

/* The gcc of "ccache gcc -pthread", or NULL. */
static const char *compiler_among(StrList words)
{
    const char *compiler = NULL;
    for (size_t i = 0; i < words.count && !str_starts(words.items[i], "-"); i++)
        compiler = words.items[i];
    return compiler;
}

/* PyTorch's extension builder takes CUDA_HOME before PATH, and hands $CC to nvcc. */
static void choose_builders_toolchain(Probe *probe)
{
    Arena *arena = probe->arena;
    const Env env = probe->stack.env;
    const char *variable = str_is_empty(env_get(env, "CUDA_HOME")) ? "CUDA_PATH" : "CUDA_HOME";
    if (!probe->stack.nvcc && !str_is_empty(env_get(env, variable))) {
        NvccPlace *place = &probe->facts.nvcc.place;
        *place = nvcc_locate(arena, env, path_join(arena, env_get(env, variable), "bin/nvcc"));
        place->origin = ORIGIN_TORCH;
        place->variable = variable;
        strlist_push(arena, &place->tried,
                     str_format(arena, "PyTorch's extension builder takes %s before PATH", variable));
        /* If there is a toolkit elsewhere, the variable is at fault, and that toolkit is examined. */
        if (!place->path && nvcc_locate(arena, env, NULL).path) {
            *place = (NvccPlace){0};
            probe->facts.torch.empty_home = variable;
        }
    }
    const char *compiler = compiler_among(text_shell_split(arena, env_get(env, "CC")));
    if (!probe->stack.ccbin && compiler) {
        probe->facts.nvcc.ccbin = compiler;
        probe->facts.torch.chose_compiler = true;
    }
}

static void read_builder(Probe *probe)
{
    Arena *arena = probe->arena;
    TorchFacts *torch = &probe->facts.torch;
    const char *source = file_text(arena, path_join(arena, torch->package, "utils/cpp_extension.py"));
    const char *standard = str_capture(arena, source, "cuda_flags.*(-std=c\\+\\+[0-9]+)");
    torch->standard = standard ? standard : "-std=c++17";
    torch->dialect = torch_dialect_read(arena, source);
    const char *cxx = env_get(probe->env, "CXX");
    torch->cxx = text_shell_split(arena, cxx ? cxx : "c++");
    torch->lacks_cxx = !torch->cxx.count || !env_which(arena, probe->env, torch->cxx.items[0]);
    torch->lacks_ninja = !env_which(arena, probe->env, "ninja");
    const char *beside = path_parent(arena, torch->python);
    torch->ninja_folder = torch->lacks_ninja && path_is_program(path_join(arena, beside, "ninja")) ? beside : NULL;
    const char *header = path_join(arena, torch->python_headers, "Python.h");
    torch->missing_python_header = path_exists(header) ? NULL : header;
}

/* A venv without a pip of its own leaves the system's first on PATH. */
static void compare_pip(Probe *probe)
{
    Arena *arena = probe->arena;
    TorchFacts *torch = &probe->facts.torch;
    const BuildCommand *command = &probe->workload.project.command;
    const char *pip = env_which(arena, probe->env, command->pip ? command->pip : "pip");
    if (!pip || (!command->pip && (command->system || command->runs_python)))
        return;
    const char *named = str_capture(arena, file_text(arena, pip), "^#! *(?:\\S*/env +)?(\\S*python[0-9.]*)(?: |$)");
    const char *python = named ? env_which(arena, probe->env, named) : NULL;
    const char *answer = ask_python(probe, python), *package = package_in(arena, answer);
    if (str_contains(answer, "torch at") && !path_same_file(package, torch->package))
        torch->pip = (ForeignPip){pip, python, package != NULL};
}

static bool is_open_in_a_process(Arena *arena, const char *path)
{
    const StrList descriptors = path_glob(arena, "/proc", "[0-9]*/fd/*");
    const char *real = path_real(arena, path);
    VEC_EACH (descriptor, descriptors)
        if (str_equal(path_link_target(arena, *descriptor), real))
            return true;
    return false;
}

/* The process that builds under PyTorch's load() holds the lock file open. All others wait for as long as the file
 * exists. */
static void find_stale_locks(Probe *probe, const char *python)
{
    Arena *arena = probe->arena;
    const Env env = probe->stack.env;
    const char *named = env_get(env, "TORCH_EXTENSIONS_DIR"), *cache = env_get(env, "XDG_CACHE_HOME");
    cache = str_is_empty(cache) ? path_join(arena, env_get(env, "HOME"), ".cache") : cache;
    const StrList locks = !str_is_empty(named) ? path_glob(arena, path_absolute(arena, named), "*/lock")
                                               : path_glob(arena, cache, "torch_extensions/*/*/lock");
    const char *answer = locks.count ? ask_python(probe, python) : NULL, *package = package_in(arena, answer);
    if (!package)
        return;
    const Version cuda = torch_cuda_release(arena, package);
    const char *own = str_format(arena, "%s*_%s", str_capture(arena, answer, "^cache (.*)"),
                                 version_is_known(cuda) ? str_format(arena, "cu%d%d", cuda.major, cuda.minor) : "cpu");
    VEC_EACH (lock, locks)
        if ((!str_is_empty(named) || str_fits(path_name(path_parent(arena, path_parent(arena, *lock))), own)) &&
            !is_open_in_a_process(arena, *lock))
            strlist_push(arena, &probe->facts.torch.stale_locks, *lock);
}

void probe_torch(Probe *probe)
{
    Arena *arena = probe->arena;
    TorchFacts *torch = &probe->facts.torch;
    const BuildCommand *command = &probe->workload.project.command;
    probe->facts.nvcc.ccbin = probe->stack.ccbin;
    const bool is_required = workload_requires(&probe->workload, CAPABILITY_TORCH);
    if (command->runs_python || (is_required && !command->system))
        find_stale_locks(probe,
                         python_find(arena, probe->env, probe->stack.python ? probe->stack.python : command->python));
    if (!is_required)
        return;
    choose_builders_toolchain(probe);
    torch->python = python_find(arena, probe->env, probe->stack.python);
    const char *answer = ask_python(probe, torch->python), *package = package_in(arena, answer);
    const char *text = file_text(arena, path_join(arena, package, "version.py"));
    if (!text)
        return;
    torch->package = package;
    torch->python_headers = str_capture(arena, answer, "^headers at (/.*)");
    torch->version_file = path_join(arena, package, "version.py");
    torch->version = torch_release(arena, package);
    torch->cuda = torch_cuda_release(arena, package);
    read_builder(probe);
    compare_pip(probe);
}
