#include "diagnose/log/advice.h"

#include "base/text.h"
#include "diagnose/log/mpi_names.h"
#include "diagnose/log/names.h"
#include "diagnose/needs.h"
#include "diagnose/packages.h"
#include "formats/releases.h"

#include <assert.h>
#include <string.h>

typedef struct {
    Arena *arena;
    const LogCause *cause;
    const Node *remedies;
    const char *subject;
    Row history;        /* of the subject, or empty */
    const Facts *facts; /* the machine's, or as many as the log shows */
    Version newest;     /* the last release that the machine's project can be built with, or unknown */
} RemedyContext;

/* The line that showed a clue, or NULL. */
static const char *clue_text(const LogCause *cause, const char *name)
{
    VEC_EACH (clue, cause->clues)
        if (str_equal(clue->name, name))
            return clue->line;
    assert(!"remedies.yaml names a clue that clues.yaml lacks");
    return NULL;
}

static const char *capture(const RemedyContext *context, const char *text, const char *pattern)
{
    return text && pattern ? str_capture(context->arena, text, pattern) : NULL;
}

static const char *release_of_arch(const RemedyContext *context, bool last)
{
    Arch arch;
    if (!arch_parse_one(context->subject, &arch))
        return NULL;
    const ReleaseRange range = release_range_of(arch);
    const Version release = last ? range.last : range.first;
    return release.major ? version_release(context->arena, release) : NULL;
}

static const char *fill(const RemedyContext *context, const char *text, const Node *entry);
static const char *value_of(const RemedyContext *context, const char *name, const Node *entry);

/* What an entry's `line` finds: in the message, or with `in`, in the line of that clue. */
static const char *found_in_line(const RemedyContext *context, const Node *entry)
{
    const char *clue = node_text(entry, "in");
    return capture(context, clue ? clue_text(context->cause, clue) : context->cause->text, node_text(entry, "line"));
}

/* "until: last" holds if the toolkit's release is at most the one in the blank {last}, and fails if either is unknown.
 */
static bool releases_hold(const RemedyContext *context, const Node *entry)
{
    static const struct {
        const char *key;
        bool earlier, same, later;
    } demands[] = {{"before", true, false, false}, {"until", true, true, false}, {"since", false, true, true}};
    const Version version = context->facts->nvcc.version;
    for (size_t i = 0; i < COUNT_OF(demands); i++) {
        const char *blank = node_text(entry, demands[i].key);
        if (!blank)
            continue;
        const char *bound = value_of(context, blank, entry);
        const int order = version_compare(version_of(version.major, version.minor), version_parse(bound));
        const bool holds = order < 0 ? demands[i].earlier : order > 0 ? demands[i].later : demands[i].same;
        if (!bound || !version_is_known(version) || !holds)
            return false;
    }
    return true;
}

static bool demands_hold(const RemedyContext *context, const Node *entry)
{
    const char *when = node_text(entry, "when"), *unless = node_text(entry, "unless");
    const char *subject = node_text(entry, "subject");
    return (!when || clue_text(context->cause, when)) && (!unless || !clue_text(context->cause, unless)) &&
           (!subject || capture(context, context->subject, subject)) &&
           (!node_text(entry, "line") || found_in_line(context, entry)) && releases_hold(context, entry);
}

/* The first entry of a list whose demands hold and whose blanks can all be filled. */
static const char *choose(const RemedyContext *context, const char *list)
{
    const Node *entries = node_member(context->remedies, list);
    if (!entries)
        return NULL;
    VEC_EACH (each, entries->children) {
        const Node *entry = *each;
        const char *said = demands_hold(context, entry)
                               ? fill(context, entry->text ? entry->text : node_text(entry, "say"), entry)
                               : NULL;
        if (said)
            return said;
    }
    return NULL;
}

