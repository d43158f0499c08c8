#include "probe/steps.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

#include <stdlib.h>

static const Run *dry_run(Probe *probe, const char *nvcc, const char *ccbin, Env env)
{
    Command command = probe_command(probe, STRLIST(probe->arena, nvcc, "--dryrun", "-rdc=true", "canary.cu"));
    if (ccbin)
        STRLIST_ADD(probe->arena, &command.argv, "-ccbin", ccbin);
    command.env = env;
    return probe_run(probe, &command);
}

/* With some flags nvcc first removes old files. Without those steps, the first command is always the preprocessor and
 * the last the linker. */
static Dryrun read_dry_run(Arena *arena, const Run *run)
{
    Dryrun dryrun = dryrun_parse(arena, run->output);
    size_t kept = 0;
    VEC_EACH (command, dryrun.commands)
        if (!str_equal(command->items[0], "rm") && !str_starts(command->items[0], "-"))
            dryrun.commands.items[kept++] = *command;
    dryrun.commands.count = kept;
    return dryrun;
}

static bool blames_host_compiler(const Run *run)
{
    return run->end == RUN_EXITED && (str_contains(run->output, "ost compiler") || str_contains(run->output, "ccbin"));
}

/* A failed dry run must not hide the toolkit's other faults. So try again without nvcc's flag variables, and then with
 * other host compilers. */
static const Run *dry_run_past_obstacles(Probe *probe, const char *nvcc, const Run *run)
{
    Arena *arena = probe->arena;
    Env env = probe->env;
    if (!run_passed(run) && run->end == RUN_EXITED &&
        (env_get(env, "NVCC_PREPEND_FLAGS") || env_get(env, "NVCC_APPEND_FLAGS"))) {
        const bool about_compiler = blames_host_compiler(run);
        env = env_with(arena, env_with(arena, env, "NVCC_PREPEND_FLAGS", NULL), "NVCC_APPEND_FLAGS", NULL);
        const Run *again = dry_run(probe, nvcc, probe->facts.nvcc.ccbin, env);
        probe->facts.nvcc.flags_break_it = !about_compiler && !str_equal(again->output, run->output);
        run = again;
    }
    if (run_passed(run) || !blames_host_compiler(run))
        return run;
    probe->facts.nvcc.needs_other_compiler = true;
    const StrList compilers = compilers_installed(arena, env, path_parent(arena, path_parent(arena, nvcc)));
    VEC_EACH (compiler, compilers) {
        const Run *again = dry_run(probe, nvcc, *compiler, env);
        if (!blames_host_compiler(again) || run_passed(again))
            return again;
    }
    return run;
}

static Layout layout_of(Arena *arena, const char *here, const char *root)
{
    if (str_ends(here, "/lib/nvidia-cuda-toolkit/bin"))
        return LAYOUT_DEBIAN;
    if (path_is_folder(path_join(arena, root, "conda-meta")))
        return LAYOUT_CONDA;
    if (str_starts(path_name(root), "cu") && str_ends(path_parent(arena, root), "/nvidia") &&
        !path_exists(path_join(arena, root, "targets")))
        return LAYOUT_PIP;
    if (path_is_folder(path_join(arena, root, "../../compilers")) &&
        path_is_folder(path_join(arena, root, "../../cuda")))
        return LAYOUT_HPC_SDK;
    return path_is_folder(path_join(arena, root, "targets")) && path_is_folder(path_join(arena, root, "nvvm"))
               ? LAYOUT_NVIDIA
               : LAYOUT_UNKNOWN;
}

static StrList folders_in(Arena *arena, const Dryrun *dryrun, const char *variable, const char *option)
{
    const StrList folders = option_values(arena, text_shell_split(arena, env_get(dryrun->variables, variable)), option);
    VEC_EACH (folder, folders)
        *folder = path_absolute(arena, *folder);
    return folders;
}

static void read_profile(Arena *arena, const Dryrun *dryrun, const char *folder, ProfileFacts *profile)
{
    const char *path = path_join(arena, folder, "nvcc.profile");
    const char *real = path_real(arena, path), *link = path_link_target(arena, path);
    /* A lost profile belongs where its link points. */
    const char *if_lost = link ? path_from(arena, folder, link) : path;
    profile->path = real ? real : if_lost;
    profile->text = file_text(arena, path);
    profile->exists = path_exists(path);
    profile->parsed = profile_parse(arena, profile->text);
    profile->libraries = folders_in(arena, dryrun, "LIBRARIES", "-L");
    profile->includes = folders_in(arena, dryrun, "INCLUDES", "-I");
}

static int macro_value(Arena *arena, const Dryrun *dryrun, const char *definition)
{
    VEC_EACH (command, dryrun->commands) {
        const StrList values = option_values(arena, *command, definition);
        if (values.count)
            return (int)strtol(values.items[0], NULL, 10);
    }
    return -1;
}

