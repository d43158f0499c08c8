#include "project/source/script.h"

#include "base/file.h"
#include "base/path.h"
#include "base/scratch.h"
#include "project/needs/collector.h"

#include <fnmatch.h>
#include <search.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_LINE_LIMIT = 256, NESTING_LIMIT = 8, HANDWRITTEN_LIMIT = 64 << 10 };

typedef struct {
    const char *path;
    BrokenScript faults;
    bool is_script, is_broken, is_shell;
    Certainty followed_as; /* the highest certainty with which its own commands were read */
    size_t recorded;       /* its place among the facts, counted from 1 */
} Script;

static int compare_scripts(const void *a, const void *b)
{
    return strcmp(((const Script *)a)->path, ((const Script *)b)->path);
}

static void read_interpreter(Scan *scan, const char *line, Script *script)
{
    Arena *arena = scan->arena;
    const StrList words = str_split(arena, line, " \t\r");
    if (!words.count)
        return;
    const char *program = words.items[0];
    bool found = *program != '/' || path_is_program(program);
    if (found && str_equal(path_name(program), "env")) {
        for (size_t i = words.count - 1; i > 0; i--)
            if (*words.items[i] != '-' && !strchr(words.items[i], '='))
                program = words.items[i];
        found = env_which(arena, scan->env, program) != NULL;
    }
    /* A name such as @PYTHON@ is filled in when the tree is configured. */
    script->faults.absent_interpreter = found || strchr(program, '@') ? NULL : program;
    /* In "#!/usr/bin/perl -w\r" the carriage return is no part of the program's name, and Perl ignores it. */
    script->faults.crlf = strchr(line, '\r') && !(words.count > 1 && str_starts(path_name(words.items[0]), "perl"));
    script->is_shell = strlist_has(STRLIST(arena, "sh", "bash", "dash", "ksh"), path_name(program));
}

static void examine(Scan *scan, Script *script)
{
    struct stat status;
    if (stat(script->path, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    const char *head = file_head(scan->arena, script->path, FIRST_LINE_LIMIT);
    const bool has_interpreter = str_starts(head, "#!");
    script->is_script = has_interpreter || str_ends(script->path, ".sh");
    if (!script->is_script)
        return;
    BrokenScript *faults = &script->faults;
    *faults = (BrokenScript){.path = script->path, .mode = status.st_mode & ACCESSPERMS};
    if (access(script->path, X_OK) != 0) {
        faults->on_noexec_mount = folder_is_noexec(script->path);
        faults->not_executable = !faults->on_noexec_mount || !(status.st_mode & (S_IXUSR | S_IXGRP | S_IXOTH));
    }
    if (has_interpreter)
        read_interpreter(scan, str_slice(scan->arena, head, strcspn(head, "\n")) + strlen("#!"), script);
    /* A longer script is generated, as configure is, and runs its helpers through $SHELL. */
    script->is_shell &= status.st_size <= HANDWRITTEN_LIMIT;
    script->is_broken = faults->not_executable || faults->on_noexec_mount || faults->crlf || faults->absent_interpreter;
}

static Script *script_at(Scan *scan, const char *path)
{
    Script *const *known = tfind(&(Script){.path = path}, &scan->scripts_seen, compare_scripts);
    if (known)
        return *known;
    Script *script = ARENA_NEW(scan->arena, Script);
    *script = (Script){.path = str_copy(scan->arena, path), .followed_as = NEED_NOT};
    examine(scan, script);
    tsearch(script, &scan->scripts_seen, compare_scripts);
    return script;
}

const char *script_of(Scan *scan, Arena *arena, const ShellCommand *command)
{
    const char *program = command->words.items[0];
    if (str_equal(path_name(program), "chmod"))
        for (size_t i = 2; i < command->words.count; i++)
            if (text_is_known(path_name(command->words.items[i])))
                strlist_push(scan->arena, &scan->made_executable,
                             str_copy(scan->arena, path_name(command->words.items[i])));
    const char *path =
        strchr(program, '/') && !command->tolerated ? scan_resolve(arena, command->folder, program) : NULL;
    if (!path_is_inside(path, scan->facts->folder))
        return NULL;
    const Script *script = script_at(scan, path);
    return script->is_broken || script->is_shell ? script->path : NULL;
}

static bool is_empty_leftover(Arena *arena, const char *target)
{
    struct stat status;
    return target && stat(target, &status) == 0 &&
           (S_ISDIR(status.st_mode) ? !path_list(arena, target).count : status.st_size == 0);
}

static void record_faults(Scan *scan, Script *script, SourcePlace run_by, Certainty certainty, const char *target)
{
    if (!script->recorded) {
        script->faults.use = NEED_NOT;
        VEC_PUSH(scan->arena, &scan->facts->scripts, script->faults);
        script->recorded = scan->facts->scripts.count;
    }
    BrokenScript *faults = &scan->facts->scripts.items[script->recorded - 1];
    if (certainty >= faults->use)
        return;
    faults->use = certainty;
    faults->run_by = (SourcePlace){str_copy(scan->arena, run_by.file), run_by.line};
    faults->leftover = is_empty_leftover(scan->arena, target) ? str_copy(scan->arena, target) : NULL;
}

static void record(Scan *scan, Script *script, const char *folder, SourcePlace run_by, Certainty certainty,
                   const char *target, int depth)
{
    if (script->is_broken && certainty != NEED_NOT)
        record_faults(scan, script, run_by, certainty, target);
    if (!script->is_shell || certainty >= script->followed_as || depth == NESTING_LIMIT)
        return;
    script->followed_as = certainty;
    Arena *arena = arena_new();
    const char *text = scan_read(scan, arena, script->path);
    static const char *const own_folder[] = {"$(dirname \"$0\")", "$(dirname $0)", "`dirname \"$0\"`", "`dirname $0`",
                                             "${0%/*}"};
    const char *parent = path_parent(arena, script->path);
    for (size_t i = 0; text && path_is_plain(parent) && !strchr(parent, ' ') && i < COUNT_OF(own_folder); i++)
        text = str_contains(text, own_folder[i]) ? str_replace(arena, text, own_folder[i], parent) : text;
    const ShellCommands commands = shell_commands(arena, text ? text : "", folder);
    VEC_EACH (command, commands) {
        const char *inner = script_of(scan, arena, command);
        if (inner && !command->conditional)
            record(scan, script_at(scan, inner), command->folder,
                   (SourcePlace){scan_relative(scan, script->path), command->line + 1}, certainty, target, depth + 1);
    }
    arena_free(arena);
}

void script_record(Scan *scan, const char *path, const char *folder, SourcePlace run_by, Certainty certainty,
                   const char *target)
{
    record(scan, script_at(scan, path), folder, run_by, certainty_weaker(certainty, scan->collector->at_most), target,
           0);
}

static void leave_to_arena(void *script)
{
    (void)script;
}

void scripts_finish(Scan *scan)
{
    VEC_EACH (script, scan->facts->scripts)
        VEC_EACH (pattern, scan->made_executable)
            if (script->not_executable && !str_equal(*pattern, "*") &&
                fnmatch(*pattern, path_name(script->path), 0) == 0)
                script->not_executable = false;
    tdestroy(scan->scripts_seen, leave_to_arena);
    scan->scripts_seen = NULL;
}
