#include "unit.h"

#include "base/path.h"
#include "base/scratch.h"
#include "run/child.h"
#include "run/scheduler.h"

#include <errno.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static Command shell(const char *script, double timeout)
{
    return (Command){STRLIST(arena, "/bin/sh", "-c", script), env_from(arena, environ), .timeout = timeout};
}

static const Run *run_shell(const char *script, double timeout)
{
    const Command command = shell(script, timeout);
    return process_run(arena, &command);
}

TEST(each_ending_is_told_apart)
{
    const Run *run = run_shell("echo out; echo fatal: err >&2; exit 3", 20);
    assert_true(run->end == RUN_EXITED && run->code == 3);
    assert_string_equal(run_first_error(arena, run), "fatal: err");
    run = run_shell("kill -SEGV $$", 20);
    assert_true(run->end == RUN_KILLED && run->code == SIGSEGV);
    run = process_run(arena, &(Command){STRLIST(arena, "/no/such/program"), .timeout = 20});
    assert_true(run->end == RUN_NOT_STARTED && run->code == ENOENT);
    assert_int_equal(run_shell("trap '' TERM; sleep 600", 0.1)->end, RUN_TIMED_OUT);
}

TEST(one_hang_does_not_shorten_the_time_of_the_next_command)
{
    assert_int_equal(run_shell("exec sleep 600", 0.2)->end, RUN_TIMED_OUT);
    assert_true(run_passed(run_shell("exec sleep 2", 600)));
}

TEST(a_flood_is_cut_off_and_little_of_it_kept)
{
    const Run *run = run_shell("exec yes", 120);
    assert_int_equal(run->end, RUN_FLOODED);
    assert_in_range(run->output_size, PROCESS_OUTPUT_KEPT - 100, PROCESS_OUTPUT_KEPT + 100);
}

TEST(a_nul_byte_does_not_end_the_output)
{
    assert_string_equal(run_shell("printf 'a\\0b'", 20)->output, "a?b");
}

TEST(a_background_child_does_not_hold_its_parent)
{
    assert_true(run_passed(run_shell("sleep 600 & echo done", 120)));
}

typedef struct {
    Scheduler *scheduler;
    Buf *order;
    const char *name;
} Job;

static void note_own_turn(void *context)
{
    const Job *job = context;
    const Command command = shell("true", 20);
    scheduler_run(job->scheduler, &command);
    buf_add(job->order, job->name);
}

TEST(the_most_urgent_task_gets_the_next_job)
{
    Buf order = {.arena = arena};
    Scheduler *scheduler = scheduler_new(arena, 1);
    Job jobs[] = {{scheduler, &order, "c"}, {scheduler, &order, "a"}, {scheduler, &order, "b"}};
    const int priorities[] = {1, 3, 2};
    Task *tasks[COUNT_OF(jobs)];
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        tasks[i] = task_start(scheduler, jobs[i].name, priorities[i], note_own_turn, &jobs[i]);
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        task_wait(tasks[i]);
    scheduler_close(scheduler);
    assert_string_equal(buf_text(&order), "abc");
}

TEST(a_question_is_asked_once)
{
    Scheduler *scheduler = scheduler_new(arena, 2);
    const Command command = shell("echo $$", 20);
    const char *first = scheduler_ask(scheduler, "key", &command)->output;
    assert_string_equal(scheduler_ask(scheduler, "key", &command)->output, first);
    assert_string_not_equal(scheduler_ask(scheduler, "other", &command)->output, first);
    scheduler_close(scheduler);
}

static void count_threads(void *context)
{
    size_t *threads = context;
    *threads = path_list(arena, "/proc/self/task").count;
}

TEST(a_task_is_no_thread_and_runs_only_once_its_starter_waits)
{
    size_t before, inside = 0;
    count_threads(&before);
    Scheduler *scheduler = scheduler_new(arena, 1);
    Task *task = task_start(scheduler, "count", 0, count_threads, &inside);
    assert_int_equal(inside, 0);
    task_wait(task);
    scheduler_close(scheduler);
    assert_int_equal(inside, before);
}

typedef struct {
    Scheduler *scheduler;
    Command command;
    const Run *run;
} Errand;

static void run_errand(void *context)
{
    Errand *errand = context;
    errand->run = scheduler_run(errand->scheduler, &errand->command);
}

