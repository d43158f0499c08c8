#include "check/capture.h"

#include "base/json.h"
#include "formats/variables.h"
#include "probe/saved_observation.h"

#include <string.h>

#define FORMAT_KEY "cucanary_capture"

/* All that the findings say, as one text that can be compared. */
static const char *judgement_of(Arena *arena, const Observation *observation)
{
    Arena *scratch = arena_new();
    const Findings findings = diagnose(scratch, observation);
    Buf text = {.arena = arena};
    VEC_EACH (finding, findings.list)
        buf_format(&text, "%d %d %s %s %s\n", (*finding)->id, (*finding)->severity, (*finding)->summary,
                   strlist_join(scratch, (*finding)->evidence, "\n"), (*finding)->remedy);
    arena_free(scratch);
    return buf_text(&text);
}

static Stack without(Arena *arena, Stack stack, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        stack.env = env_with(arena, stack.env, names[i], NULL);
        stack.before_modules = env_with(arena, stack.before_modules, names[i], NULL);
    }
    return stack;
}

/* Removes each variable of `names` whose removal changes no finding, found by bisection. That spares us a list of the
 * variables that detectors read. */
static void drop_unread(Arena *arena, Observation *observation, const char *judgement, const char *const *names,
                        size_t count)
{
    Observation smaller = *observation;
    smaller.stack = without(arena, observation->stack, names, count);
    if (str_equal(judgement_of(arena, &smaller), judgement)) {
        *observation = smaller;
    } else if (count > 1) {
        drop_unread(arena, observation, judgement, names, count / 2);
        drop_unread(arena, observation, judgement, names + count / 2, count - count / 2);
    }
}

/* An environment holds passwords, and much else that is nobody's business. */
static void trim_environment(Arena *arena, Observation *observation)
{
    StrList entries = strlist_copy(arena, observation->stack.env.entries), secret = {0}, doubtful = {0};
    strlist_extend(arena, &entries, observation->stack.before_modules.entries);
    VEC_EACH (entry, entries) {
        const char *name = str_slice(arena, *entry, strcspn(*entry, "="));
        if (env_is_secret(observation->stack.env, name) || env_is_secret(observation->stack.before_modules, name))
            strlist_push_new(arena, &secret, name);
        else if (!variable_has(name, VARIABLE_CAPTURED))
            strlist_push_new(arena, &doubtful, name);
    }
    observation->stack = without(arena, observation->stack, secret.items, secret.count);
    drop_unread(arena, observation, judgement_of(arena, observation), doubtful.items, doubtful.count);
}

/* What a preprocessor prints when it works is long, is the toolkit's own text, and is in the facts. */
static void drop_long_outputs(json_t *tree)
{
    enum { LONGEST_KEPT = 4 << 10 };
    size_t index;
    const char *key;
    json_t *child, *output = json_object_get(tree, "output");
    if (json_string_length(output) > LONGEST_KEPT && !json_object_get(tree, "code") && !json_object_get(tree, "end")) {
        json_string_set(output, "");
        json_object_del(tree, "output_size");
    }
    json_array_foreach (tree, index, child)
        drop_long_outputs(child);
    json_object_foreach (tree, key, child)
        drop_long_outputs(child);
}

static json_t *list_findings(const Examination *examination)
{
    json_t *list = json_array();
    VEC_EACH (finding, examination->findings.list)
        json_array_append_new(list, json_pack("{ss ss}", "id", catalogue_rule((*finding)->id)->name, "severity",
                                              severity_name((*finding)->severity)));
    return list;
}

json_t *capture_new(const Examination *examination, const Policy *policy)
{
    Arena *arena = examination->findings.arena;
    Observation observation = *examination->observation;
    trim_environment(arena, &observation);
    json_t *saved = observation_save(arena, &observation);
    drop_long_outputs(saved);
    return json_pack("{si ss so s{so so so} so}", FORMAT_KEY, CAPTURE_FORMAT, "version", CUCANARY_VERSION, "findings",
                     list_findings(examination), "policy", "path", tree_text(policy->path), "cuda",
                     tree_text(policy->cuda), "ignore", tree_texts(policy->ignore), "observation", saved);
}

/* Release 0.2.0 wrote format 1 without a number. */
static bool is_of_known_format(const json_t *capture, Error *error)
{
    const json_t *number = json_object_get(capture, FORMAT_KEY);
    const json_int_t format = number ? json_integer_value(number) : 1;
    if (format < 1)
        return error_set(error, ERROR_INPUT, "'" FORMAT_KEY "' is not the number of a format");
    return format <= CAPTURE_FORMAT ||
           error_set(error, ERROR_INPUT,
                     "a capture of format %lld needs a newer cucanary: this one reads up to format %d",
                     (long long)format, CAPTURE_FORMAT);
}

const Examination *capture_judge(Arena *arena, json_t *capture, Error *error)
{
    const json_t *saved = json_object_get(capture, "policy");
    const Policy policy = {.path = tree_get_text(saved, "path"),
                           .ignore = tree_get_texts(arena, saved, "ignore"),
                           .cuda = tree_get_text(saved, "cuda")};
    if (!is_of_known_format(capture, error))
        return NULL;
    if (!json_is_object(json_object_get(capture, "observation"))) {
        error_set(error, ERROR_INPUT, "not a capture; save one with 'cucanary check --capture FILE'");
        return NULL;
    }
    const Observation *observation = observation_load(arena, json_object_get(capture, "observation"), error);
    return observation ? examination_of(arena, observation, &policy) : NULL;
}

bool capture_agrees(const json_t *capture, const Examination *examination)
{
    return json_equal(tree_kept_by(examination->findings.arena, list_findings(examination)),
                      json_object_get(capture, "findings"));
}
