/* Which release --fetch chooses. The nodes are stand-ins. */
#include "unit.h"

#include "repair/fetch/lacks.h"

static RunNode node_with(int driver, Version cuda, int arch)
{
    RunNode node = {"n1", .driver = version_of(driver, 0), .driver_cuda = cuda};
    VEC_PUSH(arena, &node.gpus, {"GPU", arch});
    return node;
}

static const char *ranked(const Observation *observation)
{
    const StrList offered = str_split(arena, "13.2 13.0 12.9 12.8 12.4 12.2 12.0", " ");
    const ReleaseWindow window = window_of_machines(arena, observation);
    Releases releases = {0};
    StrList names = {0};
    VEC_EACH (name, offered)
        VEC_PUSH(arena, &releases, version_parse(*name));
    releases = window_rank(arena, &window, releases);
    VEC_EACH (release, releases)
        strlist_push(arena, &names, version_text(arena, *release));
    return strlist_join(arena, names, " ");
}

TEST(driver_535_never_gets_cuda_13)
{
    Observation observation = {.facts.nvcc.version = version_of(13, 0)};
    VEC_PUSH(arena, &observation.workload.against, node_with(580, version_of(13, 0), 90));
    assert_string_equal(ranked(&observation), "13.0 12.9 12.8 12.4 12.2 12.0 13.2");
    VEC_PUSH(arena, &observation.workload.against, node_with(535, version_of(12, 2), 80));
    assert_string_equal(ranked(&observation), "12.2 12.0 12.4 12.8 12.9");
}

TEST(every_gpu_bounds_it)
{
    Observation observation = {0};
    assert_true(arch_parse(arena, "V100", &observation.workload.archs, NULL));
    assert_string_equal(ranked(&observation), "12.9 12.8 12.4 12.2 12.0");
    assert_true(arch_parse(arena, "sm_120", &observation.workload.archs, NULL));
    assert_string_equal(ranked(&observation), "12.9 12.8");
    assert_true(arch_parse(arena, "sm_110", &observation.workload.archs, NULL));
    assert_string_equal(ranked(&observation), "");
}

TEST(names_that_the_source_uses_bound_it)
{
    Observation observation = {.facts.nvcc.version = version_of(11, 8)};
    VEC_PUSH(arena, &observation.workload.project.needs, {NEED_NAME, "cudaDeviceProp::clockRate"});
    assert_string_equal(version_text(arena, lacks_none(arena, &observation).window.highest), "12.9");
    VEC_PUSH(arena, &observation.workload.project.needs, {NEED_NAME, "textureReference"});
    const ReleaseWindow window = lacks_none(arena, &observation).window;
    assert_string_equal(version_text(arena, window.highest), "11.8");
    assert_int_equal(window.reasons.count, 0);
}

TEST(pytorchs_own_release_comes_first)
{
    Observation observation = {.workload.required = CAPABILITY_TORCH, .facts.torch.cuda = version_of(12, 4)};
    assert_string_equal(ranked(&observation), "12.4 12.9 12.8 12.2 12.0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {UNIT(driver_535_never_gets_cuda_13), UNIT(every_gpu_bounds_it),
                                       UNIT(names_that_the_source_uses_bound_it),
                                       UNIT(pytorchs_own_release_comes_first)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
