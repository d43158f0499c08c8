/* Puts a GPU that the toolkit knows into the variable, option or file that holds the architectures. */
#include "repair/build/proposer.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/options.h"
#include "repair/build/build_options.h"
#include "search/complaints.h"
#include "search/step.h"

#include <stdlib.h>
#include <string.h>

/* 70 or 7.0, by itself or as in sm_70 and VOLTA70. */
#define NUMBER "(?<![\\d.])([2-9]\\.?\\d)(?![\\d.])"

typedef struct {
    Failure *failure;
    Arena *arena;
    Candidates *candidates;
    int gpu, oldest; /* the architecture to build for, and the oldest that the toolkit knows */
    bool is_a_guess;
} Retargeting;

/* The first GPU that the user asked for, or else the first of this machine. 0 if none is known. */
static int known_gpu(const Observation *observation)
{
    if (observation->workload.archs.named.count)
        return observation->workload.archs.named.items[0].number;
    VEC_EACH (node, observation->workload.against)
        VEC_EACH (gpu, node->gpus)
            return gpu->arch;
    return observation->facts.driver.gpus.count ? observation->facts.driver.gpus.items[0].arch : 0;
}

static int number_of(Arena *arena, const char *spelled)
{
    return spelled ? (int)strtol(str_replace(arena, spelled, ".", ""), NULL, 10) : 0;
}

static const char *spelled_like(Arena *arena, int number, const char *model)
{
    return strchr(model, '.') ? str_format(arena, "%d.%d", number / 10, number % 10) : str_format(arena, "%d", number);
}

/* "50 70 80" becomes "80". The GPU is added, spelled like the first item that was dropped, if the rest lacks it. A GPU
 * that is only a guess is added only if nothing is left. */
static const char *retargeted(const Retargeting *target, const char *value)
{
    Arena *arena = target->arena;
    const char *separator = strchr(value, ';') ? ";" : strchr(value, ',') && !strchr(value, '=') ? "," : " ";
    const StrList items = *separator == ' ' ? options_in_text(arena, value) : str_split(arena, value, separator);
    const char *replacement = NULL;
    StrList kept = {0};
    bool has_any = false, has_gpu = false;
    VEC_EACH (item, items) {
        const char *spelled = str_capture(arena, *item, NUMBER);
        const int number = number_of(arena, spelled);
        has_any |= number >= target->oldest;
        has_gpu |= number == target->gpu;
        if (!number || number >= target->oldest)
            strlist_push(arena, &kept, *item);
        else if (!replacement)
            replacement = str_replace(arena, *item, spelled, spelled_like(arena, target->gpu, spelled));
    }
    if (replacement && !(target->is_a_guess ? has_any : has_gpu))
        strlist_push(arena, &kept, replacement);
    return strlist_join(arena, kept, separator);
}

/* `first` may be NULL. */
static void offer(const Retargeting *target, const Change *first, const Change *change, bool names_the_gpu)
{
    enum { MOST_TRIED = 8 };
    if (!change || target->candidates->count >= MOST_TRIED)
        return;
    Change marked = *change;
    marked.evidence = EVIDENCE_SEEN;
    marked.guessed_gpu = target->is_a_guess && names_the_gpu ? target->gpu : 0;
    Changes changes = first ? changes_of(target->arena, first) : (Changes){0};
    VEC_PUSH(target->arena, &changes, change_new(target->arena, marked));
    candidates_add(target->failure, target->candidates, changes, TRY_ON_COMMAND);
}

static void offer_holders_of(const Retargeting *target, BuildOptions options, int refused)
{
    Arena *arena = target->arena;
    const char *pattern = str_format(arena, "(?<![\\d.])%d\\.?%d(?![\\d.])", refused / 10, refused % 10);
    VEC_EACH (option, options)
        if (str_capture(arena, option->value, pattern)) {
            const char *value = retargeted(target, option->value);
            const char *gpu = str_format(arena, "%d\\.?%d", target->gpu / 10, target->gpu % 10);
            offer(target, NULL, build_option_set(target->failure, option, value),
                  str_capture(arena, value, gpu) && !str_capture(arena, option->value, gpu));
        }
}

