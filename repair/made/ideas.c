#include "repair/made/ideas.h"

#include "base/file.h"
#include "base/path.h"
#include "project/build_folder.h"
#include "repair/build/build_options.h"
#include "repair/build/line.h"
#include "repair/made/absent.h"

#include <string.h>

static void offer(Rebuild *rebuild, const Change *change, const char *summary)
{
    if (change)
        VEC_PUSH(rebuild->arena, &rebuild->ideas, {changes_of(rebuild->arena, change), summary});
}

static const Change *setting(const Rebuild *rebuild, const char *variable, const char *value)
{
    return change_new(rebuild->arena, (Change){CHANGE_SET, variable, value});
}

static bool lacks_code(const Binary *binary, const GpuTarget *gpu)
{
    const FileFit fit = fit_file(binary, gpu);
    return fit.runs == RUNS_NO_IMAGE || fit.runs == RUNS_PTX_TOO_NEW || (fit.absent && !fit.absent_by_design);
}

static void find_faulty(Rebuild *rebuild)
{
    Arena *arena = rebuild->arena;
    const MadeReport *report = &rebuild->made->build->result->made;
    VEC_EACH (file, report->inspection.files) {
        Findings own = {arena};
        judge_inspection(&own, &(Inspection){{file, 1}}, report->gpus, (RunNodes){0});
        if (!findings_find(&own, rebuild->finding->id) && rebuild->finding->id != FINDING_BUILT_WITHOUT_GPU)
            continue;
        VEC_PUSH(arena, &rebuild->faulty, file);
        rebuild->is_torchs |= file->is_extension && (file->torch || rebuild->facts->torch.package);
        const DeviceCode *code =
            file->binary.relocatable.modules.count ? &file->binary.relocatable : &file->binary.loadable;
        VEC_EACH (module, code->modules)
            VEC_EACH (arch, module->code)
                arch_list_add(arena, &rebuild->built, (Arch){arch->number, arch->suffix, true});
        VEC_EACH (gpu, report->gpus)
            if (lacks_code(&file->binary, gpu) || arch_fit(rebuild->built, gpu->arch, NULL) == ARCH_CANNOT_RUN)
                arch_list_add(arena, &rebuild->wanted, (Arch){gpu->arch, 0, true});
    }
}

const char *object_likely_source(const MadeFiles *made, const char *object)
{
    const char *name = path_name(object);
    VEC_EACH (source, made->cuda_sources)
        if (str_ends(name, ".o") && strncmp(path_name(*source), name, strcspn(name, ".") + 1) == 0)
            return *source;
    return NULL;
}

static void find_stale(Rebuild *rebuild)
{
    const MadeFiles *made = rebuild->made;
    Arena *arena = rebuild->arena;
    const FindingId id = rebuild->finding->id;
    VEC_EACH (path, made->objects) {
        const bool is_new = made_is_new(made, *path);
        const bool is_of_setuptools = str_contains(*path, "/build/temp.");
        const Binary object = is_new || object_likely_source(made, *path) ? binary_read(arena, *path) : (Binary){0};
        bool is_stale = id == FINDING_DLINK_ARCH_MISMATCH && device_code_is_present(&object.loadable);
        /* A switch changes the definitions of every source. */
        is_stale |= id == FINDING_BUILT_WITHOUT_GPU && (is_new || !made->cmake_folder);
        VEC_EACH (gpu, made->build->result->made.gpus)
            is_stale |= rebuild->wanted.count && lacks_code(&object, gpu);
        if (is_stale || (is_of_setuptools && (id == FINDING_TORCH_ABI_MISMATCH || id == FINDING_CXX_ABI_MISMATCH))) {
            strlist_push(arena, &rebuild->stale, *path);
            rebuild->has_older |= !is_new;
        }
    }
    VEC_EACH (file, rebuild->faulty) {
        const char *path = path_absolute(arena, (*file)->path);
        if (strlist_has(made->in_trees, path))
            strlist_push(arena, &rebuild->stale, path);
        VEC_EACH (older, made->older)
            if (str_contains(*older, "/build/lib.") && str_equal(path_name(*older), path_name(path))) {
                strlist_push_new(arena, &rebuild->stale, *older);
                rebuild->has_older = true;
            }
    }
}

static const char *names_of(Arena *arena, ArchList archs)
{
    return strlist_join(arena, arch_list_names(arena, archs), ", ");
}

