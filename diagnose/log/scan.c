#include "diagnose/log/scan.h"

#include "diagnose/log/complaint.h"
#include "diagnose/log/demangle.h"
#include "diagnose/log/docker.h"
#include "diagnose/log/ending.h"
#include "diagnose/log/mpi_names.h"
#include "diagnose/log/names.h"
#include "diagnose/log/phrases.h"
#include "diagnose/log/record.h"
#include "diagnose/log/repeats.h"
#include "diagnose/log/window.h"

#include <string.h>

enum {
    SUBJECT_SIZE = 512,
    QUOTED_BEFORE_MATCH = 120, /* bytes of a very long line */
    MESSAGES_BEFORE_CACHE = 1000,
    CACHE_SIZE = 1 << 13,
};

/* What matches a view: a line alone, or joined to those that may continue it. */
typedef struct {
    Candidates candidates;
    int strength;
    size_t start, end; /* of the strongest message */
    char subject[SUBJECT_LIMIT];
    Version last_release; /* see ErrorLine */
    bool blames_source;
    bool is_unexplained, has_cause; /* some candidate is `unrecognised`; some names a cause, and needs no clue */
    Mark mark;
} ViewMatch;

/* The best match among a line's views. */
typedef struct {
    uint64_t key; /* in the cache: see repeat_key */
    ViewMatch result;
    size_t lines; /* that its message covers */
    bool is_warning, is_prose, used_next_line;
} LineMatch;

/* A hash table that is emptied when it is full. */
typedef struct {
    uint16_t places[2 * CACHE_SIZE]; /* in `items`, counted from 1 */
    LineMatch items[CACHE_SIZE];
    uint16_t count;
} MatchCache;

typedef struct {
    Arena *arena;
    Signatures *signatures;
    LiteralSearch literals;
    LogErrors *errors;
    Table names, mpi_names, phrases;
    Window window;
    Record record;
    DockerSteps docker;
    long last_counted;   /* a line's number */
    View views[2];       /* the best so far, and the one being tried */
    bool used_next_line; /* for the line being judged */
    long messages;       /* how many lines have matched a cause */
    MatchCache *cache;   /* NULL until there have been many */
} LogScanner;

/* A match counts for the view's first line if it starts there. If the second line holds a whole match too, it is left
 * for that line. After "a.cu(3): error: ...", a match in the wrapped rest of that error also counts. */
static bool find_wording(const Wording *wording, const View *view, PatternMatch *match)
{
    const size_t length = view->ends[view->count - 1];
    if (!pattern_find(wording->pattern, view->text, length, match))
        return false;
    if (match->start >= view->ends[0])
        return view->error_end && (!wording->message->shared || match->start < view->error_end);
    if (view->certain || match->end <= view->ends[0])
        return true;
    const size_t second = view->ends[0] + (view->text[view->ends[0]] == ' ');
    PatternMatch later;
    return !pattern_find(wording->pattern, view->text + second, length - second, &later) ||
           second + later.start >= match->end;
}

static void add_candidate(ViewMatch *result, const Signature *signature, const PatternMatch *match, const char *subject)
{
    if (result->candidates.count < CANDIDATE_LIMIT)
        result->candidates.items[result->candidates.count++] = signature;
    const bool unexplained = signature->rule->id == FINDING_UNRECOGNISED && signature->level != LEVEL_AFTERMATH;
    result->is_unexplained = result->is_unexplained || unexplained;
    result->has_cause =
        result->has_cause || (!unexplained && !signature->when && !signature->unless && !signature->is_inferred);
    /* A signature with `when` may not hold in the end, so it is no reason to prefer this view. */
    const int strength = signature->when ? 1 : signature_strength(signature);
    if (strength <= result->strength)
        return;
    result->strength = strength;
    result->start = match->start;
    result->end = match->end;
    result->blames_source = signature->rule->id == FINDING_NOT_TOOLCHAIN && signature->level == LEVEL_ERROR;
    copy_bounded(result->subject, SUBJECT_LIMIT, subject, SIZE_MAX);
}

/* A clue needs to be seen only once, and some are on every command line. */
static void disable_clue(LogScanner *scanner, const Message *message)
{
    VEC_EACH (wording, scanner->signatures->wordings)
        if (wording->message == message)
            prefilter_disable(&scanner->literals, (unsigned)(wording - scanner->signatures->wordings.items));
}

/* nvcc does not name the function whose arguments it refuses, but quotes the call on the next line. */
static bool next_line_has_changed_name(LogScanner *scanner, Row *row)
{
    Window *window = &scanner->window;
    return window->judged + 1 < window->read &&
           names_find(scanner->names, window_slot(window, 1)->line.text, LOOKUP_CHANGED, row);
}

