#include "unit.h"

#include "formats/module_file.h"

static ModuleText read_as(const char *path, const char *text)
{
    return module_text_read(arena, "gcc/12.2", path, text, (Env){STRLIST(arena, "APPS=/apps")});
}

static void assert_gives(const char *path, const char *text, const char *folder)
{
    const ModuleText module = read_as(path, text);
    if (module.is_opaque || !strlist_has(module.program_folders, folder))
        fail_msg("'%s' gives '%s'", text, strlist_join(arena, module.program_folders, ":"));
}

TEST(lua_files_show_their_programs)
{
    static const char *const files[] = {
        ("help([==[ prepend_path(\"PATH\", x) ]==])\nlocal root = \"/apps/gcc/12.2\"\n"
         "if not ( isloaded(\"zlib\") ) then load(\"zlib\") end\nprepend_path(\"PATH\", pathJoin(root, \"bin\"))"),
        "-- prepend_path(\"PATH\", x)\r\nprepend_path(\"PATH\", \"/apps/gcc/12.2/bin\", \":\")\r\n",
        "prepend_path{'PATH', '/apps/' .. myModuleFullName() .. '/bin', priority=100}",
        ("local base = pathJoin(os.getenv('APPS') or '/opt', myModuleName(), myModuleVersion())\n"
         "append_path('PATH', base .. '/bin')"),
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_gives("/m/gcc/12.2.lua", files[i], "/apps/gcc/12.2/bin");
}

TEST(tcl_files_show_their_programs)
{
    static const char *const files[] = {
        ("proc ModulesHelp { } {\n puts stderr {prepend-path PATH $x}\n}\nset root /apps/gcc/12.2\n"
         "if { ![ is-loaded zlib ] } { module load zlib }\nprepend-path\tPATH\t$root/bin"),
        "prepend-path --delim \":\" PATH \"/apps/gcc/12.2/bin\"\r\n",
        "prepend-path -d {:} PATH {/apps/gcc/12.2/bin}",
        "set version [file tail [module-info name]]; append-path PATH \\\n $::env(APPS)/gcc/${version}/bin",
        "if {[module-info mode load]} {\n prepend-path PATH [file join /apps gcc 12.2 bin]\n}",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_gives("/m/gcc/12.2", files[i], "/apps/gcc/12.2/bin");
}

TEST(what_cannot_be_worked_out_is_opaque)
{
    assert_true(read_as("m.lua", "prepend_path('PATH', capture('where'))").is_opaque);
    assert_true(read_as("m.lua", "if a then d = '/a' else d = '/b' end prepend_path('PATH', d)").is_opaque);
    assert_true(read_as("m", "source /site/common.tcl").is_opaque);
    assert_true(read_as("m", "module use [exec where]").has_unknown_tree);
    assert_false(read_as("m", "prepend-path MANPATH [exec where]").is_opaque);
}

TEST(a_call_of_the_sites_own_code_is_opaque)
{
    assert_true(read_as("m.lua", "site_paths('cuda')").is_opaque);
    assert_true(read_as("m.lua", "load(compiler_of_the_year)").is_opaque);
    assert_true(read_as("m", "switch $a { b { prepend-path PATH /b } }").is_opaque);
    assert_true(read_as("m", "proc paths {} { prepend-path PATH /b }\nif {1} then { paths }").is_opaque);
    assert_gives("m.lua", "log_usage() prepend_path('PATH', '/b')", "/b");
}

TEST(files_show_the_modules_that_they_load)
{
    static const char *const files[][2] = {
        {"m.lua", "whatis('x') conflict('GCC') depends_on('core/1') if not (isloaded('ld')) then load('ld') end"},
        {"m", "module-whatis x\nif { ![ is-loaded core/1 ] } { module load core/1 } else { }\ndepends-on ld"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const ModuleText module = read_as(files[i][0], files[i][1]);
        assert_false(module.is_opaque);
        assert_string_equal(strlist_join(arena, module.loads, " "), "core/1 ld");
    }
}

TEST(any_text_is_read_to_its_end)
{
    const StrList pieces =
        STRLIST(arena, "[", "]", "{", "}", "(", ")", "\"", "'", "\\", "$", "\n", " ", "--", "..", "=", ",", "[[", "#",
                "set a ", "$a$a", "if ", "module use ", "file ", "prepend-path PATH ", "-d ", "prepend_path('PATH',",
                "pathJoin(", "/x", "$env(", "a", " or ");
    for (int round = 0; round < 3000; round++) {
        const ModuleText module = read_as(round % 2 ? "m" : "m.lua", random_text(pieces, 60));
        VEC_EACH (folder, module.program_folders)
            assert_true(**folder == '/' && !str_contains(*folder, "\x01"));
    }
    Buf nested = {.arena = arena};
    for (int depth = 0; depth < 100000; depth++)
        buf_add(&nested, "[(");
    assert_int_equal(read_as("m", buf_text(&nested)).program_folders.count, 0);
    assert_int_equal(read_as("m.lua", buf_text(&nested)).program_folders.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(lua_files_show_their_programs),         UNIT(tcl_files_show_their_programs),
        UNIT(what_cannot_be_worked_out_is_opaque),   UNIT(a_call_of_the_sites_own_code_is_opaque),
        UNIT(files_show_the_modules_that_they_load), UNIT(any_text_is_read_to_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
