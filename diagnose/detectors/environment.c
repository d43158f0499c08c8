/* Faults in the user's variables and resources. */
#include "diagnose/diagnosis.h"

#include "base/path.h"
#include "base/text.h"
#include "formats/variables.h"

#include <string.h>

/* What word processors and web pages put in place of - " ' and a space. */
static const char *typographic_character_in(const char *text)
{
    static const char *const characters[][2] = {
        {"\u2013", "an en dash"},           {"\u2014", "an em dash"},       {"\u2010", "a typographic hyphen"},
        {"\u2011", "a typographic hyphen"}, {"\u2212", "a minus sign"},     {"\u201C", "a curly quote"},
        {"\u201D", "a curly quote"},        {"\u201E", "a curly quote"},    {"\u2018", "a curly quote"},
        {"\u2019", "a curly quote"},        {"\u00A0", "a no-break space"}, {"\u200B", "a zero-width space"},
    };
    for (size_t i = 0; i < COUNT_OF(characters); i++)
        if (str_contains(text, characters[i][0]))
            return characters[i][1];
    return NULL;
}

/* A folder's name may hold any character. */
static bool names_a_real_path(const Diagnosis *diagnosis, const char *word)
{
    const char *path = strchr(word, '/');
    return path && (word == path || *word == '-') && seen_path(diagnosis->facts->paths, path);
}

static void detect_malformed_flags(Diagnosis *diagnosis)
{
    const StrList variables = variables_with(diagnosis->arena, VARIABLE_PASTED);
    Finding *finding = NULL;
    bool read_by_nvcc = false;
    VEC_EACH (variable, variables) {
        const StrList words = text_shell_split(diagnosis->arena, env_get(diagnosis->env, *variable));
        VEC_EACH (word, words) {
            const char *character = typographic_character_in(*word);
            if (!character || names_a_real_path(diagnosis, *word))
                continue;
            if (!finding) {
                finding = finding_add(diagnosis->findings, FINDING_MALFORMED_FLAG, SEVERITY_WARNING,
                                      "%s has a typographic character, as pasting from a web page leaves", *variable);
                finding_remedy(finding, "type the flag again, with plain - and \" and spaces");
            }
            finding_evidence(finding, "%s has %s in: %s", *variable, character, *word);
            read_by_nvcc |= variable_has(*variable, VARIABLE_NVCC_FLAGS);
        }
    }
    if (read_by_nvcc)
        diagnosis_explain_set(diagnosis, finding, FAILURES_OF_NVCC, NULL);
}

static void detect_include_order(Diagnosis *diagnosis)
{
    const HeaderFacts *headers = &diagnosis->facts->headers;
    const char *entry = diagnosis_entry_naming(diagnosis, "CPLUS_INCLUDE_PATH", headers->early_libc);
    if (!entry || canary_status(diagnosis->observation, CANARY_COMPILE_LINK) == CANARY_PASS)
        return;
    Finding *finding = finding_add_titled(diagnosis->findings, FINDING_SYSTEM_INCLUDE_FIRST, SEVERITY_ERROR);
    finding->cause = (Cause){CAUSE_ENTRY, "CPLUS_INCLUDE_PATH", entry};
    finding_evidence(finding, "CPLUS_INCLUDE_PATH has %s, which puts it before %s", entry, headers->cxx_library);
    finding_remedy(finding, "remove %s from CPLUS_INCLUDE_PATH; the compiler searches it anyway", entry);
    diagnosis_explain_set(diagnosis, finding, FAILURES_ALL, "include_next");
}

static void detect_tmpdir(Diagnosis *diagnosis)
{
    const TmpdirFacts *tmpdir = &diagnosis->facts->tmpdir;
    const Canary *canary = canary_find(diagnosis->observation, CANARY_TMPDIR);
    Finding *finding;
    if (tmpdir->state == TMPDIR_FINE) {
        if (!tmpdir->noexec)
            return;
        finding = finding_add(
            diagnosis->findings, FINDING_TMPDIR_NOEXEC, SEVERITY_NOTE,
            "nvcc does not mind a noexec temporary folder, but code compiled at run time cannot load from it");
        finding_evidence(finding, "%s is mounted noexec", tmpdir->path);
        return;
    }
    if (tmpdir->state == TMPDIR_FULL) {
        finding = finding_add(diagnosis->findings, FINDING_TMPDIR_FULL, SEVERITY_ERROR, "the temporary folder is full");
        finding_evidence(
            finding,
            "%s has %llu KiB free; nvcc writes there, not on the build's disk, and needs megabytes for each file",
            tmpdir->path, (unsigned long long)tmpdir->free_bytes >> 10);
    } else {
        finding = finding_add(diagnosis->findings, FINDING_TMPDIR_UNUSABLE, SEVERITY_WARNING,
                              "nvcc cannot use its temporary folder");
        finding_evidence(finding, "%s",
                         tmpdir->works || !canary ? "TMPDIR is set but empty, so nvcc writes its files to /"
                                                  : canary->reason);
    }
    if (tmpdir->alternative) {
        finding->cause = (Cause){CAUSE_VARIABLE, "TMPDIR", .replacement = tmpdir->alternative};
        finding_remedy(finding, "export TMPDIR=%s", text_shell_word(diagnosis->arena, tmpdir->alternative));
    }
    diagnosis_explain(diagnosis, finding, canary);
}

static bool is_folder(const Diagnosis *diagnosis, const char *path)
{
    const SeenPath *seen = seen_path(diagnosis->facts->paths, path);
    return seen && seen->is_folder;
}

