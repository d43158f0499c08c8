/* A project that looks for the toolkit's files by itself, and in the wrong place. */
#include "diagnose/diagnosis.h"

#include "base/text.h"
#include "diagnose/home.h"
#include "diagnose/needs.h"

static void describe_file(const Diagnosis *diagnosis, Finding *finding, const HiddenFile *file)
{
    Arena *arena = diagnosis->arena;
    finding_evidence(finding, "%s needs %s, which is in %s", source_place_text(arena, file->need.place),
                     need_label(arena, &file->need), file->folder);
}

static void detect_fixed_nvcc(Diagnosis *diagnosis)
{
    const ProjectHome *home = &diagnosis->observation->workload.project.home;
    if (!diagnosis->facts->needs.lacks_fixed_nvcc)
        return;
    Finding *finding = finding_add(diagnosis->findings, FINDING_NVCC_NOT_FOUND, SEVERITY_ERROR,
                                   "the build runs an nvcc that does not exist");
    finding->subject = home->fixed_nvcc;
    finding->source = home->nvcc_place.file;
    finding_evidence(finding, "%s runs %s", source_place_text(diagnosis->arena, home->nvcc_place), home->fixed_nvcc);
    finding_remedy(finding, "give make the variable that holds that path, as in: make NVCC=%s",
                   text_shell_word(diagnosis->arena, diagnosis->facts->nvcc.place.path));
}

/* The surest file that a home of the usual layout would give. */
static const HiddenFile *missed_in_home(const Facts *facts)
{
    const HiddenFile *missed = NULL;
    VEC_EACH (file, facts->needs.hidden)
        if (!str_ends(file->in_home, "cccl") && (!missed || file->need.certainty < missed->need.certainty))
            missed = file;
    return facts->needs.home.is_complete || toolkit_is_system_wide(&facts->nvcc) ? NULL : missed;
}

/* As with CUDAPATH ?= /usr/local/cuda after `module load cuda`: what was examined is then not what builds. */
static bool detect_other_home(Diagnosis *diagnosis)
{
    Arena *arena = diagnosis->arena;
    const HomeState *home = &diagnosis->facts->needs.home;
    const NvccFacts *nvcc = &diagnosis->facts->nvcc;
    const ProjectHome *wanted = &diagnosis->observation->workload.project.home;
    if (home->is_set || !wanted->fallback || !version_release_differs(home->version, nvcc->version))
        return false;
    Finding *finding =
        finding_add(diagnosis->findings, FINDING_MIXED_TOOLKITS, SEVERITY_WARNING,
                    "the build would take CUDA %s from %s, and not the %s that was examined",
                    version_release(arena, home->version), home->folder, version_release(arena, nvcc->version));
    finding->subject = home->folder;
    finding->cause = (Cause){CAUSE_TOOLKIT_PLACE, wanted->variable};
    finding_evidence(finding, "its makefile takes that folder unless %s is set", wanted->variable);
    finding_remedy(finding, "export %s=%s", wanted->variable, text_shell_word(arena, nvcc->root ? nvcc->root : "DIR"));
    return true;
}

/* nvcc finds its own files, so a home in another layout harms only a build that runs other compilers too. */
static bool detect_home(Diagnosis *diagnosis)
{
    const Facts *facts = diagnosis->facts;
    const Project *project = &diagnosis->observation->workload.project;
    const HomeState *home = &facts->needs.home;
    if (!home->folder)
        return false;
    const HiddenFile *missed = missed_in_home(facts);
    const bool lacks_nvcc = project->home.gives_nvcc && !home->has_nvcc;
    const bool may_miss = !home->is_complete && !toolkit_is_system_wide(&facts->nvcc) &&
                          (project->host.is_used ? !project->host.needs.count : project->system != BUILD_MAKE);
    if (!lacks_nvcc && !missed && !may_miss)
        return false;
    /* A build with no visible default may still work the folder out from where nvcc is. */
    const bool is_known = home->is_set || project->home.fallback || !facts->build.root_is_complete;
    const bool fails = is_known && (lacks_nvcc || (missed && missed->need.certainty == NEED_CERTAIN));
    Finding *finding =
        add_incomplete_home(diagnosis, project->home.variable, fails ? SEVERITY_ERROR : SEVERITY_WARNING);
    if (lacks_nvcc)
        finding_evidence(finding, "%s runs bin/nvcc of that folder",
                         source_place_text(diagnosis->arena, project->home.nvcc_place));
    if (missed)
        describe_file(diagnosis, finding, missed);
    return true;
}

/* One finding for each folder. */
static void add_hidden(Diagnosis *diagnosis, const HiddenFile *file)
{
    const HostCompilerUse *host = &diagnosis->observation->workload.project.host;
    const bool is_header = file->need.kind == NEED_HEADER;
    const Finding same = {.id = FINDING_CUDA_HIDDEN_FROM_COMPILER,
                          .subject = file->in_home,
                          .cause = {CAUSE_TOOLKIT_FOLDER, is_header ? "CPATH" : "LIBRARY_PATH", file->in_home}};
    Finding *finding = findings_match(diagnosis->findings, &same);
    if (!finding) {
        finding = finding_add(diagnosis->findings, same.id, SEVERITY_WARNING,
                              "the build's own compiler is not told of the folder with %s",
                              need_label(diagnosis->arena, &file->need));
        finding->subject = same.subject;
        finding->cause = same.cause;
        finding_remedy(finding, "add %s to %s", file->folder, same.cause.variable);
    }
    if (!(is_header ? host->guesses_includes : host->guesses_libraries))
        finding_raise(finding, need_severity(&file->need));
    describe_file(diagnosis, finding, file);
}

static void detect_project_paths(Diagnosis *diagnosis)
{
    detect_fixed_nvcc(diagnosis);
    if (detect_other_home(diagnosis) || detect_home(diagnosis))
        return;
    VEC_EACH (file, diagnosis->facts->needs.hidden)
        add_hidden(diagnosis, file);
}

const Detector project_paths_detectors[] = {
    {.detect = detect_project_paths, .order = ORDER_MIXES + 56, .needs_toolkit = true},
    {0},
};