static bool find_name(LogScanner *scanner, Lookup lookup, const char *subject, Row *row)
{
    scanner->used_next_line |= lookup == LOOKUP_CHANGED;
    return names_find(scanner->names, subject, lookup, row) ||
           (lookup == LOOKUP_CHANGED && next_line_has_changed_name(scanner, row));
}

static void match_signatures(LogScanner *scanner, const Message *message, PatternMatch match, const View *view,
                             ViewMatch *result)
{
    char subject[SUBJECT_SIZE];
    copy_bounded(subject, SUBJECT_SIZE, view->text + match.subject_start, match.subject_end - match.subject_start);
    demangle(subject, sizeof subject);
    Row error, name;
    bool error_sought = false;
    VEC_EACH (each, message->signatures) {
        const Signature *signature = *each;
        if ((signature->subject && !pattern_find(signature->subject, subject, strlen(subject), NULL)) ||
            (signature->line && !pattern_find(signature->line, view->text, view->ends[view->count - 1], NULL)))
            continue;
        if (signature->lookup == LOOKUP_CLASS && !error_sought) {
            error_sought = true;
            if (!phrases_find_cuda_error(scanner->phrases, view->text, subject, &error))
                error = (Row){0};
        }
        if (signature->lookup == LOOKUP_CLASS) {
            if (str_equal(error.fields[PHRASE_CLASS], signature->rule->name))
                add_candidate(result, signature, &match, error.fields[PHRASE_NAME]);
        } else if (lookup_concerns_mpi(signature->lookup)) {
            if (mpi_names_find(scanner->mpi_names, subject, signature->lookup, &name))
                add_candidate(result, signature, &match, name.fields[MPI_ROW_NAME]);
        } else if (signature->lookup) {
            if (!find_name(scanner, signature->lookup, subject, &name))
                continue;
            add_candidate(result, signature, &match, name.fields[NAME_KEY]);
            result->last_release = version_lower(result->last_release, version_parse(name.fields[NAME_LAST]));
        } else if (signature->role == SIGNATURE_CAUSE)
            add_candidate(result, signature, &match, subject);
        else if (signature->role == SIGNATURE_MARK)
            result->mark = signature->mark;
        else
            errors_add_clue(scanner->errors, signature->clue, window_slot(&scanner->window, 0)->line.number,
                            view->text);
        if (signature->role == SIGNATURE_CLUE && !message->shared)
            disable_clue(scanner, message);
    }
}

static void add_class(LogScanner *scanner, const Message *message, const Row *row, PatternMatch match,
                      ViewMatch *result)
{
    const Rule *rule = catalogue_find(row->fields[PHRASE_CLASS]);
    if (rule && rule->id != FINDING_UNRECOGNISED)
        add_candidate(result, signatures_class(scanner->signatures, message, rule), &match, "");
}

/* As in "solver: GPU error: no kernel image is available", where only the end is CUDA's text. */
static void infer_cuda_error(LogScanner *scanner, const View *view, ViewMatch *result)
{
    Row row;
    if (pattern_find(scanner->signatures->about_gpu, view->text, view->ends[view->count - 1], NULL) &&
        phrases_find_cuda_text(scanner->phrases, view->text, &row))
        add_class(scanner, &scanner->signatures->cuda_errors, &row, (PatternMatch){.end = view->ends[0]}, result);
}

static void infer_class(LogScanner *scanner, const Message *message, PatternMatch match, const View *view,
                        ViewMatch *result)
{
    Row row;
    if (phrases_find_message(scanner->phrases, message->tool, view->text + match.end, &row))
        add_class(scanner, message, &row, match, result);
}

static void infer_complaint(LogScanner *scanner, const View *view, ViewMatch *result)
{
    Candidates candidates = {0};
    char subject[SUBJECT_LIMIT];
    complaint_read(scanner->signatures, view->text, &candidates, subject);
    for (size_t i = 0; i < candidates.count; i++)
        add_candidate(result, candidates.items[i], &(PatternMatch){.end = view->ends[0]}, subject);
}

static void match_view(LogScanner *scanner, const View *view, ViewMatch *result)
{
    result->candidates.count = 0;
    result->strength = 0;
    result->mark = MARK_NONE;
    result->last_release = (Version){0};
    result->is_unexplained = result->has_cause = false;
    const Message *found = NULL, *tool = NULL;
    PatternMatch tool_match = {0};
    for (unsigned word = 0; word < COUNT_OF(view->keys.bits); word++)
        for (uint64_t bits = view->keys.bits[word]; bits; bits &= bits - 1) {
            const Wording *wording = &scanner->signatures->wordings.items[word * 64 + (unsigned)__builtin_ctzll(bits)];
            PatternMatch match;
            if (wording->message == found || !find_wording(wording, view, &match))
                continue;
            found = wording->message;
            if (!found->tool) {
                match_signatures(scanner, found, match, view, result);
            } else if (!tool) {
                tool = found;
                tool_match = match;
            }
        }
    if (tool && !result->has_cause)
        infer_class(scanner, tool, tool_match, view, result);
    if (result->is_unexplained && !result->has_cause) {
        infer_cuda_error(scanner, view, result);
        infer_complaint(scanner, view, result);
    }
}

