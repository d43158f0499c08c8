#include "run/confine/recorder.h"

#include "base/file.h"
#include "run/process.h"

#include <string.h>

Buf process_file(Arena *arena, pid_t process, const char *name)
{
    enum { SIZE_LIMIT = 16 << 20 };
    size_t size = 0;
    Buf content = {arena};
    const char *bytes = file_read(arena, str_format(arena, "/proc/%d/%s", process, name), SIZE_LIMIT, &size, NULL);
    if (bytes)
        buf_append(&content, bytes, size);
    return content;
}

static KnownText *known_text(Recorder *recorder, const char *text)
{
    recorder->places = recorder->places ? recorder->places : json_object();
    const json_t *place = json_object_get(recorder->places, text);
    if (place)
        return &recorder->texts.items[json_integer_value(place)];
    json_object_set_new_nocheck(recorder->places, text, json_integer((json_int_t)recorder->texts.count));
    VEC_PUSH(recorder->arena, &recorder->texts, {str_copy(recorder->arena, text)});
    return &recorder->texts.items[recorder->texts.count - 1];
}

static StrList texts_in(Recorder *recorder, const Buf *separated)
{
    StrList texts = {0};
    for (size_t at = 0; at < separated->length; at += strlen(separated->data + at) + 1)
        strlist_push(recorder->arena, &texts, known_text(recorder, separated->data + at)->text);
    recorder->noted += texts.count;
    return texts;
}

/* The kernel turns `./configure -q` into `/bin/sh ./configure -q`, with at most one option after the interpreter. */
static StrList without_interpreter(StrList argv, const char *spelled)
{
    for (size_t skipped = 1; skipped <= 2 && skipped < argv.count && !str_equal(argv.items[0], spelled); skipped++)
        if (str_equal(argv.items[skipped], spelled))
            return (StrList){argv.items + skipped, argv.count - skipped};
    return argv;
}

Program *recorder_new_program(Recorder *recorder, const Program *parent, const char *path, const char *folder,
                              StrList argv)
{
    Program *program = ARENA_NEW(recorder->arena, Program);
    *program = (Program){parent, known_text(recorder, path)->text, known_text(recorder, folder)->text,
                         .status = PROGRAM_UNFINISHED};
    VEC_EACH (word, argv)
        strlist_push(recorder->arena, &program->argv, known_text(recorder, *word)->text);
    recorder->noted += argv.count;
    recorder_add_use(recorder, program, path, FILE_READ);
    return program;
}

void recorder_start_program(Recorder *recorder, Program *program)
{
    program->started = clock_now();
    VEC_PUSH(recorder->arena, &recorder->recording.programs, program);
}

Program *recorder_add_program(Recorder *recorder, pid_t process, const Program *parent, const char *path,
                              const char *spelled, const char *folder)
{
    Arena *arena = arena_new();
    const Buf words = process_file(arena, process, "cmdline");
    Program *program = recorder_new_program(recorder, parent, path, folder, (StrList){0});
    program->argv = words.length ? without_interpreter(texts_in(recorder, &words), spelled)
                                 : STRLIST(recorder->arena, program->path);
    recorder_start_program(recorder, program);
    arena_free(arena);
    return program;
}

void recorder_end_program(Recorder *recorder, Program *program, int status, const Buf *environment)
{
    program->status = status;
    program->ended = clock_now();
    if (status && recorder->noted < RECORDING_LIMIT)
        program->env.entries = texts_in(recorder, environment);
}

void recorder_add_use(Recorder *recorder, Program *program, const char *path, unsigned uses)
{
    if (!program || recorder->noted >= RECORDING_LIMIT || str_starts(path, "/proc/") || str_starts(path, "/sys/"))
        return;
    KnownText *known = known_text(recorder, path);
    if (known->last_user == program && program->files.items) {
        program->files.items[known->place].uses |= uses;
        return;
    }
    *known = (KnownText){known->text, program, program->files.count};
    VEC_PUSH(recorder->arena, &program->files, {known->text, uses});
    recorder->noted++;
}