/* Runs the script in that many tasks, in a new folder, and returns how many passed. */
static size_t passes_among(size_t count, int jobs, const char *script)
{
    const char *folder = scratch_create(arena, env_from(arena, environ), NULL);
    Scheduler *scheduler = scheduler_new(arena, jobs);
    Errand *errands = arena_alloc(arena, count * sizeof *errands);
    Task **tasks = arena_alloc(arena, count * sizeof *tasks);
    for (size_t i = 0; i < count; i++) {
        errands[i] = (Errand){scheduler, shell(script, 120)};
        errands[i].command.folder = folder;
        tasks[i] = task_start(scheduler, "errand", 0, run_errand, &errands[i]);
    }
    size_t passes = 0;
    for (size_t i = 0; i < count; i++) {
        task_wait(tasks[i]);
        passes += run_passed(errands[i].run);
    }
    scheduler_close(scheduler);
    scratch_remove(folder);
    return passes;
}

TEST(as_many_commands_as_jobs_run_at_once_and_no_more)
{
    assert_int_equal(passes_among(3, 3, ": >$$; until set -- *; [ $# = 3 ]; do sleep 0.01; done"), 3);
    assert_int_equal(passes_among(20, 2, ": >$$; sleep 0.01; set -- *; rm $$; [ $# -le 2 ]"), 20);
}

static void wait_for_other(void *other)
{
    task_wait(other);
}

TEST(the_critical_path_follows_what_was_waited_for)
{
    Scheduler *scheduler = scheduler_new(arena, 2);
    Errand errand = {scheduler, shell("true", 120)};
    Task *first = task_start(scheduler, "first", 0, run_errand, &errand);
    Task *last = task_start(scheduler, "last", 0, wait_for_other, first);
    task_wait(last);
    scheduler_close(scheduler);
    const TaskSpans path = task_critical_path(last);
    assert_int_equal(path.count, 2);
    assert_string_equal(path.items[0].name, "first");
}

/* In a process of its own, since a shell would take the stop of the whole test for a Ctrl-Z. */
TEST(time_spent_stopped_does_not_count)
{
    const pid_t watcher = fork();
    if (watcher == 0)
        _exit(!run_passed(run_shell("kill -STOP $PPID; sleep 4; kill -CONT $PPID; sleep 0.2", 3)));
    int status;
    assert_int_equal(waitpid(watcher, &status, 0), watcher);
    assert_int_equal(status, 0);
}

TEST(a_child_that_ended_unwatched_did_not_time_out)
{
    const Command command = shell("exit 7", 1e-9);
    Child *child = child_start(arena, &command);
    siginfo_t ended;
    assert_int_equal(waitid(P_ALL, 0, &ended, WEXITED | WNOWAIT), 0);
    children_watch(&child, 1);
    assert_true(child_run(child)->end == RUN_EXITED && child_run(child)->code == 7);
}

static const char *kept_of(const char *script, size_t limit)
{
    Command command = shell(script, 120);
    command.output_kept = limit;
    return process_run(arena, &command)->output;
}

TEST(a_long_output_keeps_its_head_and_its_tail)
{
    assert_string_equal(kept_of("seq 4", 8), "1\n2\n3\n4\n");
    assert_string_equal(kept_of("seq 99999", 30),
                        "1\n2\n3\n4\n5\n6\n7\n[... 588862 bytes left out ...]\n99998\n99999\n");
    assert_string_equal(kept_of("echo abcdefghij", 9), "abcd\n[... 2 bytes left out ...]\nghij\n");
    assert_string_equal(run_first_error(arena, run_shell("seq 200000; echo error: last; exit 1", 120)), "error: last");
}

TEST(echoed_steps_are_not_taken_for_errors)
{
    Command command = shell("echo '+ cc -Werror'; echo it broke; exit 1", 120);
    assert_string_equal(run_first_error(arena, process_run(arena, &command)), "+ cc -Werror");
    command.echo_prefix = "+ ";
    assert_string_equal(run_first_error(arena, process_run(arena, &command)), "it broke");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(each_ending_is_told_apart),
        UNIT(one_hang_does_not_shorten_the_time_of_the_next_command),
        UNIT(a_flood_is_cut_off_and_little_of_it_kept),
        UNIT(a_nul_byte_does_not_end_the_output),
        UNIT(a_background_child_does_not_hold_its_parent),
        UNIT(the_most_urgent_task_gets_the_next_job),
        UNIT(a_question_is_asked_once),
        UNIT(a_task_is_no_thread_and_runs_only_once_its_starter_waits),
        UNIT(as_many_commands_as_jobs_run_at_once_and_no_more),
        UNIT(the_critical_path_follows_what_was_waited_for),
        UNIT(time_spent_stopped_does_not_count),
        UNIT(a_child_that_ended_unwatched_did_not_time_out),
        UNIT(a_long_output_keeps_its_head_and_its_tail),
        UNIT(echoed_steps_are_not_taken_for_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
