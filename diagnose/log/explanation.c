#include "diagnose/log/explanation.h"

#include "diagnose/log/advice.h"
#include "diagnose/log/scan.h"

#include <stdlib.h>
#include <string.h>

/* A shell reports a death by signal N as this plus N. */
enum { STATUS_OF_SIGNALS = 128, LAST_SIGNAL = 31 };

enum { ANNOUNCED_LINES = 2 };

/* A group of errors, with the signature that holds now that all clues are known. */
typedef struct {
    const ErrorGroup *group;
    const Signature *signature;
    Level level;
    bool folded;
    bool doubted; /* a weak not-toolchain, in a log where an unexplained error mentions CUDA or MPI */
} Explained;

typedef VEC(Explained) ExplainedList;

typedef struct {
    Arena *arena;
    const Signatures *signatures;
    const LogErrors *errors;
    int status;
} ExplainedLog;

/* Lower ranks come first. An error that a rule explains beats an earlier wrapper such as "CMake Error at". */
typedef enum {
    RANK_CAUSE,
    RANK_WEAK_CAUSE,
    RANK_BROAD,
    RANK_COMPLAINT,
    RANK_WEAK_NOT_TOOLCHAIN,
    RANK_SUSPECT,
    RANK_PROSE,
    RANK_INFERRED_NOT_TOOLCHAIN,
    RANK_UNEXPLAINED,
    RANK_DOUBTED,
    RANK_AFTERMATH,
    RANK_WARNING,
} Rank;

static bool says_more(const Signature *a, const Signature *b)
{
    const int difference = signature_strength(a) - signature_strength(b);
    return difference ? difference > 0 : a->specificity > b->specificity;
}

static const Signature *choose_signature(const ErrorGroup *group, ClueSet clues)
{
    const Signature *best = NULL;
    for (size_t i = 0; i < group->candidates.count; i++) {
        const Signature *signature = group->candidates.items[i];
        const bool holds =
            !(signature->when & ~clues) && !(signature->unless & clues) && group->count >= signature->times;
        if (holds && (!best || says_more(signature, best)))
            best = signature;
    }
    return best;
}

static bool is_toolchain(const Explained *error)
{
    return rule_blames_toolchain(error->signature->rule);
}

static bool shows_failure(const Explained *error)
{
    return error->level != LEVEL_WARNING && error->level != LEVEL_SUSPECT;
}

/* A cause that was only inferred accounts for nothing but broad ones, such as mpi-launch-failed. */
static bool follows_from(const Explained *consequence, const Explained *cause)
{
    return (!cause->signature->is_inferred || (consequence->signature->rule->is_broad && !cause->signature->says)) &&
           catalogue_folds_under(consequence->signature->rule->id, cause->signature->rule->id);
}

/* For a fault that stopped nothing. A broad one counts only for the driver, as the program then has no GPU. */
static bool is_worth_a_warning(const Signature *signature)
{
    return rule_blames_toolchain(signature->rule) && signature->level != LEVEL_SUSPECT && !signature->is_inferred &&
           (!signature->rule->is_broad || signature->layer == LAYER_DRIVER);
}

/* "terminate called after throwing ..." only announces the reason that follows it. */
static bool announces(const ErrorGroup *lead_in, const ErrorGroup *later)
{
    return lead_in->record_kind == RECORD_PROGRAM && later->record_kind == RECORD_PROGRAM &&
           later->first.line - lead_in->first.line <= ANNOUNCED_LINES;
}

static bool follows_unexplained(ExplainedList list, const Explained *later)
{
    VEC_EACH (error, list)
        if (error->signature->rule->id == FINDING_UNRECOGNISED && error->level == LEVEL_WEAK &&
            error->group->first.line < later->group->first.line && !announces(error->group, later->group))
            return true;
    return false;
}

/* An `unrecognised` line has LEVEL_ERROR if it mentions CUDA or MPI, and LEVEL_WEAK otherwise. */
static void doubt_not_toolchain(ExplainedList list)
{
    bool named = false;
    VEC_EACH (error, list)
        named = named || (error->signature->rule->id == FINDING_UNRECOGNISED && error->level == LEVEL_ERROR);
    VEC_EACH (error, list)
        error->doubted = error->signature->rule->id == FINDING_NOT_TOOLCHAIN && error->level == LEVEL_WEAK &&
                         (named || (error->signature->is_inferred && follows_unexplained(list, error)));
}

