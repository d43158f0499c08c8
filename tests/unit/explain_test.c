/* tests/logs/ID/ holds logs whose cause is ID; the .txt files beside them hold many small ones. */
#include "unit.h"

#include "base/file.h"
#include "diagnose/log/confirm.h"
#include "diagnose/log/signatures.h"
#include "diagnose/signature.h"

#include <glob.h>
#include <string.h>

typedef struct {
    const char *id, *name, *text;
} Case;
typedef VEC(Case) CaseList;

static CaseList read_cases(void)
{
    CaseList cases = {0};
    glob_t found;
    assert_int_equal(glob("tests/logs/*/*.log", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = str_copy(arena, found.gl_pathv[i]);
        VEC_PUSH(arena, &cases, (Case){str_split(arena, path, "/").items[2], path, file_text(arena, path)});
    }
    globfree(&found);
    const StrList collections =
        STRLIST(arena, "tests/logs/cases.txt", "tests/logs/reports.txt", "tests/logs/kinds.txt");
    VEC_EACH (path, collections) {
        const StrList parts = str_fields(arena, str_replace(arena, file_text(arena, *path), "\n== ", "\n\1"), '\1');
        for (size_t i = 1; i < parts.count; i++)
            VEC_PUSH(arena, &cases,
                     (Case){str_capture(arena, parts.items[i], "^[^ ]+"), str_capture(arena, parts.items[i], "^[^\n]+"),
                            str_after(parts.items[i], "\n")});
    }
    return cases;
}

static Explanation explain_bytes(const char *bytes, size_t size)
{
    Explanation explanation;
    assert_true(log_explain(arena, log_reader_of_bytes(arena, bytes, size), false, &explanation, NULL));
    return explanation;
}

static Explanation explain(const char *text)
{
    return explain_bytes(text, strlen(text));
}

static const char *verdict(Explanation explanation)
{
    return explanation.failed ? explanation.causes.items[0].rule->name : "pass";
}

typedef void Dressing(Buf *out, const char *line, size_t number);

static void bare(Buf *out, const char *line, size_t number)
{
    (void)number;
    buf_format(out, "%s\n", line);
}

static void coloured_ci(Buf *out, const char *line, size_t number)
{
    line = str_replace(arena, line, "error:", "\033[01;31m\033[Kerror:\033[m\033[K");
    buf_format(out, "%s2024-05-01T10:00:%02zu.1234567Z #12 %zu.25 \033[91m%s\033[0m\r\n",
               number == 1 ? "\xef\xbb\xbf" : "", number % 60, number, line);
}

static void cargo_among_jobs(Buf *out, const char *line, size_t number)
{
    buf_format(out, "  cargo:warning=%s\n", line);
    if (strlen(line) < 50 && number % 2)
        buf_add(out, "[ 42%] Building C object lib/CMakeFiles/\xff\xfe.dir/a.c.o\n");
}

static void mailed(Buf *out, const char *line, size_t number)
{
    (void)number;
    size_t column = 0;
    const StrList words = str_split(arena, line, " ");
    buf_add(out, ">");
    VEC_EACH (word, words) {
        const bool wraps = column && column + strlen(*word) > 70;
        buf_format(out, "%s %s", wraps ? "\n>" : "", *word);
        column = (wraps ? 0 : column) + 1 + strlen(*word);
    }
    buf_add(out, "\n");
}

static void spack(Buf *out, const char *line, size_t number)
{
    buf_format(out, "  >> %-6zu ", number);
    for (size_t column = 0; *line; line++) {
        if ((*line & 0xc0) != 0x80 && column++ == 88) {
            buf_add(out, "\n            ");
            column = 1;
        }
        buf_add_char(out, *line);
    }
    buf_add(out, "\n");
}

static void assert_causes_survive(Dressing *dress)
{
    size_t misses = 0;
    const CaseList cases = read_cases();
    VEC_EACH (each, cases) {
        Buf log = {.arena = arena};
        const StrList lines = str_fields(arena, each->text, '\n');
        for (size_t i = 0; i < lines.count; i++)
            dress(&log, lines.items[i], i + 1);
        const Explanation explanation = explain(buf_text(&log));
        if (!str_equal(verdict(explanation), each->id)) {
            print_error("%s: %s: %s\n", each->name, verdict(explanation),
                        explanation.failed ? explanation.causes.items[0].text : "");
            misses++;
        }
    }
    assert_int_equal(misses, 0);
}

TEST(every_log_gives_its_cause)
{
    assert_causes_survive(bare);
}

TEST(colours_ci_prefixes_and_crlf_change_nothing)
{
    assert_causes_survive(coloured_ci);
}

TEST(cargo_and_other_jobs_change_nothing)
{
    assert_causes_survive(cargo_among_jobs);
}

TEST(wrapping_by_mail_changes_nothing)
{
    assert_causes_survive(mailed);
}

TEST(wrapping_by_spack_changes_nothing)
{
    assert_causes_survive(spack);
}

TEST(every_pattern_compiles)
{
    Signatures *signatures = signatures_open(arena);
    const char *complaint = pattern_pool_check(signatures->patterns);
    if (complaint)
        fail_msg("%s", complaint);
    signatures_close(signatures);
}

/* A wording whose only literal is on every command line would slow all logs down tenfold. */
TEST(an_ordinary_command_wakes_no_signature)
{
    Signatures *signatures = signatures_open(arena);
    const char *line = "Building CUDA object a.cu.o /usr/local/cuda/bin/nvcc -ccbin /usr/bin/x86_64-linux-gnu-g++ "
                       "-I/usr/include/mpi -L/opt/lib -Werror -pthread -gencode arch=compute_80,code=sm_80 -lcudart "
                       "-lmpi python make a.cpp:1:2: warning: unused variable note: ptxas info: Used 8 registers";
    KeySet keys = {0};
    prefilter_feed(signatures->prefilter, line, strlen(line), &keys);
    for (size_t key = 0; key < signatures->wordings.count; key++) {
        const Wording *wording = &signatures->wordings.items[key];
        const bool seen_once = !wording->message->tool &&
                               wording->message->signatures.items[0]->role == SIGNATURE_CLUE &&
                               pattern_find(wording->pattern, line, strlen(line), NULL);
        if (keys.bits[key / 64] >> key % 64 & 1 && !seen_once)
            fail_msg("woken by %s", strlist_join(arena, pattern_literals(wording->pattern), ", "));
    }
    signatures_close(signatures);
}

TEST(every_fault_with_a_signature_has_a_log)
{
    StrList ids = {0};
    const CaseList cases = read_cases();
    VEC_EACH (each, cases)
        strlist_push(arena, &ids, each->id);
    for (FindingId id = 0; id < FINDING_COUNT; id++)
        if (catalogue_rule(id)->signatures && !strlist_has(ids, catalogue_rule(id)->name))
            fail_msg("no log in tests/logs shows %s", catalogue_rule(id)->name);
}

TEST(consequences_fold_under_their_cause)
{
    const Explanation explanation = explain(file_text(arena, "tests/logs/lost-exec-bit/generator-permission.log"));
    assert_int_equal(explanation.causes.count, 1);
    assert_int_equal(explanation.causes.items[0].line, 19);
    assert_int_equal(explanation.causes.items[0].followers, 4);
}

TEST(independent_causes_are_all_reported_with_readable_symbols)
{
    const Explanation explanation = explain(file_text(arena, "tests/logs/mpi-cxx-bindings/offload-mpi.log"));
    assert_int_equal(explanation.causes.count, 2);
    assert_true(strlist_has(explanation.causes.items[0].subjects, "MPI::Layout::Width()"));
    assert_int_equal(explanation.causes.items[1].rule->id, FINDING_OFFLOAD_MATH_MISSING);
}

TEST(a_passing_log_keeps_its_warning)
{
    const Explanation explanation = explain("nvlink warning : SM Arch ('sm_52') not found in 'a.o'\n");
    assert_false(explanation.failed);
    assert_int_equal(explanation.causes.items[0].rule->id, FINDING_DLINK_ARCH_MISMATCH);
    assert_false(explanation.causes.items[0].is_error);
}

TEST(a_message_is_found_anywhere_in_a_long_line)
{
    for (int round = 0; round < 20; round++) {
        Buf log = {.arena = arena};
        buf_add(&log, "first\n");
        const size_t length = (round % 2 ? 40 : 1) * LOG_PIECE_LIMIT - random_below(60);
        while (log.length < length)
            buf_add(&log, round % 4 < 2 ? "x" : "-Ia ");
        buf_add(&log, " nvcc fatal : Unsupported gpu architecture 'compute_30' and more");
        const Explanation explanation = explain(buf_text(&log));
        assert_string_equal(verdict(explanation), "arch-removed");
        assert_int_equal(explanation.causes.items[0].line, 2);
        assert_contains(explanation.causes.items[0].text, "compute_30");
    }
}

TEST(random_text_never_breaks_the_explanation)
{
    const StrList pieces = STRLIST(arena, "\n", "\r", " ", ":", "'", "\033[", "[", "\xe2\x80", "\t", "|", "> ", "#1",
                                   "error: ", "warning: ", "undefined reference to ", "_Z", "cudaMalloc", "a.c:1",
                                   "configure:1: checking ", "configure:1: error: ", "make: *** [a] Error 1",
                                   "Successfully installed ", "..............................");
    for (int round = 0; round < 150; round++) {
        const Explanation explanation = explain(random_text(pieces, 300));
        assert_int_equal(explanation.failed, explanation.causes.count && explanation.causes.items[0].is_error);
        VEC_EACH (cause, explanation.causes)
            assert_true(cause->line >= 1 && cause->line <= explanation.lines && cause->followers >= 0);
    }
}

TEST(a_canary_is_judged_only_for_toolchain_faults)
{
    SignatureMatch match;
    assert_true(signature_judge(arena, "note\nsh: 1: cicc: not found\n", &match));
    assert_int_equal(match.id, FINDING_TOOLKIT_TOOL_MISSING);
    assert_string_equal(match.line, "sh: 1: cicc: not found");
    assert_false(signature_judge(arena, "a.cu(1): error: expected a \";\"\n", &match));
    assert_false(signature_judge(arena, "", &match));
}

TEST(only_a_related_fault_confirms_a_cause)
{
    const Explanation explanation = explain("nvlink error : Undefined reference to 'cudaLaunchDeviceV2' in 'a.o'\n");
    Findings machine = {.arena = arena};
    finding_add(&machine, FINDING_MPI_LAUNCHER_MISMATCH, SEVERITY_ERROR, "unrelated");
    assert_null(confirm_cause(explanation.causes.items, &machine));
    const Finding *alternative = finding_add(&machine, FINDING_MIXED_TOOLKITS, SEVERITY_ERROR, "related");
    assert_ptr_equal(confirm_cause(explanation.causes.items, &machine), alternative);
}

static Explanation explain_status(const char *text, int status)
{
    Explanation explanation;
    assert_true(log_explain_status(arena, log_reader_of_bytes(arena, text, strlen(text)), status, &explanation, NULL));
    return explanation;
}

static LogCause first_cause(const char *text)
{
    const Explanation explanation = explain(text);
    assert_true(explanation.failed);
    return explanation.causes.items[0];
}

TEST(success_is_claimed_only_on_evidence)
{
    assert_int_equal(explain("[100%] Built target app\n").outcome, OUTCOME_SUCCEEDED);
    assert_int_equal(explain("a.c:1:2: warning: unused variable 'x'\n").outcome, OUTCOME_WARNED);
    const StrList doubtful = STRLIST(arena, "", "\x91q\xf3 zz\x07\n", "[ 40%] Built target part\n",
                                     "-- Build files have been written to: /b\n[  5%] Building CUDA object a.o\n",
                                     "[100%] Built target app\nthe solver could not start\nbye\n");
    VEC_EACH (log, doubtful)
        assert_int_equal(explain(*log).outcome, OUTCOME_UNKNOWN);
}

TEST(grave_words_are_a_failure_only_in_the_last_line)
{
    assert_string_equal(verdict(explain("Unable to reach the server\n")), "unrecognised");
    assert_string_equal(verdict(explain("Unable to reach the server\nUsing the cache\n")), "pass");
    assert_string_equal(verdict(explain("A CUDA device was requested, but none is there\n")), "gpu-not-found");
}

TEST(the_exit_status_decides_the_outcome)
{
    const Explanation killed = explain_status("step 1\nthe solver could not start\nbye\n", 137);
    assert_string_equal(verdict(killed), "unrecognised");
    assert_int_equal(killed.causes.items[0].line, 2);
    assert_contains(killed.causes.items[0].note, "signal 9");
    const Explanation survived = explain_status("sh: 1: nvcc: not found\n", 0);
    assert_int_equal(survived.outcome, OUTCOME_SUCCEEDED);
    assert_false(survived.causes.items[0].is_error);
}

TEST(a_failure_has_its_layer_whatever_its_cause)
{
    static const struct {
        const char *log, *layer;
    } cases[] = {
        {"fatal: unable to access 'https://example.org/': Could not resolve host: example.org\n", "download"},
        {"ERROR: No matching distribution found for boxes\n", "packaging"},
        {"CMake Error at a.cmake:1 (message):\n  a.cu:1:2: error: #error -- unsupported GNU version!\n", "configure"},
        {"a.cu(1): error: expected a \";\"\n", "compile"},
        {"nvlink error   : Multiple definition of 'f' in 'b.o', first defined in 'a.o'\n", "device-link"},
        {"/usr/bin/ld: cannot find -lcufft\n", "link"},
        {"sh: 1: strip2: not found\ncollect2: error: ld returned 1 exit status\n", "link"},
        {"ImportError: a.so: undefined symbol: f\n", "load"},
        {"CUDA error 802\n", "driver"},
        {"CUDA error 700\n", "kernel"},
        {"srun: error: something new\n", "mpi-launch"},
        {"a.c:1 UCX ERROR something new\n", "mpi-transport"},
        {"Segmentation fault (core dumped)\n", "program"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(layer_name(first_cause(cases[i].log).layer), cases[i].layer);
}

TEST(a_worker_s_prefix_does_not_hide_a_traceback)
{
    const char *traceback = "\nTraceback (most recent call last):\n  File \"serve.py\", line 7, in load\n"
                            "    raise ValueError(reason)\nValueError: the context is too long";
    const char *log = str_replace(arena, traceback, "\n", "\n(Engine pid=41) ERROR 02-27 18:44:50 [core.py:93] ");
    assert_string_equal(first_cause(log).text, "ValueError: the context is too long");
    assert_string_equal(first_cause(log).rule->name, "not-toolchain");
}

TEST(a_cmake_message_is_quoted_with_its_body)
{
    assert_contains(
        first_cause("CMake Error at a.cmake:1 (message):\n  The moon is\n\n  in the wrong phase\n-- Done\n").text,
        "(message): The moon is in the wrong phase");
}

TEST(a_docker_step_that_ended_well_is_not_the_cause)
{
    const char *survived = "probe.c:1:10: fatal error: zlib.h: No such file or directory";
    const char *fatal = "nvcc fatal   : Unsupported gpu architecture 'compute_35'";
    const StrList logs =
        STRLIST(arena, str_format(arena, "#7 0.31 %s\n#8 0.52 %s\n#7 DONE 0.4s\n", survived, fatal),
                str_format(arena, "Step 2/4 : RUN ./probe || true\n%s\nStep 3/4 : RUN make\n%s\n", survived, fatal));
    VEC_EACH (log, logs) {
        assert_string_equal(verdict(explain(*log)), "arch-removed");
        assert_int_equal(explain(*log).causes.count, 1);
    }
    assert_string_equal(verdict(explain(str_format(arena, "#7 0.31 %s\n#8 DONE 0.4s\n", survived))), "not-toolchain");
}

/* Past a thousand messages, results come from a cache. */
TEST(a_new_cause_is_found_after_thousands_of_errors)
{
    static const struct {
        const char *repeated, *last, *id;
    } cases[] = {
        {"a%d.cpp:(.text+0x%d): undefined reference to `solve'", "a.cpp:(.text+0x1): undefined reference to `MPI_Send'",
         "mpi-not-linked"},
        {"a%d.cu(%d): error: identifier \"_Float32\" is undefined",
         "/usr/include/stdlib.h(1): error: identifier \"_Float32\" is undefined", "glibc-floatn"},
        {"a%d.cu(%d): error: too few arguments in function call\n  solve(1);",
         "a.cu(1): error: too few arguments in function call\n  cuCtxCreate(&c, 0, d);", "cuda-api-removed"},
        {"a%d.cu:%d: CUDA error 700", "a.cu:1: CUDA error 209", "no-kernel-image"},
    };
    enum { REPEATS = 3000 };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buf log = {.arena = arena};
        for (int n = 0; n < REPEATS; n++)
            buf_format(&log, "%s\n", str_replace(arena, cases[i].repeated, "%d", str_format(arena, "%d", n)));
        buf_format(&log, "make: *** [all] Error 1\n%s\n", cases[i].last);
        const Explanation explanation = explain(buf_text(&log));
        bool found = false;
        long lines = 0;
        VEC_EACH (cause, explanation.causes) {
            found |= str_equal(cause->rule->name, cases[i].id);
            lines += 1 + cause->followers;
        }
        if (!found)
            fail_msg("%s was lost", cases[i].id);
        assert_int_equal(lines, REPEATS + 2);
    }
}

TEST(lines_of_equal_length_stay_apart)
{
    const LogCause cause = first_cause("/usr/bin/ld: solver/first.o: undefined reference to symbol H5Fopen\n"
                                       "collect2: error: ld returned 1 exit status, and more that follows.\n");
    assert_string_equal(cause.subjects.items[0], "H5Fopen");
    assert_false(str_contains(cause.text, "collect2"));
}

TEST(a_name_of_cuda_comes_with_its_releases)
{
    const LogCause removed = first_cause("a.cu(1): error: class \"cudaDeviceProp\" has no member \"clockRate\"\n");
    assert_contains(removed.note, "cudaDeviceProp::clockRate is in CUDA up to 12.9");
    assert_contains(first_cause("a.cu(1): error: identifier \"CU_MEM_LOCATION_TYPE_HOST_NUMA\" is undefined\n").remedy,
                    "CUDA 12.2 or later");
}

TEST(a_name_of_mpi_comes_with_the_releases_that_have_it)
{
    assert_contains(first_cause("a.f90:(.text+0x1a): undefined reference to `mpi_type_struct_'\n").note,
                    "MPI_Type_struct is in Open MPI 3.1, and in MPICH 3.2 and later");
    assert_contains(first_cause("a.c:3:5: error: implicit declaration of function 'MPI_Allreduce_c'\n").note,
                    "is in no Open MPI, and in MPICH 4.0 and later");
    assert_contains(first_cause("a.c:3:5: error: too few arguments to function 'MPI_Status_get_tag'\n").note,
                    "MPICH 4.3 changed");
}

TEST(a_remedy_suits_the_machine_that_the_log_shows)
{
    static const struct {
        const char *command, *remedy;
    } cases[] = {
        {"/usr/local/cuda-12.4/bin/nvcc", "apt install libcublas-dev-12-4"},
        {"/home/kim/miniforge3/envs/a/bin/nvcc", "cucanary --require cublas"},
        {"/usr/bin/nvcc --version\nCuda compilation tools, release 11.8", "apt install --reinstall nvidia-cuda-dev"},
        {"/opt/nvidia/hpc_sdk/Linux_x86_64/24.1/compilers/bin/nvcc", "math_libs/include"},
    };
    const char *error = "a.cu:1:10: fatal error: cublas_v2.h: No such file or directory";
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(first_cause(str_format(arena, "%s -c a.cu\n%s\n", cases[i].command, error)).remedy,
                        cases[i].remedy);
}

/* Each row of the table has a log, its acceptable ids, and the words of its remedy that lead to what cured it. */
TEST(remedies_lead_to_the_fix_that_worked)
{
    enum { LOG, IDS, WORDS, FEWEST = 20 };
    size_t led = 0;
    const StrList rows = str_split(arena, file_text(arena, "tests/logs/remedies.tsv"), "\n");
    VEC_EACH (row, rows) {
        if (**row == '#')
            continue;
        const StrList cells = str_fields(arena, *row, '\t');
        const Explanation found = explain(file_text(arena, str_format(arena, "tests/logs/cured/%s", cells.items[LOG])));
        const bool blames = found.failed && found.causes.items[0].rule->id != FINDING_UNRECOGNISED;
        if (blames && !strlist_has(str_split(arena, cells.items[IDS], ","), verdict(found)))
            fail_msg("%s is blamed on %s", cells.items[LOG], verdict(found));
        if (str_equal(cells.items[WORDS], "-"))
            continue;
        assert_true(found.failed);
        assert_contains(found.causes.items[0].remedy, cells.items[WORDS]);
        led++;
    }
    assert_true(led >= FEWEST);
}

TEST(a_remedy_is_not_what_the_log_contradicts)
{
#define ARCH "nvcc fatal   : Unsupported gpu architecture 'compute_"
#define ADVISE "m.c:1:22: error: too few arguments to function 'cudaMemAdvise'\n"
    static const struct {
        const char *log, *said, *not_said;
    } cases[] = {
        {"/usr/local/cuda-12.8/bin/nvcc a.cu\n" ARCH "120'\n", "12.8 knows", "or later"},
        {"/usr/local/cuda-12.4/bin/nvcc a.cu\n" ARCH "120'\n", "12.8 or later", "12.4 knows"},
        {"/usr/local/cuda-12.9/bin/nvcc a.cu\n" ARCH "70'\n", "12.9 builds for", "or older"},
        {ARCH "70'\nmake: *** [Makefile:2: a.o] Error 1\n", "makefile", "cmake"},
        {ARCH "70'\nmake: *** [CMakeFiles/a.dir/build.make:2: a.o] Error 1\n", "cmake -D", "makefile"},
        {"gcc: error: unrecognized command-line option '-fnew'\n", "newer compiler", "native"},
        {"gcc: error: unrecognized command-line option '-Xcompiler'\n", "a flag of nvcc's", "native"},
        {"/usr/local/cuda-13.0/bin/nvcc m.cu\n" ADVISE, "cuda-version=12.9", "or later"},
        {"/usr/local/cuda-12.4/bin/nvcc m.cu\n" ADVISE, "cuda-version=13.0", "12.9"},
        {"/usr/local/cuda-12.4/bin/nvcc a.o\n/usr/bin/ld: cannot find -lnvidia-ml\n", "cuda-nvml-dev", "libcuda"},
        {"a.cu:1:10: fatal error: cusparse.h: No such file or directory\n", "--require cusparse", "X-Y"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *remedy = first_cause(cases[i].log).remedy;
        assert_contains(remedy, cases[i].said);
        if (str_contains(remedy, cases[i].not_said))
            fail_msg("%s", remedy);
    }
}

TEST(a_remedy_holds_no_shell_syntax_from_the_log)
{
    assert_false(
        str_contains(first_cause("./a: libmpi$(reboot).so: cannot open shared object file\n").remedy, "reboot"));
}

TEST(no_log_is_sent_to_a_fix_that_may_have_no_cure)
{
    const CaseList cases = read_cases();
    VEC_EACH (each, cases) {
        const Explanation explanation = explain(each->text);
        VEC_EACH (cause, explanation.causes)
            if (str_contains(cause->remedy, "cucanary fix"))
                fail_msg("%s: %s", each->name, cause->remedy);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(every_pattern_compiles),
        UNIT(an_ordinary_command_wakes_no_signature),
        UNIT(every_log_gives_its_cause),
        UNIT(colours_ci_prefixes_and_crlf_change_nothing),
        UNIT(cargo_and_other_jobs_change_nothing),
        UNIT(wrapping_by_mail_changes_nothing),
        UNIT(wrapping_by_spack_changes_nothing),
        UNIT(every_fault_with_a_signature_has_a_log),
        UNIT(consequences_fold_under_their_cause),
        UNIT(independent_causes_are_all_reported_with_readable_symbols),
        UNIT(a_passing_log_keeps_its_warning),
        UNIT(a_message_is_found_anywhere_in_a_long_line),
        UNIT(random_text_never_breaks_the_explanation),
        UNIT(a_canary_is_judged_only_for_toolchain_faults),
        UNIT(only_a_related_fault_confirms_a_cause),
        UNIT(success_is_claimed_only_on_evidence),
        UNIT(grave_words_are_a_failure_only_in_the_last_line),
        UNIT(the_exit_status_decides_the_outcome),
        UNIT(a_failure_has_its_layer_whatever_its_cause),
        UNIT(a_worker_s_prefix_does_not_hide_a_traceback),
        UNIT(a_cmake_message_is_quoted_with_its_body),
        UNIT(a_docker_step_that_ended_well_is_not_the_cause),
        UNIT(a_new_cause_is_found_after_thousands_of_errors),
        UNIT(lines_of_equal_length_stay_apart),
        UNIT(a_name_of_cuda_comes_with_its_releases),
        UNIT(a_name_of_mpi_comes_with_the_releases_that_have_it),
        UNIT(a_remedy_suits_the_machine_that_the_log_shows),
        UNIT(remedies_lead_to_the_fix_that_worked),
        UNIT(a_remedy_is_not_what_the_log_contradicts),
        UNIT(a_remedy_holds_no_shell_syntax_from_the_log),
        UNIT(no_log_is_sent_to_a_fix_that_may_have_no_cure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
