#include "report/tree.h"

#include "base/text.h"

json_t *report_new(const char *command, const char *host)
{
    return json_pack("{si ss ss so sn}", "schema", REPORT_SCHEMA, "version", CUCANARY_VERSION, "command", command,
                     "host", tree_text(host), "verdict");
}

void report_set_verdict(json_t *report, bool passed)
{
    json_object_set_new(report, "verdict", json_string(passed ? "pass" : "fail"));
}

json_t *tree_answer(Answer answer)
{
    return answer == ANSWER_UNKNOWN ? json_null() : json_boolean(answer == ANSWER_YES);
}

json_t *tree_compiler(const Compiler *compiler)
{
    if (!compiler->path)
        return json_null();
    return json_pack("{so so so}", "path", tree_text(compiler->path), "vendor",
                     tree_text(compiler->vendor ? vendor_name(compiler->vendor) : NULL), "version",
                     tree_version(compiler->version));
}

json_t *tree_culprit(Cause cause)
{
    const bool is_setting = cause.kind == CAUSE_VARIABLE || cause.kind == CAUSE_ENTRY || cause.kind == CAUSE_FLAG;
    return is_setting ? json_pack("{so so}", "variable", tree_text(cause.variable), "entry", tree_text(cause.entry))
                      : json_null();
}

json_t *tree_finding(const Finding *finding)
{
    const Rule *rule = catalogue_rule(finding->id);
    const Layer layer = finding->layer ? finding->layer : rule->layer ? rule->layer : rule->usual_layer;
    return json_pack("{ss ss so so so sb so so}", "id", rule->name, "severity", severity_name(finding->severity),
                     "summary", tree_text(finding->summary), "evidence", tree_texts(finding->evidence), "remedy",
                     tree_text(finding->remedy), "fixable", finding->cure != CURE_NONE, "culprit",
                     tree_culprit(finding->cause), "layer", tree_text(layer_name(layer)));
}

json_t *tree_findings(const Findings *findings)
{
    json_t *array = json_array();
    VEC_EACH (finding, findings->list)
        json_array_append_new(array, tree_finding(*finding));
    return array;
}

void tree_rewrite(json_t *tree, TextRewriter *rewrite, const void *context)
{
    size_t index;
    const char *key;
    json_t *child;
    if (json_is_string(tree)) {
        Arena *arena = arena_new();
        const char *text = rewrite(arena, json_string_value(tree), context);
        if (text != json_string_value(tree))
            json_string_set(tree, text_valid_utf8(arena, text));
        arena_free(arena);
    }
    json_array_foreach (tree, index, child)
        tree_rewrite(child, rewrite, context);
    json_object_foreach (tree, key, child)
        tree_rewrite(child, rewrite, context);
}

static const char *substituted(Arena *arena, const char *text, const void *context)
{
    const Substitution *change = context;
    if (!*change->from || !str_contains(text, change->from))
        return text;
    return change->whole_word ? text_replace_name(arena, text, change->from, change->to)
                              : str_replace(arena, text, change->from, change->to);
}

void tree_substitute(json_t *tree, Substitution substitution)
{
    tree_rewrite(tree, substituted, &substitution);
}
