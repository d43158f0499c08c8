#include "fixups/outputs/module_text.h"

#include "base/embedded.h"
#include "base/path.h"
#include "base/text.h"

#include <string.h>

#define STAMP_MARK "Written by cucanary module; do not edit."
#define ORIGINAL_MARK "It mends the module file "
#define TCL_COOKIE "#%Module\n"
#define INCOMPLETE " is missing: copy the module tree whole, or run cucanary module again"
enum { CHECKSUM_DIGITS = 16 };

const char *module_full_name(Arena *arena, const ModuleForm *form)
{
    return str_is_empty(form->version) ? form->name : path_join(arena, form->name, form->version);
}

static bool is_control(char character)
{
    return (unsigned char)character < ' ' || character == '\x7F';
}

const char *module_quote(Arena *arena, ModuleSyntax syntax, const char *text)
{
    Buf quoted = {.arena = arena};
    buf_add_char(&quoted, '"');
    for (; *text; text++) {
        if (syntax == SYNTAX_LUA && (is_control(*text) || strchr("\\\"", *text)))
            buf_format(&quoted, "\\%03d", *text);
        else
            buf_format(&quoted, "%s%c", syntax == SYNTAX_TCL && strchr("\\\"$[]{}", *text) ? "\\" : "", *text);
    }
    buf_add_char(&quoted, '"');
    return buf_text(&quoted);
}

static const char *lua(const Buf *text, const char *value)
{
    return module_quote(text->arena, SYNTAX_LUA, value);
}

static const char *tcl(const Buf *text, const char *value)
{
    return module_quote(text->arena, SYNTAX_TCL, value);
}

/* A path in the fix folder goes by the variable that holds the folder's. */
static const char *value_in(Arena *arena, const ModuleContent *content, const char *value)
{
    const ModuleSyntax syntax = content->form.syntax;
    if (!content->folder || !path_is_inside(value, content->folder) || !str_starts(value, content->folder))
        return module_quote(arena, syntax, value);
    const char *rest = value + strlen(content->folder), *quoted = module_quote(arena, syntax, rest);
    return syntax == SYNTAX_TCL ? str_format(arena, "\"$cucanary_folder%s", quoted + 1)
           : *rest              ? str_format(arena, "cucanary_folder .. %s", quoted)
                                : "cucanary_folder";
}

/* Sets cucanary_folder. The tree may have been copied, so the fix folder is sought first from the module file's own
 * path, and then where it was written. */
static void add_folder(Buf *text, const ModuleContent *content)
{
    Arena *arena = text->arena;
    const ModuleForm *form = &content->form;
    const bool is_tcl = form->syntax == SYNTAX_TCL;
    if (!content->folder)
        return;
    const char *written = module_quote(arena, form->syntax, content->folder);
    const size_t below_top = strlen(module_full_name(arena, form)) + (is_tcl ? 0 : strlen(".lua"));
    if (!content->in_tree)
        buf_format(text, is_tcl ? "set cucanary_folder %s\n" : "local cucanary_folder = %s\n", written);
    else if (is_tcl)
        buf_format(text,
                   "set cucanary_folder [string range $ModulesCurrentModulefile 0 end-%zu]%s\n"
                   "if {![file isdirectory $cucanary_folder]} {\n    set cucanary_folder %s\n}\n",
                   below_top, content->in_tree, written);
    else
        buf_format(text,
                   "local cucanary_folder = myFileName():sub(1, -%zu) .. %s\n"
                   "if not isDir(cucanary_folder) then\n    cucanary_folder = %s\nend\n",
                   below_top + 1, lua(text, content->in_tree), written);
    VEC_EACH (file, content->needed_files) {
        const char *path = path_join(arena, content->folder, *file);
        buf_format(text,
                   is_tcl ? "if {[module-info mode load] && ![file exists %s]} {\n    error %s\n}\n"
                          : "if mode() == \"load\" and not isFile(%s) then\n    LmodError(%s)\nend\n",
                   value_in(arena, content, path), value_in(arena, content, str_format(arena, "%s" INCOMPLETE, path)));
    }
}

static bool removes_flags(EnvEdits edits)
{
    VEC_EACH (edit, edits)
        if (edit->kind == EDIT_REMOVE_FLAG)
            return true;
    return false;
}

