#include "unit.h"

#include "base/file.h"
#include "base/path.h"
#include "base/scratch.h"
#include "run/scheduler.h"
#include "run/shortage.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

static rlim_t set_limit(int which, rlim_t value)
{
    struct rlimit limit;
    assert_int_equal(getrlimit(which, &limit), 0);
    const rlim_t old = limit.rlim_cur;
    limit.rlim_cur = value;
    assert_int_equal(setrlimit(which, &limit), 0);
    return old;
}

static Run failure(const char *output)
{
    return (Run){.end = RUN_EXITED, .code = 1, .output = output, .errors = ""};
}

/* Empty when no limit is blamed. */
static const char *blame_under(int which, rlim_t value, Run run)
{
    Error error = {0};
    const rlim_t old = set_limit(which, value);
    const bool ruled_out = shortage_ruled_out(arena, &run, &error);
    set_limit(which, old);
    assert_int_equal(error.kind, ruled_out ? ERROR_NONE : ERROR_SYSTEM);
    return str_copy(arena, error.message);
}

TEST(a_tool_is_believed_only_near_the_limit)
{
    const Run run = failure("/usr/bin/ld: cannot find -ldl: Too many open files");
    assert_string_equal(blame_under(RLIMIT_NOFILE, 100, run), "out of open files: the limit is 100 (ulimit -n)");
    assert_string_equal(blame_under(RLIMIT_NOFILE, 1024, run), "");
    assert_string_equal(blame_under(RLIMIT_NOFILE, 100, failure("cannot find -ldl")), "");
}

TEST(a_tight_limit_is_blamed_for_a_vague_failure_but_not_for_a_clear_one)
{
    assert_contains(blame_under(RLIMIT_NOFILE, 20, failure("")), "20 (ulimit -n)");
    assert_contains(blame_under(RLIMIT_NOFILE, 20, failure("main (mpiexec.c:317): pipe error")), "20 (ulimit -n)");
    assert_string_equal(blame_under(RLIMIT_NOFILE, 20, failure("fatal error: cuda.h: No such file")), "");
    assert_string_equal(blame_under(RLIMIT_NOFILE, 13, (Run){.end = RUN_NOT_STARTED, .code = ENOENT}), "");
}

TEST(a_refused_fork_is_always_a_shortage)
{
    assert_contains(blame_under(RLIMIT_NOFILE, 1024, (Run){.end = RUN_NOT_STARTED, .code = EAGAIN}),
                    "out of processes");
}

TEST(a_gpu_is_out_of_memory_by_itself_unless_addresses_are_limited)
{
    /* Large enough for AddressSanitizer's shadow memory. An emulator ignores this limit. */
    const rlim_t huge = (rlim_t)1 << 50;
    const rlim_t old = set_limit(RLIMIT_AS, huge);
    if (set_limit(RLIMIT_AS, old) != huge)
        skip();
    const Run run = failure("CUDA error 2: out of memory");
    assert_string_equal(blame_under(RLIMIT_AS, RLIM_INFINITY, run), "");
    assert_string_equal(blame_under(RLIMIT_AS, huge, run), "out of memory: the limit is 1099511627776 KiB (ulimit -v)");
    assert_string_equal(blame_under(RLIMIT_AS, huge, failure("Segmentation fault")), "");
}

TEST(a_kill_is_not_for_memory_unless_the_kernel_counted_one)
{
    const Run run = {.end = RUN_KILLED, .code = SIGKILL, .output = "", .errors = ""};
    assert_true(shortage_suspected(arena, &run, 1));
    assert_true(shortage_kill_ruled_out(arena, &run, UINT64_MAX, NULL));
}

typedef struct {
    size_t tries;
    bool passed, later_passed;
    Error error;
} Story;

