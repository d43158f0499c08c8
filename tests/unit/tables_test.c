/* The tables of variables and options, and the splitting of command lines by them. */
#include "unit.h"

#include "formats/options.h"
#include "formats/rows.h"
#include "formats/variables.h"

#include <string.h>

/* What has a trait, and what comes close and has it not. Bars separate them. */
typedef struct {
    const char *yes, *no;
} Examples;

static bool has_variable_trait(const char *name, unsigned trait)
{
    return variable_has(name, trait);
}

static bool has_option_trait(const char *option, unsigned trait)
{
    return option_has(option, trait);
}

static void assert_examples(const Examples *examples, unsigned count, bool (*has)(const char *, unsigned))
{
    for (unsigned trait = 0; trait < count; trait++) {
        const StrList yes = str_split(arena, examples[trait].yes, "|"), no = str_split(arena, examples[trait].no, "|");
        VEC_EACH (text, yes)
            if (!has(*text, trait))
                fail_msg("%s lacks trait %u", *text, trait);
        VEC_EACH (text, no)
            if (has(*text, trait))
                fail_msg("%s has trait %u", *text, trait);
    }
}

TEST(variables_have_their_traits)
{
    static const Examples examples[VARIABLE_TRAIT_COUNT] = {
        [VARIABLE_STAYS] = {"HOME|SLURM_JOB_ID|https_proxy|DESTDIR", "CPATH"},
        [VARIABLE_MAY_GO] = {"CPATH|LD_PRELOAD|TMPDIR", "VERSION|USE_CUDA|CC|CFLAGS|HOME"},
        [VARIABLE_CHOOSES] = {"CXX|CUDAARCHS", "CXXFLAGS"},
        [VARIABLE_TOOLKIT] = {"CUDA_HOME|CUDACXX", "CUDAFLAGS"},
        [VARIABLE_SWITCH] = {"USE_CUDA|RUN_TESTS", "CUDA_HOME"},
        [VARIABLE_LOCALE] = {"LC_ALL", "LDFLAGS"},
        [VARIABLE_LIST] = {"PATH|C_INCLUDE_PATH", "CUDA_PATH"},
        [VARIABLE_FLAGS] = {"CPPFLAGS|CMAKE_ARGS", "CC"},
        [VARIABLE_LATE] = {"LDFLAGS|LIBRARY_PATH", "CFLAGS|CPATH"},
        [VARIABLE_INJECTS] = {"LD_PRELOAD", "LD_LIBRARY_PATH"},
        [VARIABLE_WRITES] = {"DEPENDENCIES_OUTPUT", "TMPDIR"},
        [VARIABLE_CAPTURED] = {"LD_LIBRARY_PATH|OMPI_CXX|CUDA_HOME", "HOME|OMPI_MCA_pml"},
        [VARIABLE_JOINS_JOB] = {"SLURMD_NODENAME|PMI_RANK|PE_HOSTFILE", "PE_ENV"},
        [VARIABLE_OF_SITE] = {"PMIX_MCA_gds|PMIX_PREFIX", "PMIX_RANK"},
        [VARIABLE_ONLY_IN_JOB] = {"SLURM_JOB_ID|PMIX_RANK", "SLURM_CONF"},
        [VARIABLE_FABRIC] = {"UCX_TLS|FI_PROVIDER", "FILE"},
        [VARIABLE_TUNES_LAUNCH] = {"PMIX_MCA_gds", "PMIX_PREFIX"},
    };
    assert_examples(examples, VARIABLE_TRAIT_COUNT, has_variable_trait);
}

TEST(options_have_their_traits)
{
    static const Examples examples[OPTION_TRAIT_COUNT] = {
        [OPTION_SEPARATE] = {"-I|-include|-Xlinker", "-I/usr|-O2"},
        [OPTION_PLACE] = {"-I/opt|-isystem /opt|-Wl,-rpath,/opt", "-lm|-include x.h"},
        [OPTION_SELECTS] = {"-DX|-Werror=format|-Wall|-lm|-std=c++17", "-O2|-Wl,--as-needed|-I/opt"},
        [OPTION_CHOSEN] = {"-arch=sm_80|-fstack-protector-strong", "-DX"},
        [OPTION_COMPILER] = {"-ccbin g++", "-c"},
        [OPTION_SWITCH] = {"-DUSE_CUDA|-fopenmp", "-DNDEBUG"},
        [OPTION_LATE] = {"-L/opt|-Wl,--as-needed", "-I/opt"},
        [OPTION_OUTPUT] = {"-o a.out|-MF a.d|-MMD", "-openmp|-O2"},
        [OPTION_WRITES] = {"@flags|-fplugin=x.so|--coverage", "-fPIC|-o a.out"},
        [OPTION_JOINS] = {"-L|-isystem", "-L/opt|-include"},
        [OPTION_PREPROCESSES] = {"-I/opt|-UX", "-isystem/opt"},
        [OPTION_FINDS_LIBRARY] = {"-L/opt|-lm", "-Wl,-lm"},
        [OPTION_HOST_LTO] = {"-flto=auto|-ffat-lto-objects", "-fno-lto|-dlto"},
        [OPTION_DEVICE_LTO] = {"-dlto", "-flto"},
        [OPTION_NVCC_TOO] = {"-g|-O3", "-Os|-g3|-pthread"},
        [OPTION_MARKS_NVCC] = {"-Xcompiler=-fPIC|-gencode", "-Xlinker"},
        [OPTION_NO_HOST_LINK] = {"-c|-dlink|--device-c", "-ccbin|-MD"},
    };
    assert_examples(examples, OPTION_TRAIT_COUNT, has_option_trait);
}

