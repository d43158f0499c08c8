#include "base/path.h"
#include "base/text.h"
#include "cli/delivery.h"
#include "cli/fetch.h"
#include "cli/settings.h"
#include "report/fixes.h"
#include "report/site_modules.h"
#include "report/tree.h"

static bool read_place(Invocation *invocation, ModulePlace *place)
{
    Arena *arena = invocation->arena;
    const Options *options = &invocation->options;
    Error *error = &invocation->error;
    const char *syntax = options->syntax ? str_lower(arena, options->syntax) : "lua", *family = options->family;
    *place = (ModulePlace){path_absolute(arena, options->out),
                           {str_equal(syntax, "tcl") ? SYNTAX_TCL : SYNTAX_LUA, options->snippet, "cuda", NULL, family,
                            path_absolute(arena, options->modulepath)}};
    if (str_is_empty(options->out))
        return error_set(error, ERROR_INPUT, "'module' needs --out DIR, the folder for MODULEPATH");
    if (!str_equal(syntax, "lua") && !str_equal(syntax, "tcl"))
        return error_set(error, ERROR_INPUT, "--syntax takes lua or tcl, not '%s'", options->syntax);
    if (family && !str_equal(str_capture(arena, family, "[A-Za-z][A-Za-z0-9_]*"), family))
        return error_set(error, ERROR_INPUT, "--family takes a letter, then letters, digits and _, not '%s'", family);
    if (options->site && (options->name || options->snippet || family || options->modulepath || options->nvcc.count))
        return error_set(error, ERROR_INPUT,
                         "--site takes each module's name and toolkit from the site: leave out --name, --snippet, "
                         "--family, --modulepath and --nvcc");
    if (options->modulepath && !*options->modulepath)
        return error_set(error, ERROR_INPUT, "--modulepath takes a folder, and is empty");
    return (!options->name || module_parse_name(arena, options->name, &place->form, error)) &&
           plan_accepts_path(place->out, error) && plan_accepts_path(place->form.modulepath, error);
}

static void report_module(Session *session, const ModulePlace *place)
{
    Arena *arena = session->invocation->arena;
    const ModuleForm *form = &place->form;
    const char *name = module_full_name(arena, form);
    const StrList load = form->snippet
                             ? (StrList){0}
                             : STRLIST(arena, text_shell_line(arena, STRLIST(arena, "module", "use", place->out)),
                                       text_shell_line(arena, STRLIST(arena, "module", "load", name)));
    json_object_set_new(session->invocation->report, "module",
                        json_pack("{so so ss sb so so}", "name", tree_text(name), "file",
                                  tree_text(module_file(arena, place)), "syntax",
                                  form->syntax == SYNTAX_LUA ? "lua" : "tcl", "snippet", form->snippet, "dependencies",
                                  tree_texts(session->trial->stack.modules), "load", tree_texts(load)));
}

static const char *kept_options_text(Arena *arena, StrList kept)
{
    return str_format(arena, "Kept from the module that is there: %s. To start afresh, remove its file.",
                      text_shell_line(arena, kept));
}

/* Opens the session with the options of the module that is being rewritten: without its --arch, it would lose
 * CUDAARCHS. The module's name may depend on nvcc's version, so a first session is needed to find it. */
static bool open_with_earlier_requirements(Session *session, Invocation *invocation, ModulePlace *place)
{
    if (!session_open(session, invocation))
        return false;
    const DeliveryJob job = session_delivery_job(session);
    const StrList kept = module_earlier_requirements(&job, place);
    if (!kept.count)
        return true;
    if (session_close(session, STATUS_OK) != STATUS_OK)
        return false;
    json_object_set_new(invocation->report, "kept_options", tree_texts(kept));
    Error *error = &invocation->error;
    return (settings_add_demands(invocation, kept) && session_open(session, invocation)) ||
           error_set(error, error->kind, "%s\n%s", error->message, kept_options_text(invocation->arena, kept));
}