/* As Kokkos has them: one switch for each, with the number at the end of its name. */
static void offer_switches(const Retargeting *target, BuildOptions options, int refused)
{
    const Change *off = NULL;
    VEC_EACH (option, options)
        if (!off && refused && str_ends(option->name, str_format(target->arena, "%d", refused)) &&
            str_fits(option->value, "ON On on TRUE 1"))
            off = build_option_set(target->failure, option, "OFF");
    VEC_EACH (option, options)
        if (option->is_boolean && str_ends(option->name, str_format(target->arena, "%d", target->gpu)) &&
            !str_fits(option->name, "*AMD* *VEGA* *ARM*"))
            offer(target, off, build_option_set(target->failure, option, "ON"), true);
}

/* CUDA_ARCHITECTURES=All holds no number, and the project expands it. It does not show its spelling, so each is tried.
 */
static void offer_options_by_name(const Retargeting *target, BuildOptions options)
{
    Arena *arena = target->arena;
    const StrList spellings = STRLIST(arena, spelled_like(arena, target->gpu, "."),
                                      spelled_like(arena, target->gpu, ""), str_format(arena, "sm_%d", target->gpu));
    VEC_EACH (option, options) {
        if (option->holder != HELD_BY_CACHE || option->is_boolean || str_starts(option->name, "CMAKE_") ||
            str_capture(arena, option->value, NUMBER) ||
            !str_capture(arena, option->name, "(?i)(?:CUDA|GPU|NVCC)_(?:ARCH(?:S|ITECTURES?)?|COMPUTE)(?:_|$)"))
            continue;
        VEC_EACH (spelled, spellings)
            offer(target, NULL, build_option_set(target->failure, option, *spelled), true);
    }
}

static void offer_usual_names(const Retargeting *target, const char *complaints)
{
    Failure *failure = target->failure;
    Arena *arena = target->arena;
    const char *number = str_format(arena, "%d", target->gpu);
    const char *named = str_capture(arena, complaints, "\\b([A-Z][A-Z_]*_ARCH(?:S|ITECTURES?|_LIST)?)\\b");
    const bool is_torchs =
        str_equal(named, "TORCH_CUDA_ARCH_LIST") || str_contains(failure->run.output, "cpp_extension.py");
    if (is_torchs)
        offer(target, NULL, &(Change){CHANGE_SET, "TORCH_CUDA_ARCH_LIST", spelled_like(arena, target->gpu, ".")}, true);
    else if (named)
        offer(target, NULL, build_option_supply(failure, named, number), true);
    if (failure_is_configured(failure) && !str_equal(named, "CMAKE_CUDA_ARCHITECTURES"))
        offer(target, NULL, build_option_supply(failure, "CMAKE_CUDA_ARCHITECTURES", number), true);
    /* Of two -arch options, nvcc takes the last. */
    const Change last =
        change_appending(arena, failure->env, "NVCC_APPEND_FLAGS", str_format(arena, "-arch=sm_%s", number));
    if (str_contains(strlist_join(arena, failure->step->argv, " "), " -arch"))
        offer(target, NULL, &last, true);
}

/* Adds the numbers of the architectures that a file gives nvcc and the toolkit has dropped. Returns whether it has any.
 */
static bool add_dropped_in(const Retargeting *target, const char *path, StrList *numbers)
{
    Arena *arena = target->arena;
    const StrList lines = str_split(arena, file_text(arena, path), "\n");
    bool has_any = false;
    VEC_EACH (line, lines) {
        const bool has_flags = str_fits(*line, "*arch* *code*") && !str_starts(str_trim(arena, *line), "#");
        for (const char *rest = has_flags ? *line : NULL, *name;
             (name = str_capture(arena, rest, "(?:sm|compute)_\\d\\d\\b")); rest = str_after(rest, name))
            if (number_of(arena, str_after(name, "_")) < target->oldest) {
                strlist_push_new(arena, numbers, str_after(name, "_"));
                has_any = true;
            }
    }
    return has_any;
}