static void add_malformed_home(Diagnosis *diagnosis, const ToolkitReference *home)
{
    const NvccFacts *nvcc = &diagnosis->facts->nvcc;
    Finding *finding = findings_find(diagnosis->findings, FINDING_CUDA_HOME_MALFORMED);
    if (!finding) {
        finding = finding_add(diagnosis->findings, FINDING_CUDA_HOME_MALFORMED, SEVERITY_WARNING,
                              "%s does not name a toolkit's folder, so builds that use it will not find CUDA",
                              home->variable);
        finding->cause = (Cause){CAUSE_TOOLKIT_PLACE, home->variable};
        if (nvcc->root)
            finding_remedy(finding, "export %s=%s", home->variable, text_shell_word(diagnosis->arena, nvcc->root));
    }
    finding_evidence(finding, "%s=%s %s", home->variable, home->entry,
                     strchr(home->entry, ':')            ? "is written as a list, but must be one folder"
                     : is_folder(diagnosis, home->entry) ? "is a folder inside the toolkit, not its top"
                                                         : "is not a folder");
}

static bool is_malformed_home(const Diagnosis *diagnosis, const ToolkitReference *home)
{
    if (str_equal(home->variable, "CUDACXX"))
        return false;
    return !is_folder(diagnosis, home->entry) ||
           (!version_is_known(home->version) &&
            seen_path(diagnosis->facts->paths, path_join(diagnosis->arena, home->entry, "nvcc")));
}

static void add_disagreeing_home(Diagnosis *diagnosis, const ToolkitReference *home, Severity severity,
                                 Finding **finding)
{
    Arena *arena = diagnosis->arena;
    const NvccFacts *nvcc = &diagnosis->facts->nvcc;
    if (!*finding) {
        *finding = finding_add(diagnosis->findings, FINDING_MIXED_TOOLKITS, severity,
                               "%s names another toolkit than nvcc's, and builds take files from both", home->variable);
        (*finding)->cause = (Cause){CAUSE_TOOLKIT_PLACE, home->variable, .chosen_by_user = severity == SEVERITY_NOTE};
        finding_evidence(*finding, "%s is CUDA %s", nvcc->place.path, version_release(arena, nvcc->version));
        finding_remedy(*finding, "export %s=%s", home->variable,
                       text_shell_word(arena, str_equal(home->variable, "CUDACXX") || !nvcc->root ? nvcc->place.path
                                                                                                  : nvcc->root));
    }
    finding_evidence(*finding, "%s=%s is CUDA %s", home->variable, home->entry, version_release(arena, home->version));
}

static void detect_stale_cudacxx(Diagnosis *diagnosis)
{
    Arena *arena = diagnosis->arena;
    const char *value = env_get(diagnosis->env, "CUDACXX"), *nvcc = diagnosis->facts->nvcc.place.path;
    if (!nvcc || !diagnosis->facts->cudacxx_is_gone)
        return;
    Finding *finding =
        finding_add(diagnosis->findings, FINDING_NVCC_NOT_FOUND, diagnosis_severity(diagnosis, CAPABILITY_CMAKE),
                    "CMake would run an nvcc that does not exist");
    finding->cause = (Cause){CAUSE_TOOLKIT_PLACE, "CUDACXX"};
    finding_evidence(finding, "CUDACXX=%s is not a program", value);
    finding_remedy(finding, "export CUDACXX=%s, or unset it", text_shell_word(arena, nvcc));
    diagnosis_explain(diagnosis, finding, canary_find(diagnosis->observation, CANARY_CMAKE));
}

static void detect_toolkit_variables(Diagnosis *diagnosis)
{
    const NvccFacts *nvcc = &diagnosis->facts->nvcc;
    /* Whoever names an nvcc that is not the one on PATH has not set this shell up for it. */
    const bool elsewhere = nvcc->place.origin == ORIGIN_NAMED && !nvcc->is_on_path;
    Finding *disagreement = NULL;
    detect_stale_cudacxx(diagnosis);
    VEC_EACH (home, diagnosis->facts->homes) {
        if (is_malformed_home(diagnosis, home))
            add_malformed_home(diagnosis, home);
        else if (version_release_differs(home->version, nvcc->version))
            add_disagreeing_home(diagnosis, home, elsewhere ? SEVERITY_NOTE : SEVERITY_WARNING, &disagreement);
    }
}

static void detect_memory(Diagnosis *diagnosis)
{
    const uint64_t for_each_job = (uint64_t)3 << 29;
    const OsFacts *os = &diagnosis->facts->os;
    const int affordable = os->memory < for_each_job ? 1 : (int)(os->memory / for_each_job);
    if (!os->memory || affordable >= os->cpus)
        return;
    Finding *finding = finding_add(diagnosis->findings, FINDING_COMPILER_OUT_OF_MEMORY, SEVERITY_NOTE,
                                   "make -j%d may run out of memory here", os->cpus);
    finding_evidence(finding, "%.1f GiB for %d CPUs, and a large CUDA file takes 1.5 GiB or more to compile",
                     (double)os->memory / (1 << 30), os->cpus);
    finding_remedy(finding, "build with -j%d (MAX_JOBS=%d for PyTorch extensions)", affordable, affordable);
}

const Detector environment_detectors[] = {
    {.detect = detect_malformed_flags, .order = ORDER_STARTING + 30},
    {.detect = detect_tmpdir, .order = ORDER_STARTING + 40},
    {.detect = detect_include_order, .order = ORDER_COMPILER + 10},
    {.detect = detect_toolkit_variables, .order = ORDER_MIXES + 10},
    {.detect = detect_memory, .order = ORDER_ADVICE + 10},
    {0},
};
