/* Faults of the C and C++ compilers that a build picks beside nvcc. */
#include "diagnose/diagnosis.h"

#include "base/path.h"
#include "base/text.h"

static void explain_area(Diagnosis *diagnosis, Finding *finding, const char *text)
{
    VEC_EACH (canary, diagnosis->observation->canaries)
        if (((*canary)->area == AREA_BUILD_COMPILERS || (*canary)->area == AREA_BUILD_SYSTEM) &&
            canary_failed_with(*canary, text))
            diagnosis_explain(diagnosis, finding, *canary);
}

static void add_posing_cache(Diagnosis *diagnosis, const char *cache, const Run *run, const char *behind)
{
    const char *link = run->argv.items[0];
    Finding *finding = finding_add(diagnosis->findings, FINDING_COMPILER_CACHE_UNUSABLE, SEVERITY_ERROR,
                                   "%s fails, and it poses as %s", path_name(cache), path_name(link));
    finding_evidence(finding, "%s is %s, in front of %s", link, cache, behind);
    finding_remedy(finding,
                   "take %s off PATH, and let the build start the cache, as with CMAKE_CUDA_COMPILER_LAUNCHER=%s",
                   path_parent(diagnosis->arena, link), path_name(cache));
    diagnosis_explain(diagnosis, finding, canary_find(diagnosis->observation, CANARY_NVCC_CACHE));
    if (run != diagnosis->facts->host.compiler.run)
        return;
    diagnosis_explain(diagnosis, finding, canary_find(diagnosis->observation, CANARY_HOST_COMPILER));
    diagnosis_explain_set(diagnosis, finding, FAILURES_OF_NVCC, NULL);
    explain_area(diagnosis, finding, "");
}

/* A broken ccache that is linked as g++ or nvcc. The compiler behind it would else get the blame. */
static void detect_posing_cache(Diagnosis *diagnosis)
{
    const NvccPlace *nvcc = &diagnosis->facts->nvcc.place;
    const Compiler *host = &diagnosis->facts->host.compiler;
    const Canary *cached = diagnosis_open_failure(diagnosis, CANARY_NVCC_CACHE);
    if (host->cache && !run_passed(host->run) && !str_equal(host->path, host->run->argv.items[0]) &&
        !str_contains(host->run->output, "cc1plus"))
        add_posing_cache(diagnosis, host->cache, host->run, host->path);
    else if (cached && cached->failure)
        add_posing_cache(diagnosis, nvcc->cache, cached->failure, nvcc->path);
}

static void detect_cache(Diagnosis *diagnosis)
{
    const Canary *canary = diagnosis_open_failure(diagnosis, CANARY_CXX_COMPILER);
    const char *cache = diagnosis->facts->build.cache;
    if (!cache || !canary_failed_with(canary, "ccache: error"))
        return;
    const bool builds_use_it =
        workload_requires(&diagnosis->observation->workload, CAPABILITY_CMAKE | CAPABILITY_MESON);
    Finding *finding = finding_add(diagnosis->findings, FINDING_COMPILER_CACHE_UNUSABLE,
                                   builds_use_it ? SEVERITY_ERROR : SEVERITY_WARNING,
                                   "%s fails, and it stands in front of the compilers", path_name(cache));
    finding->cause =
        (Cause){CAUSE_COMPILER_CACHE, str_equal(path_name(cache), "sccache") ? "SCCACHE_DIR" : "CCACHE_DIR"};
    finding_evidence(finding, "%s runs %s", diagnosis->facts->build.cxx.command.items[0], cache);
    finding_remedy(finding, "set %s to a folder that you can write", finding->cause.variable);
    explain_area(diagnosis, finding, "ccache: error");
}