/* The last resort, for "-arch=sm_30" in setup.py: a line with which the user edits the project's own files. sed keeps
 * each as NAME.orig, so a file that has such a copy already is left alone. */
static void offer_to_edit(const Retargeting *target)
{
    Arena *arena = target->arena;
    const char *here = path_absolute(arena, ".");
    const char *tree = path_real(arena, target->failure->build->shell->workload.project.command.folder);
    const StrList read = build_files_read(target->failure);
    StrList files = {0}, numbers = {0};
    VEC_EACH (path, read) {
        const bool is_near = here[1] && path_is_inside(*path, here);
        if ((is_near || (tree && path_is_inside(*path, tree))) && !path_link_target(arena, *path) &&
            !str_contains(*path, "-packages/") && !path_exists(str_format(arena, "%s.orig", *path)) &&
            add_dropped_in(target, *path, &numbers))
            strlist_push_new(arena, &files, is_near ? *path + strlen(here) + 1 : *path);
    }
    StrList words = STRLIST(arena, "sed", "-i.orig", "-E",
                            str_format(arena, "/arch|code/s/(sm|compute)_(%s)\\b/\\1_%d/g",
                                       strlist_join(arena, numbers, "|"), target->gpu));
    strlist_extend(arena, &words, files);
    if (!files.count)
        return;
    /* Typed a second time, sed would overwrite the copies with the edited files. */
    const char *line =
        str_format(arena, "{ test -e %s || %s; }", text_shell_word(arena, str_format(arena, "%s.orig", files.items[0])),
                   text_shell_line(arena, words));
    const Change edit = {CHANGE_RUN_FIRST, .value = line, .evidence = EVIDENCE_SEEN,
                         .guessed_gpu = target->is_a_guess ? target->gpu : 0};
    candidates_add_one(target->failure, target->candidates, edit, TRY_ON_COMMAND);
    target->candidates->items[target->candidates->count - 1].is_needed_anyway = true;
}

static void propose_architecture(Failure *failure, Candidates *candidates)
{
    Arena *arena = failure->arena;
    const Observation *observation = failure->build->machine->observation;
    const ArchList supported = observation->facts.archs.supported;
    const char *complaints = complaints_in(arena, failure->run.output);
    const FindingId id = failure_cause(failure)->rule->id;
    const bool is_asked_for =
        step_kind(failure->step) != STEP_COMPILATION && step_kind(failure->step) != STEP_LINK &&
        str_capture(arena, complaints, "(?i)_ARCH|gpu (?:architecture|generation)|compute capability");
    if (!supported.count || (id != FINDING_ARCH_REMOVED && id != FINDING_ARCH_AUTODETECT_NO_GPU && !is_asked_for))
        return;
    const int gpu = known_gpu(observation), oldest = supported.items[0].number;
    const Retargeting target = {failure, arena, candidates, gpu ? gpu : observation->facts.nvcc.default_arch,
                                oldest,  !gpu};
    const int refused =
        id == FINDING_ARCH_REMOVED
            ? number_of(arena, str_capture(arena, failure_cause(failure)->text, "(?:compute_|sm_|\\()" NUMBER))
            : 0;
    /* Such a GPU needs another toolkit. */
    if (target.gpu < oldest)
        return;
    const BuildOptions options = build_options_read(failure);
    if (refused)
        offer_holders_of(&target, options, refused);
    VEC_EACH (candidate, *candidates)
        candidate->is_needed_anyway = true;
    offer_switches(&target, options, refused);
    offer_usual_names(&target, complaints);
    offer_options_by_name(&target, options);
    if (refused)
        offer_to_edit(&target);
}

const Proposer architecture_proposer = {propose_architecture, TURN_ARCHITECTURE,
                                        .also_for = BLAME_SOURCE | BLAME_TOOLKIT, .only_choices = true};
