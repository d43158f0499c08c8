/* Faults of the host compiler, and clashes between its headers and nvcc. */
#include "diagnose/diagnosis.h"

#include "base/text.h"
#include "diagnose/packages.h"
#include "diagnose/signature.h"
#include "formats/releases.h"

static const char *what_to_install(const Diagnosis *diagnosis, bool clash)
{
    Arena *arena = diagnosis->arena;
    const HostFacts *host = &diagnosis->facts->host;
    const bool older = clash && host->compiler.vendor == VENDOR_GCC;
    const int gcc = older ? host->compiler.version.major - 1 : host->newest_gcc;
    /* Where g++ is merely absent, the distribution's g++ of the same version as its gcc is the one to install. */
    const bool is_absent = !clash && host->compiler.accepted != ANSWER_NO && host->on_path.accepted != ANSWER_NO;
    const char *own = str_capture(arena, host->compiler.run ? host->compiler.run->output : "", "^gcc version ([0-9]+)");
    const int beside = is_absent && own ? version_parse(own).major : 0;
    const bool apt = diagnosis->facts->packages.installer == INSTALLER_APT;
    const char *line = packages_get_compiler(arena, diagnosis->facts, beside && (!gcc || beside < gcc) ? beside : gcc);
    if (!is_absent && gcc)
        return str_format(arena, "install g++ %d or older\n%s", gcc, line);
    return str_format(arena, "install g++\n%s\nor, as root: %s", line,
                      !apt     ? "install the package gcc-c++"
                      : beside ? str_format(arena, "apt install g++ g++-%d", beside)
                               : "apt install g++");
}

/* Says which installed compiler to use instead, or which to install. */
static void advise_compiler(const Diagnosis *diagnosis, Finding *finding)
{
    Arena *arena = diagnosis->arena;
    const HostFacts *host = &diagnosis->facts->host;
    const bool clash = host->compiler.accepted == ANSWER_YES && !host->missing_linker;
    const Compiler *best = NULL;
    bool some_accepted = false;
    VEC_EACH (other, host->others) {
        some_accepted |= other->accepted == ANSWER_YES;
        if (!best && (clash ? other->gets_past : other->accepted) == ANSWER_YES)
            best = other;
        if (other->gets_past == ANSWER_NO)
            finding_evidence(finding, "it fails with %s too", compiler_label(arena, other));
    }
    finding->cause = (Cause){CAUSE_HOST_COMPILER, .chosen_by_user = host->chosen_by != NULL};
    if (host->chosen_by)
        finding_evidence(finding, "it was chosen by %s, so fix will not replace it", host->chosen_by);
    if (!best) {
        finding_remedy(finding, "no other installed compiler %s: %s",
                       some_accepted ? "was seen to do better" : "is accepted by this toolkit",
                       what_to_install(diagnosis, clash));
        return;
    }
    finding_remedy(finding, "use %s, %s: nvcc -ccbin %s (CUDAHOSTCXX for CMake)", compiler_label(arena, best),
                   clash ? "with which it compiles" : "which this toolkit accepts", text_shell_word(arena, best->path));
}

static Finding *add_refused(Diagnosis *diagnosis, const Compiler *compiler)
{
    Arena *arena = diagnosis->arena;
    const Facts *facts = diagnosis->facts;
    /* The first counts: icpx is refused by its name, and then as a clang too. */
    const char *refusal =
        str_capture(arena, compiler->acceptance_run->output, "-- (unsupported [^!\\n]*|[^!\\n]* is not supported)");
    const bool clang = str_contains(refusal, "clang version"), gcc = !refusal || str_contains(refusal, "GNU version");
    Finding *finding = finding_add(diagnosis->findings,
                                   clang ? FINDING_HOST_CLANG_TOO_NEW
                                   : gcc ? FINDING_HOST_GCC_TOO_NEW
                                         : FINDING_HOST_COMPILER_UNSUPPORTED,
                                   SEVERITY_WARNING, "CUDA %s does not support %s",
                                   version_release(arena, facts->nvcc.version), compiler_label(arena, compiler));
    finding_evidence(finding, "nvcc runs %s", compiler->path);
    if (!clang && !gcc) {
        finding_evidence(finding, "%s/crt/host_config.h says: %s", facts->headers.crt, refusal);
        return finding;
    }
    finding_evidence(finding, "%s/crt/host_config.h accepts %s up to %d", facts->headers.crt, clang ? "clang" : "gcc",
                     clang ? facts->host.newest_clang : facts->host.newest_gcc);
    const Version accepting = release_accepting(clang, compiler->version.major);
    if (version_compare(accepting, version_of(facts->nvcc.version.major, facts->nvcc.version.minor)) > 0)
        finding_evidence(finding, "CUDA %s is the first to accept this compiler", version_text(arena, accepting));
    if (facts->host.check_disabled)
        finding_evidence(finding, "-allow-unsupported-compiler only switches the check off");
    return finding;
}

