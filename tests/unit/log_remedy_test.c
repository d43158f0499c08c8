/* The notes and remedies that `explain` gives for a cause. */
#include "logs.h"

#include "diagnose/log/confirm.h"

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

TEST(a_version_that_is_required_is_not_the_one_found)
{
#define NO_CUFFT "-- CUDA_cufft_LIBRARY = CUDA_cufft_LIBRARY-NOTFOUND\nCMake Error at CMakeLists.txt:9 (message):\n"
    assert_contains(first_cause("-- Found CUDA: /usr (Required is at least version \"1.3\")\n" NO_CUFFT).remedy,
                    "cucanary --require cufft");
    assert_contains(
        first_cause("-- Found CUDA: /usr (found suitable version \"12.4\", minimum required is \"9.0\")\n" NO_CUFFT)
            .remedy,
        "libcufft-dev-12-4");
}

TEST(all_that_cmake_did_not_find_is_named)
{
    assert_contains(first_cause("-- CUDA_SDK_ROOT_DIR = CUDA_SDK_ROOT_DIR-NOTFOUND\n" NO_CUFFT).remedy,
                    "also left these unset: CUDA_SDK_ROOT_DIR.");
    assert_false(str_contains(first_cause(NO_CUFFT).remedy, "unset"));
}

TEST(of_several_removed_things_the_first_to_go_sets_the_bound)
{
#define NO_MEMBER(name) "a.cu(1): error: class \"cudaDeviceProp\" has no member \"" name "\"\n"
#define GONE_IN_13                                                                                                     \
    NO_MEMBER("clockRate") NO_MEMBER("computeMode") NO_MEMBER("deviceOverlap") NO_MEMBER("memoryClockRate")
#define TEXTURE "a.cu(2): error: texture is not a template\n"
    assert_contains(first_cause(GONE_IN_13).remedy, "CUDA 12.9 or older");
    assert_contains(first_cause(GONE_IN_13 TEXTURE).remedy, "CUDA 11.8 or older");
    assert_contains(first_cause(GONE_IN_13 "a.cu(2): error: identifier \"cudaBindTexture\" is undefined\n").remedy,
                    "CUDA 11.8 or older");
    Findings machine = {arena};
    Finding *seen = finding_add_titled(&machine, FINDING_CUDA_API_REMOVED, SEVERITY_ERROR);
    seen->remedy = "use CUDA 12.4, which is installed";
    seen->last_release = version_of(12, 4);
    const LogCause with_texture = first_cause(TEXTURE GONE_IN_13), without = first_cause(GONE_IN_13);
    assert_contains(confirm_finding(arena, &with_texture, &machine).finding.remedy, "CUDA 11.8 or older");
    assert_string_equal(confirm_finding(arena, &without, &machine).finding.remedy, seen->remedy);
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
        UNIT(a_name_of_cuda_comes_with_its_releases),
        UNIT(a_name_of_mpi_comes_with_the_releases_that_have_it),
        UNIT(a_remedy_suits_the_machine_that_the_log_shows),
        UNIT(remedies_lead_to_the_fix_that_worked),
        UNIT(a_remedy_is_not_what_the_log_contradicts),
        UNIT(a_remedy_holds_no_shell_syntax_from_the_log),
        UNIT(a_version_that_is_required_is_not_the_one_found),
        UNIT(all_that_cmake_did_not_find_is_named),
        UNIT(of_several_removed_things_the_first_to_go_sets_the_bound),
        UNIT(no_log_is_sent_to_a_fix_that_may_have_no_cure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
