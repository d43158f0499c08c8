#include "run/confine/exec_calls.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* Of texts in the thread's memory. */
typedef VEC(uint64_t) Addresses;

static Addresses argv_of(const Request *request)
{
    enum { MOST_WORDS = 1 << 18 };
    const StoppedCall *call = &request->call;
    Addresses argv = {0};
    for (uint64_t at = call->changed[request->rule->other], word = 0;
         argv.count < MOST_WORDS && memory_read(call->thread, at, &word, sizeof word) && word; at += sizeof word)
        VEC_PUSH(request->arena, &argv, word);
    return argv;
}

static bool set_argv(Request *request, Addresses argv)
{
    uint64_t *place = &request->call.changed[request->rule->other];
    VEC_PUSH(request->arena, &argv, 0);
    *place = call_lend(&request->call, argv.items, argv.count * sizeof *argv.items);
    return request_check(request, *place ? 0 : E2BIG);
}

static uint64_t lend_word(Request *request, const char *word)
{
    return call_lend(&request->call, word, strlen(word) + 1);
}

/* The interpreter and its one option, from a script's first line; none for any other file. */
static StrList interpreter_of(Arena *arena, const char *path)
{
    enum { LONGEST_LINE = 255 };
    const char *head = file_head(arena, path, LONGEST_LINE);
    if (!str_starts(head, "#!"))
        return (StrList){0};
    return STRLIST(arena, str_capture(arena, head, "^#![ \\t]*(\\S+)"),
                   str_capture(arena, str_slice(arena, head, strcspn(head, "\n")), "^#![ \\t]*\\S+[ \\t]+(.*\\S)"));
}

/* The kernel would look for the interpreter among the real files, and tell the script its place in the layer. */
static void start_interpreter(Request *request, size_t place, StrList words)
{
    const Location interpreter = request_find(request, AT_FDCWD, words.items[0], true);
    const Addresses given = argv_of(request);
    Addresses argv = {0};
    strlist_push(request->arena, &words, request->executes_as);
    VEC_EACH (word, words)
        VEC_PUSH(request->arena, &argv, lend_word(request, *word));
    for (size_t i = 1; i < given.count; i++)
        VEC_PUSH(request->arena, &argv, given.items[i]);
    if (request_check(request, interpreter.type ? 0 : ENOENT) && set_argv(request, argv))
        request_lend_text(request, place, interpreter.stored);
}

/* The stack of posix_spawn's child is small, so a word that stays is not lent again. */
static void alter_words(Request *request, StrList words, Addresses addresses, StrList altered)
{
    Addresses argv = {0};
    size_t next = 0;
    VEC_EACH (word, altered) {
        while (next < words.count && !str_equal(words.items[next], *word))
            next++;
        VEC_PUSH(request->arena, &argv, next < words.count ? addresses.items[next++] : lend_word(request, *word));
    }
    set_argv(request, argv);
}

static void intercept(Request *request)
{
    Arena *arena = request->arena;
    const Addresses addresses = argv_of(request);
    StrList words = {0};
    VEC_EACH (address, addresses)
        STRLIST_ADD(arena, &words, memory_read_path(arena, request->call.thread, *address));
    if (!words.count || words.count < addresses.count)
        return;
    Interception asked = {arena,
                          {request->program, request->executes, request_folder(request), words},
                          request_descriptor_path(request, STDERR_FILENO),
                          request->layer};
    request->interceptor->decide(request->interceptor->context, &asked);
    request->exits = asked.handling == PROGRAM_LEFT_OUT;
    if (asked.altered_argv.count)
        alter_words(request, words, addresses, asked.altered_argv);
    if (!asked.handling || asked.is_not_recorded)
        return;
    Program *program = request->intercepted = recorder_new_program(
        request->recorder, request->program, asked.program.path, asked.program.folder, asked.program.argv);
    program->handling = asked.handling;
    VEC_EACH (path, asked.written)
        recorder_add_use(request->recorder, program, *path, FILE_WRITTEN);
    VEC_EACH (path, asked.stands_for)
        recorder_add_use(request->recorder, program, *path, FILE_SEEN);
}

bool exec_call_decide(Request *request, const Location *program, size_t place, const char *spelled)
{
    request->executes = program->named;
    request->executes_as = spelled;
    if (!S_ISREG(program->type) || access(program->stored, X_OK) != 0)
        return false;
    if (request->interceptor->decide)
        intercept(request);
    if (request->exits)
        return true;
    const StrList interpreter = program->is_diverted ? interpreter_of(request->arena, program->stored) : (StrList){0};
    if (interpreter.count)
        start_interpreter(request, place, interpreter);
    return interpreter.count;
}