static void add_lua_edit(Buf *text, const ModuleContent *content, const EnvEdit *edit)
{
    const bool snippet = content->form.snippet;
    const char *name = lua(text, edit->variable),
               *value = value_in(text->arena, content, edit->value ? edit->value : "");
    const char *replace = snippet ? "cucanary_replace" : "pushenv";
    const MaskedFlag flag = edit_masked_flag(text->arena, edit);
    switch (edit->kind) {
    case EDIT_SET:
        buf_format(text, "%s(%s, %s)\n", replace, name, value);
        break;
    case EDIT_UNSET:
        buf_format(text, snippet ? "unsetenv(%s)\n" : "pushenv(%s, false)\n", name);
        break;
    case EDIT_PREPEND:
        buf_format(text, "prepend_path(%s, %s)\n", name, value);
        break;
    case EDIT_REMOVE:
        buf_format(text, "remove_path(%s, %s)\n", name, value);
        break;
    case EDIT_REMOVE_FLAG:
        if (flag.head)
            buf_format(text, "%s(%s, cucanary_without_masked(%s, %s, %s))\n", replace, name, name, lua(text, flag.head),
                       lua(text, flag.tail));
        else
            buf_format(text, "%s(%s, cucanary_without(%s, %s))\n", replace, name, name, value);
        break;
    }
}

static void add_lua(Buf *text, const ModuleContent *content)
{
    const ModuleForm *form = &content->form;
    const StrList dependencies = form->snippet ? (StrList){0} : content->dependencies;
    if (form->original)
        buf_add(text, "inherit()\n");
    if (form->snippet) {
        buf_add(text, embedded_text("fixups/templates/module-snippet.lua"));
    } else {
        buf_add(text, "help(table.concat({\n");
        VEC_EACH (line, content->help)
            buf_format(text, "    %s,\n", lua(text, text_printable(text->arena, *line)));
        buf_format(text, "}, \"\\n\"))\nwhatis(%s)\n", lua(text, text_printable(text->arena, content->description)));
    }
    if (removes_flags(content->edits))
        buf_add(text, embedded_text("fixups/templates/module-flags.lua"));
    if (edits_have_masked_flag(content->edits))
        buf_add(text, embedded_text("fixups/templates/masked-flag.lua"));
    if (form->family)
        buf_format(text, "family(%s)\n", lua(text, form->family));
    VEC_EACH (module, dependencies)
        buf_format(text, "if mode() ~= \"unload\" then depends_on(%s) end\n", lua(text, *module));
    buf_add_char(text, '\n');
    VEC_EACH (edit, content->edits)
        add_lua_edit(text, content, edit);
    if (form->modulepath)
        buf_format(text, "prepend_path(\"MODULEPATH\", %s)\n", lua(text, form->modulepath));
    if (dependencies.count)
        buf_add(text, "\n-- Unloading also runs from the top, and these must go after their values are put back.\n");
    for (size_t i = dependencies.count; i-- > 0;)
        buf_format(text, "if mode() == \"unload\" then depends_on(%s) end\n", lua(text, dependencies.items[i]));
}

static void add_tcl_edit(Buf *text, const ModuleContent *content, const EnvEdit *edit)
{
    const char *name = edit->variable, *value = value_in(text->arena, content, edit->value ? edit->value : "");
    const MaskedFlag flag = edit_masked_flag(text->arena, edit);
    switch (edit->kind) {
    case EDIT_SET:
    case EDIT_UNSET:
        buf_format(text, "cucanary_replace %s %s\n", name, value);
        break;
    case EDIT_PREPEND:
        buf_format(text, "prepend-path %s %s\n", name, value);
        break;
    case EDIT_REMOVE:
        buf_format(text, "remove-path %s %s\n", name, value);
        break;
    case EDIT_REMOVE_FLAG:
        if (flag.head)
            buf_format(text, "cucanary_replace %s [cucanary_without_masked %s %s %s]\n", name, name,
                       tcl(text, flag.head), tcl(text, flag.tail));
        else
            buf_format(text, "cucanary_replace %s [string trim [string map [list %s { }] \" [cucanary_value %s] \"]]\n",
                       name, tcl(text, str_format(text->arena, " %s ", edit->value)), name);
        break;
    }
}

static void add_tcl_dependencies(Buf *text, const ModuleContent *content)
{
    if (content->form.snippet || !content->dependencies.count)
        return;
    buf_add(text, "foreach module [list");
    VEC_EACH (module, content->dependencies)
        buf_format(text, " %s", tcl(text, *module));
    /* Lmod works a Tcl file out before it loads anything, so the flags of a dependency would be lost. */
    buf_format(text,
               "] {\n    if {[info exists ::env(LMOD_VERSION_MAJOR)]} {%s $module} else {module load $module}\n}\n",
               removes_flags(content->edits) ? "prereq" : "depends-on");
}

