/* Faults in finding nvcc, and in its profile. */
#include "diagnose/diagnosis.h"

#include "base/path.h"
#include "base/text.h"
#include "diagnose/packages.h"

static StrList libraries_needed(const Diagnosis *diagnosis)
{
    StrList names = {0};
    VEC_EACH (need, diagnosis->observation->workload.project.needs) {
        const CudaLibrary *library = need->kind == NEED_HEADER ? cuda_library_of_header(need->what)
                                     : need->kind == NEED_LINK ? cuda_library_of_link(need->what)
                                                               : NULL;
        if (library && need->certainty < NEED_OPTIONAL)
            strlist_push_new(diagnosis->arena, &names, library->name);
    }
    return names;
}

static void detect_no_nvcc(Diagnosis *diagnosis)
{
    const NvccPlace *place = &diagnosis->facts->nvcc.place;
    if (place->path)
        return;
    Finding *finding = finding_add(diagnosis->findings, FINDING_NVCC_NOT_FOUND, SEVERITY_ERROR, "no nvcc was found");
    strlist_extend(diagnosis->arena, &finding->evidence, place->tried);
    if (diagnosis->observation->stack.in_root)
        finding_remedy(finding,
                       "paths are inside the image: install a toolkit there, or show it one of the host's with --bind");
    else
        finding_remedy(finding, "%s\nor, if a toolkit is installed, load its module or put its bin folder on PATH",
                       packages_get_toolkit(diagnosis->arena, diagnosis->facts, diagnosis->facts->driver.cuda,
                                            libraries_needed(diagnosis)));
}

static void detect_nvcc(Diagnosis *diagnosis)
{
    Arena *arena = diagnosis->arena;
    const NvccPlace *place = &diagnosis->facts->nvcc.place;
    Finding *finding;
    if (!place->path)
        return;
    if (!diagnosis->facts->nvcc.runnable) {
        finding = finding_add(diagnosis->findings, FINDING_LOST_EXEC_BIT, SEVERITY_ERROR, "nvcc may not be executed");
        finding_evidence(finding, "%s lacks the permission, or is on a noexec mount", place->path);
        finding_remedy(finding, "chmod +x %s", text_shell_word(arena, place->path));
        diagnosis_explain_set(diagnosis, finding, FAILURES_ALL, NULL);
    } else if (place->origin == ORIGIN_VARIABLE || place->origin == ORIGIN_USUAL_PLACE) {
        finding = finding_add(diagnosis->findings, FINDING_NVCC_NOT_ON_PATH, SEVERITY_WARNING,
                              "nvcc is installed, but not on PATH");
        finding_evidence(finding, "%s was found %s", place->path,
                         place->origin == ORIGIN_VARIABLE ? str_format(arena, "through %s", place->variable)
                                                          : "in a usual place");
        finding_remedy(finding, "export PATH=%s:\"$PATH\"", text_shell_word(arena, path_parent(arena, place->path)));
        finding->cause = (Cause){CAUSE_TOOLKIT_PLACE};
    }
}

static void add_missing_profile(Diagnosis *diagnosis)
{
    Arena *arena = diagnosis->arena;
    const Facts *facts = diagnosis->facts;
    const NvccFacts *nvcc = &facts->nvcc;
    const bool builds = canary_status(diagnosis->observation, CANARY_COMPILE_LINK) == CANARY_PASS;
    Finding *finding =
        finding_add(diagnosis->findings, FINDING_PROFILE_MISSING, builds ? SEVERITY_WARNING : SEVERITY_ERROR,
                    "nvcc has no nvcc.profile, so it knows neither its headers nor its tools");
    if (nvcc->link_here) {
        finding->subject = nvcc->link_here;
        finding->cause = (Cause){CAUSE_TOOLKIT_PLACE};
        finding_evidence(finding, "%s/nvcc is a link to %s/nvcc, and nvcc looks for its profile beside the link",
                         nvcc->link_here, nvcc->here);
        finding_remedy(finding, "run the real one: export PATH=%s:\"$PATH\"", text_shell_word(arena, nvcc->here));
    } else if (facts->profile.exists) {
        finding_evidence(finding, "%s exists, but this user cannot read it", facts->profile.path);
        finding_remedy(finding, "as its owner: chmod a+r %s", text_shell_word(arena, facts->profile.path));
        finding->cause = (Cause){CAUSE_PROFILE};
        diagnosis->toolkit_known = false;
    } else {
        finding->cause = (Cause){CAUSE_PROFILE};
        finding_evidence(finding, "%s is absent", facts->profile.path);
        finding_remedy(finding, "%s",
                       facts->headers.own && facts->libraries.own
                           ? diagnosis_reinstall(diagnosis, PART_COMPILER)
                           : "this nvcc is a lone copy: run the one inside its toolkit");
        diagnosis->toolkit_known = false;
    }
    diagnosis_explain_set(diagnosis, finding, FAILURES_OF_NVCC, NULL);
}

static void add_malformed_profile(Diagnosis *diagnosis)
{
    const ProfileFacts *profile = &diagnosis->facts->profile;
    const bool refused = !diagnosis->facts->nvcc.dryrun.commands.count;
    Finding *finding = NULL;
    VEC_EACH (flaw, profile->parsed.flaws) {
        /* On syntax, nvcc has the last word. */
        if ((flaw->kind == FLAW_SYNTAX && !refused) || (finding && finding->evidence.count >= 10))
            continue;
        if (!finding) {
            finding = finding_add(diagnosis->findings, FINDING_PROFILE_MALFORMED, SEVERITY_WARNING,
                                  "nvcc.profile is malformed");
            finding_remedy(finding, "correct or remove line %d of %s", flaw->line, profile->path);
        }
        finding_evidence(finding, "%s:%d %s: %s", profile->path, flaw->line, profile_flaw_text(flaw->kind),
                         text_shorten(diagnosis->arena, flaw->text, 120));
    }
    if (!finding)
        return;
    if (profile_has_flaw(&profile->parsed, FLAW_CARRIAGE_RETURN))
        finding_remedy(finding, "give it Unix line ends: sed -i 's/\\r/\\n/g' %s",
                       text_shell_word(diagnosis->arena, profile->path));
    diagnosis_explain_set(diagnosis, finding, FAILURES_OF_NVCC, NULL);
    diagnosis->toolkit_known &= finding->severity != SEVERITY_ERROR;
}

static void detect_profile(Diagnosis *diagnosis)
{
    const Facts *facts = diagnosis->facts;
    if (facts->nvcc.link_here || (facts->profile.path && !facts->profile.text))
        add_missing_profile(diagnosis);
    add_malformed_profile(diagnosis);
    if (!facts->profile.closed_to_others)
        return;
    Finding *finding = finding_add(diagnosis->findings, FINDING_PROFILE_PRIVATE, SEVERITY_WARNING,
                                   "other users can run this nvcc, but cannot read its profile");
    finding_evidence(finding, "the mode of %s, or of a folder above it, shuts them out", facts->profile.path);
    finding_remedy(finding, "chmod a+r %s", text_shell_word(diagnosis->arena, facts->profile.path));
}

const Detector nvcc_detectors[] = {
    {.detect = detect_no_nvcc, .order = ORDER_STARTING + 10, .on_facts_alone = true},
    {.detect = detect_nvcc, .order = ORDER_STARTING + 20},
    {.detect = detect_profile, .order = ORDER_TOOLKIT},
    {0},
};
