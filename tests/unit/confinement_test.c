/* Real commands on the write layer. Landlock is left off, so that it cannot hide a fault of the tracer. */
#include "unit.h"

#include "base/file.h"
#include "base/path.h"
#include "run/confinement.h"
#include "run/process.h"

#include <stdlib.h>
#include <unistd.h>

#define LISTING                                                                                                        \
    "find . -mindepth 1 \\( -type f -printf '%p %m %s ' -exec cat {} \\; \\) -o -printf '%p %y %m %l\\n' >../list; "   \
    "sort ../list"
#define TREE                                                                                                           \
    "mkdir -p a/b/c/d/e/f g && for f in x a/x a/b/x a/b/c/d/e/f/x g/y; do echo $f >$f; done && ln -s a/b up && "       \
    "ln -s \"$PWD/g\" abs"

static const char *top;
static int runs;

static Env plain_environment(void)
{
    return (Env){STRLIST(arena, "PATH=/usr/bin:/bin", "LC_ALL=C")};
}

static const Run *run_in(const char *folder, const char *script, const Confinement *confinement)
{
    return process_run(arena, &(Command){.argv = STRLIST(arena, "/bin/sh", "-c", script),
                                         .env = plain_environment(),
                                         .folder = folder,
                                         .timeout = 60,
                                         .confinement = confinement});
}

static const char *new_folder(void)
{
    const char *folder = str_format(arena, "%s/%d/tree", top, ++runs);
    assert_true(folder_make(arena, folder, NULL));
    return folder;
}

/* qemu and debuggers allow no second tracer. Under CI, tests/quick fails where there is none. */
static Confinement new_confinement(void)
{
    static Guards guards;
    if (!guards.traces)
        guards = guards_available(arena, plain_environment(), new_folder());
    if (!guards.traces)
        skip();
    return (Confinement){{.traces = true}, new_folder()};
}

static const char *random_script(void)
{
    const StrList names =
        str_split(arena, "x a a/x a/b a/b/x a/b/c g g/y up up/x abs abs/y abs/n n n/n a/../g up/../x", " ");
    const StrList forms = STRLIST(
        arena, "rm -rf @1", "echo more >>@1", "echo new >@1", "mv @1 @2", "mkdir -p @1", "rmdir @1", "cp -a @1 @2",
        "ln -s @1 @2", "ln @1 @2", "chmod 750 @1", "cat @1", "ls @1", "truncate -s 2 @1", "sed -i s/x/z/ @1",
        "(cd @1 && touch t && ls .. && p=$(/bin/pwd) && echo ${p#*/tree})", "install -m 700 @1 @2");
    Buf script = {.arena = arena};
    for (int i = 0; i < 12; i++) {
        const char *form = forms.items[random_below(forms.count)];
        form = str_replace(arena, form, "@1", names.items[random_below(names.count)]);
        buf_format(&script, "{ %s; } 2>/dev/null; echo $?\n",
                   str_replace(arena, form, "@2", names.items[random_below(names.count)]));
    }
    return str_format(arena, "%s%s", buf_text(&script), LISTING);
}

TEST(a_script_sees_what_it_would_for_real_and_changes_nothing)
{
    for (int i = 0; i < 25; i++) {
        const Confinement confinement = new_confinement();
        const char *tree = new_folder(), *script = random_script();
        assert_true(run_passed(run_in(tree, TREE, NULL)));
        const char *before = run_in(tree, LISTING, NULL)->output;
        const char *confined = run_in(tree, script, &confinement)->output;
        assert_string_equal(run_in(tree, LISTING, NULL)->output, before);
        const char *real = run_in(tree, script, NULL)->output;
        if (!str_equal(confined, real))
            fail_msg("%s\nconfined:\n%s\nreal:\n%s", script, confined, real);
    }
}

static unsigned uses_of(const Program *program, const char *path)
{
    unsigned uses = 0;
    VEC_EACH (file, program->files)
        uses |= str_equal(file->path, path) ? file->uses : 0;
    return uses;
}

TEST(the_recording_has_programs_and_their_files)
{
    Confinement confinement = new_confinement();
    const char *tree = new_folder();
    assert_true(run_passed(run_in(tree, TREE, NULL)));
    confinement.hidden = STRLIST(arena, path_join(arena, tree, "g"));
    assert_int_equal(run_in(tree, "cp x copy; cd a && NOTE=1 cat ../g/y; exit 3", &confinement)->code, 3);
    const Recording recording = confinement_recording(arena, &confinement);
    assert_int_equal(recording.programs.count, 3);
    const Program *shell = recording.programs.items[0], *copy = recording.programs.items[1],
                  *cat = recording.programs.items[2];
    assert_true(shell->status == 3 && copy->status == 0 && cat->status == 1 && cat->parent == shell);
    assert_string_equal(strlist_join(arena, copy->argv, " "), "cp x copy");
    assert_string_equal(cat->folder, path_join(arena, tree, "a"));
    assert_string_equal(env_get(cat->env, "NOTE"), "1");
    assert_true(uses_of(copy, path_join(arena, tree, "x")) & FILE_READ);
    assert_true(uses_of(copy, path_join(arena, tree, "copy")) & FILE_WRITTEN);
    assert_int_equal(uses_of(cat, path_join(arena, tree, "g/y")), FILE_MISSED);
    assert_string_equal(file_text(arena, confinement_own_file(arena, &confinement, path_join(arena, tree, "copy"))),
                        "x\n");
}

TEST(signals_stay_inside)
{
    const Confinement confinement = new_confinement();
    const char *script =
        str_format(arena, "kill -0 %d || echo refused; sleep 60 & kill $!; wait $!; echo $?", getpid());
    const char *output = run_in(new_folder(), script, &confinement)->output;
    assert_contains(output, "refused");
    assert_contains(output, "143");
}

static bool is_true(void *context, const Program *ended)
{
    (void)context;
    return str_equal(path_name(ended->path), "true");
}

TEST(a_run_ends_once_enough_is_seen)
{
    Confinement confinement = new_confinement();
    confinement.has_seen_enough = is_true;
    assert_int_equal(run_in(new_folder(), "env true; sleep 600", &confinement)->end, RUN_KILLED);
    assert_true(confinement_recording(arena, &confinement).saw_enough);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(a_script_sees_what_it_would_for_real_and_changes_nothing),
        UNIT(the_recording_has_programs_and_their_files),
        UNIT(signals_stay_inside),
        UNIT(a_run_ends_once_enough_is_seen),
    };
    char made[] = "/tmp/cucanary-confinement-XXXXXX";
    top = mkdtemp(made);
    const int failures = top ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
    folder_remove(made);
    return failures;
}
