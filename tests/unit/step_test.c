/* An environment as settings, and a step's words under another environment. */
#include "unit.h"

#include "search/complaints.h"
#include "search/settings.h"
#include "search/step.h"
#include "search/step_words.h"

static Changes settings_of(StrList entries, const char *output)
{
    const Settings settings = settings_read(arena, &(SettingsSource){{entries}, {entries}, output});
    Changes all = settings.unchosen;
    VEC_EACH (setting, settings.with_chosen)
        if ((*setting)->is_chosen)
            all = changes_joined(arena, all, (Changes){setting, 1});
    return all;
}

static Program program_of(const char *line)
{
    return (Program){.folder = "/", .argv = str_split(arena, line, " ")};
}

static const char *spelled(Changes settings)
{
    StrList words = {0};
    VEC_EACH (setting, settings)
        strlist_push(arena, &words,
                     str_format(arena, "%s%s[%s]", (*setting)->is_chosen ? "!" : "", (*setting)->variable,
                                (*setting)->value ? (*setting)->value : ""));
    return strlist_join(arena, words, " ");
}

TEST(a_flag_keeps_its_value_and_its_quotes)
{
    assert_string_equal(spelled(settings_of(STRLIST(arena, "CFLAGS=-O2  -include a.h -DX='a b'"), "")),
                        "CFLAGS[-O2] CFLAGS[-include a.h] CFLAGS[-DX='a b']");
}

TEST(compilers_architectures_and_checks_are_the_users_choice)
{
    assert_string_equal(
        spelled(settings_of(STRLIST(arena, "CXX=g++ -bad", "NVCC_APPEND_FLAGS=-arch sm_70", "CFLAGS=-fstack-protector"),
                            "")),
        "CXX[-bad] !CXX[] !NVCC_APPEND_FLAGS[-arch sm_70] !CFLAGS[-fstack-protector]");
}

TEST(who_and_where_the_user_is_stays)
{
    assert_string_equal(
        spelled(settings_of(STRLIST(arena, "HOME=/h", "DESTDIR=/d", "https_proxy=p", "PATH=/usr/bin:/bin"), "")), "");
}

TEST(what_the_failure_names_comes_first)
{
    const StrList entries = STRLIST(arena, "FOO=1", "CPATH=/opt/a:/opt/ab", "CFLAGS=-O2 -march=bogus");
    assert_true(str_starts(spelled(settings_of(entries, "/opt/ab/x.h:1: error")), "CPATH[/opt/ab] CPATH[/opt/a]"));
    assert_true(str_starts(spelled(settings_of(entries, "cc -O2 -march=bogus -c a.c\nbad value 'bogus'")),
                           "CFLAGS[-march=bogus] "));
}

TEST(a_secret_is_never_split_or_spelled)
{
    const StrList entries = STRLIST(arena, "CMAKE_UPLOAD_TOKEN=-abc def");
    const Changes settings = settings_of(entries, "");
    assert_int_equal(settings.count, 1);
    assert_string_equal(setting_label(arena, (Env){entries}, settings.items[0]), "the variable CMAKE_UPLOAD_TOKEN");
}

TEST(taking_one_setting_away_leaves_every_other)
{
    const StrList pieces = STRLIST(arena, "/a", "/b", "/ab", ":", ":", "-O2", " ", " -x c", "'p q'");
    for (int i = 0; i < 500; i++) {
        const StrList entries = STRLIST(arena, str_format(arena, "CPATH=%s", random_text(pieces, 8)),
                                        str_format(arena, "OTHER=%s", random_text(pieces, 4)), "CFLAGS=-O2 -x c -g");
        const Changes all = settings_of(entries, "");
        const Change **gone = &all.items[random_below(all.count)];
        const Env left = changes_apply(arena, (Changes){gone, 1}, (Env){entries});
        assert_string_not_equal(strlist_join(arena, left.entries, "\n"), strlist_join(arena, entries, "\n"));
        VEC_EACH (entry, entries)
            assert_true(str_starts(*entry, (*gone)->variable) || strlist_has(left.entries, *entry));
    }
}