/* A list gets the GPUs added, and a single architecture is replaced. NULL if the option holds none that was built. */
static const char *retargeted(const Rebuild *rebuild, const BuildOption *option, bool *replaces)
{
    Arena *arena = rebuild->arena;
    const Arch first = rebuild->wanted.items[0];
    if (!str_capture(arena, option->name, "(?i)arch|gencode|(?:^|_)(?:sms?|cc|cap\\w*|gpu|compute)(?:_|$)"))
        return NULL;
    VEC_EACH (arch, rebuild->built) {
        const char *pattern =
            str_format(arena, "(?<![\\d.])%d\\.?%d[af]?(?![\\d.])", arch->number / 10, arch->number % 10);
        const char *held = str_capture(arena, option->value, pattern);
        if (!held)
            continue;
        const bool is_torchs = str_equal(option->name, TORCH_ARCH_VARIABLE);
        *replaces = !is_torchs && !str_fits(option->name, "CUDAARCHS *ARCHITECTURES");
        if (!*replaces) {
            const char *more = is_torchs ? arch_list_for_torch(arena, rebuild->wanted, &rebuild->facts->torch.dialect)
                                         : arch_list_for_cmake(arena, rebuild->wanted, (Version){0});
            return more ? str_format(arena, "%s;%s", option->value, more) : NULL;
        }
        const char *now = str_format(arena, strchr(held, '.') ? "%d.%d" : "%d%d", first.number / 10, first.number % 10);
        return rebuild->wanted.count == 1 && rebuild->built.count == 1 && !strchr(option->value, '$')
                   ? str_replace(arena, option->value, held, now)
                   : NULL;
    }
    return NULL;
}

/* Whether a line of setup.py matches. That line is added to the finding's evidence. */
static bool is_set_in_setup(const Rebuild *rebuild, const char *pattern)
{
    Arena *arena = rebuild->arena;
    const char *path = path_join(arena, rebuild->made->top, "setup.py");
    const StrList lines = str_fields(arena, file_text(arena, path), '\n');
    VEC_EACH (line, lines)
        if (!str_starts(str_trim(arena, *line), "#") && str_capture(arena, *line, pattern)) {
            finding_evidence(rebuild->finding, "%s:%td has %s", path_as_typed(arena, path), line - lines.items + 1,
                             str_capture(arena, *line, pattern));
            return true;
        }
    return false;
}

static void offer_holders(Rebuild *rebuild, const char *adds)
{
    Arena *arena = rebuild->arena;
    const BuildOptions options = build_options_read(rebuild->options);
    StrList seen = {0};
    VEC_EACH (option, options) {
        bool replaces = false;
        /* CMake reads CUDAARCHS only for a new build folder. */
        const bool is_read = !str_equal(option->name, CMAKE_ARCH_VARIABLE) || !rebuild->made->cmake_folder;
        const char *value = is_read && !strlist_has(seen, option->name) ? retargeted(rebuild, option, &replaces) : NULL;
        strlist_push(arena, &seen, option->name);
        if (!value)
            continue;
        finding_evidence(rebuild->finding, "%s is %s%s%s", option->name, option->value, option->origin ? ", in " : "",
                         option->origin ? option->origin : "");
        offer(rebuild, build_option_set(rebuild->options, option, value),
              replaces ? str_format(arena, "it builds for %s in place of %s", names_of(arena, rebuild->wanted),
                                    names_of(arena, rebuild->built))
                       : adds);
    }
}

static void offer_architectures(Rebuild *rebuild)
{
    Arena *arena = rebuild->arena;
    const Env env = rebuild->made->build->env;
    ArchList archs = {0};
    const ArchList parts[] = {rebuild->wanted,
                              rebuild->finding->id == FINDING_DLINK_ARCH_MISMATCH ? rebuild->built : archs};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        VEC_EACH (arch, parts[i]) {
            /* Such a GPU needs another toolkit, as the finding says. */
            if (!arch_list_has(rebuild->facts->archs.supported, *arch))
                return;
            arch_list_add(arena, &archs, *arch);
        }
    if (!archs.count)
        return;
    const char *adds = str_format(arena, "it adds code for %s", names_of(arena, archs));
    const bool is_fixed = rebuild->is_torchs &&
                          is_set_in_setup(rebuild, "arch=(?:compute|sm)_\\d[\\w,=]*|TORCH_CUDA_ARCH_LIST['\"]\\] *=.*");
    if (!is_fixed && rebuild->finding->id != FINDING_DLINK_ARCH_MISMATCH) {
        offer_holders(rebuild, adds);
        if (!rebuild->ideas.count && rebuild->has_older)
            VEC_PUSH(arena, &rebuild->ideas, {{0}, "it compiles again what an earlier build left for other GPUs"});
    }
    const char *flags = strlist_join(arena, arch_gencodes(arena, archs), " ");
    offer(rebuild, change_new(arena, change_appending(arena, env, "NVCC_APPEND_FLAGS", flags)),
          rebuild->finding->id == FINDING_DLINK_ARCH_MISMATCH
              ? str_format(arena, "it gives %s to each run of nvcc, the device link too", names_of(arena, archs))
              : adds);
}

