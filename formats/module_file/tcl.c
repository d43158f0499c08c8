/* Module files in Tcl. The bodies of every branch of a condition are read. */
#include "formats/module_file/reader.h"

#include "base/path.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    ModuleReader *reader;
    const char *at;
    int depth;
} Tcl;

static const char *script(Tcl *tcl, char closer);

static const char *braced(Tcl *tcl)
{
    const char *start = ++tcl->at;
    for (int open = 1; *tcl->at && (open += (*tcl->at == '{') - (*tcl->at == '}')); tcl->at++)
        tcl->at += *tcl->at == '\\' && tcl->at[1];
    const char *text = str_slice(tcl->reader->arena, start, (size_t)(tcl->at - start));
    tcl->at += *tcl->at == '}';
    return text;
}

static const char *variable(Tcl *tcl)
{
    const ModuleReader *reader = tcl->reader;
    const char *start = ++tcl->at;
    if (*start != '{') {
        while (isalnum((unsigned char)*tcl->at) || *tcl->at == '_' || str_starts(tcl->at, "::"))
            tcl->at += *tcl->at == ':' ? 2 : 1;
        if (*tcl->at == '(') {
            tcl->at += strcspn(tcl->at, ")\n");
            tcl->at += *tcl->at == ')';
        }
    }
    const char *name = *start == '{' ? braced(tcl) : str_slice(reader->arena, start, (size_t)(tcl->at - start));
    name += str_starts(name, "::") ? 2 : 0;
    if (str_equal(name, "ModulesCurrentModulefile"))
        return reader->path;
    if (!str_starts(name, "env(") || !str_ends(name, ")"))
        return reader_variable(reader, name);
    const char *value = env_get(reader->env, str_slice(reader->arena, name + 4, strlen(name) - 5));
    return value ? value : UNKNOWN_PART;
}

static bool ends_word(char character, char closer)
{
    return isspace((unsigned char)character) || character == ';' || character == closer;
}

static const char *word(Tcl *tcl, char closer)
{
    if (*tcl->at == '{')
        return braced(tcl);
    Buf text = {.arena = tcl->reader->arena};
    const bool quoted = *tcl->at == '"';
    for (tcl->at += quoted; *tcl->at && (quoted ? *tcl->at != '"' : !ends_word(*tcl->at, closer));) {
        const char *part = NULL;
        if (*tcl->at == '$') {
            part = variable(tcl);
        } else if (*tcl->at == '[') {
            tcl->at++;
            part = script(tcl, ']');
        } else {
            tcl->at += *tcl->at == '\\' && tcl->at[1];
            buf_add_char(&text, *tcl->at++);
        }
        if (part)
            buf_add(&text, text.length > VALUE_LIMIT ? UNKNOWN_PART : part);
    }
    tcl->at += quoted && *tcl->at;
    return buf_text(&text);
}

static const char *file_command(Arena *arena, const char *action, StrList paths)
{
    if (str_equal(action, "join"))
        return strlist_join(arena, paths, "/");
    if (paths.count != 1 || str_contains(paths.items[0], UNKNOWN_PART))
        return UNKNOWN_PART;
    return str_equal(action, "tail")      ? path_name(paths.items[0])
           : str_equal(action, "dirname") ? path_parent(arena, paths.items[0])
                                          : UNKNOWN_PART;
}

/* Whether the word `at` of an if, foreach or catch is a script, and not a condition, a keyword or a variable's name. */
static bool is_body(StrList words, size_t at)
{
    if (str_equal(words.items[0], "foreach"))
        return at == words.count - 1;
    if (str_equal(words.items[0], "catch"))
        return at == 1;
    return !str_fits(words.items[at - 1], "if elseif") && !str_fits(words.items[at], "then else elseif");
}

static const char *command(const Tcl *tcl, StrList words)
{
    ModuleReader *reader = tcl->reader;
    Arena *arena = reader->arena;
    const char *name = words.items[0], *first = words.count > 1 ? words.items[1] : NULL;
    StrList arguments = {0};
    for (size_t i = 1; i < words.count; i++) {
        if (str_equal(words.items[i], "--delim") || str_equal(words.items[i], "-d"))
            i++;
        else if (*words.items[i] != '-' || (arguments.count == 1 && str_fits(name, "setenv pushenv")))
            strlist_push(arena, &arguments, words.items[i]);
    }
    if (str_equal(name, "set") && words.count == 3) {
        reader_assign(reader, first, words.items[2]);
    } else if (str_equal(name, "module-info") && str_equal(first, "name")) {
        return reader->name;
    } else if (str_equal(name, "file") && words.count > 2) {
        return file_command(arena, first, (StrList){words.items + 2, words.count - 2});
    } else if (str_equal(name, "module") && str_equal(first, "use") && arguments.count) {
        arguments.items[0] = "MODULEPATH";
        reader_command(reader, "prepend_path", arguments);
    } else if (str_equal(name, "module") && arguments.count) {
        if (str_fits(arguments.items[0], "load load-any add add-any try-load try-add"))
            reader_command(reader, "load", (StrList){arguments.items + 1, arguments.count - 1});
    } else if (str_fits(name, "if else elseif foreach catch")) {
        for (size_t i = 1; i < words.count; i++)
            if (is_body(words, i))
                script(&(Tcl){reader, words.items[i], tcl->depth}, '\0');
    } else {
        reader_command(reader, str_replace(arena, name, "-", "_"), arguments);
    }
    return UNKNOWN_PART;
}

/* Gives the value of its last command. */
static const char *script(Tcl *tcl, char closer)
{
    const char *value = UNKNOWN_PART;
    StrList words = {0};
    if (tcl->depth >= NESTING_LIMIT)
        return value;
    tcl->depth++;
    for (bool ended = false; !ended;) {
        ended = !*tcl->at || *tcl->at == closer;
        if (ended || *tcl->at == '\n' || *tcl->at == ';') {
            value = words.count ? command(tcl, words) : value;
            words = (StrList){0};
            tcl->at += *tcl->at != '\0';
        } else if (isspace((unsigned char)*tcl->at) || str_starts(tcl->at, "\\\n")) {
            tcl->at += *tcl->at == '\\' ? 2 : 1;
        } else if (*tcl->at == '#' && !words.count) {
            tcl->at += strcspn(tcl->at, "\n");
        } else {
            strlist_push(tcl->reader->arena, &words, word(tcl, closer));
        }
    }
    tcl->depth--;
    return value;
}

void read_tcl(ModuleReader *reader, const char *text)
{
    script(&(Tcl){reader, str_replace(reader->arena, text, "\r\n", "\n")}, '\0');
}