static Status mend_site(Invocation *invocation, const ModulePlace *place)
{
    Session session;
    SiteDelivery site;
    if (!session_open(&session, invocation))
        return error_status(invocation);
    const DeliveryJob job = session_delivery_job(&session);
    const bool all_in_lua = invocation->options.syntax && place->form.syntax == SYNTAX_LUA;
    if (!deliver_to_site(&job, place->out, all_in_lua, &site, &invocation->error))
        return session_close(&session, error_status(invocation));
    report_add_site_modules(invocation->arena, invocation->report, &site, &job);
    tree_substitute(invocation->report, (Substitution){session.workspace.scratch, "$TMP"});
    const char *gap = NULL;
    bool failed = findings_fail(&site.findings, job.strict);
    VEC_EACH (module, site.modules) {
        const Verdict verdict = site_module_verdict(module, job.strict);
        failed |= verdict == VERDICT_FAIL;
        gap = verdict == VERDICT_NONE ? str_format(invocation->arena, "%s could not be judged", module->name) : gap;
    }
    return session_close(&session,
                         gap && !failed ? conclude_without_verdict(invocation, gap) : conclude(invocation, !failed));
}

static Status run_module(Invocation *invocation)
{
    ModulePlace place;
    Session session;
    if (!read_place(invocation, &place))
        return error_status(invocation);
    if (invocation->options.site)
        return mend_site(invocation, &place);
    if (!open_with_earlier_requirements(&session, invocation, &place))
        return error_status(invocation);
    DeliveryJob job = session_delivery_job(&session);
    Delivery delivery;
    const Trial *own = job.now;
    if (!session_fetch(&session, &job, GOAL_EVERY_NODE))
        return session_close(&session, error_status(invocation));
    /* The module is named for the fetched toolkit, and not for the one that was here. */
    if (job.now != own && !str_contains(invocation->options.name, "/"))
        place.form.version = NULL;
    if (!deliver_as_module(&job, &place, &delivery, &invocation->error))
        return session_close(&session, error_status(invocation));
    const Status status = session_report_delivery(&session, &delivery);
    if (delivery.folder)
        report_module(&session, &place);
    else
        json_object_set_new(invocation->report, "module", json_null());
    return session_close(&session, status);
}

static void render_next_steps(Page *page, const json_t *report)
{
    const json_t *module = json_object_get(report, "module");
    const char *file = tree_get_text(module, "file");
    const char *state = json_is_true(json_object_get(report, "changed")) ? "was written" : "is up to date";
    const StrList commands = tree_get_texts(page->arena, module, "load");
    page_gap(page);
    if (!file)
        page_line(page, "No module was written: it was tried on a clean environment, with only each --module loaded.");
    else if (json_object_get(report, "dry_run"))
        page_line(page, "This was a dry run: nothing was written.");
    else if (json_is_true(json_object_get(module, "snippet")))
        page_line(page, "The snippet %s %s. Append it to the site's module file, and keep %s.", file, state,
                  tree_get_text(report, "folder"));
    else
        page_line(page, "The module %s %s. To load it:", file, state);
    if (json_object_get(report, "dry_run"))
        return;
    VEC_EACH (command, commands) {
        page_add(page, STYLE_STRONG, "  %s", *command);
        page_end_line(page);
    }
    if (str_contains(file, " "))
        page_line(page, "Its path has a space, which breaks Makefiles that use $(CUDA_HOME) unquoted.");
}

static void render_module(Page *page, const json_t *report)
{
    if (json_object_get(report, "toolkit_modules")) {
        page_site_modules(page, report);
        return;
    }
    const StrList kept = tree_get_texts(page->arena, report, "kept_options");
    if (kept.count)
        page_line(page, "%s", kept_options_text(page->arena, kept));
    page_delivery(page, report, render_next_steps);
}

const Subcommand subcommand_module = {
    .name = "module",
    .topic = TOPIC_SITE,
    .summary = "Prove and write a module file for Lmod or Environment Modules, with the fixes built in.",
    .example = "cucanary module --out /opt/modulefiles --nvcc /opt/cuda-12.4 --arch sm_80,sm_90",
    .options = OPTIONS_EXAMINE | OPTIONS_OUT | OPTIONS_DRY_RUN | OPTIONS_MODULE | OPTIONS_FETCH,
    .run = run_module,
    .render = render_module,
};