static void offer_cuda(Rebuild *rebuild)
{
    Arena *arena = rebuild->arena;
    const MadeFiles *made = rebuild->made;
    const char *script = file_text(arena, path_join(arena, made->top, "setup.py"));
    const char *forced =
        str_capture(arena, script, "(?:getenv|environ)\\W+(?:get\\W+)?(\\w*(?:FORCE|WITH|BUILD)\\w*_CUDA\\w*)");
    const char *entry = absent_default_switch(made), *nvcc = rebuild->facts->nvcc.place.path;
    if (!nvcc)
        return;
    if (forced && made->command->system == BUILD_PYTHON)
        offer(rebuild, setting(rebuild, forced, "1"), "it builds the CUDA part too");
    if (str_contains(script, "is_available()") && rebuild->facts->driver.hidden.count &&
        !rebuild->facts->driver.gpus.count)
        VEC_PUSH(arena, &rebuild->ideas,
                 {changes_of(arena, change_new(arena, (Change){CHANGE_UNSET, "CUDA_VISIBLE_DEVICES"})),
                  "it lets setup.py see the GPU", true});
    if (entry && made->command->system != BUILD_PYTHON) {
        const bool is_false = str_capture(arena, entry, "(?i)=(?:0|no?|off|false|)$");
        const char *value = made->cmake_folder ? (is_false ? "ON" : "OFF") : is_false ? "1" : "0";
        offer(rebuild, build_option_supply(rebuild->options, str_slice(arena, entry, strcspn(entry, "=")), value),
              "it builds the CUDA part too");
    }
    if (str_ends(cache_value(arena, made->cmake_folder, "CMAKE_CUDA_COMPILER"), "NOTFOUND"))
        offer(rebuild, build_option_supply(rebuild->options, "CMAKE_CUDA_COMPILER", nvcc), "it shows CMake nvcc");
}

/* ld takes LD_RUN_PATH for the rpath of a link that names none. */
static void offer_rpath(Rebuild *rebuild)
{
    Arena *arena = rebuild->arena;
    const MadeFiles *made = rebuild->made;
    StrList places = env_list(arena, made->build->env, "LIBRARY_PATH"), folders = {0};
    const StrList words = str_split(arena, made->said, " \t\r\n\"'=");
    VEC_EACH (word, words)
        if (str_starts(*word, "-L"))
            strlist_push_new(arena, &places, *word + 2);
    if (rebuild->facts->nvcc.root)
        strlist_extend(arena, &places, path_glob(arena, rebuild->facts->nvcc.root, "{lib64,lib,targets/*/lib}"));
    VEC_EACH (file, rebuild->faulty)
        VEC_EACH (library, (*file)->libraries) {
            if (library->path || library_is_the_drivers(library))
                continue;
            const char *folder = path_absolute(arena, path_first_holding(arena, places, library->name));
            if (!folder || str_ends(folder, "/stubs"))
                return;
            strlist_push_new(arena, &folders, folder);
        }
    const char *list = strlist_join(arena, folders, ":");
    finding_remedy(rebuild->finding, "link it with -Wl,-rpath,%s, or put that in LD_LIBRARY_PATH", list);
    offer(rebuild, setting(rebuild, "LD_RUN_PATH", list), "it records where the libraries are");
}

/* An isolated build gets the newest PyTorch of the index, and not the installed one. */
static void offer_installed_torch(Rebuild *rebuild)
{
    static const char option[] = "--no-build-isolation";
    Arena *arena = rebuild->arena;
    const MadeFiles *made = rebuild->made;
    const char *verb =
        str_capture(arena, strlist_join(arena, made->words, " "), "\\bpip[\\d.]* (?:-\\S+ )*(install|wheel)");
    if (verb && !strlist_has(made->words, option))
        offer(rebuild, change_new(arena, (Change){CHANGE_REPLACE_WORD, verb, .words = STRLIST(arena, verb, option)}),
              "it builds with the PyTorch that is installed");
}

