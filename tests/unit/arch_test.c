#include "unit.h"

#include "base/embedded.h"
#include "formats/releases.h"

static ArchList parsed(const char *text)
{
    ArchRequest request = {0};
    assert_true(arch_parse(arena, text, &request, NULL));
    return request.named;
}

TEST(every_spelling_keeps_its_meaning)
{
    static const char *const cases[][2] = {
        {"sm_80,sm_90a", "sm_80 compute_80 sm_90a compute_90a"},
        {"90;80", "sm_80 compute_80 sm_90 compute_90"},
        {"8.0 9.0+PTX", "sm_80 sm_90 compute_90"},
        {"10.0f;12.0a", "sm_100f sm_120a"},
        {"90-real,75-virtual,compute_80", "compute_75 compute_80 sm_90"},
        {"SM_86", "sm_86 compute_86"},
        {"H100", "sm_90 compute_90"},
        {"A100 H100", "sm_80 compute_80 sm_90 compute_90"},
        {"NVIDIA H100 80GB HBM3,A100-SXM4-80GB", "sm_80 compute_80 sm_90 compute_90"},
        {"NVIDIA H20-3e,NVIDIA B300 SXM6 AC", "sm_90 compute_90 sm_103 compute_103"},
        {"NVIDIA A800 40GB Active,NVIDIA RTX 4000 SFF Ada Generation", "sm_80 compute_80 sm_89 compute_89"},
        {"rubin", "sm_107 compute_107"},
        {"Quadro RTX 6000,RTX A6000", "sm_75 compute_75 sm_86 compute_86"},
        {"RTX 6000 Ada;NVIDIA RTX PRO 6000", "sm_89 compute_89 sm_120 compute_120"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(strlist_join(arena, arch_code_names(arena, parsed(cases[i][0])), " "), cases[i][1]);
}

TEST(the_examples_of_an_architecture_have_it)
{
    assert_string_equal(arch_examples(arena, 70), "V100");
    for (int number = 30; number < 200; number++) {
        const StrList names = str_split(arena, arch_examples(arena, number), ",");
        VEC_EACH (name, names)
            assert_int_equal(arch_of_gpu_name(arena, *name), number);
    }
}

TEST(nonsense_is_refused_by_name)
{
    static const char *const cases[] = {"sm_", "9", "sm_90x", "1000", "8.0.1", "[sm_61]", "compute_80-real", "H1000"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error = {0};
        assert_false(arch_parse(arena, cases[i], &(ArchRequest){0}, &error));
        assert_contains(error.message, cases[i]);
    }
}

TEST(code_runs_where_nvidia_says_it_does)
{
    static const struct {
        const char *code;
        int gpu;
        ArchFit fit;
    } cases[] = {
        {"80-real", 86, ARCH_RUNS_NATIVELY}, {"86-real", 80, ARCH_CANNOT_RUN},     {"80-real", 90, ARCH_CANNOT_RUN},
        {"80", 90, ARCH_RUNS_BY_JIT},        {"100-virtual", 90, ARCH_CANNOT_RUN}, {"90a", 90, ARCH_RUNS_NATIVELY},
        {"90a", 100, ARCH_CANNOT_RUN},       {"100a", 103, ARCH_CANNOT_RUN},       {"100f", 103, ARCH_RUNS_NATIVELY},
        {"100f", 120, ARCH_CANNOT_RUN},      {"100", 120, ARCH_RUNS_BY_JIT},       {"80-real", 87, ARCH_CANNOT_RUN},
        {"87-real", 89, ARCH_CANNOT_RUN},    {"72-real", 75, ARCH_CANNOT_RUN},     {"80", 87, ARCH_RUNS_BY_JIT},
        {"87-real", 87, ARCH_RUNS_NATIVELY},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(arch_fit(parsed(cases[i].code), cases[i].gpu, NULL), cases[i].fit);
}

TEST(a_list_is_the_same_in_any_order)
{
    const StrList words = STRLIST(arena, "75,", "80-real,", "8.0+PTX,", "90a,", "compute_90,", "100f,", "sm_120,");
    for (int i = 0; i < 500; i++) {
        const char *a = random_text(words, 4), *b = random_text(words, 4);
        assert_string_equal(
            strlist_join(arena, arch_code_names(arena, parsed(str_format(arena, "%s%s52", a, b))), " "),
            strlist_join(arena, arch_code_names(arena, parsed(str_format(arena, "52,%s%s", b, a))), " "));
    }
}

TEST(releases_are_known_by_their_ptx_and_driver)
{
    assert_string_equal(version_text(arena, release_of_ptx(version_of(8, 8), (Version){0})), "12.9");
    assert_string_equal(version_text(arena, release_of_ptx(version_of(8, 5), version_parse("12.6.77"))), "12.6");
    assert_string_equal(version_text(arena, release_of_driver(version_parse("580.178.04")).exact), "13.0");
    assert_string_equal(version_text(arena, release_of_driver(version_parse("565.57.01")).exact), "12.7");
    assert_string_equal(version_text(arena, release_of_driver(version_parse("610.43.02")).exact), "13.3");
    assert_true(version_compare(release_of_driver(version_parse("700.1")).at_least, version_of(13, 3)) > 0);
    assert_string_equal(version_text(arena, release_range_of((Arch){107, 'f'}).first), "13.4");
    assert_false(version_is_known(release_of_ptx(version_of(9, 9), (Version){0})));
    assert_false(version_is_known(release_of_driver(version_parse("700.1")).exact));
}

TEST(the_oldest_release_assembles_the_canaries_ptx)
{
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        const Version ptx = version_parse(str_after(file->text, "\n.version "));
        if (str_ends(file->path, ".ptx"))
            assert_string_equal(version_text(arena, release_of_ptx(ptx, (Version){0})), "9.0");
    }
}

TEST(gpus_are_known_as_the_driver_names_them)
{
    static const struct {
        int arch;
        const char *names;
    } cases[] = {
        {35, "Tesla K40m;Tesla K20Xm"},
        {53, "Jetson Nano"},
        {61, "Quadro P4000;GeForce GTX 1080 Ti"},
        {70, "Tesla V100S-PCIE-32GB"},
        {75, "NVIDIA TITAN RTX;GeForce RTX 2080 SUPER;rtx2080ti"},
        {80, "NVIDIA A100 80GB PCIe;A800"},
        {86, "NVIDIA GeForce RTX 3080 Laptop GPU"},
        {87, "Jetson AGX Orin;Orin (nvgpu);Jetson Orin Nano"},
        {89, "L20;RTX 3000 Ada;NVIDIA RTX 6000 Ada Generation"},
        {90, "H20;H800;NVIDIA GH200 480GB"},
        {120, "RTX 5050;NVIDIA RTX PRO 6000 Blackwell Server Edition"},
        {0, "NVIDIA Graphics Device;NVIDIA"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const StrList names = str_split(arena, cases[i].names, ";");
        VEC_EACH (name, names)
            if (arch_of_gpu_name(arena, *name) != cases[i].arch)
                fail_msg("%s is not sm_%d", *name, cases[i].arch);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(the_examples_of_an_architecture_have_it),
        UNIT(every_spelling_keeps_its_meaning),
        UNIT(nonsense_is_refused_by_name),
        UNIT(code_runs_where_nvidia_says_it_does),
        UNIT(a_list_is_the_same_in_any_order),
        UNIT(releases_are_known_by_their_ptx_and_driver),
        UNIT(gpus_are_known_as_the_driver_names_them),
        UNIT(the_oldest_release_assembles_the_canaries_ptx),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