static size_t lines_covered(const View *view, const ViewMatch *result)
{
    size_t lines = 1;
    while (lines < view->count && view->ends[lines - 1] < result->end)
        lines++;
    return lines;
}

/* At equal strength the line alone wins over joined lines, unless they fit more signatures or are sure to be one line.
 */
static bool says_more(const View *view, const ViewMatch *result, const ViewMatch *best)
{
    if (result->strength != best->strength || !result->strength)
        return result->strength > best->strength;
    return result->candidates.count > best->candidates.count || (view->certain && result->end > view->ends[0]);
}

/* Returns the text to quote. */
static const char *match_line(LogScanner *scanner, LineMatch *matched)
{
    ViewMatch *best = &matched->result, result;
    size_t kept = 0;
    Mark mark = MARK_NONE;
    best->strength = 0;
    for (Join join = JOIN_NONE; join <= JOIN_CHARACTERS; join++) {
        View *view = &scanner->views[!kept];
        if (!window_view(&scanner->window, join, view))
            continue;
        match_view(scanner, view, &result);
        mark = mark ? mark : result.mark;
        if (view->count > 1 && result.strength && result.blames_source) {
            view->error_end = view->ends[lines_covered(view, &result) - 1];
            match_view(scanner, view, &result);
        }
        if (says_more(view, &result, best)) {
            *best = result;
            kept = !kept;
        }
    }
    best->mark = mark;
    const View *view = &scanner->views[kept];
    if (best->strength) {
        matched->lines = lines_covered(view, best);
        const size_t length = view->ends[matched->lines - 1];
        matched->is_warning = pattern_find(scanner->signatures->warning, view->text, length, NULL);
        matched->is_prose = pattern_find(scanner->signatures->prose, view->text, length, NULL);
        if (pattern_find(scanner->signatures->noise, view->text, length, NULL))
            best->strength = 0;
    }
    return view->text +
           (best->strength && best->start > 2 * QUOTED_BEFORE_MATCH ? best->start - QUOTED_BEFORE_MATCH : 0);
}

/* Where the key is, or belongs. */
static uint16_t *cache_place(MatchCache *cache, uint64_t key)
{
    if (cache->count == CACHE_SIZE) {
        memset(cache->places, 0, sizeof cache->places);
        cache->count = 0;
    }
    size_t at = key % COUNT_OF(cache->places);
    while (cache->places[at] && cache->items[cache->places[at] - 1].key != key)
        at = (at + 1) % COUNT_OF(cache->places);
    return &cache->places[at];
}

/* One broken header or a thousand ranks can repeat an error a million times. Once a log has shown many messages, a line
 * that differs from an earlier one only in its location gets that line's result. Any other result is put in `room`. */
static const LineMatch *match_or_recall(LogScanner *scanner, LineMatch *room, const char **quote)
{
    const Slot *slot = window_slot(&scanner->window, 0);
    if (!scanner->cache && scanner->messages >= MESSAGES_BEFORE_CACHE)
        scanner->cache = ARENA_NEW(scanner->arena, MatchCache);
    MatchCache *cache = slot->flagged && !slot->line.cut ? scanner->cache : NULL;
    const uint64_t key = cache ? repeat_key(&slot->line, &slot->keys) : 0;
    uint16_t *place = cache ? cache_place(cache, key) : NULL;
    *quote = slot->line.text;
    const LineMatch *earlier = place && *place ? &cache->items[*place - 1] : NULL;
    Row row;
    if (earlier && !(earlier->used_next_line && next_line_has_changed_name(scanner, &row)))
        return earlier;
    *room = (LineMatch){.key = key};
    scanner->used_next_line = false;
    *quote = match_line(scanner, room);
    room->used_next_line = scanner->used_next_line;
    scanner->messages += room->result.strength > 0;
    /* A result that the next line had a part in holds only here. */
    if (place && !earlier && room->lines <= 1 && !(room->used_next_line && next_line_has_changed_name(scanner, &row))) {
        cache->items[cache->count] = *room;
        *place = ++cache->count;
    }
    return room;
}

