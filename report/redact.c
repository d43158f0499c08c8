#include "report/redact.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/secrets.h"
#include "report/tree.h"

#include <ctype.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

enum { LONGEST_NAME = 255, FIRST_PERSON_ID = 1000, LAST_PERSON_ID = 60000 };

typedef struct {
    Arena *arena;
    RedactStyle style;
    StrList homes, colleagues;
    json_t *labels; /* by the name that each replaces */
    size_t longest_name, nodes;
} Redaction;

static void add_name(Redaction *redaction, const char *name, const char *label)
{
    if (str_is_empty(name) || strlen(name) > LONGEST_NAME || json_object_get(redaction->labels, name))
        return;
    json_object_set_new(redaction->labels, name, json_string(label));
    redaction->longest_name = strlen(name) > redaction->longest_name ? strlen(name) : redaction->longest_name;
}

/* Adds n01.lab.example and its short form n01. An address such as 10.0.0.1 has no short form. */
static void add_host(Redaction *redaction, const char *name, const char *label)
{
    add_name(redaction, name, label);
    if (name && name[strspn(name, "0123456789.")])
        add_name(redaction, str_slice(redaction->arena, name, strcspn(name, ".")), label);
}

/* Nodes are numbered, so that groups can still be told apart. */
static void add_node(Redaction *redaction, const char *name)
{
    if (name && !json_object_get(redaction->labels, name))
        add_host(redaction, name, str_format(redaction->arena, "host%zu", ++redaction->nodes));
}

static void add_home(Redaction *redaction, const char *home)
{
    if (home && strlen(home) > 1 && !str_equal(home, "/root"))
        strlist_push_new(redaction->arena, &redaction->homes, home);
}

/* Read by hand, because getpwuid does not work in a static program. Network users are known by their variables. */
static void add_account(Redaction *redaction, Env env)
{
    static const char *const variables[] = {"USER", "LOGNAME", "SUDO_USER", "SLURM_JOB_USER"};
    Arena *arena = redaction->arena;
    StrList users = {0};
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        STRLIST_ADD(arena, &users, env_get(env, variables[i]));
    if (!str_is_empty(env_get(env, "HOME"))) {
        add_home(redaction, path_absolute(arena, env_get(env, "HOME")));
        add_home(redaction, path_real(arena, env_get(env, "HOME")));
    }
    const StrList lines = str_split(arena, file_text(arena, "/etc/passwd"), "\n");
    VEC_EACH (line, lines) {
        const StrList fields = str_fields(arena, *line, ':');
        if (fields.count > 5 &&
            (str_equal(fields.items[2], str_format(arena, "%u", getuid())) || strlist_has(users, fields.items[0]))) {
            strlist_push_new(arena, &users, fields.items[0]);
            add_home(redaction, fields.items[5]);
        }
        long id;
        if (fields.count > 5 && str_to_long(fields.items[2], FIRST_PERSON_ID, LAST_PERSON_ID, &id))
            strlist_push(arena, &redaction->colleagues, fields.items[0]);
    }
    /* A site's accounts are seldom in that file, but their homes lie side by side. */
    const char *homes = path_parent(arena, env_get(env, "HOME"));
    if (str_capture(arena, homes, "(?i)/(u|u?homes?[0-9]*|users[0-9]*)(/|$)"))
        strlist_extend(arena, &redaction->colleagues, path_list(arena, homes));
    VEC_EACH (user, users)
        if (!str_equal(*user, "root"))
            add_name(redaction, *user, redaction->style == REDACT_TO_READ ? "<user>" : "USER");
}

/* Colleagues' homes show up in paths too. Large sites spread them over folders, as in /global/homes/e/NAME. */
static void add_homes_seen(Redaction *redaction, const char *text)
{
    static const char pattern[] =
        "(?i)(?:/[\\w.+-]+){0,6}?/(?:u|u?homes?[0-9]*|users[0-9]*)"
        "(?:/(?:[a-z]{1,2}|[0-9]+|groups|users|staff|students)(?=/[\\w.@+-])){0,2}/[\\w.@+-]+";
    Arena *arena = redaction->arena;
    const char *lower = strchr(text, '/') ? str_lower(arena, text) : NULL;
    if (!str_contains(lower, "home") && !str_contains(lower, "/users") && !str_contains(lower, "/u/"))
        return;
    for (const char *home; (home = str_capture(arena, text, pattern)); text = str_after(text, home)) {
        bool known = false;
        VEC_EACH (other, redaction->homes)
            known |= path_is_inside(home, *other);
        if (!known)
            add_home(redaction, home);
    }
}

/* Adds a folder that is named for a colleague, as in /scratch/NAME/build. An account may be named for a product, so
 * /usr and /opt are left alone. */
