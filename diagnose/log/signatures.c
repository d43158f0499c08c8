#include "diagnose/log/signatures.h"

#include "base/embedded.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SHORTEST_LITERAL = 3 };

static const char *const level_names[] = {"error", "weak", "suspect", "warning", "aftermath", NULL};
static const char *const mark_names[MARK_COUNT] = {
    [MARK_TEST] = "test",
    [MARK_TEST_PASSED] = "test-passed",
    [MARK_TESTS_OVER] = "tests-over",
    [MARK_GAVE_UP] = "gave-up",
    [MARK_CMAKE_ERROR] = "cmake-error",
    [MARK_BUILD_CONTINUED] = "build-continued",
    [MARK_NEXT_CHECK] = "next-check",
    [MARK_SUCCEEDED] = "succeeded",
};
static const char *const signature_keys[] = {"text",  "message", "subject",  "line", "when",   "unless", "level",
                                             "times", "rank",    "or",       "note", "record", "lookup", "layer",
                                             "about", "says",    "inferred", "last", NULL};
static const char *const record_names[] = {"none", "cmake", "mpi-help", "python", "configure", "program", NULL};
static const char *const lookup_names[] = {"none",   "class",       "removed",      "added",       "changed", "kept",
                                           "absent", "in-all-mpis", "in-some-mpis", "mpi-changed", NULL};

typedef struct {
    Arena *arena;
    Signatures *signatures;
    StrList message_names; /* of those that the vocabulary defines */
    VEC(Message *) messages;
    LiteralList literals;
    const Node *frames; /* complaints.yaml */
} SignatureLoader;

static void require(bool condition, const char *problem, const char *detail)
{
    if (condition)
        return;
    fprintf(stderr, "cucanary: bug in the log signatures: %s: %s\n", problem, detail ? detail : "(none)");
    abort();
}

static size_t index_of(StrList names, const char *name)
{
    size_t index = 0;
    while (index < names.count && !str_equal(names.items[index], name))
        index++;
    require(index < names.count, "unknown name", name);
    return index;
}

/* The first name is the default. */
static size_t read_choice(const SignatureLoader *loader, const Node *node, const char *key, const char *const *names)
{
    const char *name = node_text(node, key);
    return name ? index_of(strlist_from(loader->arena, names), name) : 0;
}

const Node *vocabulary_read(Arena *arena, const char *name)
{
    const char *path = str_format(arena, "diagnose/vocabulary/%s.yaml", name);
    const char *text = embedded_text(path);
    Error error = {0};
    const Node *document = yaml_read(arena, path, text, strlen(text), &error);
    require(document, "not readable", error.message);
    return document;
}

static void add_wording(SignatureLoader *loader, const Message *message, const char *source)
{
    Signatures *signatures = loader->signatures;
    const unsigned key = (unsigned)signatures->wordings.count;
    require(key < PREFILTER_KEY_LIMIT, "too many wordings", source);
    Pattern *pattern = pattern_new(signatures->patterns, source, false);
    const StrList literals = pattern_literals(pattern);
    require(literals.count, "no literal to search for", source);
    VEC_EACH (literal, literals) {
        require(strlen(*literal) >= SHORTEST_LITERAL, "the longest literal is too short", source);
        VEC_PUSH(loader->arena, &loader->literals, (Literal){*literal, key});
    }
    VEC_PUSH(loader->arena, &signatures->wordings, (Wording){pattern, message});
}

static Message *add_message(SignatureLoader *loader, const char *source)
{
    require(source, "a signature has neither text nor message", NULL);
    Message *message = ARENA_NEW(loader->arena, Message);
    const StrList lines = str_split(loader->arena, source, "\n");
    VEC_EACH (line, lines)
        add_wording(loader, message, *line);
    return message;
}

static Pattern *optional_pattern(const SignatureLoader *loader, const char *source, bool whole)
{
    return source ? pattern_new(loader->signatures->patterns, source, whole) : NULL;
}

static void add_complaint(SignatureLoader *loader, const Node *node, Signature *signature)
{
    const char *about = node_text(node, "about");
    const StrList names = node_texts(loader->arena, node_member(node, "says"));
    Buf frames = {.arena = loader->arena};
    VEC_EACH (name, names) {
        require(node_text(loader->frames, *name), "unknown frame", *name);
        buf_add(&frames, node_text(loader->frames, *name));
    }
    const char *named = str_format(loader->arena, "(?<![\\w.+-])(?<it>%s)(?![\\w+])", about);
    signature->about = optional_pattern(loader, about, false);
    signature->says = optional_pattern(loader, str_replace(loader->arena, buf_text(&frames), "<it>", named), false);
    signature->is_inferred = true;
    VEC_PUSH(loader->arena, &loader->signatures->of_complaints, signature);
}

