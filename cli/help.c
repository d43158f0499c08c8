#include "cli/help.h"

#include "report/page.h"

#include <string.h>

static const char *help_of(const Subcommand *subcommand, const OptionSpec *spec)
{
    return subcommand->tries_every_stack && spec->help_for_stacks ? spec->help_for_stacks : spec->help;
}

static void add_options(Page *page, const Subcommand *subcommand)
{
    enum { FORM_WIDTH = 18 };
    page_line(page, "Options:");
    for (const OptionSpec *spec = option_specs; spec->name; spec++) {
        if (!(spec->group & subcommand->options))
            continue;
        const char *letter = spec->letter ? str_format(page->arena, "-%c,", spec->letter) : "";
        const char *form = str_format(page->arena, "%s %s", spec->name, spec->value_name ? spec->value_name : "");
        page_add(page, STYLE_PLAIN, "  %3s --%-*s", letter, FORM_WIDTH, form);
        /* A long option has its line to itself. */
        if (strlen(form) > FORM_WIDTH) {
            page_line(page, " ");
            page_add(page, STYLE_PLAIN, "%*s", FORM_WIDTH + (int)strlen("  -x, --"), "");
        }
        page_line(page, "  %s", help_of(subcommand, spec));
    }
}

static void add_commands(Page *page)
{
    static const char *const headings[TOPIC_COUNT] = {[TOPIC_RESCUE] = "Rescue a build:",
                                                      [TOPIC_CHECK] = "Check and fix before you build:",
                                                      [TOPIC_SITE] = "Survey a site:"};
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        page_line(page, "%s", headings[topic]);
        for (const Subcommand *const *listed = subcommands; *listed; listed++)
            if ((*listed)->topic == topic)
                page_line(page, "  %-7s  %s", (*listed)->name, (*listed)->summary);
        page_gap(page);
    }
}

const char *help_text(Arena *arena, const Subcommand *subcommand, size_t width)
{
    enum { USUAL_WIDTH = 80 }; /* for a pager */
    Page page = {arena, {.arena = arena}, .width = width ? width : USUAL_WIDTH};
    const char *operands = subcommand && subcommand->operands ? subcommand->operands : "";
    page_line(&page, "Usage: cucanary %s [OPTION...]%s%s", subcommand ? subcommand->name : "[COMMAND]",
              *operands ? " " : "", operands);
    page_gap(&page);
    if (subcommand)
        page_line(&page, "%s", subcommand->summary);
    else
        page_block(&page, STYLE_PLAIN, "",
                   "Tells whether this machine can build CUDA and MPI code, names the cause when it\n"
                   "cannot, and writes a fix that it has proven. Without a command it runs check.");
    page_gap(&page);
    if (subcommand) {
        add_options(&page, subcommand);
    } else {
        add_commands(&page);
        page_line(&page, "'cucanary COMMAND --help' lists a command's options.");
        page_line(&page, "Exit status: 0 no error, 1 errors found, 2 wrong usage or input, 3 no verdict.");
    }
    page_gap(&page);
    page_line(&page, "Example:");
    page_block(&page, STYLE_PLAIN, "  ", subcommand ? subcommand->example : "cucanary build -- make -j16");
    return buf_text(&page.text);
}
