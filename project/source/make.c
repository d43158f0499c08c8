#include "project/source/make.h"

#include "base/path.h"
#include "project/needs/collector.h"
#include "project/source/gencode.h"
#include "project/source/makefile.h"
#include "project/source/script.h"

#include <string.h>

/* Searching text is charged to the budget at this fraction of reading it. */
enum { SEARCH_DISCOUNT = 64 };

/* With $@ and $< filled in, which name the script in rules such as "table.h: gen.py ; ./$< >$@". */
static const char *expand_recipe(Makefile *makefile, const MakeRule *rule, const RecipeLine *line)
{
    const bool has_one_target = rule->targets.count == 1 && !strchr(rule->targets.items[0], '%');
    const char *source = rule->prerequisites.count ? rule->prerequisites.items[0] : UNKNOWN;
    makefile_bind(makefile, "@", has_one_target ? rule->targets.items[0] : UNKNOWN);
    makefile_bind(makefile, "<", source);
    makefile_bind(makefile, "^", str_format(makefile->arena, "%s " UNKNOWN, source));
    makefile->place = line->place;
    makefile->conditional = line->conditional;
    return makefile_expand(makefile, line->text);
}

/* How sure it is that the build enters a folder. It is likely even if no makefile above names it. A folder such as
 * tests counts only if the default goal names it. */
static Certainty folder_certainty(Scan *scan, Arena *arena, const MakeFolder *folder)
{
    const bool is_auxiliary = folder->certainty == NEED_NOT;
    const char *own = path_parent(arena, folder->path);
    Certainty best = NEED_NOT;
    for (const MakeFolder *above = folder->parent; above; above = above->parent) {
        const char *name = own + (path_name(above->path) - above->path);
        for (Certainty rule = NEED_CERTAIN; rule <= (is_auxiliary ? NEED_CERTAIN : NEED_OPTIONAL); rule++) {
            const Certainty through = certainty_weaker(rule, above->certainty);
            const Buf *words = &above->subfolder_words[rule];
            if (through < best && scan_spend(scan, words->length / SEARCH_DISCOUNT) &&
                text_has_word(buf_text(words), name))
                best = through;
        }
    }
    return best == NEED_NOT && !is_auxiliary ? NEED_LIKELY : best;
}

static bool is_made_here(const Makefile *makefile, const char *path)
{
    VEC_EACH (rule, makefile->rules) {
        if (!(*rule)->recipe.count || !scan_spend(makefile->scan, (*rule)->targets.count))
            continue;
        VEC_EACH (target, (*rule)->targets)
            if (str_equal(path_name(*target), path_name(path)))
                return true;
    }
    return false;
}

static void record_archs(Makefile *makefile, ArchList archs, SourcePlace recipe, Certainty certainty)
{
    VEC_EACH (arch, archs) {
        const Variable *source = NULL;
        /* After SMS = 35 and FLAGS := -arch=sm_$(SMS), both hold the number, and the first is the place to show. */
        for (const Variable *variable = makefile->variables.first; variable && !source; variable = variable->next)
            if (scan_spend(makefile->scan, 1 + variable->value.length / SEARCH_DISCOUNT) && variable->place.file &&
                variable->referenced && gencode_is_mentioned(buf_text(&variable->value), *arch))
                source = variable;
        /* The user can replace SMS ?= 35, unless the command is known and does not. */
        const bool replaceable =
            source && source->is_default && !(makefile->scan->command->system && makefile->sees_all_variables);
        gencode_record(makefile->scan, *arch, source ? source->place : recipe,
                       certainty_weaker(certainty, replaceable ? NEED_LIKELY : NEED_CERTAIN));
    }
}

/* For a program whose name starts with an unknown variable. In $(Q)./gen that can only be make's @. In $(TOP)/gen it
 * is probably a folder above, which a make above exports. Returns whether the guess is safe. */
static bool guess_program(const Makefile *makefile, const ShellCommand *command)
{
    const char **program = &command->words.items[0], *rest = *program + strspn(*program, UNKNOWN);
    if (*rest != '/') {
        *program = rest;
        return *rest == '.';
    }
    for (const char *above = makefile->folder;
         text_is_known(rest) && strlen(above) > 1 && path_is_inside(above, makefile->scan->facts->folder);
         above = path_parent(makefile->arena, above)) {
        const char *path = path_join(makefile->arena, above, rest + 1);
        if (path_is_file(path)) {
            *program = path;
            break;
        }
    }
    return false;
}

static bool ignores_errors(const char *text)
{
    return text[strspn(text, "@+ \t")] == '-' && !strstr(text, "chmod");
}