TEST(a_list_of_variables_has_plain_names_in_order)
{
    assert_string_equal(strlist_join(arena, variables_with(arena, VARIABLE_NVCC_FLAGS), " "),
                        "NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS");
    for (VariableTrait trait = VARIABLE_NVCC_FLAGS; trait <= VARIABLE_CANARY_PATH; trait++) {
        const StrList names = variables_with(arena, trait);
        assert_true(names.count > 0);
        assert_null(strpbrk(strlist_join(arena, names, " "), "*?["));
    }
}

TEST(each_fact_comes_from_the_first_row_that_has_it)
{
    const VariableFacts facts = variable_facts("CXXFLAGS");
    assert_string_equal(variable_of_cache_entry("CMAKE_CXX_FLAGS"), "CXXFLAGS");
    assert_contains(facts.effect, "command line");
    assert_null(facts.program);
    assert_contains(variable_facts("LD_PRELOAD").effect, "is loaded into");
    assert_null(variable_facts("VERSION").effect);
    assert_string_equal(variable_of_cache_entry("CMAKE_EXE_LINKER_FLAGS"), "LDFLAGS");
    assert_null(variable_of_cache_entry("CMAKE_BUILD_TYPE"));
}

/* Spaces in place of the tab would make the traits into patterns, and a row that is too long would lose its end. */
TEST(every_row_is_whole)
{
    const StrList paths = STRLIST(arena, "formats/tables/variables.tsv", "formats/tables/options.tsv");
    VEC_EACH (path, paths)
        for (Rows rows = rows_open(*path); rows_next(&rows);)
            if ((!rows.cells[1] && !rows.cells[2]) || strcspn(rows.rest + 1, "\n") >= ROWS_LONGEST_LINE)
                fail_msg("%s: at or after the row %s", *path, rows.cells[0]);
}

static const char *grouped(const char *line)
{
    return strlist_join(arena, options_grouped(arena, str_split(arena, line, " ")), "|");
}

TEST(an_option_is_grouped_with_its_value)
{
    assert_string_equal(grouped("-c a.c -include x.h -I/opt -I /usr -o a.o"),
                        "-c|a.c|-include x.h|-I/opt|-I /usr|-o a.o");
    assert_string_equal(grouped("-Xcompiler -fPIC -Xcompiler=-g a.cu"), "-Xcompiler -fPIC|-Xcompiler=-g|a.cu");
    assert_string_equal(grouped("-gencode arch=compute_80,code=sm_80 -g"), "-gencode arch=compute_80,code=sm_80|-g");
    assert_string_equal(grouped("-Xlinker -L -g -I"), "-Xlinker -L|-g|-I");
    assert_string_equal(grouped(""), "");
}

static const char *in_text(const char *text)
{
    return strlist_join(arena, options_in_text(arena, text), "|");
}

TEST(options_in_a_text_keep_their_spelling)
{
    assert_string_equal(in_text("  -O2 -isystem   /opt  -g "), "-O2|-isystem   /opt|-g");
    assert_string_equal(in_text("-DA=\"x y\" -I '/my dir' -DB=\"it's\" -g"),
                        "-DA=\"x y\"|-I '/my dir'|-DB=\"it's\"|-g");
    assert_string_equal(in_text("-I/my\\ dir -DA=\\' -DB='\\' -g\\"), "-I/my\\ dir|-DA=\\'|-DB='\\'|-g\\");
    assert_string_equal(in_text("-DA=\"open -g"), "-DA=\"open -g");
    assert_string_equal(in_text("-g -I "), "-g|-I");
    assert_string_equal(in_text(NULL), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(variables_have_their_traits),
        UNIT(options_have_their_traits),
        UNIT(a_list_of_variables_has_plain_names_in_order),
        UNIT(each_fact_comes_from_the_first_row_that_has_it),
        UNIT(every_row_is_whole),
        UNIT(an_option_is_grouped_with_its_value),
        UNIT(options_in_a_text_keep_their_spelling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
