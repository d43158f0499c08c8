#include "search/hidden_files.h"

#include "base/json.h"
#include "base/path.h"

#include <string.h>

static void add_once(Arena *arena, json_t *known, StrList *list, const char *path)
{
    if (tree_set_add(known, path))
        strlist_push(arena, list, path);
}

StepFiles step_files(Arena *arena, const Recording *recording, const Program *step)
{
    StepFiles files = {0};
    json_t *known = json_object();
    VEC_EACH (program, recording->programs) {
        if (!program_is_within(*program, step))
            continue;
        VEC_EACH (file, (*program)->files)
            if (file->uses & FILE_READ) {
                add_once(arena, known, &files.read, file->path);
                add_once(arena, known, &files.folders, path_parent(arena, file->path));
            } else if (file->uses & FILE_IS_FOLDER) {
                add_once(arena, known, &files.folders, file->path);
            }
    }
    json_decref(known);
    return files;
}

static const char *other_of_that_name(Arena *arena, StrList folders, const char *file, const char *name)
{
    VEC_EACH (folder, folders) {
        const char *other = path_join(arena, *folder, name);
        if (path_is_file(other) && !path_same_file(other, file))
            return other;
    }
    return NULL;
}

void find_hidden_file(Arena *arena, const StepFiles *files, const char *folder, StrList siblings, Change *setting)
{
    /* A folder that hides something usually does so with the first file that is taken from it. */
    enum { MOST_COMPARED = 12 };
    const char *real = path_real(arena, folder);
    size_t compared = 0;
    VEC_EACH (file, files->read) {
        if (!real || setting->hidden || !path_is_inside(*file, real) || !(*file)[strlen(real)] ||
            compared++ >= MOST_COMPARED)
            continue;
        const char *name = *file + strlen(real) + 1;
        setting->hidden = other_of_that_name(arena, siblings, *file, name);
        if (!setting->hidden)
            setting->hidden = other_of_that_name(arena, files->folders, *file, name);
        setting->hiding = setting->hidden ? *file : NULL;
    }
}