static ExplainedList explain_groups(Arena *arena, const LogErrors *errors, int status)
{
    ExplainedList list = {0};
    for (const ErrorGroup *group = errors->groups; group < errors->groups + errors->count; group++) {
        const Signature *signature = choose_signature(group, errors->clues);
        if (!signature)
            continue;
        const bool harmless = group->build_continued && group->step == errors->step && signature->level == LEVEL_WEAK;
        if (!group->tolerated && !harmless && status != 0)
            VEC_PUSH(arena, &list,
                     (Explained){group, signature, group->is_only_suspect ? LEVEL_SUSPECT : signature->level});
        else if (is_worth_a_warning(signature))
            VEC_PUSH(arena, &list, (Explained){group, signature, LEVEL_WARNING});
    }
    /* nvlink's warning that it skipped a library becomes the error when an undefined reference follows from it. */
    VEC_EACH (cause, list)
        VEC_EACH (consequence, list)
            if (shows_failure(consequence) && follows_from(consequence, cause))
                cause->level = LEVEL_ERROR;
    doubt_not_toolchain(list);
    return list;
}

static Rank rank(const Explained *error)
{
    const Rule *rule = error->signature->rule;
    if (error->level == LEVEL_WARNING)
        return RANK_WARNING;
    if (error->level == LEVEL_AFTERMATH)
        return RANK_AFTERMATH;
    if (rule->id == FINDING_UNRECOGNISED)
        return RANK_UNEXPLAINED;
    if (error->doubted)
        return RANK_DOUBTED;
    if (error->group->is_prose)
        return RANK_PROSE;
    if (error->level == LEVEL_SUSPECT || error->signature->is_last_resort)
        return RANK_SUSPECT;
    if (error->level == LEVEL_ERROR)
        return RANK_CAUSE;
    if (error->signature->is_inferred && !is_toolchain(error))
        return RANK_INFERRED_NOT_TOOLCHAIN;
    if (error->signature->says)
        return RANK_COMPLAINT;
    return rule->is_broad ? RANK_BROAD : is_toolchain(error) ? RANK_WEAK_CAUSE : RANK_WEAK_NOT_TOOLCHAIN;
}

static int compare_ranks(const void *left, const void *right)
{
    const Explained *a = left, *b = right;
    const long lines = a->group->first.line - b->group->first.line;
    return rank(a) != rank(b) ? (int)rank(a) - (int)rank(b) : (lines > 0) - (lines < 0);
}

static Layer layer_of_line(const Signatures *signatures, const char *text)
{
    static const Layer most_distinct_first[] = {
        LAYER_DEVICE_LINK, LAYER_LINK,   LAYER_COMPILE,   LAYER_DOWNLOAD,  LAYER_LOAD,       LAYER_MPI_TRANSPORT,
        LAYER_KERNEL,      LAYER_DRIVER, LAYER_CONFIGURE, LAYER_PACKAGING, LAYER_MPI_LAUNCH, LAYER_PROGRAM,
    };
    for (size_t i = 0; i < COUNT_OF(most_distinct_first); i++)
        if (pattern_find(signatures->layers[most_distinct_first[i]], text, strlen(text), NULL))
            return most_distinct_first[i];
    return LAYER_NONE;
}

/* A line such as "sh: gen: not found" has no layer of its own, but the tool that gives up after it has. */
static Layer layer_of(const ExplainedLog *log, const Explained *error)
{
    const ErrorGroup *group = error->group;
    Layer layer = error->signature->layer;
    layer = layer ? layer : layer_of_line(log->signatures, group->first.text);
    if ((group->record_kind == RECORD_CMAKE || group->record_kind == RECORD_CONFIGURE) && layer != LAYER_DOWNLOAD)
        return LAYER_CONFIGURE;
    const LogErrors *errors = log->errors;
    for (const ErrorGroup *later = group + 1; !layer && later < errors->groups + errors->count; later++)
        if (!later->tolerated)
            layer = layer_of_line(log->signatures, later->first.text);
    return layer ? layer : error->signature->rule->usual_layer;
}

static void add_context(const ExplainedLog *log, ClueSet clues, LogCause *cause)
{
    for (size_t clue = 0; clue < CLUE_LIMIT; clue++) {
        const Quote *quote = &log->errors->clue_quotes[clue];
        if ((clues & log->errors->clues) >> clue & 1 && quote->line != cause->line)
            strlist_push_new(log->arena, &cause->context,
                             str_format(log->arena, "line %ld: %s", quote->line, quote->text));
    }
}

static LogCause describe(const ExplainedLog *log, const Explained *error)
{
    Arena *arena = log->arena;
    const Signature *signature = error->signature;
    LogCause cause = {
        .rule = signature->rule,
        .is_error = error->level != LEVEL_WARNING,
        .line = error->group->first.line,
        .text = str_copy(arena, error->group->first.text),
        .note = signature->note ? str_copy(arena, signature->note) : NULL,
        .layer = layer_of(log, error),
        .followers = -1,
        .is_inferred = signature->is_inferred,
    };
    if (signature->says && !cause.note)
        cause.note = "This is the program's own message, judged by what it names.";
    VEC_EACH (name, signature->alternatives)
        strlist_push(arena, &cause.alternatives, catalogue_find(*name)->name);
    add_context(log, signature->when | (ClueSet)1 << signatures_clue(log->signatures, "docker-step"), &cause);
    return cause;
}

