#include "check/policy.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/yaml.h"
#include "diagnose/catalogue.h"

#include <string.h>

enum { SITE_CANARY_LIMIT = 64, CONSTRAINT_LIMIT = 1024 };

typedef struct {
    Arena *arena;
    Policy *policy;
    Error *error;
} PolicyParser;

PRINTF_LIKE(3) static bool refuse(const PolicyParser *parser, const Node *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *problem = str_vformat(parser->arena, format, arguments);
    va_end(arguments);
    return error_set(parser->error, ERROR_INPUT, "%s:%d: %s", parser->policy->path, node->line, problem);
}

static const char *key_of(Arena *arena, const Node *node)
{
    return str_replace(arena, str_lower(arena, node->key), "_", "-");
}

static bool is_known_key(const PolicyParser *parser, const Node *node, StrList known)
{
    const char *key = key_of(parser->arena, node);
    return strlist_has(known, key) ||
           refuse(parser, node, "unknown key '%.60s'; did you mean '%s'?", node->key, str_nearest(key, known));
}

static bool is_text_or_texts(const PolicyParser *parser, const Node *node)
{
    bool flat = node->kind != NODE_MAP;
    VEC_EACH (child, node->children)
        flat = flat && (*child)->kind == NODE_TEXT;
    return flat || refuse(parser, node, "'%s' takes a value or a list of values", node->key);
}

bool policy_parse_flag(const char *text, bool *value)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; text && i < COUNT_OF(words); i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *value = i % 2;
            return true;
        }
    }
    return false;
}

typedef struct {
    const char *relation; /* empty for a version that is simply named */
    Version bound;
} Term;
typedef VEC(Term) Terms;

/* ">=12.4, <13" has two terms. A constraint that is not well formed has none. */
static Terms terms_of(Arena *arena, const char *rest)
{
    Terms terms = {0};
    while (*(rest += strspn(rest, " ,"))) {
        const char *relation = str_slice(arena, rest, strspn(rest, "<>=!"));
        rest += strlen(relation);
        rest += strspn(rest, " ");
        const Version bound = version_parse(rest);
        if (!version_is_known(bound) ||
            !strlist_has(STRLIST(arena, "", "=", "==", "!=", "<", "<=", ">", ">="), relation))
            return (Terms){0};
        rest += strspn(rest, "0123456789.");
        VEC_PUSH(arena, &terms, {*relation == '=' ? "" : relation, bound});
    }
    return terms;
}

static bool term_holds(const Term *term, Version cuda)
{
    const int order = version_compare(cuda, term->bound);
    const char first = *term->relation;
    return first == '!' ? order != 0
           : order < 0  ? first == '<'
           : order > 0  ? first == '>'
                        : !first || strchr(term->relation, '=');
}

/* Named versions are alternatives, and every comparison must hold. */
static bool terms_allow(Terms terms, Version cuda)
{
    bool names_any = false, is_named = false;
    VEC_EACH (term, terms) {
        if (*term->relation && !term_holds(term, cuda))
            return false;
        names_any |= !*term->relation;
        is_named |= !*term->relation && term_holds(term, cuda);
    }
    return terms.count && (is_named || !names_any);
}

/* Whether some version is allowed, and each named one is: "12.4, >13" fails. It is enough to try 0, each bound and the
 * version just past it, since the oldest allowed version is among those. */
static bool terms_can_be_met(Arena *arena, Terms terms)
{
    VEC(Version) allowed = {0};
    VEC_EACH (term, terms) {
        const Version at = term->bound;
        const Version edges[] = {
            {0, 0, 0, 3},
            {at.major, at.minor, at.patch, 3},
            {at.major + (at.parts == 1), at.minor + (at.parts == 2), at.patch + (at.parts > 2), 3}};
        for (size_t i = 0; i < COUNT_OF(edges); i++)
            if (terms_allow(terms, edges[i]))
                VEC_PUSH(arena, &allowed, edges[i]);
    }
    VEC_EACH (term, terms) {
        bool met = false;
        VEC_EACH (version, allowed)
            met |= term_holds(term, *version);
        if (!met)
            return false;
    }
    return true;
}

bool policy_allows_cuda(Arena *arena, const Policy *policy, Version cuda)
{
    return !policy->cuda || terms_allow(terms_of(arena, policy->cuda), cuda);
}

static bool read_cuda(const PolicyParser *parser, const Node *node)
{
    Arena *arena = parser->arena;
    const char *constraint = parser->policy->cuda = strlist_join(arena, node_texts(arena, node), ", ");
    if (strlen(constraint) > CONSTRAINT_LIMIT)
        return refuse(parser, node, "'cuda' is past the limit of %d bytes", CONSTRAINT_LIMIT);
    const Terms terms = terms_of(arena, constraint);
    if (!terms.count)
        return refuse(parser, node, "'cuda' takes versions such as \">=12.4, <13\", in quotes");
    return terms_can_be_met(arena, terms) ||
           refuse(parser, node,
                  "'cuda' contradicts itself: every comparison must hold, for each version that it names");
}

static bool read_ignore(const PolicyParser *parser, const Node *node)
{
    Arena *arena = parser->arena;
    StrList ids = {0};
    for (FindingId id = 0; id < FINDING_COUNT; id++)
        strlist_push(arena, &ids, catalogue_rule(id)->name);
    parser->policy->ignore =
        str_split(arena, str_lower(arena, strlist_join(arena, node_texts(arena, node), ",")), ", ");
    VEC_EACH (id, parser->policy->ignore)
        if (!strlist_has(ids, *id))
            return refuse(parser, node, "unknown finding '%.60s'; did you mean '%s'?", *id, str_nearest(*id, ids));
    return true;
}