TEST(a_step_loses_the_flag_that_its_variable_lost)
{
    const Env origin = {STRLIST(arena, "CFLAGS=-O2 -fbad", "CUDA_HOME=/old")};
    const Program step = program_of("cc -O2 -fbad -I/old/include -I/older -c a.c");
    const Env env = {STRLIST(arena, "CFLAGS=-O2", "CUDA_HOME=/new")};
    assert_string_equal(strlist_join(arena, step_under(arena, &step, origin, env).argv, " "),
                        "cc -O2 -I/new/include -I/older -c a.c");
}

TEST(failures_are_alike_whatever_their_temporary_files)
{
    const char *failure = "cc -o app a.o\n/tmp/cc12.o: undefined reference to `f'\ncollect2: error: ld returned 1\n";
    assert_true(failures_are_alike(failure, "/tmp/cc99.o: undefined reference to `f'\n"));
    assert_false(failures_are_alike(failure, "/tmp/cc99.o: undefined reference to `g'\n"));
}

TEST(without_a_layer_a_step_writes_only_to_scratch_or_is_not_run)
{
    const Env env = {STRLIST(arena, "PATH=/usr/bin:/bin", "DEPENDENCIES_OUTPUT=/real/deps")};
    Program step = program_of("ccache sh -MD -MF a.d -MT a.o -Wl,-Map,a.map -c a.c -o out/a.o");
    step.env = env;
    assert_true(step_write_to(arena, &step, "/scratch"));
    assert_string_equal(strlist_join(arena, step.argv, " "), "sh -c a.c -o /scratch/a.o");
    assert_null(env_get(step.env, "DEPENDENCIES_OUTPUT"));
    const StrList writers = STRLIST(arena, "@options", "-fdump-tree-all=a", "--coverage", "-run", "-Xcompiler=-MD",
                                    "-Wl,--gc-sections,-Map=a.map", "-Wa,--listing,out/a.lst");
    VEC_EACH (option, writers) {
        step = program_of(str_format(arena, "sh %s -c a.c", *option));
        step.env = env;
        assert_false(step_write_to(arena, &step, "/scratch"));
    }
}

static Program *add_program(Recording *recording, const Program *parent, const char *line, int status)
{
    Program *program = ARENA_NEW(arena, Program);
    *program = program_of(line);
    program->parent = parent;
    program->path = program->argv.items[0];
    program->status = status;
    program->started = (double)recording->programs.count;
    program->ended = program->started + 0.5;
    VEC_PUSH(arena, &recording->programs, program);
    return program;
}

TEST(the_failed_step_is_the_outermost_compiler_and_no_probe)
{
    Recording run = {0};
    const Program *script = add_program(&run, NULL, "./go", 1);
    add_program(&run, script, "grep -q x f", 1);
    add_program(&run, script, "true", 0);
    assert_ptr_equal(step_that_failed(arena, &run, "no luck"), script);
    const Program *wrapper = add_program(&run, script, "mpicc -c a.c", 1);
    add_program(&run, wrapper, "gcc -c a.c", 1);
    add_program(&run, script, "rm -f tmp", 0);
    assert_ptr_equal(step_that_failed(arena, &run, "a.c:1:1: error: x"), wrapper);
    const Program *configure = add_program(&run, script, "./configure", 1);
    add_program(&run, configure, "gcc conftest.c", 1);
    assert_ptr_equal(step_that_failed(arena, &run, "configure: error: x"), configure);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(a_flag_keeps_its_value_and_its_quotes),
        UNIT(compilers_architectures_and_checks_are_the_users_choice),
        UNIT(who_and_where_the_user_is_stays),
        UNIT(what_the_failure_names_comes_first),
        UNIT(a_secret_is_never_split_or_spelled),
        UNIT(taking_one_setting_away_leaves_every_other),
        UNIT(a_step_loses_the_flag_that_its_variable_lost),
        UNIT(failures_are_alike_whatever_their_temporary_files),
        UNIT(without_a_layer_a_step_writes_only_to_scratch_or_is_not_run),
        UNIT(the_failed_step_is_the_outermost_compiler_and_no_probe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