static void offer_torchs_toolkit(Rebuild *rebuild)
{
    Arena *arena = rebuild->arena;
    const Env env = rebuild->made->build->env;
    const Version cuda = rebuild->faulty.items[0]->torch->cuda;
    const StrList installed = nvcc_list_all(arena, rebuild->made->build->shell->stack.env);
    VEC_EACH (each, installed) {
        const char *nvcc = path_real(arena, *each), *bin = path_parent(arena, nvcc), *home = path_parent(arena, bin);
        if (rebuild->facts->nvcc.version.major == cuda.major || !path_is_file(path_join(arena, bin, "nvcc.profile")) ||
            !path_glob(arena, home, str_format(arena, "{lib64,lib}/libcudart.so.%d", cuda.major)).count)
            continue;
        const Change *changes[] = {setting(rebuild, "CUDA_HOME", home), setting(rebuild, "CUDACXX", nvcc),
                                   setting(rebuild, "PATH", str_format(arena, "%s:%s", bin, env_get(env, "PATH")))};
        VEC_PUSH(arena, &rebuild->ideas,
                 {changes_copy(arena, (Changes){changes, COUNT_OF(changes)}),
                  str_format(arena, "it builds with %s, a toolkit of PyTorch's release", home)});
        return;
    }
}

static void offer_torchs_abi(Rebuild *rebuild)
{
    static const char flag[] = "-D_GLIBCXX_USE_CXX11_ABI=0";
    Arena *arena = rebuild->arena;
    Changes drops = {0};
    VEC_EACH (entry, rebuild->made->build->env.entries)
        if (rebuild->finding->id == FINDING_CXX_ABI_MISMATCH && str_contains(*entry, flag))
            VEC_PUSH(
                arena, &drops,
                change_new(arena, (Change){CHANGE_DROP_FLAG, str_slice(arena, *entry, strcspn(*entry, "=")), flag}));
    if (rebuild->finding->id == FINDING_CXX_ABI_MISMATCH && is_set_in_setup(rebuild, flag))
        return;
    offer_installed_torch(rebuild);
    if (drops.count || rebuild->has_older)
        VEC_PUSH(arena, &rebuild->ideas,
                 {drops, drops.count ? str_format(arena, "it gives up %s", flag)
                                     : "it compiles again what an earlier build left"});
}

/* build_options.h wants a failure with a recording. This makes one up, in which make has read the tree's makefiles. */
static Failure *as_a_failure(const MadeFiles *made, const Run *run)
{
    Arena *arena = made->arena;
    Failure *failure = ARENA_NEW(arena, Failure);
    *failure =
        (Failure){made->build, arena, *run, .env = made->build->env, .leftovers.older_folder = made->cmake_folder};
    Program *make = ARENA_NEW(arena, Program);
    make->path = "make";
    VEC_EACH (path, made->makefiles)
        VEC_PUSH(arena, &make->files, {*path, FILE_READ});
    /* A command such as `nvcc a.cu` does not read the makefile beside it. */
    if (make->files.count && made->command->system != BUILD_PYTHON && str_contains(made->said, "make"))
        VEC_PUSH(arena, &failure->recording.programs, make);
    return failure;
}

static void gather_ideas(Rebuild *rebuild)
{
    switch (rebuild->finding->id) {
    case FINDING_NO_KERNEL_IMAGE:
    case FINDING_PTX_NEWER_THAN_DRIVER:
    case FINDING_DLINK_ARCH_MISMATCH:
        offer_architectures(rebuild);
        break;
    case FINDING_BUILT_WITHOUT_GPU:
        offer_cuda(rebuild);
        break;
    case FINDING_RUNTIME_LIB_NOT_FOUND:
        offer_rpath(rebuild);
        break;
    case FINDING_TORCH_CUDA_MISMATCH:
        offer_torchs_toolkit(rebuild);
        offer_installed_torch(rebuild);
        break;
    case FINDING_TORCH_ABI_MISMATCH:
    case FINDING_CXX_ABI_MISMATCH:
        offer_torchs_abi(rebuild);
        break;
    default:
        break;
    }
}

Rebuild rebuild_ideas(const MadeFiles *made, Finding *finding, const Run *run)
{
    Arena *arena = made->arena;
    Rebuild rebuild = {made, arena, &made->build->machine->observation->facts, finding, as_a_failure(made, run)};
    /* A wheel that was only installed cannot be built again here. */
    VEC_EACH (word, made->words)
        if (str_ends(*word, ".whl") && !made->in_trees.count)
            return rebuild;
    find_faulty(&rebuild);
    if (!rebuild.faulty.count || strlist_has(made->prebuilt, path_absolute(arena, rebuild.faulty.items[0]->path)))
        return rebuild;
    find_stale(&rebuild);
    gather_ideas(&rebuild);
    return rebuild;
}
