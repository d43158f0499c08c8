/* What keeps PyTorch's extension builder from working. */
#include "diagnose/diagnosis.h"

#include "base/path.h"
#include "base/text.h"
#include "diagnose/home.h"
#include "diagnose/packages.h"

static const char *toolkit_to_install(Arena *arena, const TorchFacts *torch)
{
    const char *release = version_release(arena, torch->cuda);
    const char *advice =
        str_format(arena, "install CUDA %s, which this PyTorch was built with, or load its module", release);
    /* conda-forge has no nvcc of an earlier release. */
    return torch->cuda.major < 12
               ? advice
               : str_format(
                     arena,
                     "%s; without root: conda install -c conda-forge cuda-nvcc cuda-libraries-dev cuda-version=%s",
                     advice, release);
}

static const char *python_word(const Diagnosis *diagnosis)
{
    return text_shell_word(diagnosis->arena, diagnosis->facts->torch.python);
}

static void add_torch_mismatch(Diagnosis *diagnosis, const TorchFacts *torch)
{
    Arena *arena = diagnosis->arena;
    const NvccFacts *nvcc = &diagnosis->facts->nvcc;
    const char *wanted = version_release(arena, torch->cuda);
    /* Its builder refuses another major version, and only remarks on another minor one. */
    const bool refused = torch->cuda.major != nvcc->version.major;
    Finding *finding =
        finding_add(diagnosis->findings, FINDING_TORCH_CUDA_MISMATCH, refused ? SEVERITY_ERROR : SEVERITY_NOTE,
                    "PyTorch was built with CUDA %s, and its extensions would be built with %s", wanted,
                    version_release(arena, nvcc->version));
    finding_evidence(finding, "%s: torch %s", torch->version_file, torch->version);
    finding_evidence(finding, "its extension builder runs %s%s%s", nvcc->place.path,
                     nvcc->place.origin == ORIGIN_TORCH ? ", because of " : "",
                     nvcc->place.origin == ORIGIN_TORCH ? nvcc->place.variable : "");
    const char *export = torch->matching_home
                             ? str_format(arena, "export CUDA_HOME=%s", text_shell_word(arena, torch->matching_home))
                             : NULL;
    if (export)
        finding_evidence(finding, "CUDA %s is installed, and it takes that after: %s",
                         version_release(arena, torch->matching_version), export);
    finding_remedy(finding, "%s\nor install a PyTorch built for CUDA %d",
                   export ? export
                          : str_format(arena, "%s\nthen point CUDA_HOME at it", toolkit_to_install(arena, torch)),
                   nvcc->version.major);
}

static void detect_torch(Diagnosis *diagnosis)
{
    const Facts *facts = diagnosis->facts;
    const TorchFacts *torch = &facts->torch;
    /* pip may fetch a PyTorch for the build alone, and many a setup.py goes on without CUDA. */
    const Severity severity =
        diagnosis->observation->workload.only_built & CAPABILITY_TORCH ? SEVERITY_WARNING : SEVERITY_ERROR;
    Finding *finding;
    if (!workload_requires(&diagnosis->observation->workload, CAPABILITY_TORCH))
        return;
    if (!torch->version_file) {
        finding = finding_add(diagnosis->findings, FINDING_LIBRARY_MISSING, severity, "PyTorch is not installed");
        finding->subject = "torch";
        finding_evidence(finding, "%s",
                         torch->python ? str_format(diagnosis->arena, "%s finds no package 'torch'", torch->python)
                                       : "no Python was found");
        finding_remedy(finding, "install it, or name the Python that has it with --python");
    } else if (!version_is_known(torch->cuda)) {
        finding = finding_add(diagnosis->findings, FINDING_TORCH_CUDA_MISMATCH, severity,
                              "this PyTorch was built without CUDA");
        finding_evidence(finding, "%s: torch %s has no CUDA version", torch->version_file, torch->version);
        finding_remedy(finding, "install a CUDA build of PyTorch");
    } else if (version_release_differs(torch->cuda, facts->nvcc.version)) {
        add_torch_mismatch(diagnosis, torch);
    }
}

