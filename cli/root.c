#include "cli/root.h"

#include "base/file.h"
#include "base/path.h"
#include "base/scratch.h"
#include "cli/handover.h"
#include "cli/output.h"
#include "cli/root_paths.h"
#include "cli/stacks.h"
#include "probe/modules.h"
#include "report/tree.h"
#include "site/image/fix.h"
#include "site/image/image.h"
#include "site/image/packages.h"
#include "site/image/shared.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

typedef struct {
    Invocation inside;
    Image image;
    const char *fix_folder; /* on the host; NULL for any command but `fix` */
    ModuleStacks *modules;  /* loaded on the host, or NULL */
    Error host_refusal;     /* why --module is left to the image's own module system */
} Visit;

static bool check_command(Invocation *invocation)
{
    const Options *options = &invocation->options;
    Error *error = &invocation->error;
    if (options->apply || str_equal(invocation->subcommand->name, "undo"))
        return error_set(error, ERROR_INPUT,
                         "'%s' changes the toolchain, and --root is read-only: write a fix folder with 'fix --out', "
                         "or run 'cucanary-static %s' as a step of the image's build",
                         options->apply ? "fix --apply" : "undo", options->apply ? "fix --apply" : "undo");
    if ((invocation->subcommand->options & OPTIONS_EXPLAIN) && !options->confirm)
        return error_set(error, ERROR_INPUT, "'explain' examines --root only with --confirm");
    if (invocation->subcommand->wraps_program && options->out)
        return error_set(error, ERROR_INPUT, "'%s --root' keeps nothing, so it takes no --out; 'fix --root' does",
                         invocation->subcommand->name);
    if (invocation->subcommand->prints_product)
        return error_set(error, ERROR_INPUT,
                         "'env' is for this machine's tools; for an image, 'fix --root' writes a folder");
    return root_paths_check(invocation);
}

static bool check_namespaces(Invocation *invocation, const Image *image)
{
    Error refusal = {0};
    if (jail_is_allowed(invocation->arena, &refusal))
        return true;
    if (image_is_packed_root(image))
        return error_set(&invocation->error, ERROR_SYSTEM,
                         "cannot enter '%s': %s\nApptainer can do the same with the unpacked folder: give that to "
                         "--root for the line",
                         image->name, refusal.message);
    return error_set(&invocation->error, ERROR_SYSTEM, "cannot enter '%s': %s\nApptainer can do the same:\n%s",
                     image->name, refusal.message,
                     root_paths_apptainer_line(invocation, image_reference(invocation->arena, image)));
}

static Status run_command(Invocation *inside, const Visit *visit)
{
    const Image *image = &visit->image;
    Arena *arena = inside->arena;
    inside->in_root = true;
    const bool loads_modules = inside->options.modules.count && !inside->host_stack;
    if (!image_environment(arena, image, loads_modules, &inside->env, &inside->error))
        return error_status(inside);
    VEC_EACH (entry, inside->options.env)
        inside->env = env_with_entry(arena, inside->env, *entry);
    if (visit->host_refusal.kind && !modules_set_up(arena, &(Env){inside->env.entries}, NULL)) {
        inside->error = visit->host_refusal;
        return error_status(inside);
    }
    if (visit->modules)
        module_stacks_move(arena, visit->modules, inside->env);
    const Status status = inside->subcommand->run(inside);
    const bool wrote_fix =
        visit->fix_folder && !inside->error.kind && !inside->options.dry_run && tree_get_text(inside->report, "folder");
    return !wrote_fix || image_fix_note_variables(arena, inside->env, inside->report, &inside->error)
               ? status
               : error_status(inside);
}

static int work_inside(void *context, int channel)
{
    Visit *visit = context;
    Invocation *inside = &visit->inside;
    const Status status = run_command(inside, visit);
    const bool becomes = status == STATUS_OK && !inside->error.kind && inside->become.count;
    json_t *answer = json_pack("{si si so sO sb}", "status", status, "kind", inside->error.kind, "message",
                               tree_text(inside->error.message), "report", inside->report, "becomes", becomes);
    const char *text = json_dumps(answer, JSON_COMPACT);
    char go_ahead;
    /* The program of `exec` starts once the report is out. */
    if (!text || !file_write_all(channel, text, strlen(text)) || shutdown(channel, SHUT_WR) != 0 ||
        (becomes && read(channel, &go_ahead, 1) != 1))
        return STATUS_NO_VERDICT;
    return becomes ? hand_over(inside, status) : STATUS_OK;
}

static Status take_answer(Invocation *invocation, const json_t *answer)
{
    const ErrorKind kind = (ErrorKind)json_integer_value(json_object_get(answer, "kind"));
    if (kind != ERROR_NONE)
        error_set(&invocation->error, kind, "%s", tree_get_text(answer, "message"));
    json_decref(invocation->report);
    invocation->report = json_incref(json_object_get(answer, "report"));
    image_name_packages(invocation->arena, invocation->env, invocation->report);
    json_object_set_new(invocation->report, "root", tree_text(invocation->options.root));
    return (Status)json_integer_value(json_object_get(answer, "status"));
}