static void fold(Arena *arena, Explained *error, LogCause *cause)
{
    error->folded = true;
    /* A record's lines have been counted already. */
    const bool repeats = error->signature->record_kind && cause->followers >= 0;
    cause->followers += repeats ? 0 : error->group->count;
    if (error->signature->rule != cause->rule)
        return;
    cause->last_release =
        version_lower(cause->last_release, version_lower(error->group->last_release, error->signature->last));
    for (size_t i = 0; i < SUBJECTS_KEPT; i++)
        if (*error->group->subjects[i] && cause->subjects.count < SUBJECTS_KEPT)
            strlist_push_new(arena, &cause->subjects, str_copy(arena, error->group->subjects[i]));
}

static bool belongs_under(const Explained *error, const Explained *cause)
{
    if (error->signature->rule == cause->signature->rule)
        return true;
    if (error->level == LEVEL_WARNING || cause->level == LEVEL_WARNING)
        return false;
    if (follows_from(error, cause) || rank(error) != RANK_CAUSE)
        return true;
    /* After a toolchain fault, the same command's errors in the source are probably caused by it. */
    return !is_toolchain(error) && error->group->step == cause->group->step;
}

static void fold_all_under(Arena *arena, ExplainedList list, const Explained *head, LogCause *cause)
{
    VEC_EACH (error, list)
        if (!error->folded && belongs_under(error, head)) {
            fold(arena, error, cause);
            VEC_EACH (further, list)
                if (!further->folded && follows_from(further, error))
                    fold(arena, further, cause);
        }
}

/* Causes can follow their consequences in a log, as when the output of parallel jobs is mixed. */
static Explained *deepest_cause(ExplainedList list, Explained *error)
{
    VEC_EACH (cause, list)
        if (!cause->folded && rank(cause) == RANK_CAUSE && follows_from(error, cause))
            return deepest_cause(list, cause);
    return error;
}

/* The command failed, and no line says so in words that are known. */
static LogCause describe_silent_failure(const ExplainedLog *log)
{
    const Quote *quote = &log->errors->last_words;
    const Rule *rule = catalogue_rule(FINDING_UNRECOGNISED);
    const Layer layer = layer_of_line(log->signatures, quote->text);
    const int signal = log->status - STATUS_OF_SIGNALS;
    return (LogCause){
        .rule = rule,
        .is_error = true,
        .line = quote->line ? quote->line : 1,
        .text = str_copy(log->arena, quote->text),
        .note = signal > 0 && signal <= LAST_SIGNAL
                    ? str_format(log->arena, "The exit status means signal %d: %s.", signal, strsignal(signal))
                    : "The exit status shows the failure, and these are the command's last words.",
        .layer = layer ? layer : rule->usual_layer,
        .remedy = rule->remedy,
    };
}

static void conclude(const ExplainedLog *log, ExplainedList list, Explanation *explanation)
{
    Arena *arena = log->arena;
    explanation->failed = log->status > 0;
    VEC_EACH (error, list)
        explanation->failed = explanation->failed || shows_failure(error);
    if (list.count)
        qsort(list.items, list.count, sizeof *list.items, compare_ranks);
    if (explanation->failed && (!list.count || list.items[0].level == LEVEL_WARNING))
        VEC_PUSH(arena, &explanation->causes, describe_silent_failure(log));
    VEC_EACH (error, list) {
        if (error->folded || (error->level == LEVEL_SUSPECT && !explanation->failed))
            continue;
        Explained *head = deepest_cause(list, error);
        LogCause cause = describe(log, head);
        fold(arena, head, &cause);
        fold_all_under(arena, list, head, &cause);
        advice_give(arena, log->signatures, log->errors, head->signature->lookup, &cause);
        VEC_PUSH(arena, &explanation->causes, cause);
    }
    const Quote *last = &log->errors->last_words;
    explanation->last_words = last->line ? str_format(arena, "line %ld: %s", last->line, last->text) : NULL;
    explanation->outcome = explanation->failed ? OUTCOME_FAILED
                           : !log->status      ? OUTCOME_SUCCEEDED
                                               : log->errors->ending;
}

bool log_explain_status(Arena *arena, LogReader *reader, int status, Explanation *explanation, Error *error)
{
    Arena *work = arena_new();
    Signatures *signatures = signatures_all();
    LogErrors *errors = ARENA_NEW(work, LogErrors);
    *explanation = (Explanation){.lines = log_scan(work, signatures, reader, errors)};
    conclude(&(ExplainedLog){arena, signatures, errors, status}, explain_groups(work, errors, status), explanation);
    arena_free(work);
    return log_reader_close(reader, error);
}

bool log_explain(Arena *arena, LogReader *reader, bool known_failed, Explanation *explanation, Error *error)
{
    return log_explain_status(arena, reader, known_failed ? 1 : EXIT_STATUS_UNKNOWN, explanation, error);
}