/* What a C++ file or a link misses under CUDA_HOME, though nvcc finds it. A fix folder has the usual layout. */
static void add_odd_layout(Diagnosis *diagnosis, const Canary *canary, FindingId id, const char *what, const char *own)
{
    Arena *arena = diagnosis->arena;
    const char *home = path_parent(arena, path_parent(arena, diagnosis->facts->nvcc.place.path));
    Finding *finding = finding_add(diagnosis->findings, id, SEVERITY_WARNING,
                                   "PyTorch's extension builder does not find %s under CUDA_HOME", what);
    finding->subject = "torch";
    finding_evidence(finding, "it takes %s for CUDA_HOME, and looks in its include, and lib64 or lib", home);
    if (own) {
        finding->cause = (Cause){CAUSE_TOOLKIT_PLACE, "CUDA_HOME"};
        finding_evidence(finding, "the toolkit's own folder is %s", own);
    }
    finding_remedy(finding,
                   "point CUDA_HOME at a folder with bin/nvcc, include/cuda_runtime_api.h and lib64/libcudart.so");
    diagnosis_explain(diagnosis, finding, canary);
}

static void judge_layout(Diagnosis *diagnosis)
{
    const Facts *facts = diagnosis->facts;
    const Canary *headers = diagnosis_open_failure(diagnosis, CANARY_TORCH_HEADERS);
    const Canary *link = diagnosis_open_failure(diagnosis, CANARY_TORCH_CUDART);
    if (canary_failed_with(headers, "cuda_runtime_api.h"))
        add_odd_layout(diagnosis, headers, FINDING_CUDA_HEADERS_NOT_FOUND, "CUDA's headers", facts->headers.own);
    if (canary_failed_with(link, "-lcudart"))
        add_odd_layout(diagnosis, link, FINDING_CUDART_LIB_DIR_WRONG, "libcudart.so", facts->libraries.own);
}

static void judge_library_headers(Diagnosis *diagnosis, const TorchFacts *torch)
{
    Arena *arena = diagnosis->arena;
    const Canary *canary = diagnosis_open_failure(diagnosis, CANARY_TORCH_HEADERS);
    if (!canary || !torch->missing_headers.count)
        return;
    const bool is_used = diagnosis->observation->workload.project.habits.includes_torch_context;
    Finding *finding =
        finding_add(diagnosis->findings, FINDING_LIBRARY_MISSING, is_used ? SEVERITY_ERROR : SEVERITY_WARNING,
                    "PyTorch's CUDA headers include %s, which this toolkit lacks",
                    strlist_join(arena, torch->missing_headers, ", "));
    finding->subject = "torch's CUDA headers";
    finding_evidence(finding, "%s ATen/cuda/CUDAContext.h, which needs them",
                     is_used ? "the source includes" : "most extensions include");
    StrList libraries = {0}, lines = {0};
    VEC_EACH (header, torch->missing_headers)
        strlist_push_new(arena, &libraries, cuda_library_of_header(*header)->name);
    /* CPATH would put the wheels' copy of the runtime's headers before the toolkit's own. */
    if (torch->wheel_folders.count && torch->cuda.major == diagnosis->facts->nvcc.version.major)
        strlist_push(arena, &lines,
                     str_format(arena,
                                "PyTorch's own wheels have them: export "
                                "CPLUS_INCLUDE_PATH=${CPLUS_INCLUDE_PATH:+$CPLUS_INCLUDE_PATH:}%s",
                                text_shell_word(arena, strlist_join(arena, torch->wheel_folders, ":"))));
    STRLIST_ADD(arena, &lines, packages_install_libraries(arena, diagnosis->facts, libraries, (Version){0}));
    if (lines.count)
        finding->remedy = strlist_join(arena, lines, "\nor: ");
    diagnosis_explain(diagnosis, finding, canary);
}