/* One expanded line. `rule` is NULL for a $(shell) that runs while the makefile is read. */
static void scan_line(Makefile *makefile, const MakeFolder *folder, const MakeRule *rule, const RecipeLine *line,
                      const char *text)
{
    Arena *arena = makefile->arena;
    const Certainty reached = certainty_weaker(folder->certainty, rule ? rule->certainty : NEED_CERTAIN);
    const char *target = rule && rule->targets.count ? rule->targets.items[0] : NULL;
    const ShellCommands commands = shell_commands(arena, text + strspn(text, "@+- \t"), makefile->folder);
    VEC_EACH (command, commands) {
        const char *program = command->words.items[0];
        const bool conditional = line->conditional || command->conditional, unsure = conditional || command->tolerated;
        collect_make_command(makefile->scan->collector, command, line->place,
                             certainty_weaker(reached, unsure ? NEED_LIKELY : NEED_CERTAIN));
        if (ignores_errors(text))
            continue;
        const bool is_guessed = *program == *UNKNOWN && strchr(program, '/') && !guess_program(makefile, command);
        const char *script = script_of(makefile->scan, arena, command);
        if (script && !is_made_here(makefile, script))
            script_record(makefile->scan, script, command->folder, line->place,
                          certainty_weaker(reached, conditional || is_guessed ? NEED_LIKELY : NEED_CERTAIN),
                          scan_resolve(arena, makefile->folder, target));
        /* An old architecture under an undecided condition, or in a folder that nothing names, is mostly meant for an
         * old toolkit. */
        if (rule && !unsure && folder->certainty != NEED_LIKELY && !text_has_word("echo printf", program))
            record_archs(makefile, gencode_in_flags(arena, command->words), line->place, reached);
    }
}

/* Scans the $(shell) calls from index `first` on, and drops them from the list. */
static void scan_shell_calls(Makefile *makefile, const MakeFolder *folder, const MakeRule *rule, size_t first)
{
    for (size_t i = first; i < makefile->shell_calls.count; i++)
        scan_line(makefile, folder, rule, &makefile->shell_calls.items[i], makefile->shell_calls.items[i].text);
    makefile->shell_calls.count = first;
}

static void scan_rule(Makefile *makefile, MakeFolder *folder, const MakeRule *rule)
{
    Arena *arena = makefile->arena;
    /* In "all: lib.build" with "%.build: ; $(MAKE) -C $*", only the prerequisite names the folder. */
    VEC_EACH (name, rule->prerequisites)
        if (rule->certainty != NEED_NOT &&
            (!strchr(*name, '/') || path_is_folder(scan_resolve(arena, makefile->folder, *name))))
            buf_format(&folder->subfolder_words[rule->certainty], "%s ", *name);
    VEC_EACH (line, rule->recipe) {
        const size_t earlier_calls = makefile->shell_calls.count;
        const char *text = expand_recipe(makefile, rule, line);
        const Certainty certainty = certainty_weaker(rule->certainty, line->conditional ? NEED_LIKELY : NEED_CERTAIN);
        if (certainty != NEED_NOT && text_has_word(text, "make"))
            buf_format(&folder->subfolder_words[certainty], "%s\n", text);
        const StrList commands = str_split(arena, ignores_errors(line->text) ? NULL : text, "\n");
        VEC_EACH (command, commands)
            scan_line(makefile, folder, rule, line, *command);
        scan_shell_calls(makefile, folder, rule, earlier_calls);
    }
}

void make_scan(Scan *scan, Arena *arena, MakeFolder *folder)
{
    if (folder->parent)
        folder->certainty = folder_certainty(scan, arena, folder);
    if (folder->certainty == NEED_NOT)
        return;
    Makefile *makefile = makefile_read(scan, arena, folder->path, folder->top);
    makefile_follow_goals(makefile);
    for (Certainty rule = NEED_CERTAIN; rule < NEED_NOT; rule++)
        folder->subfolder_words[rule].arena = arena;
    if (makefile->automake)
        buf_format(&folder->subfolder_words[NEED_CERTAIN], "%s\n",
                   strlist_join(arena, makefile_words(makefile, "SUBDIRS"), " "));
    /* An $(eval) in a recipe can add rules. */
    for (size_t i = 0; i < makefile->rules.count; i++)
        scan_rule(makefile, folder, makefile->rules.items[i]);
    scan_shell_calls(makefile, folder, NULL, 0);
    collect_makefile(scan->collector, makefile, folder->certainty);
}