/* `node` is a map of demands, or just the text. */
static Signature *add_signature(SignatureLoader *loader, const Node *node, SignatureRole role)
{
    VEC_EACH (member, node->children)
        index_of(strlist_from(loader->arena, signature_keys), (*member)->key);
    Signature *signature = ARENA_NEW(loader->arena, Signature);
    signature->role = role;
    signature->subject = optional_pattern(loader, node_text(node, "subject"), true);
    signature->line = optional_pattern(loader, node_text(node, "line"), false);
    StrList names = node_texts(loader->arena, node_member(node, "message"));
    VEC_EACH (name, names) {
        require(loader->messages.items, "unknown message", *name);
        Message *message = loader->messages.items[index_of(loader->message_names, *name)];
        VEC_PUSH(loader->arena, &message->signatures, signature);
    }
    signature->record_kind = (RecordKind)read_choice(loader, node, "record", record_names);
    signature->lookup = (Lookup)read_choice(loader, node, "lookup", lookup_names);
    signature->is_inferred = str_equal(node_text(node, "inferred"), "true");
    if (node_text(node, "about")) {
        add_complaint(loader, node, signature);
    } else if (signature->record_kind) {
        VEC_PUSH(loader->arena, &loader->signatures->of_records, signature);
    } else if (!names.count) {
        Message *message = add_message(loader, node->text ? node->text : node_text(node, "text"));
        VEC_PUSH(loader->arena, &message->signatures, signature);
    }
    signature->specificity = (!names.count || signature->subject) * 2 + (signature->line != NULL) * 2;
    signature->specificity += lookup_concerns_names(signature->lookup) && signature->lookup != LOOKUP_KEPT ? 6 : 0;
    return signature;
}

static ClueSet read_clues(const SignatureLoader *loader, const Node *node)
{
    ClueSet clues = 0;
    const StrList names = node_texts(loader->arena, node);
    VEC_EACH (name, names)
        clues |= (ClueSet)1 << index_of(loader->signatures->clue_names, *name);
    return clues;
}

static int count_clues(ClueSet clues)
{
    return __builtin_popcountll((uint64_t)clues) + __builtin_popcountll((uint64_t)(clues >> 64));
}

static void add_cause(SignatureLoader *loader, const Rule *rule, const Node *node)
{
    Signature *signature = add_signature(loader, node, SIGNATURE_CAUSE);
    const char *times = node_text(node, "times");
    signature->rule = rule;
    signature->level = signature->is_inferred ? LEVEL_WEAK : (Level)read_choice(loader, node, "level", level_names);
    signature->layer = node_member(node, "layer") ? layer_find(node_text(node, "layer")) : rule->layer;
    require(signature->layer || !node_member(node, "layer"), "unknown layer in", rule->name);
    signature->when = read_clues(loader, node_member(node, "when"));
    signature->unless = read_clues(loader, node_member(node, "unless"));
    signature->specificity += count_clues(signature->when) * 4 + (signature->unless != 0);
    signature->specificity += str_equal(node_text(node, "rank"), "first") * 4;
    signature->is_last_resort = str_equal(node_text(node, "rank"), "last");
    signature->last = version_parse(node_text(node, "last"));
    signature->note = node_text(node, "note");
    signature->alternatives = node_texts(loader->arena, node_member(node, "or"));
    require(!times || str_to_long(times, 1, 100, &signature->times), "not a count", times);
    VEC_EACH (name, signature->alternatives)
        require(catalogue_find(*name), "unknown finding", *name);
}

static Pattern *named_pattern(const SignatureLoader *loader, const Node *map, const char *name)
{
    require(node_text(map, name), "missing", name);
    return pattern_new_test(loader->signatures->patterns, node_text(map, name));
}

static void load_tools(SignatureLoader *loader)
{
    const Node *tools = vocabulary_read(loader->arena, "tools");
    VEC_EACH (tool, tools->children) {
        Message *message = add_message(loader, node_text(*tool, "text"));
        message->shared = true;
        message->tool = (*tool)->key;
        message->layer = layer_find(node_text(*tool, "layer"));
        message->classes = arena_alloc(loader->arena, FINDING_COUNT * sizeof *message->classes);
    }
}