static void detect_absent(Diagnosis *diagnosis, CanaryId id, const BuildCompiler *build, const char *variable)
{
    const Canary *canary = canary_find(diagnosis->observation, id);
    /* Under --quick the facts decide. */
    if (!build->command.count || build->compiler.path ||
        (!build->from_variable && !diagnosis_is_open(diagnosis, canary)))
        return;
    const bool certain =
        canary->required || (build->from_variable && id == CANARY_CXX_COMPILER &&
                             workload_requires(&diagnosis->observation->workload, CAPABILITY_CMAKE | CAPABILITY_MESON));
    Finding *finding = finding_add(diagnosis->findings, FINDING_BUILD_COMPILER_NOT_FOUND,
                                   certain                ? SEVERITY_ERROR
                                   : build->from_variable ? SEVERITY_WARNING
                                                          : SEVERITY_NOTE,
                                   "builds would run %s, which is not found", build->command.items[0]);
    finding->subject = variable;
    finding->cause = (Cause){finding->severity == SEVERITY_NOTE ? CAUSE_NONE : CAUSE_BUILD_COMPILER,
                             .chosen_by_user = build->chosen_by != NULL};
    finding_evidence(finding,
                     build->from_variable ? "%s names it" : "%s is not set, and PATH has no compiler of the usual name",
                     variable);
    finding_remedy(finding, "install it, or set %s to a compiler that is here", variable);
    diagnosis_explain(diagnosis, finding, canary);
}

static void detect_absent_compilers(Diagnosis *diagnosis)
{
    if (canary_status(diagnosis->observation, CANARY_HOST_COMPILER) != CANARY_PASS)
        return;
    detect_absent(diagnosis, CANARY_C_COMPILER, &diagnosis->facts->build.cc, "CC");
    /* The detector in torch.c says more about a missing C++ compiler. */
    if (!diagnosis->facts->torch.lacks_cxx)
        detect_absent(diagnosis, CANARY_CXX_COMPILER, &diagnosis->facts->build.cxx, "CXX");
}

static void detect_library_at_run(Diagnosis *diagnosis, CanaryId id, const Compiler *compiler)
{
    const Canary *canary = diagnosis_open_failure(diagnosis, id);
    if (!canary || !canary->failure || !compiler->cxx_library ||
        !str_capture(diagnosis->arena, canary->failure->output,
                     "version .(GLIBCXX|CXXABI)_[0-9.]+' not found|libstdc\\+\\+.*cannot open shared"))
        return;
    const char *folder = path_parent(diagnosis->arena, compiler->cxx_library);
    const Finding same = {.id = FINDING_LIBSTDCXX_TOO_OLD_AT_RUN,
                          .cause = {CAUSE_MISSING_ENTRY, "LD_LIBRARY_PATH", folder}};
    Finding *finding = findings_match(diagnosis->findings, &same);
    if (!finding) {
        finding = finding_add(diagnosis->findings, same.id, SEVERITY_WARNING, "C++ programs built with %s do not start",
                              compiler_label(diagnosis->arena, compiler));
        finding->cause = same.cause;
        finding_evidence(finding, "%s links %s, and the loader takes an older one", compiler->path,
                         compiler->cxx_library);
        finding_remedy(finding, "add %s to LD_LIBRARY_PATH, or link with -Wl,-rpath,%s", folder, folder);
    }
    diagnosis_explain(diagnosis, finding, canary);
}

static void detect_libraries_at_run(Diagnosis *diagnosis)
{
    const Facts *facts = diagnosis->facts;
    detect_library_at_run(diagnosis, CANARY_CXX_COMPILER, &facts->build.cxx.compiler);
    detect_library_at_run(diagnosis, CANARY_CXX_LIBRARY, &facts->host.compiler);
}

static void describe_pair(const Diagnosis *diagnosis, Finding *finding, const BuildCompiler *build)
{
    Arena *arena = diagnosis->arena;
    const Compiler *host = &diagnosis->facts->host.compiler;
    finding_evidence(finding, "builds pick %s, %s%s%s", build->compiler.path, compiler_label(arena, &build->compiler),
                     build->chosen_by ? ", because of " : "", build->chosen_by ? build->chosen_by : "");
    finding_evidence(finding, "nvcc by itself runs %s, %s", host->path, compiler_label(arena, host));
    /* Without a project that needs it, changing every build's compiler would be more than was asked for. */
    finding->cause = (Cause){finding->severity == SEVERITY_NOTE ? CAUSE_NONE : CAUSE_BUILD_COMPILER};
    if (build->chosen_by && build->compiler.accepted == ANSWER_YES)
        finding_remedy(finding, "give nvcc the same one: export CUDAHOSTCXX=%s for CMake, or -ccbin for nvcc",
                       text_shell_word(arena, build->compiler.path));
    else
        finding_remedy(finding, "export CXX=%s", text_shell_word(arena, host->path));
}

