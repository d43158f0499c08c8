#include "project/source/makefile.h"

#include "base/path.h"

#include <string.h>

enum { INCLUDE_DEPTH_LIMIT = 16, INCLUDE_LIMIT = 4096 };

/* One branch of a conditional. */
typedef struct {
    Certainty live;     /* whether this branch and all that enclose it are read */
    Certainty taken;    /* whether this branch or an earlier one is */
    const char *absent; /* the variable of an "ifndef" that nothing has set */
} Branch;

typedef struct {
    Makefile *makefile;
    const char *rest;
    int next_line;
    VEC(Branch) branches;
    MakeRule *rule; /* the one that takes recipe lines */
    bool overrides; /* this line starts with "override" */
} MakeParser;

static const char blanks[] = " \t\n";

static Certainty truth_of(bool yes)
{
    return yes ? NEED_CERTAIN : NEED_NOT;
}

static Certainty live_at(const MakeParser *parser, size_t depth)
{
    return depth ? parser->branches.items[depth - 1].live : NEED_CERTAIN;
}

/* A logical line, with each backslash and newline made two spaces. NULL at the end. */
static char *next_line(MakeParser *parser)
{
    const char *start = parser->rest, *end = strchrnul(start, '\n');
    if (!*start)
        return NULL;
    while (*end && end > start && end[-1] == '\\')
        end = strchrnul(end + 1, '\n');
    parser->rest = end + (*end != '\0');
    char *line = memcpy(arena_alloc(parser->makefile->arena, (size_t)(end - start) + 1), start, (size_t)(end - start));
    parser->next_line++;
    for (char *newline = line; (newline = strchr(newline, '\n')); parser->next_line++)
        newline[-1] = newline[0] = ' ';
    return line;
}

/* What follows a directive, or NULL when the line has another start. */
static const char *after_word(const char *line, const char *word)
{
    if (*line != *word || !str_starts(line, word))
        return NULL;
    line += strlen(word);
    return !*line || strchr(" \t(", *line) ? line + strspn(line, blanks) : NULL;
}

static Certainty are_equal(Makefile *makefile, const char *text)
{
    Arena *arena = makefile->arena;
    const char *comma = makefile_find(text, ","), *close = strrchr(comma, ')');
    if (*text != '(' || !close)
        return NEED_LIKELY;
    const char *left = makefile_expand(makefile, str_slice(arena, text + 1, (size_t)(comma - text - 1)));
    const char *right = makefile_expand(makefile, str_slice(arena, comma + 1, (size_t)(close - comma - 1)));
    if (!text_is_known(left) || !text_is_known(right))
        return NEED_LIKELY;
    return truth_of(str_equal(str_trim(arena, left), str_trim(arena, right)));
}

bool makefile_is_unset(const Makefile *makefile, const char *name)
{
    static const char built_in[] = "AR AS CC CPP CXX FC LD RM SHELL";
    return makefile->sees_all_variables && text_is_known(name) && *name != '.' && !str_starts(name, "MAKE") &&
           !text_has_word(built_in, name) && !variable_find(&makefile->variables, name) &&
           !env_get(makefile->scan->env, name);
}

static Certainty is_defined(Makefile *makefile, const char *text)
{
    const char *name = str_trim(makefile->arena, makefile_expand(makefile, text));
    const Variable *variable = variable_find(&makefile->variables, name);
    const char *value = variable ? buf_text(&variable->value) : env_get(makefile->scan->env, name);
    return text_is_known(value) ? truth_of(*value) : makefile_is_unset(makefile, name) ? NEED_NOT : NEED_LIKELY;
}

static bool read_condition(Makefile *makefile, const char *line, Certainty *truth)
{
    const char *rest;
    makefile->in_condition = true;
    if ((rest = after_word(line, "ifeq")))
        *truth = are_equal(makefile, rest);
    else if ((rest = after_word(line, "ifneq")))
        *truth = certainty_negated(are_equal(makefile, rest));
    else if ((rest = after_word(line, "ifdef")))
        *truth = is_defined(makefile, rest);
    else if ((rest = after_word(line, "ifndef")))
        *truth = certainty_negated(is_defined(makefile, rest));
    else if ((rest = after_word(line, "if")))
        *truth = NEED_LIKELY;
    makefile->in_condition = false;
    return rest != NULL;
}

