/* A small project, configured and built by the real CMake or Meson. These take seconds, so they run only on request. */
#include "probe/canary/shared.h"

#include "base/path.h"

/* Returns the folder of the project. */
static const char *write_project(Probe *probe, const char *build_file)
{
    const StrList sources = STRLIST(probe->arena, "kernels.cu", "uses_cxx.cpp", "main.c");
    VEC_EACH (name, sources)
        probe_source(probe, *name);
    return path_parent(probe->arena, probe_source(probe, build_file));
}

/* nvcc and its host compiler are named only where the environment does not give them. Otherwise the build system makes
 * its own choices, as it will for the user. */
static bool run_build_system(RunningCanary *canary, StrList argv)
{
    Probe *probe = canary->probe;
    Arena *arena = probe->arena;
    const NvccFacts *nvcc = &probe->facts.nvcc;
    Command command = probe_command(probe, argv);
    if (!nvcc->is_on_path) {
        const char *path = env_get(command.env, "PATH");
        command.env = env_with(arena, command.env, "CUDACXX", nvcc->place.path);
        command.env = env_with(arena, command.env, "PATH",
                               str_format(arena, "%s:%s", path_parent(arena, nvcc->place.path), path ? path : ""));
    }
    if (probe->stack.ccbin) {
        const char *flags = env_get(command.env, "NVCC_APPEND_FLAGS");
        command.env = canary->result.id == CANARY_CMAKE
                          ? env_with(arena, command.env, "CUDAHOSTCXX", probe->stack.ccbin)
                          : env_with(arena, command.env, "NVCC_APPEND_FLAGS",
                                     str_format(arena, "%s -ccbin %s", flags ? flags : "", probe->stack.ccbin));
    }
    /* A make around us would lend its job server, and its options. */
    command.env = env_with(arena, command.env, "MAKEFLAGS", NULL);
    return canary_run_command(canary, &command);
}

/* If plain nvcc or the C++ compiler fails too, the build system is not to blame. */
static void blame_toolchain_first(RunningCanary *canary, bool with_cxx)
{
    if (canary->result.status == CANARY_FAIL && canary_after(canary, CANARY_COMPILE_LINK) && with_cxx)
        canary_after(canary, CANARY_CXX_COMPILER);
}

static void cmake_builds(Probe *probe, RunningCanary *canary)
{
    Arena *arena = probe->arena;
    const unsigned habits = probe->workload.habits;
    const bool with_cxx = !(habits & HABIT_KNOWN) || (habits & HABIT_MIXES_CXX);
    const char *standard = str_after(canary_newest_standard(&probe->workload), "c++");
    const char *project = write_project(probe, "CMakeLists.txt");
    const Version version = probe_need(probe, STEP_CMAKE)->build.cmake.version;
    /* -S, and -B with a space, came with 3.13. */
    StrList argv = version_is_known(version) && version_compare(version, version_of(3, 13)) < 0
                       ? STRLIST(arena, "cmake", str_format(arena, "-H%s", project), "-Bcmake")
                       : STRLIST(arena, "cmake", "-S", project, "-B", "cmake");
    STRLIST_ADD(arena, &argv, with_cxx ? "-DWITH_CXX=ON" : NULL);
    if (standard)
        STRLIST_ADD(arena, &argv, str_format(arena, "-DCMAKE_CUDA_STANDARD=%s", standard),
                    "-DCMAKE_CUDA_STANDARD_REQUIRED=ON");
    if (probe_need(probe, STEP_ARCHS)->archs.wanted.count)
        strlist_push(arena, &argv, str_format(arena, "-DCMAKE_CUDA_ARCHITECTURES=%d", canary_lead_arch(probe).number));
    if (!env_get(probe->env, "CMAKE_GENERATOR") && !env_which(arena, probe->env, "make"))
        strlist_push(arena, &argv, "-GNinja");
    if (run_build_system(canary, argv))
        run_build_system(canary, STRLIST(arena, "cmake", "--build", "cmake"));
    blame_toolchain_first(canary, with_cxx);
}

static void meson_builds(Probe *probe, RunningCanary *canary)
{
    Arena *arena = probe->arena;
    if (run_build_system(canary, STRLIST(arena, "meson", "setup", "meson", write_project(probe, "meson.build"))))
        run_build_system(canary, STRLIST(arena, "meson", "compile", "-C", "meson", "-j", "1"));
    blame_toolchain_first(canary, true);
}

const CanaryKind build_system_canaries[] = {
    {.id = CANARY_CMAKE,
     .name = "cmake",
     .title = "a CMake project",
     .run = cmake_builds,
     .area = AREA_BUILD_SYSTEM,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_CMAKE,
     .priority = PRIORITY_FIRST,
     .after = {CANARY_HOST_COMPILER},
     .on_request = true},
    {.id = CANARY_MESON,
     .name = "meson",
     .title = "a Meson project",
     .run = meson_builds,
     .area = AREA_BUILD_SYSTEM,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_MESON,
     .priority = PRIORITY_FIRST,
     .after = {CANARY_HOST_COMPILER},
     .on_request = true},
    {0},
};