/* Runs a script, which finds the number of its try in $#, and then `true`. */
static Story story_of(const char *script, rlim_t open_files, bool runs_once)
{
    const Env env = env_from(arena, environ);
    const char *folder = scratch_create(arena, env, NULL);
    const Command command = {STRLIST(arena, "sh", "-c", str_format(arena, ": >$$; set -- *; %s", script)), env, folder,
                             .timeout = 120, .runs_once = runs_once};
    const rlim_t old = set_limit(RLIMIT_NOFILE, open_files);
    Scheduler *scheduler = scheduler_new(arena, 2);
    Story story = {.passed = run_passed(scheduler_run(scheduler, &command))};
    story.later_passed = run_passed(scheduler_run(scheduler, &(Command){STRLIST(arena, "true"), env, .timeout = 120}));
    scheduler_has_resources(scheduler, &story.error);
    scheduler_close(scheduler);
    set_limit(RLIMIT_NOFILE, old);
    story.tries = path_list(arena, folder).count;
    scratch_remove(folder);
    return story;
}

static const char runs_out[] = "echo Too many open files; exit 1";

TEST(a_command_that_passes_alone_has_passed)
{
    const Story story = story_of("echo Too many open files; [ $# = 2 ]", 100, false);
    assert_true(story.tries == 2 && story.passed && story.later_passed && !story.error.kind);
}

TEST(nothing_starts_after_a_command_ran_out_twice)
{
    const Story story = story_of(runs_out, 100, false);
    assert_true(story.tries == 2 && !story.later_passed && story.error.kind == ERROR_SYSTEM);
    assert_contains(story.error.message, "100 (ulimit -n)");
}

TEST(other_failures_stay_the_commands_own)
{
    const Story far = story_of(runs_out, 1024, false), remote = story_of(runs_out, 100, true);
    const Story crash = story_of("kill -SEGV $$", 100, false);
    assert_true(!far.passed && far.later_passed && !far.error.kind);
    assert_true(remote.tries == 1 && remote.later_passed && !remote.error.kind);
    assert_true(crash.tries == 1 && crash.later_passed && !crash.error.kind);
}

TEST(too_few_descriptors_for_our_own_reads_is_a_shortage)
{
    const Story story = story_of("true", 6, false);
    assert_int_equal(story.tries, 0);
    assert_string_equal(story.error.message, "out of open files: the limit is 6 (ulimit -n)");
    Error error = {0};
    const rlim_t old = set_limit(RLIMIT_NOFILE, 0);
    file_read(arena, "/dev/null", 1, NULL, &error);
    set_limit(RLIMIT_NOFILE, old);
    assert_int_equal(error.kind, ERROR_SYSTEM);
}

typedef struct {
    Scheduler *scheduler;
    size_t passes, reads;
} Crowd;

static void read_and_run(void *context)
{
    Crowd *crowd = context;
    const Command command = {STRLIST(arena, "true"), env_from(arena, environ), .timeout = 120};
    const bool passed = run_passed(scheduler_run(crowd->scheduler, &command));
    crowd->passes += passed;
    crowd->reads += path_list(arena, "/").count > 0;
}

TEST(more_jobs_than_descriptors_only_slow_the_work)
{
    Task *tasks[40];
    const rlim_t old = set_limit(RLIMIT_NOFILE, 32);
    Crowd crowd = {scheduler_new(arena, COUNT_OF(tasks))};
    for (size_t i = 0; i < COUNT_OF(tasks); i++)
        tasks[i] = task_start(crowd.scheduler, "crowd", 0, read_and_run, &crowd);
    for (size_t i = 0; i < COUNT_OF(tasks); i++)
        task_wait(tasks[i]);
    scheduler_close(crowd.scheduler);
    set_limit(RLIMIT_NOFILE, old);
    assert_true(scheduler_has_resources(crowd.scheduler, NULL));
    assert_true(crowd.passes == COUNT_OF(tasks) && crowd.reads == COUNT_OF(tasks));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(a_tool_is_believed_only_near_the_limit),
        UNIT(a_tight_limit_is_blamed_for_a_vague_failure_but_not_for_a_clear_one),
        UNIT(a_refused_fork_is_always_a_shortage),
        UNIT(a_gpu_is_out_of_memory_by_itself_unless_addresses_are_limited),
        UNIT(a_kill_is_not_for_memory_unless_the_kernel_counted_one),
        UNIT(a_command_that_passes_alone_has_passed),
        UNIT(nothing_starts_after_a_command_ran_out_twice),
        UNIT(other_failures_stay_the_commands_own),
        UNIT(too_few_descriptors_for_our_own_reads_is_a_shortage),
        UNIT(more_jobs_than_descriptors_only_slow_the_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