static bool read_conditional(MakeParser *parser, const char *line)
{
    Makefile *makefile = parser->makefile;
    const size_t depth = parser->branches.count;
    const char *rest = after_word(line, "else");
    Certainty truth = NEED_CERTAIN;
    if (after_word(line, "endif")) {
        parser->branches.count -= depth > 0;
    } else if (rest && depth) {
        Branch *branch = &parser->branches.items[depth - 1];
        read_condition(makefile, rest, &truth);
        branch->live =
            certainty_weaker(live_at(parser, depth - 1), certainty_weaker(truth, certainty_negated(branch->taken)));
        branch->taken = certainty_stronger(truth, branch->taken);
        branch->absent = NULL;
    } else if (read_condition(makefile, line, &truth)) {
        const char *asked = makefile->conditional ? NULL : after_word(line, "ifndef");
        const char *name = asked ? str_trim(makefile->arena, asked) : NULL;
        VEC_PUSH(makefile->arena, &parser->branches,
                 (Branch){certainty_weaker(live_at(parser, depth), truth), truth,
                          name && !variable_find(&makefile->variables, name) ? name : NULL});
    } else {
        return false;
    }
    return true;
}

/* `how` is the character before the =: one of + ? : ! or none. */
static void assign(MakeParser *parser, const char *name, char how, const char *value)
{
    Makefile *makefile = parser->makefile;
    Variable *variable = variable_find(&makefile->variables, name);
    const size_t depth = parser->branches.count;
    const bool fills_in = depth && str_equal(parser->branches.items[depth - 1].absent, name);
    const bool unsure = makefile->conditional && !fills_in;
    if ((how == '?' && (variable || env_get(makefile->scan->env, name))) ||
        (!parser->overrides && env_get(makefile->scan->command->settings, name)))
        return;
    const bool expands = how == ':' || how == '!' || (how == '+' && variable && variable->expanded);
    if (expands)
        value = makefile_expand(makefile, how == '!' ? str_format(makefile->arena, "$(shell %s)", value) : value);
    if (how == '+' && variable) {
        /* Under a condition, what is added is unknown, but what was there stays. */
        buf_add_char(&variable->value, ' ');
        buf_add(&variable->value, unsure ? UNKNOWN : value);
        return;
    }
    variable = variable_set(&makefile->variables, name, unsure ? UNKNOWN : value, makefile->place);
    variable->expanded = expands;
    variable->is_default = how == '?' || fills_in;
}

static void read_definition(MakeParser *parser, const char *header, bool live)
{
    Arena *arena = parser->makefile->arena;
    Buf body = {.arena = arena};
    const char *line;
    for (int depth = 1; (line = next_line(parser));) {
        const char *start = line + strspn(line, blanks);
        depth += (after_word(start, "define") != NULL) - (after_word(start, "endef") != NULL);
        if (!depth)
            break;
        buf_add(&body, body.length ? "\n" : "");
        buf_add(&body, line);
    }
    if (live)
        assign(parser, str_slice(arena, header, strcspn(header, " \t:+?=")), '\0', buf_text(&body));
}

static void read_file(Makefile *makefile, const char *path, const char *name)
{
    Arena *arena = makefile->arena;
    /* A file that includes itself would be read again at each level, with its variables growing each time. */
    if (paths_have(makefile->open, path)) {
        makefile->sees_all_variables = false;
        return;
    }
    const char *text = makefile->depth < INCLUDE_DEPTH_LIMIT ? scan_read(makefile->scan, arena, path) : NULL;
    makefile->sees_all_variables &= text != NULL;
    if (!text)
        return;
    if (str_ends(path, ".in")) {
        text = str_replace(arena, str_replace(arena, text, "@srcdir@", "."), "@top_srcdir@", "$(cucanary_top)");
        text = str_replace(arena, str_replace(arena, text, "@abs_srcdir@", "."), "@abs_top_srcdir@", "$(cucanary_top)");
    }
    Variable *list = variable_find(&makefile->variables, "MAKEFILE_LIST");
    buf_format(&list->value, " %s", name);
    const SourcePlace outer = makefile->place;
    makefile->place.file = scan_relative(makefile->scan, path);
    makefile->depth++;
    strlist_push(arena, &makefile->open, path);
    makefile_read_text(makefile, text, true);
    makefile->open.count--;
    makefile->depth--;
    makefile->place = outer;
}

static void read_includes(Makefile *makefile, const char *text)
{
    const StrList names = str_split(makefile->arena, makefile_expand(makefile, text), blanks);
    VEC_EACH (name, names) {
        if (makefile->included.count == INCLUDE_LIMIT)
            return;
        strlist_push(makefile->arena, &makefile->included, *name);
        /* Dependency lists that a compiler wrote are large, and hold no recipe. */
        if (!str_ends(*name, ".d"))
            read_file(makefile, scan_resolve(makefile->arena, makefile->folder, *name), *name);
    }
}

static void add_recipe_line(MakeParser *parser, const char *text)
{
    Makefile *makefile = parser->makefile;
    VEC_PUSH(makefile->arena, &parser->rule->recipe, (RecipeLine){text, makefile->place, makefile->conditional});
}