static void add_tcl(Buf *text, const ModuleContent *content)
{
    Arena *arena = text->arena;
    const ModuleForm *form = &content->form;
    if (form->original)
        buf_format(text, "set ModulesCurrentModulefile %s\nsource $ModulesCurrentModulefile\n",
                   tcl(text, form->original));
    if (!form->snippet) {
        buf_add(text, "proc ModulesHelp {} {\n");
        VEC_EACH (line, content->help)
            buf_format(text, "    puts stderr %s\n", tcl(text, text_printable(arena, *line)));
        buf_format(text, "}\nmodule-whatis %s\nconflict %s\n", tcl(text, text_printable(arena, content->description)),
                   tcl(text, form->name));
    }
    if (form->family)
        buf_format(text, "if {[info commands family] ne {}} {family %s}\n", tcl(text, form->family));
    add_tcl_dependencies(text, content);
    /* Two of our modules may be loaded at once, and each has its own values to put back. */
    const char *key = str_slice(arena, text_sha256(arena, str_format(arena, "%s/%s", form->name, form->version)), 6);
    buf_format(text, "\n%s\n", template_fill(arena, "fixups/templates/module.tcl", STRLIST(arena, "KEY", key)));
    if (edits_have_masked_flag(content->edits))
        buf_add(text, embedded_text("fixups/templates/masked-flag.tcl"));
    VEC_EACH (edit, content->edits)
        add_tcl_edit(text, content, edit);
    if (form->modulepath)
        buf_format(text, "prepend-path MODULEPATH %s\n", tcl(text, form->modulepath));
}

static bool accepts_value(Arena *arena, const char *value, Error *error)
{
    for (const char *at = value; at && *at; at++)
        if (is_control(*at))
            return error_set(error, ERROR_INPUT, "refusing '%s': a module file cannot carry a control character",
                             text_printable(arena, value));
    return true;
}

const char *module_text(Arena *arena, const ModuleContent *content, Error *error)
{
    const ModuleForm *form = &content->form;
    const bool is_tcl = form->syntax == SYNTAX_TCL;
    bool accepted = accepts_value(arena, form->modulepath, error) && accepts_value(arena, form->original, error);
    VEC_EACH (edit, content->edits)
        accepted = accepted && accepts_value(arena, edit->value, error);
    VEC_EACH (module, content->dependencies)
        accepted = accepted && accepts_value(arena, *module, error);
    if (!accepted)
        return NULL;
    Buf body = {.arena = arena};
    if (form->original)
        buf_format(&body, "%s " ORIGINAL_MARK "%s\n", is_tcl ? "#" : "--", form->original);
    add_folder(&body, content);
    if (is_tcl)
        add_tcl(&body, content);
    else
        add_lua(&body, content);
    const char *start = is_tcl ? TCL_COOKIE : "";
    /* The file that a snippet is appended to may lack its last newline. */
    if (form->snippet && !form->original)
        start = "\n";
    return str_format(arena, "%s%s " STAMP_MARK " compiler=%s%s sha256=%.*s\n%s", start, is_tcl ? "#" : "--",
                      content->stamp.compiler, content->stamp.compiler_by_fix ? " by-fix" : "", CHECKSUM_DIGITS,
                      text_sha256(arena, buf_text(&body)), buf_text(&body));
}

ModuleAuthor module_author(Arena *arena, const char *text, ModuleStamp *stamp)
{
    text = str_replace(arena, text ? text + (str_starts(text, "\xEF\xBB\xBF") ? 3 : 0) : "", "\r\n", "\n");
    text += str_starts(text, TCL_COOKIE) ? strlen(TCL_COOKIE) : *text == '\n';
    if (!str_starts(text, "# " STAMP_MARK) && !str_starts(text, "-- " STAMP_MARK))
        return AUTHOR_OTHER;
    const char *line = str_slice(arena, text, strcspn(text, "\n")), *body = str_after(text, "\n");
    const char *checksum = str_capture(arena, line, " sha256=([0-9a-f]{16})$");
    *stamp = (ModuleStamp){str_capture(arena, line, " compiler=([A-Za-z0-9_-]+) "), str_contains(line, " by-fix "),
                           str_capture(arena, text, "^(?:#|--) " ORIGINAL_MARK "(.+)")};
    return stamp->compiler && checksum && body && str_starts(text_sha256(arena, body), checksum)
               ? AUTHOR_US
               : AUTHOR_US_THEN_EDITED;
}