static void detect_cxx_as_ccbin(Diagnosis *diagnosis)
{
    const BuildTools *tools = &diagnosis->facts->build;
    const Canary *canary = diagnosis_open_failure(diagnosis, CANARY_CXX_AS_CCBIN);
    if (!canary || !canary->failure || canary->failure->end != RUN_EXITED)
        return;
    const Workload *workload = &diagnosis->observation->workload;
    const bool of_gxx = workload->project.bare_ccbin ||
                        (tools->gxx.compiler.accepted == ANSWER_NO && tools->cxx.compiler.accepted != ANSWER_NO);
    const BuildCompiler *build = of_gxx ? &tools->gxx : &tools->cxx;
    const bool build_may_do_so =
        workload->project.habits.may_use_cxx_as_ccbin || (build->chosen_by && !(workload->habits & HABIT_KNOWN));
    Finding *finding = finding_add(
        diagnosis->findings, FINDING_CXX_REJECTED_BY_NVCC,
        canary->required  ? SEVERITY_ERROR
        : build_may_do_so ? SEVERITY_WARNING
                          : SEVERITY_NOTE,
        "%s nvcc -ccbin $(CXX) %s: CUDA %s does not take %s", canary->required ? "the project's" : "a build with",
        canary->required ? "fails" : "would fail", version_release(diagnosis->arena, diagnosis->facts->nvcc.version),
        compiler_label(diagnosis->arena, &build->compiler));
    describe_pair(diagnosis, finding, build);
    finding->cause.chosen_by_user = build->chosen_by != NULL;
    diagnosis_explain(diagnosis, finding, canary);
}

/* As when a makefile reads GCC, which an activated conda sets. Code that uses nothing of the C++ library still links.
 */
static void detect_c_linker(Diagnosis *diagnosis)
{
    Arena *arena = diagnosis->arena;
    const char *compiler = diagnosis->observation->workload.project.c_linker;
    if (!compiler)
        return;
    Finding *finding = finding_add(diagnosis->findings, FINDING_CXX_RUNTIME_NOT_LINKED, SEVERITY_WARNING,
                                   "the build has nvcc link with a C compiler, which leaves out the C++ library");
    finding->subject = compiler;
    finding_evidence(finding, "it passes -ccbin %s", compiler);
    const StrList names = env_names(arena, diagnosis->env);
    VEC_EACH (name, names)
        if (str_equal(env_get(diagnosis->env, *name), compiler))
            finding_evidence(finding, "that is the value of %s", *name);
    finding_remedy(finding, "have the build pass %s instead, or add -lstdc++ to its link",
                   str_replace(arena, str_replace(arena, path_name(compiler), "gcc", "g++"), "cc", "c++"));
}

static void detect_mixed_link(Diagnosis *diagnosis)
{
    const BuildTools *tools = &diagnosis->facts->build;
    const Canary *canary = diagnosis_open_failure(diagnosis, CANARY_MIXED_LINK);
    /* Such a program may also link, and then crash. */
    if (!canary || !canary->failure || canary->failure->end == RUN_TIMED_OUT || tools->cxx_is_host)
        return;
    Finding *finding = finding_add_titled(diagnosis->findings, FINDING_MIXED_CXX_COMPILERS, SEVERITY_WARNING);
    describe_pair(diagnosis, finding, &tools->cxx);
    diagnosis_explain(diagnosis, finding, canary);
    explain_area(diagnosis, finding, "undefined reference");
}

const Detector build_compilers_detectors[] = {
    {.detect = detect_posing_cache, .order = ORDER_COMPILER - 7},
    {.detect = detect_cache, .order = ORDER_COMPILER + 40},
    {.detect = detect_absent_compilers, .order = ORDER_COMPILER + 45},
    {.detect = detect_libraries_at_run, .order = ORDER_COMPILER + 50},
    {.detect = detect_cxx_as_ccbin, .order = ORDER_MIXES + 40},
    {.detect = detect_c_linker, .order = ORDER_MIXES + 42},
    {.detect = detect_mixed_link, .order = ORDER_MIXES + 45},
    {0},
};