static void read_version_and_default(Probe *probe, NvccFacts *nvcc)
{
    Arena *arena = probe->arena;
    nvcc->version = (Version){macro_value(arena, &nvcc->dryrun, "-D__CUDACC_VER_MAJOR__"),
                              macro_value(arena, &nvcc->dryrun, "-D__CUDACC_VER_MINOR__"),
                              macro_value(arena, &nvcc->dryrun, "-D__CUDACC_VER_BUILD__"), 3};
    if (nvcc->version.major < 0 || nvcc->version.patch < 0)
        nvcc->version = nvcc->run->end == RUN_EXITED ? probe_tool_version(probe, nvcc->place.path) : (Version){0};
    const int arch = macro_value(arena, &nvcc->dryrun, "-D__CUDA_ARCH__");
    nvcc->default_arch = arch > 0 ? arch / 10 : 0;
}

/* Where nvcc would have looked for its profile, when it did not get as far as saying so. */
static const char *guess_here(Arena *arena, const NvccFacts *nvcc, const Run *run)
{
    const char *blamed = str_capture(arena, run->output, "Wrong syntax in file (.*)/nvcc\\.profile");
    const char *beside = path_parent(arena, nvcc->place.path);
    if (blamed)
        return blamed;
    return path_exists(path_join(arena, beside, "nvcc.profile")) ? beside : NULL;
}

/* The real nvcc behind a link that hides its profile, or NULL. */
static const char *behind_link(Arena *arena, const char *here)
{
    if (!here || path_exists(path_join(arena, here, "nvcc.profile")))
        return NULL;
    const char *real = path_real(arena, path_join(arena, here, "nvcc"));
    return real && !path_same_file(path_parent(arena, real), here) ? real : NULL;
}

static const char *program_in(Arena *arena, const char *here)
{
    const char *usual = path_join(arena, here, "nvcc");
    if (file_is_elf(arena, usual))
        return usual;
    const StrList renamed = path_glob(arena, here, "{nvcc?*,.nvcc?*,*?[-_.]nvcc}");
    VEC_EACH (path, renamed)
        if (path_is_program(*path) && file_is_elf(arena, *path))
            return *path;
    return usual;
}

/* In a project that runs nvcc only through CMake, nvcc's own choice of host compiler never comes into play. */
static const char *compiler_for_cmake(const Probe *probe)
{
    const Workload *workload = &probe->workload;
    const bool only_cmake = workload_requires(workload, CAPABILITY_CMAKE) && (workload->habits & HABIT_KNOWN) &&
                            !(workload->habits & HABIT_RUNS_NVCC);
    const char *named = env_get(probe->env, "CUDAHOSTCXX");
    return only_cmake && !str_is_empty(named) ? env_which(probe->arena, probe->env, named) : NULL;
}

void probe_nvcc_and_profile(Probe *probe)
{
    Arena *arena = probe->arena;
    NvccFacts *nvcc = &probe->facts.nvcc;
    probe_need(probe, STEP_TORCH);
    nvcc->ccbin = nvcc->ccbin ? nvcc->ccbin : compiler_for_cmake(probe);
    if (nvcc->place.origin != ORIGIN_TORCH)
        nvcc->place = nvcc_locate(arena, probe->stack.env, probe->stack.nvcc);
    if (!nvcc->place.path)
        return;
    nvcc->runnable = path_is_program(nvcc->place.path);
    nvcc->is_on_path = path_same_file(nvcc->place.cache ? nvcc->place.cache_link : nvcc->place.path,
                                      env_which(arena, probe->env, "nvcc"));
    nvcc->run = dry_run(probe, nvcc->place.path, probe->facts.nvcc.ccbin, probe->env);
    const Run *run = dry_run_past_obstacles(probe, nvcc->place.path, nvcc->run);
    nvcc->dryrun = read_dry_run(arena, run);
    const char *real = behind_link(arena, nvcc->dryrun.first_here);
    if (real) {
        nvcc->link_here = nvcc->dryrun.first_here;
        run = dry_run_past_obstacles(probe, real, dry_run(probe, real, probe->facts.nvcc.ccbin, probe->env));
        nvcc->dryrun = read_dry_run(arena, run);
    }
    read_version_and_default(probe, nvcc);

    const char *read_from = nvcc->dryrun.first_here ? nvcc->dryrun.first_here : guess_here(arena, nvcc, run);
    if (!read_from)
        return;
    const char *here = env_get(nvcc->dryrun.variables, "_HERE_");
    nvcc->here = path_absolute(arena, here ? here : read_from);
    nvcc->program = program_in(arena, nvcc->here);
    nvcc->layout = layout_of(arena, nvcc->here, path_absolute(arena, path_join(arena, nvcc->here, "..")));
    nvcc->root = path_absolute(arena, path_join(arena, nvcc->here, nvcc->layout == LAYOUT_DEBIAN ? "../../.." : ".."));
    read_profile(arena, &nvcc->dryrun, read_from, &probe->facts.profile);
    probe->facts.profile.closed_to_others = probe->facts.profile.text && path_is_open_to_all(arena, nvcc->program) &&
                                            path_is_open_to_all(arena, read_from) &&
                                            !path_is_open_to_all(arena, probe->facts.profile.path);
}
