#include "formats/c_tokens.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_ARGUMENT_LIST = 512 };

typedef enum { TAKEN_NO, TAKEN_MAYBE, TAKEN_YES } Taken;

typedef struct {
    Taken live;    /* whether this branch and all that enclose it are taken */
    Taken earlier; /* whether this branch or an earlier one of its #if is taken */
} Branch;

typedef struct {
    Arena *arena;
    const char *at;
    int line;
    StrList defined, undefined;
    VEC(Branch) branches;
    Tokens tokens;
} Lexer;

bool token_is(const Token *token, const char *text)
{
    return *token->start == *text && strncmp(token->start, text, token->length) == 0 && !text[token->length];
}

const char *token_text(Arena *arena, const Token *token)
{
    return str_slice(arena, token->start, token->length);
}

bool token_looks_like_cuda(const Token *token)
{
    const char *name = token->start;
    if (token->length < sizeof "cuInit" - 1)
        return false;
    if (name[0] == 'C' && name[1] == 'U')
        return name[2] == '_' || (islower((unsigned char)name[2]) && !str_starts(name, "CUpti"));
    return name[0] == 'c' && name[1] == 'u' && isupper((unsigned char)name[name[2] == 'd' && name[3] == 'a' ? 4 : 2]);
}

Arguments tokens_count_arguments(Tokens tokens, size_t open)
{
    Arguments arguments = {0};
    int depth = 0;
    for (size_t i = open; i < tokens.count && i < open + LONGEST_ARGUMENT_LIST; i++) {
        const Token *token = &tokens.items[i];
        const int mark = token->kind == TOKEN_MARK && token->length == 1 ? *token->start : 0;
        depth += (mark == '(' || mark == '[' || mark == '{') - (mark == ')' || mark == ']' || mark == '}');
        if (!depth) {
            arguments.count += i > open + 1 && !(i == open + 2 && token_is(token - 1, "void"));
            return arguments;
        }
        if (token->guarded != tokens.items[open].guarded || token->kind > TOKEN_LITERAL ||
            (depth == 1 && (mark == '<' || (mark == '.' && token->start[1] == '.'))))
            break;
        arguments.count += depth == 1 && mark == ',';
        arguments.with_default += depth == 1 && (mark == '=' || token_is(token, "__dv"));
    }
    return (Arguments){ARGUMENTS_UNKNOWN};
}

static void move_to(Lexer *lexer, const char *to)
{
    for (const char *at = lexer->at; (at = memchr(at, '\n', (size_t)(to - at))); at++)
        lexer->line++;
    lexer->at = to;
}

/* Stops at the end of a logical line. */
static void skip_blanks(Lexer *lexer)
{
    for (const char *at, *end;;) {
        while (*lexer->at == ' ' || *lexer->at == '\t' || *lexer->at == '\r')
            lexer->at++;
        at = lexer->at;
        if (at[0] == '/' && at[1] == '/')
            lexer->at = strchrnul(at, '\n');
        else if (at[0] == '/' && at[1] == '*')
            move_to(lexer, (end = strstr(at + 2, "*/")) ? end + 2 : at + strlen(at));
        else if (at[0] == '\\' && *(end = at + 1 + (at[1] == '\r')) == '\n')
            move_to(lexer, end + 1);
        else
            return;
    }
}

static const char *quoted_end(const char *at)
{
    const char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += *at == '\\' && at[1] ? 2 : 1;
    return at + (*at == quote);
}

/* As in R"cuda(...)cuda", where programs keep source for NVRTC. */
static const char *raw_string_end(Arena *arena, const char *quote)
{
    const int length = (int)strcspn(quote + 1, "(\n");
    const char *end = str_after(quote + 1, str_format(arena, ")%.*s\"", length, quote + 1));
    return end ? end : quote + strlen(quote);
}

/* False at the end of a logical line. */
static bool next_on_line(Lexer *lexer, Token *token)
{
    skip_blanks(lexer);
    const char *start = lexer->at, *end = start;
    if (!*start || *start == '\n')
        return false;
    *token = (Token){start, .line = lexer->line, .kind = TOKEN_LITERAL};
    const bool number = isdigit((unsigned char)*start);
    while (isalnum((unsigned char)*end) || *end == '_' || (number && (*end == '.' || *end == '\'')))
        end++;
    if (end > start && *end == '"' && end[-1] == 'R' && end - start <= 3)
        move_to(lexer, raw_string_end(lexer->arena, end));
    else if (*start == '"' || *start == '\'')
        move_to(lexer, quoted_end(start));
    else if (end > start) {
        token->kind = number ? TOKEN_LITERAL : TOKEN_NAME;
        lexer->at = end;
    } else {
        token->kind = TOKEN_MARK;
        lexer->at += 1 + (*start == '-' ? start[1] == '>' : (*start == ':' || *start == '=') && start[1] == *start);
    }
    token->length = (unsigned)(lexer->at - start);
    return true;
}