/* A subject may be a header, a -l name or a package. Without any, the message names it, as in CUDA::cublas. */
static StrList libraries_named(const RemedyContext *context)
{
    Arena *arena = context->arena;
    const StrList known = cuda_library_names(arena);
    StrList names = {0};
    VEC_EACH (subject, context->cause->subjects) {
        const CudaLibrary *library = cuda_library_of_header(*subject);
        library = library ? library : cuda_library_of_link(*subject);
        if (library || str_equal(*subject, "nv/target"))
            strlist_push_new(arena, &names, library ? library->name : "thrust");
    }
    const char *text = names.count ? "" : str_lower(arena, context->cause->text);
    VEC_EACH (name, known)
        if (capture(context, text, str_format(arena, "(?:^|[^a-z/])(?:lib)?%s", *name)))
            strlist_push_new(arena, &names, *name);
    return names;
}

static StrList variables_named(const RemedyContext *context)
{
    StrList names = {0};
    VEC_EACH (subject, context->cause->subjects)
        if (capture(context, *subject, "^\\w+_[A-Z]+$"))
            strlist_push(context->arena, &names, *subject);
    return names;
}

/* Fills {get-libraries}, and {get-package X}, {get-toolkit X} and {get-g++ X}, where X names another blank. */
static const char *line_that_gets(const RemedyContext *context, const char *what, const Node *entry)
{
    Arena *arena = context->arena;
    const Facts *facts = context->facts;
    if (str_equal(what, "libraries")) {
        const StrList names = libraries_named(context);
        return names.count && version_is_known(facts->nvcc.version)
                   ? packages_install_libraries(arena, facts, names, context->newest)
                   : NULL;
    }
    const char *blank = str_after(what, " "), *value = blank ? value_of(context, blank, entry) : "";
    if (!value)
        return NULL;
    if (str_starts(what, "package"))
        return packages_get_third_party(arena, facts, value);
    return str_starts(what, "g++") ? packages_get_compiler(arena, facts, version_parse(value).major)
                                   : packages_get_toolkit(arena, facts, version_parse(value), (StrList){0});
}

static const char *if_any(const char *text)
{
    return *text ? text : NULL;
}

/* NULL when the log does not tell. */
static const char *value_of(const RemedyContext *context, const char *name, const Node *entry)
{
    const Row *history = &context->history;
    if (str_equal(name, "subject"))
        return node_text(entry, "subject") ? capture(context, context->subject, node_text(entry, "subject"))
                                           : if_any(context->subject);
    if (str_equal(name, "it"))
        return found_in_line(context, entry);
    if (str_equal(name, "first"))
        return *history->fields[NAME_KEY] ? if_any(history->fields[NAME_FIRST]) : release_of_arch(context, false);
    if (str_equal(name, "last"))
        return version_is_known(context->cause->last_release)
                   ? version_release(context->arena, context->cause->last_release)
                   : release_of_arch(context, true);
    if (str_equal(name, "changed"))
        return if_any(history->fields[NAME_CHANGED]);
    if (str_equal(name, "before-change"))
        return version_release(context->arena, release_before(version_parse(history->fields[NAME_CHANGED])));
    if (str_equal(name, "release"))
        return version_release(context->arena, context->facts->nvcc.version);
    if (str_equal(name, "stubs") && context->facts->libraries.own_stubs)
        return text_shell_word(context->arena, context->facts->libraries.own_stubs);
    if (str_equal(name, "libraries"))
        return if_any(strlist_join(context->arena, libraries_named(context), ","));
    if (str_equal(name, "variables"))
        return if_any(strlist_join(context->arena, variables_named(context), ", "));
    if (str_starts(name, "get-"))
        return line_that_gets(context, name + strlen("get-"), entry);
    return choose(context, name);
}

static const char *fill(const RemedyContext *context, const char *text, const Node *entry)
{
    Buf filled = {.arena = context->arena};
    for (const char *blank; (blank = strchr(text, '{'));) {
        const size_t length = strcspn(blank, "}");
        const char *value = value_of(context, str_slice(context->arena, blank + 1, length - 1), entry);
        if (!value)
            return NULL;
        buf_append(&filled, text, (size_t)(blank - text));
        buf_add(&filled, value);
        text = blank + length + 1;
    }
    buf_add(&filled, text);
    return buf_text(&filled);
}