static void judge_cxx_version(Diagnosis *diagnosis, const TorchFacts *torch)
{
    Arena *arena = diagnosis->arena;
    const TorchRefusal *refusal = &torch->refusal;
    const BuildCompiler *cxx = &diagnosis->facts->build.cxx;
    const Project *project = &diagnosis->observation->workload.project;
    /* PyTorch checks the compiler's version for a setup.py, and not for load(). */
    if (!version_is_known(refusal->too_new) || project->command.runs_python)
        return;
    const char *bounds = str_format(arena, "%s %s or later, and below %s", vendor_name(cxx->compiler.vendor),
                                    version_text(arena, refusal->lowest), version_text(arena, refusal->too_new));
    Finding *finding = finding_add(diagnosis->findings, FINDING_TORCH_REFUSES_CXX, SEVERITY_ERROR,
                                   "PyTorch's extension builder refuses %s as the C++ compiler",
                                   compiler_label(arena, &cxx->compiler));
    finding_evidence(finding, "for CUDA %s, %s/utils/cpp_extension.py takes %s",
                     version_release(arena, diagnosis->facts->nvcc.version), torch->package, bounds);
    finding_evidence(finding, "it judges %s, whichever compiler nvcc gets", cxx->compiler.path);
    finding_remedy(finding, "install %s, and name it in CXX", bounds);
    if (refusal->fitting) {
        finding->cause =
            (Cause){CAUSE_VARIABLE, "CXX", .replacement = refusal->fitting, .chosen_by_user = cxx->chosen_by != NULL};
        finding_remedy(finding, "export CXX=%s", text_shell_word(arena, refusal->fitting));
    }
}

static void judge_pip(Diagnosis *diagnosis, const TorchFacts *torch)
{
    if (!torch->pip.path)
        return;
    const bool fails = diagnosis->observation->workload.project.command.pip && !torch->pip.has_torch;
    Finding *finding =
        finding_add(diagnosis->findings, FINDING_PIP_OF_ANOTHER_PYTHON, fails ? SEVERITY_ERROR : SEVERITY_WARNING,
                    "%s belongs to another Python than the one with this PyTorch", path_name(torch->pip.path));
    finding_evidence(finding, "%s runs %s, which has %s torch", torch->pip.path, torch->pip.python,
                     torch->pip.has_torch ? "another" : "no");
    finding_evidence(finding, "%s has torch %s", torch->python, torch->version);
    finding_remedy(finding, "in place of %s, run: %s -m pip", path_name(torch->pip.path), python_word(diagnosis));
}

/* PyTorch's builder does not read CUDACXX, and /usr/local/cuda is the only usual place that it knows. */
static void judge_nvcc_place(Diagnosis *diagnosis)
{
    Finding *finding = findings_find(diagnosis->findings, FINDING_NVCC_NOT_ON_PATH);
    if (!finding || str_equal(diagnosis->facts->nvcc.place.path, "/usr/local/cuda/bin/nvcc"))
        return;
    finding_raise(finding, SEVERITY_ERROR);
    finding_evidence(finding, "PyTorch looks only in CUDA_HOME, CUDA_PATH, PATH and /usr/local/cuda");
}

/* Other builds may do without CUDA_HOME, but this one runs the nvcc below it. */
static void detect_empty_home(Diagnosis *diagnosis)
{
    const char *variable = diagnosis->facts->torch.empty_home;
    if (!variable)
        return;
    Finding *finding = findings_find(diagnosis->findings, FINDING_CUDA_HOME_MALFORMED);
    finding = finding ? finding : add_incomplete_home(diagnosis, variable, SEVERITY_ERROR);
    finding_raise(finding, SEVERITY_ERROR);
    finding_evidence(finding, "PyTorch's extension builder runs $%s/bin/nvcc, and not %s", variable,
                     diagnosis->facts->nvcc.place.path);
}

