/* The file is a series of texts, each with a NUL behind it. Paths and variables recur in every program, so they are
 * spelled once and then given by their number. */
#include "run/recording.h"

#include "base/file.h"

#include <fcntl.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { FILE_SIZE_LIMIT = 512 << 20, MICROSECONDS = 1000 * 1000 };

bool program_is_within(const Program *program, const Program *ancestor)
{
    while (program && program != ancestor)
        program = program->parent;
    return program;
}

typedef struct {
    Buf bytes;
    json_t *numbers; /* by text */
} Saver;

static void put_number(Saver *saver, long long number)
{
    buf_format(&saver->bytes, "%lld", number);
    buf_append(&saver->bytes, "", 1);
}

static void put_text(Saver *saver, const char *text)
{
    const json_t *known = json_object_get(saver->numbers, text);
    const json_int_t number = known ? json_integer_value(known) : (json_int_t)json_object_size(saver->numbers);
    put_number(saver, number);
    if (known)
        return;
    json_object_set_new_nocheck(saver->numbers, text, json_integer(number));
    buf_append(&saver->bytes, text, strlen(text) + 1);
}

static void put_texts(Saver *saver, StrList texts)
{
    put_number(saver, (long long)texts.count);
    VEC_EACH (text, texts)
        put_text(saver, *text);
}

/* `place` is that of the program in the recording, and its parent is before it. */
static void put_program(Saver *saver, const Recording *recording, size_t place)
{
    const Program *program = recording->programs.items[place];
    while (place > 0 && recording->programs.items[place - 1] != program->parent)
        place--;
    put_number(saver, (long long)place);
    put_text(saver, program->path);
    put_text(saver, program->folder);
    put_texts(saver, program->argv);
    put_texts(saver, program->env.entries);
    put_number(saver, program->status);
    put_number(saver, program->handling);
    put_number(saver, program->was_cut_off);
    put_number(saver, (long long)(program->started * MICROSECONDS));
    put_number(saver, (long long)(program->ended * MICROSECONDS));
    put_number(saver, (long long)program->files.count);
    VEC_EACH (file, program->files) {
        put_text(saver, file->path);
        put_number(saver, file->uses);
    }
}

bool recording_save(const Recording *recording, const char *path)
{
    Saver saver = {{arena_new()}, json_object()};
    put_number(&saver, recording->saw_enough);
    put_number(&saver, recording->filled_the_disk);
    for (size_t place = 0; place < recording->programs.count; place++)
        put_program(&saver, recording, place);
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    const bool saved = file_close_after(file, file >= 0 && file_write_all(file, saver.bytes.data, saver.bytes.length));
    json_decref(saver.numbers);
    arena_free(saver.bytes.arena);
    return saved;
}

typedef struct {
    Arena *arena;
    const char *at, *end;
    StrList texts;
} Loader;

/* Empty at the end of the file. */
static const char *take(Loader *loader)
{
    const char *field = loader->at < loader->end ? loader->at : "";
    loader->at += loader->at < loader->end ? strlen(field) + 1 : 0;
    return field;
}

static long long take_number(Loader *loader)
{
    return strtoll(take(loader), NULL, 10);
}

static const char *take_text(Loader *loader)
{
    const size_t number = (size_t)take_number(loader);
    if (number < loader->texts.count)
        return loader->texts.items[number];
    strlist_push(loader->arena, &loader->texts, take(loader));
    return loader->texts.items[loader->texts.count - 1];
}

static StrList take_texts(Loader *loader)
{
    StrList texts = {0};
    for (long long count = take_number(loader); count > 0 && loader->at < loader->end; count--)
        strlist_push(loader->arena, &texts, take_text(loader));
    return texts;
}

static Program *take_program(Loader *loader, const Recording *recording)
{
    Program *program = ARENA_NEW(loader->arena, Program);
    const size_t parent = (size_t)take_number(loader);
    program->parent = parent && parent <= recording->programs.count ? recording->programs.items[parent - 1] : NULL;
    program->path = take_text(loader);
    program->folder = take_text(loader);
    program->argv = take_texts(loader);
    program->env.entries = take_texts(loader);
    program->status = (int)take_number(loader);
    program->handling = (Handling)take_number(loader);
    program->was_cut_off = take_number(loader);
    program->started = (double)take_number(loader) / MICROSECONDS;
    program->ended = (double)take_number(loader) / MICROSECONDS;
    for (long long count = take_number(loader); count > 0 && loader->at < loader->end; count--) {
        const char *path = take_text(loader);
        VEC_PUSH(loader->arena, &program->files, {path, (unsigned)take_number(loader)});
    }
    return program;
}

Recording recording_load(Arena *arena, const char *path)
{
    size_t size = 0;
    const char *bytes = file_read(arena, path, FILE_SIZE_LIMIT, &size, NULL);
    Recording recording = {0};
    if (!bytes)
        return recording;
    Loader loader = {arena, bytes, bytes + size};
    recording.saw_enough = take_number(&loader);
    recording.filled_the_disk = take_number(&loader);
    while (loader.at < loader.end) {
        Program *program = take_program(&loader, &recording);
        if (program->argv.count)
            VEC_PUSH(arena, &recording.programs, program);
    }
    return recording;
}
