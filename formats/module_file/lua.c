/* Lmod's module files. The text is read as a run of expressions, so blocks and conditions are passed over. */
#include "formats/module_file/reader.h"

#include "base/path.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    ModuleReader *reader;
    const char *at;
    int depth;
} Lua;

/* Takes [[...]] or [==[...]==], if one starts here. */
static const char *long_string(Lua *lua)
{
    const size_t level = *lua->at == '[' ? strspn(lua->at + 1, "=") : 0;
    if (*lua->at != '[' || lua->at[level + 1] != '[')
        return NULL;
    const char *start = lua->at + level + 2;
    const char *end = strstr(start, str_format(lua->reader->arena, "]%.*s]", (int)level, lua->at + 1));
    lua->at = end ? end + level + 2 : start + strlen(start);
    return str_slice(lua->reader->arena, start, end ? (size_t)(end - start) : 0);
}

static void skip_space(Lua *lua)
{
    while (isspace((unsigned char)*lua->at) || str_starts(lua->at, "--")) {
        const bool is_comment = *lua->at == '-';
        lua->at += is_comment ? 2 : 1;
        if (is_comment && !long_string(lua))
            lua->at += strcspn(lua->at, "\n");
    }
}

static bool take(Lua *lua, const char *token)
{
    skip_space(lua);
    const size_t length = strlen(token);
    const bool found =
        str_starts(lua->at, token) &&
        !(isalpha((unsigned char)*token) && (isalnum((unsigned char)lua->at[length]) || lua->at[length] == '_'));
    lua->at += found ? length : 0;
    return found;
}

static const char *quoted_string(Lua *lua)
{
    Buf text = {.arena = lua->reader->arena};
    const char quote = *lua->at++;
    for (; *lua->at && *lua->at != quote && *lua->at != '\n'; lua->at++) {
        lua->at += *lua->at == '\\' && lua->at[1];
        buf_add_char(&text, *lua->at);
    }
    lua->at += *lua->at == quote;
    return buf_text(&text);
}

/* A name with its fields, as os.getenv. */
static const char *name(Lua *lua)
{
    const char *start = lua->at;
    while (isalnum((unsigned char)*lua->at) || *lua->at == '_' ||
           (lua->at > start && *lua->at == '.' && isalpha((unsigned char)lua->at[1])))
        lua->at++;
    return str_slice(lua->reader->arena, start, (size_t)(lua->at - start));
}

static const char *expression(Lua *lua);

static const char *known(const char *value)
{
    return value ? value : UNKNOWN_PART;
}

static StrList arguments(Lua *lua, const char *closer)
{
    StrList list = {0};
    do {
        if (take(lua, closer))
            return list;
        strlist_push(lua->reader->arena, &list, known(expression(lua)));
    } while (take(lua, ","));
    take(lua, closer);
    return list;
}

/* NULL is Lua's nil. */
static const char *call(Lua *lua, const char *function, StrList given)
{
    ModuleReader *reader = lua->reader;
    Arena *arena = reader->arena;
    const bool has_version = str_contains(reader->name, "/");
    if (str_equal(function, "pathJoin"))
        return str_replace(arena, strlist_join(arena, given, "/"), "//", "/");
    if (str_equal(function, "os.getenv") && given.count)
        return str_contains(given.items[0], UNKNOWN_PART) ? UNKNOWN_PART : env_get(reader->env, given.items[0]);
    if (str_equal(function, "myModuleFullName"))
        return reader->name;
    if (str_equal(function, "myModuleName"))
        return has_version ? path_parent(arena, reader->name) : reader->name;
    if (str_equal(function, "myModuleVersion"))
        return has_version ? path_name(reader->name) : "";
    if (str_equal(function, "myFileName"))
        return reader->path;
    reader_command(reader, function, given);
    return UNKNOWN_PART;
}

static const char *named_value(Lua *lua)
{
    const char *word = name(lua);
    if (take(lua, "("))
        return call(lua, word, arguments(lua, ")"));
    if (take(lua, "{"))
        return call(lua, word, arguments(lua, "}"));
    if (!take(lua, "==") && take(lua, "=")) {
        reader_assign(lua->reader, word, known(expression(lua)));
        return "";
    }
    return isdigit((unsigned char)*word) ? word : reader_variable(lua->reader, word);
}

static const char *term(Lua *lua)
{
    skip_space(lua);
    const char *value = long_string(lua);
    if (!value && (*lua->at == '"' || *lua->at == '\'')) {
        value = quoted_string(lua);
    } else if (!value && take(lua, "(")) {
        value = expression(lua);
        value = take(lua, ")") ? value : UNKNOWN_PART;
    } else if (!value) {
        value = isalnum((unsigned char)*lua->at) || *lua->at == '_' ? named_value(lua) : UNKNOWN_PART;
    }
    /* A method or an index, as in name:lower(). */
    skip_space(lua);
    return *lua->at == ':' || *lua->at == '[' ? UNKNOWN_PART : value;
}

static const char *expression(Lua *lua)
{
    if (lua->depth >= NESTING_LIMIT)
        return UNKNOWN_PART;
    lua->depth++;
    const char *value = term(lua);
    while (take(lua, "..")) {
        const char *more = known(term(lua));
        value = strlen(known(value)) > VALUE_LIMIT ? UNKNOWN_PART
                                                   : str_format(lua->reader->arena, "%s%s", known(value), more);
    }
    if (take(lua, "or")) {
        const char *otherwise = expression(lua);
        value = value ? value : otherwise;
    } else if (take(lua, "and")) {
        value = UNKNOWN_PART;
    }
    lua->depth--;
    return value;
}

void read_lua(ModuleReader *reader, const char *text)
{
    for (Lua lua = {reader, text}; *lua.at;) {
        const char *before = lua.at;
        expression(&lua);
        lua.at += lua.at == before;
    }
}