static Taken weaker(Taken a, Taken b)
{
    return a < b ? a : b;
}

static Taken opposite(Taken taken)
{
    return (Taken)(TAKEN_YES - taken);
}

static Taken live_at(const Lexer *lexer, size_t depth)
{
    return depth ? lexer->branches.items[depth - 1].live : TAKEN_YES;
}

static void emit(Lexer *lexer, Token token)
{
    const Taken live = live_at(lexer, lexer->branches.count);
    token.guarded |= live == TAKEN_MAYBE;
    if (live != TAKEN_NO)
        VEC_PUSH(lexer->arena, &lexer->tokens, token);
}

static Taken is_defined(const Lexer *lexer, const Token *token)
{
    const char *name = token_text(lexer->arena, token);
    if (strlist_has(lexer->defined, name) || str_equal(name, "__linux__") || str_equal(name, "__unix__"))
        return TAKEN_YES;
    return strlist_has(lexer->undefined, name) || str_starts(name + (*name == '_'), "WIN32") ||
                   str_equal(name, "_WIN64") || str_equal(name, "_MSC_VER") || str_equal(name, "__APPLE__")
               ? TAKEN_NO
               : TAKEN_MAYBE;
}

static bool opens_include_guard(const Lexer *lexer, const Token *name)
{
    Lexer ahead = *lexer;
    Token words[3];
    while (skip_blanks(&ahead), *ahead.at == '\n')
        ahead.at++;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (!next_on_line(&ahead, &words[i]))
            return false;
    return token_is(&words[1], "define") && token_is(&words[2], token_text(lexer->arena, name));
}

static Taken read_condition(Lexer *lexer, const Token *directive)
{
    Token token, operand = {0};
    bool negated = token_is(directive, "ifndef");
    int operands = 0;
    while (next_on_line(lexer, &token)) {
        if (token_is(&token, "!")) {
            negated = !negated;
        } else if (!token_is(&token, "defined") && !token_is(&token, "(") && !token_is(&token, ")")) {
            operand = token;
            operands++;
            if (token.kind == TOKEN_NAME)
                emit(lexer, (Token){token.start, token.length, token.line, TOKEN_TESTED});
        }
    }
    if (operands != 1)
        return TAKEN_MAYBE;
    if (negated && opens_include_guard(lexer, &operand))
        return TAKEN_YES;
    const Taken taken = operand.kind == TOKEN_NAME ? is_defined(lexer, &operand)
                        : token_is(&operand, "0")  ? TAKEN_NO
                                                   : TAKEN_YES;
    return negated ? opposite(taken) : taken;
}

static void read_include(Lexer *lexer)
{
    skip_blanks(lexer);
    if (*lexer->at != '<' && *lexer->at != '"')
        return;
    const size_t length = strcspn(++lexer->at, ">\"\n");
    emit(lexer, (Token){lexer->at, (unsigned)length, lexer->line, TOKEN_INCLUDE});
    lexer->at += length;
}

static void read_directive(Lexer *lexer)
{
    const size_t depth = lexer->branches.count;
    Token directive, token;
    if (!next_on_line(lexer, &directive))
        return;
    if (str_starts(directive.start, "if")) {
        const Taken taken = read_condition(lexer, &directive);
        VEC_PUSH(lexer->arena, &lexer->branches, (Branch){weaker(live_at(lexer, depth), taken), taken});
    } else if (str_starts(directive.start, "el") && depth) {
        const Taken taken = token_is(&directive, "else") ? TAKEN_YES : read_condition(lexer, &directive);
        Branch *branch = &lexer->branches.items[depth - 1];
        branch->live = weaker(live_at(lexer, depth - 1), weaker(taken, opposite(branch->earlier)));
        branch->earlier = taken > branch->earlier ? taken : branch->earlier;
    } else if (token_is(&directive, "endif")) {
        lexer->branches.count -= depth > 0;
    } else if (token_is(&directive, "include")) {
        read_include(lexer);
    } else if (token_is(&directive, "error")) {
        emit(lexer, (Token){directive.start, directive.length, directive.line, TOKEN_ERROR});
    } else if (token_is(&directive, "define") && next_on_line(lexer, &token)) {
        emit(lexer, (Token){token.start, token.length, token.line, TOKEN_DEFINE});
        while (next_on_line(lexer, &token))
            emit(lexer, (Token){token.start, token.length, token.line, token.kind, .guarded = true});
    }
    while (next_on_line(lexer, &token))
        ;
}

Tokens c_tokens(Arena *arena, const char *text, StrList defined, StrList undefined)
{
    Lexer lexer = {.arena = arena, .at = text, .line = 1, .defined = defined, .undefined = undefined};
    while (*lexer.at) {
        Token token;
        for (bool first = true; next_on_line(&lexer, &token); first = false) {
            if (first && token_is(&token, "#"))
                read_directive(&lexer);
            else
                emit(&lexer, token);
        }
        lexer.at += *lexer.at == '\n';
        lexer.line++;
    }
    return lexer.tokens;
}