static void read_rule(MakeParser *parser, const char *targets, const char *rest)
{
    Makefile *makefile = parser->makefile;
    Arena *arena = makefile->arena;
    rest += *rest == ':';
    const char *end = makefile_find(rest, ";=");
    if (*end == '=') {
        /* After "old.o: ARCH = sm_35", the value of ARCH depends on the target. */
        const StrList words = str_split(arena, str_slice(arena, rest, (size_t)(end - rest)), " \t:?");
        if (words.count && end[-1] != '+')
            variable_set(&makefile->variables, words.items[words.count - 1], UNKNOWN, makefile->place);
        return;
    }
    parser->rule = ARENA_NEW(arena, MakeRule);
    *parser->rule = (MakeRule){
        .targets = str_split(arena, makefile_expand(makefile, targets), " \t&"),
        .prerequisites =
            str_split(arena, makefile_expand(makefile, str_slice(arena, rest, (size_t)(end - rest))), " \t|:"),
        .conditional = makefile->conditional,
        .certainty = NEED_NOT,
    };
    VEC_PUSH(arena, &makefile->rules, parser->rule);
    if (*end == ';')
        add_recipe_line(parser, end + 1);
}

static void read_statement(MakeParser *parser, const char *line)
{
    Makefile *makefile = parser->makefile;
    Arena *arena = makefile->arena;
    const char *rest, *mark = makefile_find(line, ":=");
    parser->rule = NULL;
    if ((rest = after_word(line + (*line == '-' || *line == 's'), "include")) && *mark != '=') {
        read_includes(makefile, rest);
    } else if (!*mark) {
        makefile_expand(makefile, line);
    } else if (*mark == ':' && mark[strspn(mark, ":")] != '=') {
        read_rule(parser, str_slice(arena, line, (size_t)(mark - line)), mark + 1);
    } else {
        const char *sign = *mark == '=' && mark > line && strchr("+?!", mark[-1]) ? mark - 1 : mark;
        const char *name = str_trim(arena, makefile_expand(makefile, str_slice(arena, line, (size_t)(sign - line))));
        assign(parser, name, *sign, str_trim(arena, strchr(mark, '=') + 1));
    }
}

static void read_line(MakeParser *parser, char *text)
{
    const bool live = live_at(parser, parser->branches.count) != NEED_NOT;
    if (*text == '\t' && parser->rule) {
        if (live)
            add_recipe_line(parser, text + 1);
        return;
    }
    for (char *hash = text; (hash = strchr(hash, '#')); hash++)
        if (hash == text || hash[-1] != '\\') {
            *hash = '\0';
            break;
        }
    const char *line = text + strspn(text, blanks), *rest;
    if (!*line || read_conditional(parser, line))
        return;
    parser->overrides = after_word(line, "override") != NULL;
    while ((rest = after_word(line, "export")) || (rest = after_word(line, "override")))
        line = rest;
    if ((rest = after_word(line, "define")))
        read_definition(parser, rest, live);
    else if (live)
        read_statement(parser, line);
}

void makefile_read_text(Makefile *makefile, const char *text, bool count_lines)
{
    MakeParser parser = {.makefile = makefile, .rest = text, .next_line = 1};
    const bool outer = makefile->conditional;
    for (;;) {
        makefile->place.line = count_lines ? parser.next_line : makefile->place.line;
        makefile->conditional = outer || live_at(&parser, parser.branches.count) != NEED_CERTAIN;
        char *line = next_line(&parser);
        if (!line)
            break;
        read_line(&parser, line);
    }
    makefile->conditional = outer;
}

Makefile *makefile_read(Scan *scan, Arena *arena, const char *path, const char *top)
{
    Makefile *makefile = ARENA_NEW(arena, Makefile);
    makefile->scan = scan;
    makefile->arena = makefile->variables.arena = arena;
    makefile->folder = path_parent(arena, path);
    makefile->automake = str_ends(path, ".am");
    makefile->sees_all_variables =
        !makefile->automake && !str_ends(path, ".in") && str_equal(makefile->folder, scan->facts->folder);
    Buf up = {.arena = arena};
    buf_add(&up, ".");
    for (const char *slash = makefile->folder + strlen(top); (slash = strchr(slash, '/')); slash++)
        buf_add(&up, "/..");
    makefile_bind(makefile, "MAKEFILE_LIST", "");
    makefile_bind(makefile, "CURDIR", ".");
    makefile_bind(makefile, "PWD", ".");
    makefile_bind(makefile, "MAKE", "make");
    makefile_bind(makefile, "OS", "");
    makefile_bind(makefile, "cucanary_top", buf_text(&up));
    if (makefile->automake) {
        makefile_bind(makefile, "srcdir", ".");
        makefile_bind(makefile, "abs_srcdir", ".");
        makefile_bind(makefile, "top_srcdir", buf_text(&up));
        makefile_bind(makefile, "abs_top_srcdir", buf_text(&up));
    }
    variables_set_given(&makefile->variables, scan->command->settings);
    read_file(makefile, path, path_name(path));
    return makefile;
}
