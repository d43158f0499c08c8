#include "run/interception.h"

#include "base/file.h"
#include "base/path.h"
#include "run/confine/write_layer.h"

#include <fcntl.h>
#include <unistd.h>

static Location location_of(const Interception *interception, const char *path)
{
    Arena *arena = interception->arena;
    return write_layer_find(interception->layer, arena,
                            *path == '/' ? path : path_join(arena, interception->program.folder, path), true, getpid());
}

LayerFile interception_find(const Interception *interception, const char *path)
{
    const Location location = location_of(interception, path);
    return (LayerFile){location.path, S_ISREG(location.type) ? location.stored : NULL, location.origin == ORIGIN_OWN};
}

bool interception_write(Interception *interception, const char *path, const Buf *bytes, bool is_program)
{
    Arena *arena = interception->arena;
    Location location = location_of(interception, path);
    /* As a compiler does, this replaces the file, which leaves its other names alone. */
    if (location.type &&
        (!S_ISREG(location.type) || write_layer_prepare_to_remove(interception->layer, arena, &location) ||
         unlink(location.stored) != 0))
        return false;
    location = location_of(interception, location.path);
    if (write_layer_prepare_to_create(interception->layer, arena, &location))
        return false;
    const int file =
        open(location.stored, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, is_program ? FILE_MODE_PROGRAM : FILE_MODE_DATA);
    strlist_push(arena, &interception->written, location.path);
    return file_close_after(file, file >= 0 && file_write_all(file, bytes->data, bytes->length));
}