/* The log comes first, since the build may have taken another toolkit than the one that was examined. */
static const Facts *facts_for(Arena *arena, const LogCause *cause, const Facts *machine)
{
    const char *line = clue_text(cause, "cuda-release");
    const Version release = version_parse(
        line ? str_capture(arena, line, "(?i)(?:cuda[-/]|release |NVIDIA |found [a-z ]*version ')(\\d+\\.\\d)") : NULL);
    if (machine && (!version_is_known(release) || (version_is_known(machine->nvcc.version) &&
                                                   !version_release_differs(release, machine->nvcc.version))))
        return machine;
    Facts *facts = ARENA_NEW(arena, Facts);
    facts->packages = machine ? machine->packages : (PackageFacts){INSTALLER_APT, .lacks_root = true};
    facts->packages.toolkit_is_read_only = true;
    if (!machine && clue_text(cause, "conda"))
        facts->packages.conda = "conda";
    facts->nvcc.version = release;
    facts->nvcc.layout = clue_text(cause, "wheel-toolkit") ? LAYOUT_PIP
                         : clue_text(cause, "debian-nvcc") ? LAYOUT_DEBIAN
                         : clue_text(cause, "conda")       ? LAYOUT_CONDA
                                                           : LAYOUT_NVIDIA;
    return facts;
}

/* Remedies are pasted into shells, and a log may be a stranger's. */
static const char *plain_subject(Arena *arena, const LogCause *cause)
{
    const char *subject =
        cause->subjects.count ? str_capture(arena, cause->subjects.items[0], "^(?:[\\w./+-]|::)+$") : NULL;
    return subject ? subject : "";
}

/* Many a shell has no CUDA_HOME, and there $CUDA_HOME/include would name /include. */
static const char *with_toolkit_named(const RemedyContext *context, const char *remedy)
{
    Arena *arena = context->arena;
    const NvccFacts *nvcc = &context->facts->nvcc;
    if (!str_contains(remedy, "$CUDA_HOME") || str_capture(arena, remedy, "CUDA_HOME(?:=| at )"))
        return remedy;
    if (nvcc->root && nvcc->layout == LAYOUT_NVIDIA)
        return str_replace(arena, remedy, "$CUDA_HOME", text_shell_word(arena, nvcc->root));
    return str_format(arena, "%s\nFirst set CUDA_HOME to the toolkit's top folder, if it is not set.", remedy);
}

const char *advice_remedy(Arena *arena, const LogCause *cause, const Observation *machine)
{
    RemedyContext context = {arena, cause, vocabulary_read(arena, "remedies"), plain_subject(arena, cause),
                             .facts = facts_for(arena, cause, machine ? &machine->facts : NULL)};
    if (machine)
        context.newest = needs_last_release(&machine->workload.project);
    if (cause->names_cuda)
        table_find(names_open(), context.subject, &context.history);
    const char *remedy = choose(&context, cause->rule->name);
    /* Only a check of the machine can show that there is a cure. */
    return str_replace(arena, with_toolkit_named(&context, remedy ? remedy : cause->rule->remedy), "`cucanary fix`",
                       "`cucanary` to see whether it has a fix");
}

void advice_give(Arena *arena, const Signatures *signatures, const LogErrors *errors, Lookup lookup, LogCause *cause)
{
    for (size_t clue = 0; clue < signatures->clue_names.count; clue++)
        VEC_PUSH(arena, &cause->clues,
                 (LogClue){str_copy(arena, signatures->clue_names.items[clue]),
                           errors->clues >> clue & 1 ? str_copy(arena, errors->clue_quotes[clue].text) : NULL});
    const char *subject = plain_subject(arena, cause);
    Row row;
    cause->names_cuda = lookup_concerns_names(lookup) && table_find(names_open(), subject, &row);
    if (cause->names_cuda)
        cause->note = names_history(arena, &row, lookup);
    else if (lookup_concerns_mpi(lookup) && mpi_names_find(mpi_names_open(), subject, lookup, &row))
        cause->note = mpi_names_history(arena, &row, lookup);
    cause->remedy = advice_remedy(arena, cause, NULL);
}
