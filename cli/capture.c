#include "cli/capture.h"

#include "base/file.h"
#include "check/capture.h"
#include "cli/output.h"
#include "repair/cures.h"
#include "report/document.h"
#include "report/examination.h"
#include "report/redact.h"
#include "report/saved.h"
#include "report/tree.h"
#include "run/isolated.h"

#include <stdio.h>

void capture_attach(const Session *session, const Examination *examination)
{
    const Invocation *invocation = session->invocation;
    json_t *capture = capture_new(examination, &invocation->policy), *fixable = json_array();
    VEC_EACH (finding, examination->findings.list)
        if ((*finding)->cure != CURE_NONE)
            json_array_append_new(fixable, json_string(catalogue_rule((*finding)->id)->name));
    json_object_set_new(capture, "fixable", fixable);
    json_object_set_new(capture, "options", tree_texts(session_options_to_repeat(session)));
    json_object_set_new(capture, "strict", json_boolean(invocation->options.strict));
    json_object_set_new(capture, "scratch", tree_text(session->workspace.scratch));
    report_hide_secrets(invocation->arena, capture, examination->observation->stack.env);
    json_object_set_new(invocation->report, "capture", capture);
}

static bool replays_alike(Arena *arena, json_t *capture)
{
    const Examination *examination = capture_judge(arena, capture, &(Error){0});
    return examination && capture_agrees(capture, examination);
}

static json_t *redacted(const Invocation *invocation, const json_t *capture, RedactStyle style)
{
    json_t *copy = tree_kept_by(invocation->arena, json_deep_copy(capture));
    report_redact(invocation->arena, copy, invocation->env, invocation_nodes(invocation), style);
    return copy;
}

Status capture_write(Invocation *invocation, Status status)
{
    Arena *arena = invocation->arena;
    json_t *whole = tree_kept_by(arena, json_incref(json_object_get(invocation->report, "capture")));
    json_object_del(invocation->report, "capture");
    if (!whole || invocation->error.kind)
        return status;
    json_object_set(whole, "host", json_object_get(invocation->report, "host"));
    json_object_set(whole, "checked", json_object_get(invocation->report, "checked"));
    /* Redacts inside longer names too, unless that changes the findings, as it would for a user called cuda or
     * nvidia. */
    json_t *capture = redacted(invocation, whole, REDACT_TO_REPLAY_JOINED);
    if (!replays_alike(arena, capture))
        capture = redacted(invocation, whole, REDACT_TO_REPLAY);
    if (!replays_alike(arena, capture))
        fputs("cucanary: without its names the capture gives other findings; send a report with it\n", stderr);
    return output_to_file(arena, invocation->options.capture, tree_dump(arena, capture), &invocation->error)
               ? status
               : error_status(invocation);
}

/* A few cures read the toolkit's files, which a replay lacks, so the capture's own list of fixable findings counts
 * too. */
static void advise(const json_t *capture, const Examination *examination)
{
    Arena *arena = examination->findings.arena;
    const StrList fixable = tree_get_texts(arena, capture, "fixable");
    const char *nvcc = examination->observation->facts.nvcc.place.path;
    cures_assess(examination);
    VEC_EACH (finding, examination->findings.list)
        if ((*finding)->cure == CURE_NONE && strlist_has(fixable, catalogue_rule((*finding)->id)->name))
            (*finding)->cure = CURE_FOLDER;
    if (nvcc)
        cures_advise(examination, nvcc, tree_get_texts(arena, capture, "options"));
}

typedef struct {
    Invocation *invocation;
    json_t *capture;
} Replay;

static Status judge(Invocation *invocation, json_t *capture)
{
    const Examination *examination = capture_judge(invocation->arena, capture, &invocation->error);
    json_t *report = invocation->report;
    if (!examination)
        return STATUS_BAD_INPUT;
    advise(capture, examination);
    report_add_examination(report, examination);
    if (tree_get_text(capture, "scratch"))
        tree_substitute(json_object_get(report, "findings"), (Substitution){tree_get_text(capture, "scratch"), "$TMP"});
    json_object_set_new(report, "host", json_string("<host>"));
    json_object_set_new(report, "seconds", json_real(0));
    json_object_set(report, "checked", json_object_get(capture, "checked"));
    json_object_set_new(report, "replayed",
                        json_pack("{so sb}", "version", tree_text(tree_get_text(capture, "version")), "same_findings",
                                  capture_agrees(capture, examination)));
    invocation->options.strict |= json_is_true(json_object_get(capture, "strict"));
    return conclude_examination(invocation, examination);
}

static const char *answer_in_child(void *context)
{
    const Replay *replay = context;
    Invocation *invocation = replay->invocation;
    const Status status = judge(invocation, replay->capture);
    return tree_dump(invocation->arena, json_pack("{si so sO}", "status", status, "problem",
                                                  tree_text(invocation->error.kind ? invocation->error.message : NULL),
                                                  "report", invocation->report));
}

Status capture_replay(Invocation *invocation)
{
    enum { PATIENCE_SECONDS = 20 };
    Arena *arena = invocation->arena;
    const char *path = invocation->options.replay;
    const StrList others =
        options_as_arguments(arena, &invocation->given, OPTIONS_EXAMINE & ~(unsigned)(OPTIONS_OUTPUT | OPTIONS_STRICT));
    if (others.count || invocation->options.capture)
        return usage_error(invocation, "--replay examines nothing here, so it takes no %s",
                           others.count ? others.items[0] : "--capture");
    size_t size;
    const char *bytes =
        file_read(arena, str_equal(path, "-") ? "/dev/stdin" : path, SAVED_SIZE_LIMIT, &size, &invocation->error);
    json_t *capture = bytes ? tree_kept_by(arena, document_parse(arena, path, bytes, size, &invocation->error)) : NULL;
    /* Judged in a child process: detectors trust the facts, and an edited capture could crash them. */
    const char *text = capture ? isolated_run(arena, answer_in_child, &(Replay){invocation, capture}, PATIENCE_SECONDS,
                                              &invocation->error)
                               : NULL;
    if (invocation->error.kind)
        return error_status(invocation);
    const json_t *answer = text ? tree_kept_by(arena, json_loads(text, 0, NULL)) : NULL;
    const char *problem =
        answer ? tree_get_text(answer, "problem") : "its facts are incomplete or contradict each other";
    const char *version = tree_get_text(capture, "version");
    if (problem && version && !str_equal(version, CUCANARY_VERSION))
        return usage_error(invocation, "%s: %s; it was saved by cucanary %.20s", path, problem, version);
    if (problem)
        return usage_error(invocation, "%s: %s", path, problem);
    json_object_update(invocation->report, json_object_get(answer, "report"));
    return (Status)json_integer_value(json_object_get(answer, "status"));
}
