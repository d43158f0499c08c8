/* Searches for fixes and writes them: to a fix folder, to the real profile, as a module, or for one command. */
#pragma once

#include "fixups/outputs/module.h"
#include "repair/toolchain/repair.h"

typedef struct {
    Trial *now;      /* the caller's stack as it is, perhaps with a fix folder in effect */
    StrList options; /* to record in a fix folder: pairs of option and value, without --nvcc */
    bool dry_run, strict;
    Fixes given;             /* for `build`: see RepairJob */
    bool wants_folder;       /* for a command: write a fix folder even if nothing needs it */
    struct Fetcher *fetcher; /* see repair/fetch.h; may be NULL */
    bool writes_to_scratch;  /* for a rehearsal: put the fix folder in the scratch folder instead */
} DeliveryJob;

/* A NULL `folder` means the default folder. A fix that has become needless is dropped only with `refresh`, or after the
 * toolkit was updated. */
bool deliver_to_folder(const DeliveryJob *job, const char *folder, bool refresh, Delivery *delivery, Error *error);
/* `*env` gets the command's environment. A folder is written only if something needs curing, or the command would not
 * otherwise get the stack, as with --ccbin. */
bool deliver_for_command(const DeliveryJob *job, const char *folder, bool with_cures, Delivery *delivery, Env *env,
                         Error *error);
/* The same after a quick examination, for a command that runs whatever the verdict. If no folder can be proven or
 * written, the command gets the caller's environment, and `gap` may say why. */
bool deliver_for_build(const DeliveryJob *job, const char *folder, Delivery *delivery, Env *env, Error *error);
/* Without the permission to write, it only works out the outcome. */
bool deliver_to_profile(const DeliveryJob *job, Delivery *delivery, Error *error);
/* `profile` stays NULL when there is no nvcc. Refuses the nvcc of a fix folder. */
bool deliver_undo(const DeliveryJob *job, Delivery *delivery, Error *error);
/* The --arch, --against and --require that the module already at `place` was written with, except those that the job
 * gives: pairs of option and value. Fills in the place's version, if it has none. */
StrList module_earlier_requirements(const DeliveryJob *job, ModulePlace *place);
/* Fills in the place's version too. `folder` stays NULL when an error remains. */
bool deliver_as_module(const DeliveryJob *job, ModulePlace *place, Delivery *delivery, Error *error);

/* One of a site's toolkit modules, and the module that takes its place. */
typedef struct {
    const char *name;
    ModulePlace place;
    Delivery delivery; /* without an examination if it was not tried; without a folder if it is sound or stays broken */
    Error obstacle;    /* why no module could be written or put in effect */
    StrList needs;     /* the modules that it was proven with, which load before it */
    bool is_retired;   /* the site no longer has it */
    StrList removed;   /* the files that an earlier run wrote for it */
    const char *unused_folder; /* their fix folder, which stays */
} SiteModule;

typedef struct {
    VEC(SiteModule) modules;
    Findings findings; /* about modules that are in no stack */
} SiteDelivery;

/* Writes to `out` a module for each toolkit module that needs a fix, and removes earlier ones that are no longer
 * needed. Each has the syntax of the site's own file, or Lua with `all_in_lua`. Fails if there is no toolkit module, or
 * `out` is in one of the site's module trees. */
bool deliver_to_site(const DeliveryJob *job, const char *out, bool all_in_lua, SiteDelivery *site, Error *error);
Verdict site_module_verdict(const SiteModule *module, bool strict);