static void load_vocabulary(SignatureLoader *loader)
{
    Signatures *signatures = loader->signatures;
    signatures->patterns = pattern_pool_new(loader->arena, vocabulary_read(loader->arena, "words"));
    const Node *messages = vocabulary_read(loader->arena, "messages");
    VEC_EACH (message, messages->children) {
        strlist_push(loader->arena, &loader->message_names, (*message)->key);
        Message *shared = add_message(loader, (*message)->text);
        shared->shared = true;
        VEC_PUSH(loader->arena, &loader->messages, shared);
    }
    const Node *clues = vocabulary_read(loader->arena, "clues");
    require(clues->children.count <= CLUE_LIMIT, "too many", "clues");
    VEC_EACH (clue, clues->children) {
        add_signature(loader, *clue, SIGNATURE_CLUE)->clue = signatures->clue_names.count;
        strlist_push(loader->arena, &signatures->clue_names, (*clue)->key);
    }
    const Node *structure = vocabulary_read(loader->arena, "structure");
    for (Mark mark = MARK_TEST; mark < MARK_COUNT; mark++) {
        const Node *node = node_member(structure, mark_names[mark]);
        require(node, "missing", mark_names[mark]);
        add_signature(loader, node, SIGNATURE_MARK)->mark = mark;
    }
    signatures->noise = named_pattern(loader, structure, "noise");
    signatures->warning = named_pattern(loader, structure, "warning");
    signatures->starts_message = named_pattern(loader, structure, "starts-message");
    signatures->prose = named_pattern(loader, structure, "prose");
    signatures->ended_well = named_pattern(loader, structure, "ended-well");
    signatures->harmless = named_pattern(loader, structure, "harmless");
    signatures->error_word = named_pattern(loader, structure, "error-word");
    signatures->step_begun = named_pattern(loader, structure, "step-begun");
    signatures->final_error = named_pattern(loader, structure, "final-error");
    signatures->about_gpu = named_pattern(loader, structure, "about-gpu");
    signatures->cuda_errors.classes = arena_alloc(loader->arena, FINDING_COUNT * sizeof(Signature *));
    loader->frames = vocabulary_read(loader->arena, "complaints");
    load_tools(loader);
    signatures->unexplained = (Signature){.rule = catalogue_rule(FINDING_UNRECOGNISED), .level = LEVEL_WEAK};
    const Node *layers = vocabulary_read(loader->arena, "layers");
    for (Layer layer = LAYER_DOWNLOAD; layer < LAYER_COUNT; layer++)
        signatures->layers[layer] = named_pattern(loader, layers, layer_name(layer));
}

static Signatures *load_signatures(Arena *arena)
{
    SignatureLoader loader = {.arena = arena, .signatures = ARENA_NEW(arena, Signatures)};
    loader.signatures->arena = arena;
    load_vocabulary(&loader);
    for (FindingId id = 0; id < FINDING_COUNT; id++) {
        const Rule *rule = catalogue_rule(id);
        if (rule->signatures)
            VEC_EACH (node, rule->signatures->children)
                add_cause(&loader, rule, *node);
    }
    loader.signatures->prefilter = prefilter_new(arena, loader.literals);
    return loader.signatures;
}

Signatures *signatures_all(void)
{
    static Arena *storage;
    static Signatures *signatures;
    if (!signatures)
        signatures = load_signatures(storage = arena_new());
    return signatures;
}

size_t signatures_clue(const Signatures *signatures, const char *name)
{
    return index_of(signatures->clue_names, name);
}

const Signature *signatures_class(const Signatures *signatures, const Message *message, const Rule *rule)
{
    Signature **signature = &message->classes[rule->id];
    if (*signature)
        return *signature;
    *signature = ARENA_NEW(signatures->arena, Signature);
    **signature = (Signature){.role = SIGNATURE_CAUSE,
                              .rule = rule,
                              .level = LEVEL_WEAK,
                              .is_inferred = true,
                              .layer = message->layer ? message->layer : rule->layer};
    return *signature;
}

bool lookup_concerns_names(Lookup lookup)
{
    return lookup != LOOKUP_NONE && lookup != LOOKUP_CLASS;
}

bool lookup_concerns_mpi(Lookup lookup)
{
    return lookup == LOOKUP_IN_ALL_MPIS || lookup == LOOKUP_IN_SOME_MPIS || lookup == LOOKUP_MPI_CHANGED;
}

bool rule_blames_toolchain(const Rule *rule)
{
    return rule->id != FINDING_NOT_TOOLCHAIN && rule->id != FINDING_UNRECOGNISED;
}

int signature_strength(const Signature *signature)
{
    const Rule *rule = signature->rule;
    const int kind = rule_blames_toolchain(rule) ? 3 - rule->is_broad : rule->id == FINDING_NOT_TOOLCHAIN;
    if (signature->level == LEVEL_AFTERMATH) /* it is more exact than the catch-all that fits the same line */
        return STRENGTH_INFERRED + 1;
    if (signature->is_inferred)
        return STRENGTH_INFERRED;
    return 1 + kind * 2 * (LEVEL_AFTERMATH + 1) + (LEVEL_AFTERMATH - (int)signature->level);
}