/* `*became` is set when the status is that of the program of `exec`, whose report is already written. */
static Status await_report(Invocation *invocation, JailProcess *process, bool *became)
{
    const Buf received = jail_receive(invocation->arena, process);
    json_t *answer = json_loadb(buf_text(&received), received.length, 0, NULL);
    const Status status = answer ? take_answer(invocation, answer) : STATUS_NO_VERDICT;
    *became = json_is_true(json_object_get(answer, "becomes"));
    const bool started =
        *became && output_report(invocation, status) == STATUS_OK && write(process->channel, "", 1) == 1;
    const int ending = jail_wait(process);
    if (!answer)
        error_set(&invocation->error, ERROR_SYSTEM, "the process inside '%s' ended with status %d and no report",
                  invocation->options.root, ending);
    json_decref(answer);
    return started ? (Status)ending : *became ? STATUS_NOT_STARTED : status;
}

static bool stage_fix_folder(Visit *visit, const char *scratch, Jail *jail)
{
    Invocation *inside = &visit->inside;
    Options *options = &inside->options;
    if (!(inside->subcommand->options & OPTIONS_FIX))
        return true;
    const char *named = path_absolute(inside->arena, options->refresh ? options->refresh : options->out);
    visit->fix_folder = named ? named : image_fix_default_folder(inside->arena, inside->env, options->root);
    if (!visit->fix_folder)
        return error_set(&inside->error, ERROR_INPUT, "HOME is not set: name a folder with --out");
    options->out = options->out || !options->refresh ? IMAGE_FIX_PATH : NULL;
    options->refresh = options->refresh ? IMAGE_FIX_PATH : NULL;
    return image_fix_stage(inside->arena, visit->fix_folder, scratch, inside->env, jail, &inside->error);
}

static Status visit_root(Invocation *invocation, Visit *visit, const char *scratch, bool *became)
{
    Arena *arena = invocation->arena;
    Invocation *inside = &visit->inside;
    Jail jail = {.stage = path_join(arena, scratch, "stage")};
    JailProcess process;
    if (!folder_make(arena, jail.stage, &inside->error) || !root_paths_share(inside, scratch, &jail) ||
        !stage_fix_folder(visit, scratch, &jail) ||
        !image_unpack(arena, &visit->image, scratch, invocation->env, &inside->error)) {
        invocation->error = inside->error;
        return error_status(invocation);
    }
    jail.root = visit->image.folder;
    if (visit->modules)
        json_object_set_new(inside->report, "shared",
                            tree_texts(image_share_missing(arena, module_stacks_paths(arena, visit->modules), &jail)));
    Error refusal = {0};
    if (!jail_start(arena, &jail, work_inside, visit, &process, &refusal)) {
        error_set(&invocation->error, refusal.kind, "cannot enter '%s': %s", visit->image.name, refusal.message);
        return error_status(invocation);
    }
    const Status status = await_report(invocation, &process, became);
    if (invocation->error.kind || !json_object_get(invocation->report, "install"))
        return status;
    return image_fix_deliver(arena, visit->fix_folder, scratch, invocation->report, &invocation->error)
               ? status
               : error_status(invocation);
}

/* --module loads the host's modules, unless --env names the image's MODULEPATH, or the command is `module`, which must
 * load what it writes inside the image. */
static bool wants_modules_of_host(const Invocation *inside)
{
    return inside->options.modules.count && !(inside->subcommand->options & OPTIONS_MODULE) &&
           !env_get((Env){inside->options.env}, "MODULEPATH");
}

static bool load_on_host(Visit *visit)
{
    Invocation *inside = &visit->inside;
    if (inside->subcommand->before_root && !inside->subcommand->before_root(inside))
        return false;
    visit->modules = inside->host_modules;
    if (visit->modules || !wants_modules_of_host(inside))
        return true;
    visit->modules = stacks_named_before_root(inside);
    if (inside->error.kind == ERROR_INPUT) {
        visit->host_refusal = inside->error;
        inside->error = (Error){0};
    }
    return !inside->error.kind;
}

Status root_run(Invocation *invocation)
{
    Arena *arena = invocation->arena;
    const Options *options = &invocation->options;
    Visit visit = {.inside = *invocation};
    if (!check_command(invocation) ||
        !image_identify(arena, options->root, invocation->env, &visit.image, &invocation->error) ||
        !check_namespaces(invocation, &visit.image))
        return error_status(invocation);
    visit.inside.overlay_left_out = visit.image.has_overlay;
    if (!load_on_host(&visit)) {
        invocation->error = visit.inside.error;
        return error_status(invocation);
    }
    const char *scratch = scratch_create(arena, invocation->env, &invocation->error);
    if (!scratch)
        return error_status(invocation);

    const bool out_is_new = options->out && !path_exists(options->out);
    bool became = false;
    const Status status = visit_root(invocation, &visit, path_real(arena, scratch), &became);
    /* It was made only to be a mount point, unless something was written to it. */
    if (out_is_new)
        rmdir(options->out);
    scratch_remove(scratch);
    if (became)
        _exit((int)status);
    return status;
}