static void add_colleagues_folders(Redaction *redaction, const char *text)
{
    Arena *arena = redaction->arena;
    for (const char *path; (path = str_capture(arena, text, "(?:/[\\w.@+-]+){2,}")); text = str_after(text, path)) {
        const StrList names =
            str_starts(path, "/usr/") || str_starts(path, "/opt/") ? (StrList){0} : str_split(arena, path, "/");
        const char *folder = "";
        VEC_EACH (name, names) {
            folder = str_format(arena, "%s/%s", folder, *name);
            if (strlist_has(redaction->homes, folder))
                break;
            if (name > names.items && strlist_has(redaction->colleagues, *name) &&
                !json_object_get(redaction->labels, *name)) {
                add_home(redaction, folder);
                break;
            }
        }
    }
}

static void gather(Redaction *redaction, json_t *tree)
{
    size_t index;
    const char *key;
    json_t *child, *hosts = json_object_get(tree, "hosts");
    if (json_is_string(tree)) {
        add_homes_seen(redaction, json_string_value(tree));
        add_colleagues_folders(redaction, json_string_value(tree));
    }
    json_array_foreach (hosts, index, child)
        add_node(redaction, json_string_value(child));
    json_array_foreach (tree, index, child)
        gather(redaction, child);
    json_object_foreach (tree, key, child)
        gather(redaction, child);
}

static bool is_in_word(const Redaction *redaction, char character)
{
    return isalnum((unsigned char)character) ||
           (redaction->style != REDACT_TO_REPLAY_JOINED && (character == '-' || character == '_'));
}

/* The label for the longest name that is at the start of `text`, and ends where a word does. */
static const char *label_at(const Redaction *redaction, const char *text, size_t *length)
{
    char name[LONGEST_NAME + 1];
    *length = strnlen(text, redaction->longest_name);
    for (memcpy(name, text, *length); *length; --*length) {
        name[*length] = '\0';
        const json_t *label = is_in_word(redaction, text[*length]) ? NULL : json_object_get(redaction->labels, name);
        if (label)
            return json_string_value(label);
    }
    return NULL;
}

/* One pass for all names, so that thousands of nodes stay cheap. */
static void hide_in_text(const Redaction *redaction, json_t *string)
{
    Arena *arena = redaction->arena;
    VEC_EACH (home, redaction->homes) {
        const char *label = redaction->style == REDACT_TO_READ
                                ? "<home>"
                                : str_format(arena, "/HOME%td", home - redaction->homes.items + 1);
        tree_substitute(string, (Substitution){*home, label, true});
    }
    const char *start = json_string_value(string);
    Buf hidden = {.arena = arena};
    for (const char *text = start; *text;) {
        size_t length;
        const bool starts_word = text == start || !is_in_word(redaction, text[-1]);
        const bool is_label = text > start && str_starts(text - 1, "<home>");
        const char *label = starts_word && !is_label ? label_at(redaction, text, &length) : NULL;
        buf_append(&hidden, label ? label : text, label ? strlen(label) : 1);
        text += label ? length : 1;
    }
    json_string_set(string, text_valid_utf8(arena, buf_text(&hidden)));
}

/* Values that a user or host name may equal by chance, and that programs depend on. */
static bool is_vocabulary(const char *key, const json_t *value)
{
    static const char *const keys[] = {"id", "severity", "status", "verdict", "command", "layout", "vendor", "cpu"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (str_equal(key, keys[i]))
            return json_is_string(value) && !strchr(json_string_value(value), '/');
    return false;
}

static void hide(const Redaction *redaction, json_t *tree)
{
    size_t index;
    const char *key;
    json_t *child;
    if (json_is_string(tree))
        hide_in_text(redaction, tree);
    json_array_foreach (tree, index, child)
        hide(redaction, child);
    json_object_foreach (tree, key, child)
        if (!is_vocabulary(key, child))
            hide(redaction, child);
}

void report_redact(Arena *arena, json_t *tree, Env env, StrList nodes, RedactStyle style)
{
    Redaction redaction = {arena, style, .labels = tree_kept_by(arena, json_object())};
    const char *host_label = style == REDACT_TO_READ ? "<host>" : "HOST";
    struct utsname system;
    add_account(&redaction, env);
    VEC_EACH (node, nodes)
        add_node(&redaction, *node);
    /* A text that the tree holds in two places must not be rewritten twice. */
    json_object_update(tree, tree_kept_by(arena, json_deep_copy(tree)));
    gather(&redaction, tree);
    add_host(&redaction, tree_get_text(tree, "host"), host_label);
    if (uname(&system) == 0)
        add_host(&redaction, system.nodename, host_label);
    hide(&redaction, tree);
}

static const char *without_secrets(Arena *arena, const char *text, const void *secrets)
{
    return secrets_hide(arena, secrets, text);
}

void report_hide_secrets(Arena *arena, json_t *report, Env env)
{
    tree_rewrite(report, without_secrets, secrets_of(arena, env));
}