static Finding *add_unusable(Diagnosis *diagnosis, const HostFacts *host)
{
    Arena *arena = diagnosis->arena;
    const Compiler *compiler = &host->compiler;
    Finding *finding;
    if (compiler->run && str_contains(compiler->run->output, "cc1plus")) {
        finding = finding_add(diagnosis->findings, FINDING_CC1PLUS_MISSING, SEVERITY_ERROR,
                              "the host compiler cannot compile C++");
        const char *major = str_capture(arena, compiler->run->output, "^gcc version ([0-9]+)");
        finding_evidence(finding, "%s has no cc1plus, which comes with the g++ of its own version%s%s", compiler->path,
                         major ? ": g++-" : "", major ? major : "");
        if (env_get(diagnosis->env, "GCC_EXEC_PREFIX"))
            finding_evidence(finding, "GCC_EXEC_PREFIX=%s tells gcc where to look for it: unset that first",
                             env_get(diagnosis->env, "GCC_EXEC_PREFIX"));
        return finding;
    }
    finding =
        finding_add(diagnosis->findings, FINDING_HOST_COMPILER_NOT_FOUND, SEVERITY_ERROR, "nvcc has no host compiler");
    if (compiler->run && !host->missing_linker)
        finding_evidence(finding, "%s does not work: %s", compiler->path, run_first_error(arena, compiler->run));
    else
        finding_evidence(finding, "nvcc runs '%s', which is not found",
                         compiler->run ? host->missing_linker : compiler->command);
    return finding;
}

/* nvcc never reads CUDAHOSTCXX, so only CMake's builds meet this compiler. */
static void detect_cmake_compiler(Diagnosis *diagnosis, const HostFacts *host)
{
    const Compiler *compiler = &host->for_cmake;
    if (!compiler->command || (compiler->path && compiler->accepted != ANSWER_NO))
        return;
    Finding *finding = compiler->path
                           ? add_refused(diagnosis, compiler)
                           : finding_add(diagnosis->findings, FINDING_HOST_COMPILER_NOT_FOUND, SEVERITY_WARNING,
                                         "CMake would give nvcc a host compiler that does not exist");
    finding->subject = "CUDAHOSTCXX";
    finding_raise(finding, diagnosis_severity(diagnosis, CAPABILITY_CMAKE));
    /* A cure may unset a CUDAHOSTCXX that names nothing. It leaves one that names a real compiler to the user. */
    if (!compiler->path)
        finding->cause = (Cause){CAUSE_VARIABLE, "CUDAHOSTCXX"};
    diagnosis_explain(diagnosis, finding, canary_find(diagnosis->observation, CANARY_CMAKE));
    finding_evidence(finding, "only under CMake, because CUDAHOSTCXX names %s", compiler->command);
    finding_remedy(finding, "export CUDAHOSTCXX=%s, or unset it",
                   text_shell_word(diagnosis->arena, host->compiler.path));
}

static void detect_host_compiler(Diagnosis *diagnosis)
{
    const NvccFacts *nvcc = &diagnosis->facts->nvcc;
    const HostFacts *host = &diagnosis->facts->host;
    const Compiler *compiler = &host->compiler;
    Finding *finding = NULL;
    if (!version_is_known(nvcc->version) || !compiler->command || (compiler->run && compiler->run->end != RUN_EXITED))
        return;
    if (findings_find(diagnosis->findings, FINDING_COMPILER_CACHE_UNUSABLE) && !run_passed(compiler->run))
        return;
    if (findings_find(diagnosis->findings, FINDING_TOOL_LACKS_LIBRARY) && compiler->run &&
        str_contains(compiler->run->output, "while loading shared libraries"))
        return;
    /* Debian's shim refuses to run anything when the only gcc is too new. */
    if (compiler->accepted == ANSWER_NO || host->on_path.accepted == ANSWER_NO)
        finding = add_refused(diagnosis, compiler->accepted == ANSWER_NO ? compiler : &host->on_path);
    else if (!run_passed(compiler->run) || host->missing_linker)
        finding = add_unusable(diagnosis, host);
    if (!finding) {
        detect_cmake_compiler(diagnosis, host);
        return;
    }
    if (!host->check_disabled)
        finding->severity = SEVERITY_ERROR;
    advise_compiler(diagnosis, finding);
    diagnosis_explain(diagnosis, finding, canary_find(diagnosis->observation, CANARY_HOST_COMPILER));
    diagnosis_explain_set(diagnosis, finding, FAILURES_OF_NVCC, host->check_disabled ? "error" : "ost compiler");
}

