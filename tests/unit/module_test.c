#include "unit.h"

#include "base/path.h"
#include "check/clean_stack.h"
#include "fixups/outputs/module.h"
#include "fixups/outputs/module_settings.h"
#include "run/process.h"

#include <unistd.h>

static const char *awkward_text(bool with_controls)
{
    StrList pieces = STRLIST(arena, "\"", "'", "\\", "$x", "$(id)", "`id`", "[exit]", "]]", "{", "}", " ", "#", "--",
                             ";", "7", "a", "%", "\\n");
    if (with_controls)
        STRLIST_ADD(arena, &pieces, "\n", "\r", "\t", "\x01", "\x7F", "\xC3\xA9", "\xFF");
    return random_text(pieces, 12);
}

/* The real interpreter must print back what was quoted. */
static void assert_survives(ModuleSyntax syntax)
{
    const bool is_lua = syntax == SYNTAX_LUA;
    const Env env = env_from(arena, environ);
    Buf script = {.arena = arena}, expected = {.arena = arena};
    for (int i = 0; i < 500; i++) {
        const char *text = awkward_text(is_lua);
        /* In braces, as in a module's help. */
        buf_format(&script, is_lua ? "print(%s)\n" : "if 1 {puts %s}\n", module_quote(arena, syntax, text));
        buf_format(&expected, "%s\n", text);
    }
    const char *interpreter = env_which(arena, env, is_lua ? "lua" : "tclsh");
    if (!interpreter)
        skip();
    const Command command = {
        .argv = STRLIST(arena, "sh", "-c", "printf %s \"$1\" | \"$0\"", interpreter, buf_text(&script)),
        .env = env,
        .timeout = 60};
    assert_string_equal(process_run(arena, &command)->output, buf_text(&expected));
}

TEST(lua_reads_back_any_text)
{
    assert_survives(SYNTAX_LUA);
}

TEST(tcl_reads_back_any_printable_text)
{
    assert_survives(SYNTAX_TCL);
}

static ModuleContent content_setting(ModuleSyntax syntax, bool snippet, const char *value)
{
    ModuleContent content = {{syntax, snippet, "cuda", "12.4"}, {"gcc12-abcdef", snippet}, "CUDA"};
    VEC_PUSH(arena, &content.edits, {EDIT_SET, "CUDA_HOME", value});
    return content;
}

TEST(a_newline_is_refused_by_name)
{
    Error error = {0};
    const ModuleContent content = content_setting(SYNTAX_LUA, false, "/opt/a\nb");
    assert_null(module_text(arena, &content, &error));
    assert_int_equal(error.kind, ERROR_INPUT);
    assert_contains(error.message, "/opt/a");
}

TEST(only_an_untouched_file_is_ours)
{
    for (int i = 0; i < 200; i++) {
        const ModuleContent content = content_setting(i % 2 ? SYNTAX_LUA : SYNTAX_TCL, i % 4 > 1, awkward_text(false));
        const char *text = module_text(arena, &content, NULL);
        ModuleStamp stamp = {0};
        assert_int_equal(module_author(arena, text, &stamp), AUTHOR_US);
        assert_string_equal(stamp.compiler, content.stamp.compiler);
        assert_int_equal(stamp.compiler_by_fix, content.stamp.compiler_by_fix);
        assert_int_equal(module_author(arena, str_replace(arena, text, "\n", "\r\n"), &stamp), AUTHOR_US);
        assert_int_equal(module_author(arena, str_format(arena, "%sx\n", text), &stamp), AUTHOR_US_THEN_EDITED);
        assert_int_equal(module_author(arena, str_format(arena, "#%%Module\nsetenv A b\n%s", text), &stamp),
                         AUTHOR_OTHER);
    }
}

TEST(no_accepted_name_leaves_the_folder)
{
    const StrList pieces = STRLIST(arena, "cuda", "12", ".", "..", "/", "/", "-", " ", "\n", ":", "$", ".lua");
    int accepted = 0;
    for (int i = 0; i < 3000; i++) {
        ModulePlace place = {"/opt/modules", {.version = "1"}};
        if (!module_parse_name(arena, random_text(pieces, 5), &place.form, NULL))
            continue;
        const char *file = module_file(arena, &place);
        accepted++;
        assert_string_equal(path_absolute(arena, file), file);
        assert_true(path_is_inside(file, place.out) && path_is_plain(file) && !str_contains(file, "/."));
    }
    assert_true(accepted > 50);
}

TEST(a_clean_environment_keeps_the_module_system_and_no_loaded_module)
{
    const Env shell = {STRLIST(arena, "PATH=/home/me/bin", "CPATH=/x", "NVCC_CCBIN=g++-9", "MODULEPATH=/m",
                               "LMOD_CMD=/lmod", "LOADEDMODULES=gcc/9", "LMOD_FAMILY_COMPILER=gcc",
                               "_ModuleTable001_=x", "MODULES_LMCONFLICT=gcc/9&gcc")};
    Env clean = environment_for_everyone(arena, shell);
    assert_false(str_contains(env_get(clean, "PATH"), "/home"));
    clean = env_with(arena, clean, "PATH", NULL);
    strlist_sort(&clean.entries);
    assert_string_equal(strlist_join(arena, clean.entries, " "), "LMOD_CMD=/lmod MODULEPATH=/m");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(lua_reads_back_any_text),
        UNIT(tcl_reads_back_any_printable_text),
        UNIT(a_newline_is_refused_by_name),
        UNIT(only_an_untouched_file_is_ours),
        UNIT(no_accepted_name_leaves_the_folder),
        UNIT(a_clean_environment_keeps_the_module_system_and_no_loaded_module),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
