#include "repair/made/rebuild.h"

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "project/build_folder.h"
#include "repair/build/build_options.h"
#include "repair/build/choices.h"
#include "repair/build/line.h"
#include "repair/made/absent.h"

#include <string.h>

enum { MOST_LINES = 4 };

typedef struct {
    Changes changes;
    const char *summary;
    bool needs_gpu; /* which a trial cannot reach */
} Idea;

typedef struct {
    const MadeFiles *made;
    Arena *arena;
    const Facts *facts;
    Finding *finding; /* the one to cure */
    Failure *options; /* the run, as build_options.h wants it */
    VEC(const InspectedFile *) faulty;
    ArchList built, wanted; /* what those hold, and the GPUs that they lack */
    StrList stale;          /* in the trees: their copies, and the objects that went into them */
    bool has_older;         /* some of these are from before the run */
    bool is_torchs;
    VEC(Idea) ideas;
} Rebuild;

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

/* By its name alone, so the object may yet be a vendor's. */
static const char *likely_source(const Rebuild *rebuild, const char *object)
{
    const char *name = path_name(object);
    VEC_EACH (source, rebuild->made->cuda_sources)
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
        const Binary object = is_new || likely_source(rebuild, *path) ? binary_read(arena, *path) : (Binary){0};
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

/* Notes the line of setup.py that has this in it. */
static bool is_set_in_setup(const Rebuild *rebuild, const char *pattern)
{
    Arena *arena = rebuild->arena;
    const char *path = path_join(arena, rebuild->made->top, "setup.py");
    const StrList lines = str_fields(arena, file_text(arena, path), '\n');
    VEC_EACH (line, lines)
        if (!str_starts(str_trim(arena, *line), "#") && str_capture(arena, *line, pattern)) {
            finding_evidence(rebuild->finding, "%s:%td has %s", near_name(arena, path), line - lines.items + 1,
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
    const char *flags = env_get(env, "NVCC_APPEND_FLAGS");
    StrList words = STRLIST(arena, str_is_empty(flags) ? NULL : flags);
    strlist_extend(arena, &words, arch_gencodes(arena, archs));
    offer(rebuild, setting(rebuild, "NVCC_APPEND_FLAGS", strlist_join(arena, words, " ")),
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
                 {changes_joined(arena, (Changes){changes, COUNT_OF(changes)}, (Changes){0}),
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

/* Else pip keeps what is installed, or is in a --target, and takes the wheel from its cache. It does build a folder
 * anew. */
static StrList install_again(const MadeFiles *made)
{
    Arena *arena = made->arena;
    const char *command = strlist_join(arena, made->words, " ");
    const bool is_a_folder = made->command->system == BUILD_PYTHON;
    StrList options = {0}, words = STRLIST(arena, "install");
    if (str_capture(arena, command, "\\buv pip install"))
        options = STRLIST(arena, "--reinstall", "--no-deps", "--no-cache");
    else if (!str_capture(arena, command, "\\bpip[\\d.]* (?:-\\S+ )*install"))
        return words;
    else if (str_capture(arena, command, " (?:--target|-t)[ =]"))
        options = STRLIST(arena, "--upgrade", is_a_folder ? NULL : "--no-cache-dir");
    else if (!is_a_folder)
        options = STRLIST(arena, "--force-reinstall", "--no-deps", "--no-cache-dir");
    VEC_EACH (option, options)
        if (!strlist_has(made->words, *option))
            strlist_push(arena, &words, *option);
    return words;
}

/* `build` supplies these in case they are wanted, and they would only clutter the line. */
static Changes needless_supplies(const Rebuild *rebuild)
{
    const MadeFiles *made = rebuild->made;
    const Build *build = made->build;
    const char *const names[] = {made->cmake_folder || str_contains(made->said, "cmake") ? NULL : CMAKE_ARCH_VARIABLE,
                                 rebuild->is_torchs ? NULL : TORCH_ARCH_VARIABLE,
                                 strcasestr(made->said, "mpi") ? NULL : "MPI_HOME"};
    Changes changes = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i] && !build->result->delivery.folder && !env_get(build->job->delivery.now->stack.env, names[i]))
            VEC_PUSH(made->arena, &changes, change_new(made->arena, (Change){CHANGE_UNSET, names[i]}));
    return changes;
}

/* What makes the build tool do its work again, since few of them notice a changed variable. Not `make -B`, which would
 * also run "params.ini: ; cp example.ini $@". */
static Changes afresh(const Rebuild *rebuild, const Idea *idea, bool will_be_tried)
{
    Arena *arena = rebuild->arena;
    const MadeFiles *made = rebuild->made;
    const bool cmake_notices = made->cmake_folder && made->command->system != BUILD_PYTHON && idea->changes.count &&
                               idea->changes.items[0]->kind != CHANGE_SET;
    Changes changes = {0};
    Change clean = {CHANGE_CLEAN};
    StrList touch = STRLIST(arena, "touch");
    /* Only a trial shows that a file can be made again. */
    VEC_EACH (path, rebuild->stale)
        if (cmake_notices)
            break;
        else if (will_be_tried || str_fits(*path, "*/build/lib.* */build/temp.*") ||
                 (str_ends(*path, ".o") && made_was_born(made, *path)))
            strlist_push(arena, &clean.words, *path);
        else if (!str_ends(*path, ".o"))
            VEC_PUSH(arena, &changes, change_new(arena, (Change){CHANGE_SET_ASIDE, .value = *path}));
        else if (likely_source(rebuild, *path))
            strlist_push_new(arena, &touch, near_name(arena, likely_source(rebuild, *path)));
    if (touch.count > 1)
        VEC_PUSH(arena, &changes,
                 change_new(arena, (Change){CHANGE_RUN_FIRST, .value = text_shell_line(arena, touch)}));
    if (clean.words.count)
        VEC_PUSH(arena, &changes, change_new(arena, clean));
    /* As in `mkdir build && cd build`, which now fails. */
    for (size_t i = 0; i + 1 < made->words.count; i++)
        if (str_equal(made->words.items[i], "mkdir") && made_was_born(made, made->words.items[i + 1]))
            changes = changes_of(
                arena,
                change_new(arena, (Change){CHANGE_SET_ASIDE, .value = path_absolute(arena, made->words.items[i + 1])}));
    const StrList install = install_again(made);
    if (install.count > 1)
        VEC_PUSH(arena, &changes, change_new(arena, (Change){CHANGE_REPLACE_WORD, "install", .words = install}));
    /* PyTorch would ask the GPU, which may not be the one that is meant, or not be there. */
    ArchList all = {0};
    VEC_EACH (gpu, made->build->result->made.gpus)
        arch_list_add(arena, &all, (Arch){gpu->arch, 0, true});
    const char *list = arch_list_for_torch(arena, all, &rebuild->facts->torch.dialect);
    if (rebuild->is_torchs && list && str_is_empty(env_get(made->build->env, TORCH_ARCH_VARIABLE)))
        VEC_PUSH(arena, &changes, setting(rebuild, TORCH_ARCH_VARIABLE, list));
    return changes_joined(arena, needless_supplies(rebuild), changes_joined(arena, idea->changes, changes));
}

typedef enum { LINE_UNTRIED, LINE_CURES, LINE_FAILS, LINE_REMOVES_TOO_MUCH } LineEnd;

static bool shows_a_cure(const Rebuild *rebuild, const json_t *report)
{
    size_t index, inner;
    const json_t *item, *run;
    bool has_kernels = false;
    json_array_foreach (json_object_get(report, "findings"), index, item)
        if (str_equal(tree_get_text(item, "severity"), "error") ||
            str_equal(tree_get_text(item, "id"), catalogue_rule(rebuild->finding->id)->name))
            return false;
    json_array_foreach (json_object_get(report, "files"), index, item) {
        has_kernels |= json_is_true(json_object_get(item, "has_kernels"));
        json_array_foreach (json_object_get(item, "runs"), inner, run)
            if (rebuild->finding->id == FINDING_PTX_NEWER_THAN_DRIVER &&
                str_equal(tree_get_text(run, "verdict"), "jit"))
                return false;
    }
    return json_array_size(json_object_get(report, "files")) &&
           (has_kernels || (!rebuild->built.count && rebuild->finding->id != FINDING_BUILT_WITHOUT_GPU));
}

/* What the line makes is gone with the trial, so `inspect` runs in there too. */
static LineEnd try_line(Rebuild *rebuild, Changes changes, const char *line)
{
    Arena *arena = rebuild->arena;
    Build *build = rebuild->made->build;
    const char *report = workspace_new_path(build->workspace, "made");
    StrList argv = STRLIST(arena, "/bin/sh", "-c", "/bin/sh -c \"$1\" || exit; shift; \"$@\" >\"$0\"; exit 0", report,
                           line, path_real(arena, "/proc/self/exe"), "inspect", "--format", "json");
    VEC_EACH (gpu, build->result->made.gpus)
        STRLIST_ADD(arena, &argv, "--arch", str_format(arena, "sm_%d", gpu->arch));
    if (rebuild->made->python && rebuild->made->python->program)
        STRLIST_ADD(arena, &argv, "--python", rebuild->made->python->program);
    strlist_push(arena, &argv, "--");
    VEC_EACH (file, rebuild->faulty) {
        const char *wheel = str_capture(arena, (*file)->path, "^(.*\\.(?:whl|egg))/");
        strlist_push_new(arena, &argv, path_is_file(wheel) ? wheel : (*file)->path);
    }
    const TrialPlan plan = {
        {.folder = path_absolute(arena, "."), .argv = argv, .env = build->job->delivery.now->stack.env},
        "the line to propose",
        build->budget.seconds_left,
        .remade = changes_have(changes, CHANGE_CLEAN) ? rebuild->stale : (StrList){0},
        .wanted = report};
    const ConfinedTrial trial = trial_confined(arena, &build->budget, &plan);
    if (trial.not_remade.count && trial.run && trial.run->end == RUN_EXITED) {
        StrList remade = {0};
        VEC_EACH (path, rebuild->stale)
            if (!strlist_has(trial.not_remade, *path) || !str_ends(*path, ".o"))
                strlist_push(arena, &remade, *path);
        const bool has_shrunk = remade.count < rebuild->stale.count;
        rebuild->stale = remade;
        if (has_shrunk)
            return LINE_REMOVES_TOO_MUCH;
    }
    bool lacked_network = false;
    VEC_EACH (program, trial.recording.programs)
        lacked_network |= (*program)->was_cut_off;
    if (!run_passed(trial.run))
        return fails_in_a_step(build, &trial) || (trial.run && trial.run->end == RUN_EXITED && !lacked_network)
                   ? LINE_FAILS
                   : LINE_UNTRIED;
    const json_t *tree = tree_kept_by(arena, trial.wanted_text ? json_loads(trial.wanted_text, 0, NULL) : NULL);

    return !tree ? LINE_UNTRIED : shows_a_cure(rebuild, tree) && !trial.not_remade.count ? LINE_CURES : LINE_FAILS;
}

/* The makefiles of the tree stand in for those of a recording. */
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
    if (make->files.count && made->command->system != BUILD_PYTHON)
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

void rebuild_propose(const MadeFiles *made, const Findings *findings, const Run *run, bool may_try)
{
    Build *build = made->build;
    Arena *arena = made->arena;
    Rebuild rebuild = {made, arena, &build->machine->observation->facts, findings->list.items[0],
                       as_a_failure(made, run)};
    VEC_EACH (word, made->words)
        if (str_ends(*word, ".whl") && !made->in_trees.count)
            return;
    find_faulty(&rebuild);
    if (!rebuild.faulty.count || strlist_has(made->prebuilt, path_absolute(arena, rebuild.faulty.items[0]->path)))
        return;
    find_stale(&rebuild);
    gather_ideas(&rebuild);
    may_try = may_try && rebuild.ideas.count && budget_guards(&build->budget).traces;
    if (may_try)
        build_say(build,
                  "A line that mends this is tried for up to %.0f s, in trials that change nothing; --no-retry "
                  "prevents that.",
                  build->budget.seconds_left);
    for (size_t i = 0; i < rebuild.ideas.count; i++) {
        /* The last idea is the most general. */
        if (i >= MOST_LINES - 1 && i + 1 < rebuild.ideas.count)
            continue;
        const Idea *idea = &rebuild.ideas.items[i];
        const StrList stale = rebuild.stale;
        const char *line = NULL;
        LineEnd end = LINE_REMOVES_TOO_MUCH;
        for (int tries = 0; tries < 2 && end == LINE_REMOVES_TOO_MUCH; tries++) {
            const Changes changes = afresh(&rebuild, idea, true);
            line = line_for(build, changes);
            end = may_try && !idea->needs_gpu ? try_line(&rebuild, changes, line) : LINE_UNTRIED;
        }
        if (end == LINE_FAILS || end == LINE_REMOVES_TOO_MUCH) {
            rebuild.stale = stale;
            continue;
        }
        line = end == LINE_CURES ? line : line_for(build, afresh(&rebuild, idea, false));
        const bool tried = end == LINE_CURES && line_is_shown_whole(build, line);
        build->result->proposal = (ProposedLine){
            line, tried ? idea->summary : str_format(arena, "%s; it could not be tried", idea->summary), tried};
        return;
    }
}