static bool read_canary_source(const PolicyParser *parser, const Node *node, SiteCanary *canary)
{
    Arena *arena = parser->arena;
    const char *path =
        node->text[0] == '/' ? node->text : path_join(arena, path_parent(arena, parser->policy->path), node->text);
    canary->file_name = str_capture(arena, path, "\\.(cu|cpp|cc|cxx|c|ptx)$");
    if (!canary->file_name)
        return refuse(parser, node, "'%s' must end in .cu, .cpp, .cc, .cxx, .c or .ptx", node->text);
    /* Opening a pipe would wait for ever. */
    if (path_exists(path) && !path_is_file(path))
        return refuse(parser, node, "'%s' is not a regular file", path);
    Error cause = {0};
    strlist_push(arena, &parser->policy->sources, path);
    canary->source = file_read_trusted(arena, path, FILE_TEXT_LIMIT, NULL, &cause);
    if (!canary->source)
        return refuse(parser, node, "%s", cause.message);
    canary->folder = path_absolute(arena, path_parent(arena, path));
    return true;
}

static bool read_canary_key(const PolicyParser *parser, const Node *node, SiteCanary *canary)
{
    Arena *arena = parser->arena;
    if (!is_known_key(parser, node, STRLIST(arena, "name", "source", "code", "flags", "run", "optional")) ||
        !is_text_or_texts(parser, node))
        return false;
    const char *key = key_of(arena, node);
    if (str_equal(key, "flags")) {
        canary->flags = node->text ? text_shell_split(arena, node->text) : node_texts(arena, node);
        return true;
    }
    if (str_is_empty(node->text))
        return refuse(parser, node, "'%s' takes one value", key);
    if (str_equal(key, "name")) {
        canary->name = str_capture(arena, node->text, "^[A-Za-z0-9_][A-Za-z0-9_.+-]{0,63}$");
        return str_equal(canary->name, node->text) ||
               refuse(parser, node, "a canary's name has up to 64 letters, digits and _.+-");
    }
    if (str_equal(key, "run") || str_equal(key, "optional"))
        return policy_parse_flag(node->text, str_equal(key, "run") ? &canary->run : &canary->optional) ||
               refuse(parser, node, "'%s' is true or false", key);
    if (canary->source)
        return refuse(parser, node, "a canary has 'source' or 'code', not both");
    canary->source = node->text;
    return str_equal(key, "code") || read_canary_source(parser, node, canary);
}

static bool read_canaries(const PolicyParser *parser, const Node *list)
{
    if (list->kind == NODE_MAP || !str_is_empty(list->text) || list->children.count > SITE_CANARY_LIMIT)
        return refuse(parser, list, "'canaries' takes a list of at most %d", SITE_CANARY_LIMIT);
    VEC_EACH (entry, list->children) {
        SiteCanary canary = {.file_name = "cu"};
        VEC_EACH (member, (*entry)->children)
            if ((*entry)->kind == NODE_MAP && !read_canary_key(parser, *member, &canary))
                return false;
        if (!canary.name || !canary.source)
            return refuse(parser, *entry, "a canary needs 'name', and 'source' or 'code'");
        VEC_EACH (earlier, parser->policy->canaries)
            if (str_equal(earlier->name, canary.name))
                return refuse(parser, *entry, "two canaries are named '%s'", canary.name);
        canary.file_name = str_format(parser->arena, "site-%s.%s", canary.name, canary.file_name);
        VEC_PUSH(parser->arena, &parser->policy->canaries, canary);
    }
    return true;
}

static bool read_key(const PolicyParser *parser, const Node *node)
{
    Arena *arena = parser->arena;
    Policy *policy = parser->policy;
    const char *key = key_of(arena, node);
    if (str_equal(key, "canaries"))
        return read_canaries(parser, node);
    if (!is_text_or_texts(parser, node))
        return false;
    if (str_equal(key, "ignore"))
        return read_ignore(parser, node);
    if (str_equal(key, "cuda"))
        return read_cuda(parser, node);
    VEC_PUSH(arena, &policy->options, {key, node_texts(arena, node), node->line});
    return true;
}

bool policy_parse(Arena *arena, const char *path, const char *bytes, size_t size, StrList option_names, Policy *policy,
                  Error *error)
{
    *policy = (Policy){.path = path};
    const PolicyParser parser = {arena, policy, error};
    const Node *root = yaml_read(arena, path, bytes, size, error);
    if (!root)
        return false;
    if (root->kind != NODE_MAP)
        return refuse(&parser, root, "a policy is a map of 'key: value' lines");
    StrList known = STRLIST(arena, "ignore", "cuda", "canaries");
    strlist_extend(arena, &known, option_names);
    VEC_EACH (member, root->children)
        if (!is_known_key(&parser, *member, known) || !read_key(&parser, *member))
            return false;
    return true;
}

bool policy_read(Arena *arena, const char *path, StrList option_names, Policy *policy, Error *error)
{
    size_t size;
    /* A policy names programs to run and code to compile. */
    const char *bytes = file_read_trusted(arena, path, YAML_SIZE_LIMIT, &size, error);
    return bytes && policy_parse(arena, path, bytes, size, option_names, policy, error);
}

const char *policy_locate(const char *named, Env env)
{
    static const char system_policy[] = "/etc/cucanary/policy.yaml";
    if (named)
        return named;
    if (!str_is_empty(env_get(env, "CUCANARY_POLICY")))
        return env_get(env, "CUCANARY_POLICY");
    return path_exists(system_policy) ? system_policy : NULL;
}