static void describe_glibc_clash(const Diagnosis *diagnosis, Finding *finding)
{
    const Facts *facts = diagnosis->facts;
    const char *glibc = version_text(diagnosis->arena, facts->host.compiler.glibc);
    finding_evidence(
        finding, "glibc %s declares new maths functions noexcept, and %s/crt/math_functions.h declares them without",
        glibc ? glibc : "here", facts->headers.crt);
    finding_remedy(finding,
                   "use a newer toolkit (13.0 for glibc 2.41, 13.2 for 2.42); another host compiler does not help");
    finding->cause = (Cause){CAUSE_TOOLKIT_HEADER};
}

/* Whether nvcc's front end rejected a host header. In the intrinsics canary, any of its errors means that. */
static bool clash_in(const Diagnosis *diagnosis, const Canary *canary, FindingId *id)
{
    SignatureMatch match;
    if (!canary->failure || canary->failure->end != RUN_EXITED)
        return false;
    const bool matched = signature_judge(diagnosis->arena, canary->failure->output, &match);
    *id = matched && catalogue_rule(match.id)->is_header_clash ? match.id : FINDING_GCC_INTRINSICS_UNKNOWN;
    return (matched && catalogue_rule(match.id)->is_header_clash) ||
           (canary->id == CANARY_INTRINSICS && str_contains(canary->failure->output, "): error"));
}

/* Under --quick, or behind another fault, nothing is compiled that could show the clash, so the facts decide. */
static void predict_glibc_clash(Diagnosis *diagnosis)
{
    const StrList clashes = diagnosis->facts->headers.glibc_clashes;
    if (!clashes.count || canary_status(diagnosis->observation, CANARY_COMPILE_LINK) != CANARY_SKIP)
        return;
    Finding *finding = finding_add_titled(diagnosis->findings, FINDING_GLIBC_C23_MATH_NOEXCEPT, SEVERITY_ERROR);
    describe_glibc_clash(diagnosis, finding);
    finding_evidence(finding, "they are %s", strlist_join(diagnosis->arena, clashes, ", "));
}

static void detect_header_clashes(Diagnosis *diagnosis)
{
    const Facts *facts = diagnosis->facts;
    predict_glibc_clash(diagnosis);
    VEC_EACH (canary, diagnosis->observation->canaries) {
        FindingId id;
        if (!diagnosis_is_open(diagnosis, *canary) || (*canary)->area != AREA_CUDA ||
            !clash_in(diagnosis, *canary, &id))
            continue;
        if ((*canary)->id == CANARY_INTRINSICS && id == FINDING_GLIBC_FLOATN)
            id = FINDING_GCC_INTRINSICS_UNKNOWN;
        Finding *finding = findings_find(diagnosis->findings, id);
        if (!finding) {
            finding = finding_add_titled(diagnosis->findings, id, SEVERITY_WARNING);
            finding_evidence(finding, "CUDA %s with %s", version_release(diagnosis->arena, facts->nvcc.version),
                             compiler_label(diagnosis->arena, &facts->host.compiler));
            if (id == FINDING_GLIBC_C23_MATH_NOEXCEPT) {
                describe_glibc_clash(diagnosis, finding);
            } else {
                advise_compiler(diagnosis, finding);
                finding_remedy(finding, "%s\n%s", catalogue_rule(id)->remedy, finding->remedy);
            }
        }
        diagnosis_explain(diagnosis, finding, *canary);
    }
}

const Detector host_detectors[] = {
    {.detect = detect_host_compiler, .order = ORDER_COMPILER},
    {.detect = detect_header_clashes, .order = ORDER_TOOLKIT + 30},
    {0},
};