static void detect_stale_locks(Diagnosis *diagnosis)
{
    Arena *arena = diagnosis->arena;
    const Workload *workload = &diagnosis->observation->workload;
    const StrList locks = diagnosis->facts->torch.stale_locks;
    if (!locks.count)
        return;
    /* A setup.py takes no such lock, and neither does a program that has no use for PyTorch. */
    const bool may_load = workload->project.command.names_torch ||
                          (workload_requires(workload, CAPABILITY_TORCH) && workload->project.system != BUILD_PYTHON);
    const char *line = str_format(arena, "rm %s", text_shell_line(arena, locks));
    /* `build` tells only the summary before its command starts, and that command would then never end. */
    Finding *finding =
        finding_add(diagnosis->findings, FINDING_TORCH_STALE_LOCK, may_load ? SEVERITY_ERROR : SEVERITY_WARNING,
                    "PyTorch's load() would wait for ever on a stale lock (%s)", line);
    VEC_EACH (lock, locks)
        finding_evidence(finding, "no process that can be seen here holds the lock of the extension %s",
                         path_name(path_parent(arena, *lock)));
    finding_remedy(finding, "unless another machine is building there now: %s", line);
}

static void add_missing_cxx(Diagnosis *diagnosis)
{
    const char *named = env_get(diagnosis->env, "CXX");
    Finding *finding = finding_add(diagnosis->findings, FINDING_HOST_COMPILER_NOT_FOUND, SEVERITY_ERROR,
                                   "PyTorch's extension builder has no C++ compiler");
    finding->subject = "CXX";
    diagnosis_explain(diagnosis, finding, canary_find(diagnosis->observation, CANARY_CXX_COMPILER));
    if (named) {
        finding_evidence(finding, "it compiles and links with CXX=%s, which is not found",
                         text_shell_word(diagnosis->arena, named));
        finding_remedy(finding, "install it, name an installed compiler in CXX, or unset CXX");
    } else {
        finding_evidence(finding, "it compiles and links with c++, which is not on PATH");
        finding_remedy(finding, "install g++, or name an installed compiler in CXX");
    }
}

/* As with CC="ccache gcc". Dropping a launcher keeps the compiler, but dropping a flag would change the build. */
static void judge_cc(Diagnosis *diagnosis)
{
    Arena *arena = diagnosis->arena;
    const char *cc = env_get(diagnosis->env, "CC"), *compiler = diagnosis->facts->nvcc.ccbin;
    const Canary *build = diagnosis_open_failure(diagnosis, CANARY_TORCH_EXTENSION);
    if (!cc || diagnosis->observation->stack.ccbin || text_shell_split(arena, cc).count == 1 || !build ||
        !build->failure || !strlist_has(build->failure->argv, "-ccbin"))
        return;
    Finding *finding = finding_add(diagnosis->findings, FINDING_STRAY_ARGUMENT, SEVERITY_ERROR,
                                   "PyTorch hands CC to nvcc's -ccbin, which takes exactly one word");
    finding_evidence(finding, "CC=%s", text_shell_word(arena, cc));
    if (!str_contains(cc, " -"))
        finding->cause = (Cause){CAUSE_VARIABLE, "CC", .replacement = compiler};
    finding->remedy = compiler ? str_format(arena, "export CC=%s", text_shell_word(arena, compiler)) : "unset CC";
    diagnosis_explain(diagnosis, finding, build);
}