static void count_line(LogScanner *scanner)
{
    const Slot *slot = window_slot(&scanner->window, 0);
    const char *text;
    LineMatch room;
    const LineMatch *matched = match_or_recall(scanner, &room, &text);
    const ViewMatch *result = &matched->result;
    if (result->mark)
        errors_apply_mark(scanner->errors, result->mark);
    const Record *record = &scanner->record;
    if (result->strength <= slot->covered || record->quotes_source)
        return;
    for (size_t i = 1; i < matched->lines; i++)
        window_slot(&scanner->window, i)->covered = result->strength;
    if (candidates_are_aftermath(&result->candidates) && !scanner->errors->step)
        ending_find_reason(scanner->signatures, &scanner->window, scanner->errors);
    scanner->last_counted = slot->line.number;
    errors_add(scanner->errors, &result->candidates,
               (ErrorLine){slot->line.number, text, result->subject, record->kind,
                           matched->is_warning || record->is_warning, matched->is_prose,
                           .last_release = result->last_release});
}

static bool record_fits(const Record *record, const Signature *signature, const Row *topic)
{
    if (signature->record_kind != record->kind ||
        (signature->lookup && !str_equal(topic->fields[PHRASE_CLASS], signature->rule->name)))
        return false;
    if (!signature->is_inferred)
        return !signature->line || pattern_find(signature->line, record->text, record->length, NULL);
    char words[COMPLAINT_SIZE];
    return pattern_find(signature->line, words, complaint_words(record->text, words), NULL);
}

static void count_record(LogScanner *scanner, const Row *topic)
{
    const Record *record = &scanner->record;
    const bool counted = record->kind == RECORD_PYTHON && scanner->last_counted >= record->line;
    Candidates candidates = {0};
    char subject[SUBJECT_LIMIT] = "";
    VEC_EACH (signature, scanner->signatures->of_records)
        if (candidates.count < CANDIDATE_LIMIT && (!counted || (*signature)->is_inferred) &&
            record_fits(record, *signature, topic))
            candidates.items[candidates.count++] = *signature;
    if (record->kind != RECORD_MPI_HELP && scanner->last_counted >= record->line)
        complaint_read(scanner->signatures, record->text, &candidates, subject);
    if (candidates.count)
        errors_add(scanner->errors, &candidates, (ErrorLine){record->line, record->text, subject, record->kind});
}

static void close_record(LogScanner *scanner)
{
    Record *record = &scanner->record;
    Row topic = {0};
    if (record->kind == RECORD_MPI_HELP)
        phrases_find_help_topic(scanner->phrases, record->text, &topic);
    const bool went_on = record->kind == RECORD_CONFIGURE && !str_contains(record->text, "configure: error");
    if (record->kind && record->length && !record->is_warning && !went_on)
        count_record(scanner, &topic);
    if (str_equal(topic.fields[PHRASE_CLASS], "harmless"))
        errors_tolerate_from(scanner->errors, record->line);
    if (record->kind == RECORD_CMAKE || record->kind == RECORD_PROGRAM)
        errors_quote_record(scanner->errors, record->line, record->text);
    record->kind = RECORD_NONE;
    record->is_warning = record->quotes_source = false;
}

static void follow_records(LogScanner *scanner)
{
    const CleanLine *line = &window_slot(&scanner->window, 0)->line;
    DockerSteps *docker = &scanner->docker;
    docker_follow(docker, line);
    if (scanner->record.kind && (docker->finished || record_ends_before(&scanner->record, line)))
        close_record(scanner);
    if (docker->finished)
        errors_drop_docker_step(scanner->errors, docker->finished);
    scanner->errors->docker_step = docker->current;
    record_add(&scanner->record, line);
}

long log_scan(Arena *arena, Signatures *signatures, LogReader *reader, LogErrors *errors)
{
    LogScanner *scanner = ARENA_NEW(arena, LogScanner);
    Window *window = &scanner->window;
    scanner->arena = arena;
    scanner->signatures = signatures;
    scanner->literals.filter = signatures->prefilter;
    scanner->errors = errors;
    scanner->names = names_open();
    scanner->mpi_names = mpi_names_open();
    scanner->phrases = phrases_open();
    window->starts_message = signatures->starts_message;
    RawLine raw = {0};
    size_t quiet_from = 0; /* no line from this one on is flagged */
    for (bool more = true; more || window->judged < window->read;) {
        more = more && log_reader_next(reader, &raw);
        if (more) {
            Slot *slot = window_push(window, &raw);
            slot->flagged = prefilter_feed(&scanner->literals, slot->line.text, slot->line.length, &slot->keys);
            quiet_from = slot->flagged ? window->read : quiet_from;
        }
        if (window->judged == window->read || (more && window->read - window->judged < JOIN_LIMIT))
            continue;
        follow_records(scanner);
        if (window->judged < quiet_from && window_slot(window, 0)->line.length)
            count_line(scanner);
        window->judged++;
    }
    close_record(scanner);
    errors_finish(errors);
    ending_find_reason(signatures, window, errors);
    ending_judge(signatures, window, errors);
    return raw.number;
}