static void judge_helpers(Diagnosis *diagnosis, const TorchFacts *torch)
{
    Finding *finding;
    if (torch->missing_python_header) {
        finding = finding_add(diagnosis->findings, FINDING_LIBRARY_MISSING, SEVERITY_ERROR,
                              "Python's headers, which PyTorch's extensions include, are not installed");
        finding->subject = "Python.h";
        finding_evidence(finding, "%s is absent", torch->missing_python_header);
        finding_remedy(finding, "install this Python's development package: python3-dev, or python3-devel");
    }
    if (torch->lacks_ninja) {
        finding = finding_add(diagnosis->findings, FINDING_LIBRARY_MISSING, SEVERITY_WARNING,
                              "PyTorch's load() and load_inline() need ninja; only a setup.py builds without it");
        finding->subject = "ninja";
        finding_evidence(finding, "ninja is not on PATH");
        finding_remedy(finding, "%s -m pip install ninja, and have its folder on PATH", python_word(diagnosis));
        if (torch->ninja_folder) {
            finding->cause = (Cause){CAUSE_MISSING_ENTRY, "PATH", torch->ninja_folder};
            finding_evidence(finding, "there is one beside %s", torch->python);
            finding_remedy(finding, "export PATH=%s:\"$PATH\"", text_shell_word(diagnosis->arena, torch->ninja_folder));
        }
        if (diagnosis->observation->workload.project.command.names_torch_builder)
            finding_raise(finding, SEVERITY_ERROR);
    }
}

static void judge_autodetection(Diagnosis *diagnosis, const TorchFacts *torch)
{
    Arena *arena = diagnosis->arena;
    const char *list = env_get(diagnosis->env, TORCH_ARCH_VARIABLE);
    VEC_EACH (need, diagnosis->observation->workload.project.needs)
        if (need->kind == NEED_ARCH && need->certainty == NEED_CERTAIN)
            return;
    const bool hidden = str_equal(env_get(diagnosis->env, "CUDA_VISIBLE_DEVICES"), "");
    if ((diagnosis->facts->driver.gpus.count && !hidden) ||
        !(str_is_empty(list) || arch_setting_for_torch(arena, list, &torch->dialect).request.native))
        return;
    Finding *finding = finding_add(diagnosis->findings, FINDING_ARCH_AUTODETECT_NO_GPU, SEVERITY_WARNING,
                                   "PyTorch's extension builder cannot tell which architecture to build for");
    finding_evidence(finding, "%s, and " TORCH_ARCH_VARIABLE " is %s",
                     hidden ? "CUDA_VISIBLE_DEVICES is empty" : "there is no GPU here",
                     str_is_empty(list) ? "not set" : list);
    const char *asked = arch_list_for_torch(arena, diagnosis->facts->archs.wanted, &torch->dialect);
    if (asked) {
        finding->cause = (Cause){CAUSE_VARIABLE, TORCH_ARCH_VARIABLE, .replacement = asked};
        finding_remedy(finding, "export " TORCH_ARCH_VARIABLE "=%s", text_shell_word(arena, asked));
    }
}

static void detect_builder(Diagnosis *diagnosis)
{
    const TorchFacts *torch = &diagnosis->facts->torch;
    if (!version_is_known(torch->cuda))
        return;
    Finding *no_nvcc = findings_find(diagnosis->findings, FINDING_NVCC_NOT_FOUND);
    if (no_nvcc && !diagnosis->facts->nvcc.place.path && !diagnosis->observation->stack.in_root)
        no_nvcc->remedy = toolkit_to_install(diagnosis->arena, torch);
    judge_pip(diagnosis, torch);
    judge_nvcc_place(diagnosis);
    judge_cxx_version(diagnosis, torch);
    if (torch->lacks_cxx)
        add_missing_cxx(diagnosis);
    judge_cc(diagnosis);
    judge_layout(diagnosis);
    judge_library_headers(diagnosis, torch);
    judge_helpers(diagnosis, torch);
    judge_autodetection(diagnosis, torch);
}

const Detector torch_detectors[] = {
    {.detect = detect_torch, .order = ORDER_REQUIREMENTS + 20},
    {.detect = detect_builder, .order = ORDER_REQUIREMENTS + 21},
    {.detect = detect_stale_locks, .order = ORDER_REQUIREMENTS + 22},
    {.detect = detect_empty_home, .order = ORDER_MIXES + 11},
    {0},
};
