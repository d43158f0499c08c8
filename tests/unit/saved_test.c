#include "unit.h"

#include "report/comparison.h"
#include "report/formats.h"
#include "report/saved.h"
#include "report/tree.h"

#include <string.h>

static const char sample[] =
    "{\"schema\": 1, \"host\": \"n1\", \"verdict\": \"pass\", \"facts\": {\"os\": {\"version\": \"12\", \"note\": "
    "\"\xC3\xA9 [{ \\\" null\"}, \"driver\": null, \"supported\": true, \"gpus\": [{\"name\": \"A\", \"arch\": "
    "\"sm_80\"}]},"
    "\"canaries\": [{\"id\": \"rdc\", \"status\": \"pass\", \"seconds\": 0.5}], \"findings\": []}";

static json_t *parse(const char *text, Error *error)
{
    return saved_parse(arena, "r.json", text, strlen(text), error);
}

static void assert_reads_as_sample(const char *bytes, size_t size)
{
    json_t *expected = parse(sample, NULL), *report = saved_parse(arena, "r", bytes, size, NULL);
    assert_true(json_equal(report, expected));
    json_decref(report);
    json_decref(expected);
}

TEST(every_way_of_saving_reads_the_same)
{
    json_t *report = parse(sample, NULL);
    const StrList forms = STRLIST(arena, format_json(arena, report), format_yaml(arena, report));
    json_decref(report);
    VEC_EACH (form, forms) {
        const char *dressed = str_format(arena, "\xEF\xBB\xBF\r\n%s\r\n", str_replace(arena, *form, "\n", "\r\n"));
        assert_reads_as_sample(dressed, strlen(dressed));
        const char *latin = str_replace(arena, *form, "\xC3\xA9", "\xE9");
        for (int big = 0; big < 2; big++) {
            Buf wide = {.arena = arena};
            buf_add(&wide, big ? "\xFE\xFF" : "\xFF\xFE");
            for (const char *c = latin; *c; c++)
                buf_append(&wide, (char[]){big ? 0 : *c, big ? *c : 0}, 2);
            assert_reads_as_sample(wide.data, wide.length);
        }
    }
}

TEST(refusals_name_the_file_and_the_cause)
{
    static const char *const cases[][2] = {
        {" \n", "empty"},
        {"{\"schema\": 1,\n", "r.json:2: not valid JSON"},
        {"CUDA 12.4 is fine", "not a cucanary report"},
        {"{\"schema\": 2}", "schema 2"},
        {"{\"schema\": 1, \"error\": \"no room\"}", "holds an error, not a report: no room"},
        {"{\"schema\": 1, \"command\": \"diff\"}", "of 'diff' has no facts"},
        {"{\"schema\": 1, \"facts\": {\"gpus\": [1]}}", "facts.gpus"},
        {"{\"a\": [[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]}", "16 levels"},
        {"a: [[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]", "16 levels"},
        {"a: &x 1\nb: *x", "r.json:2: aliases"},
        {"a: 1\na: 2", "twice"},
        {"a: 1\n---\na: 2", "second document"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error = {0};
        assert_null(parse(cases[i][0], &error));
        assert_int_equal(error.kind, ERROR_INPUT);
        assert_true(str_starts(error.message, "r.json"));
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(a_damaged_report_is_read_or_refused)
{
    json_t *whole = parse(sample, NULL);
    const StrList forms = STRLIST(arena, sample, format_yaml(arena, whole));
    json_decref(whole);
    for (int round = 0; round < 2000; round++) {
        char *bytes = (char *)str_copy(arena, forms.items[round % 2]);
        const size_t size = strlen(bytes);
        bytes[random_below(size)] = (char)random_below(256);
        Error error = {0};
        json_t *report = saved_parse(arena, "r", bytes, size - random_below(2) * random_below(size), &error);
        assert_int_equal(error.kind, report ? ERROR_NONE : ERROR_INPUT);
        json_decref(report);
    }
}

static json_t *parse_with_member(const char *value, Error *error)
{
    return parse(str_format(arena, "{\"schema\": 1, \"facts\": {}, \"a\": %s}", value), error);
}

TEST(the_limits_leave_room_for_what_is_within_them)
{
    Buf list = {.arena = arena};
    for (int i = 0; i < SAVED_VALUE_LIMIT - 10; i++)
        buf_add(&list, "1,");
    const StrList values = STRLIST(arena, "[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]", "\"[[[[[[[[[[[[[[[[[[[[\"",
                                   str_format(arena, "[%s1]", list.data));
    VEC_EACH (value, values) {
        json_t *report = parse_with_member(*value, NULL);
        assert_non_null(report);
        json_decref(report);
    }
    Error error = {0};
    assert_null(parse_with_member(str_format(arena, "[%s1,1,1,1,1,1,1,1,1,1]", list.data), &error));
    assert_contains(error.message, "200000 values");
}

TEST(yaml_has_the_limits_of_json)
{
    Buf list = {.arena = arena};
    for (int i = 0; i < SAVED_VALUE_LIMIT - 30; i++)
        buf_add(&list, "- 1\n");
    const char *start = "schema: 1\nfacts: {}\na: [[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]\nb:\n";
    json_t *report = parse(str_format(arena, "%s%s", start, list.data), NULL);
    assert_non_null(report);
    json_decref(report);
    Error error = {0};
    assert_null(parse(str_format(arena, "%s%s%s", start, list.data, list.data), &error));
    assert_contains(error.message, "200000 values");
}

/* Compares the sample with a copy in which one text is replaced. */
static const char *keys_that_differ(const char *from, const char *to, TraitFilter filter)
{
    Comparison *comparison = comparison_new(arena, filter);
    json_t *first = parse(sample, NULL), *second = parse(str_replace(arena, sample, from, to), NULL);
    json_t *result = json_object(), *difference;
    comparison_add(comparison, first, "n1", "a");
    comparison_add(comparison, second, "n2", "b");
    const bool equal = comparison_write(comparison, result);
    StrList keys = {0};
    size_t index;
    json_array_foreach (json_object_get(result, "differences"), index, difference)
        strlist_push(arena, &keys, str_copy(arena, tree_get_text(difference, "key")));
    assert_int_equal(equal, keys.count == 0);
    json_decref(first);
    json_decref(second);
    json_decref(result);
    return strlist_join(arena, keys, " ");
}

TEST(only_traits_set_machines_apart)
{
    const TraitFilter all = {0};
    assert_string_equal(keys_that_differ("0.5", "9", all), "");
    assert_string_equal(keys_that_differ("\"driver\": null, ", "", all), "");
    assert_string_equal(
        keys_that_differ("\"name\": \"A\", \"arch\": \"sm_80\"", "\"arch\": \"sm_80\", \"name\": \"A\"", all), "");
    assert_string_equal(keys_that_differ("pass", "fail", all), "verdict canaries.rdc");
    assert_string_equal(keys_that_differ("[]", "[{\"id\": \"x\"}]", all), "findings");
    assert_string_equal(keys_that_differ(": null", ": {\"cuda\": \"13.0\"}", all), "facts.driver.cuda");
}

TEST(filters_reach_into_lists)
{
    const TraitFilter no_names = {.ignored = STRLIST(arena, "facts.gpus.name", "findings.x")};
    const TraitFilter by_arch = {.only = STRLIST(arena, "facts.gpus.arch")};
    assert_string_equal(keys_that_differ("\"A\"", "\"B\"", no_names), "");
    assert_string_equal(keys_that_differ("[]", "[{\"id\": \"x\"}]", no_names), "");
    assert_string_equal(keys_that_differ("[]", "[{\"id\": \"xy\"}]", no_names), "findings");
    assert_string_equal(keys_that_differ("\"A\"", "\"B\"", by_arch), "");
    assert_string_equal(keys_that_differ("sm_80", "sm_90", by_arch), "facts.gpus");
}

TEST(machines_share_a_group_exactly_when_equal)
{
    enum { MACHINES = 200, KINDS = 9 };
    size_t kinds[MACHINES];
    Comparison *comparison = comparison_new(arena, (TraitFilter){0});
    for (size_t i = 0; i < MACHINES; i++) {
        kinds[i] = random_below(KINDS);
        json_t *report = json_pack("{s{si so}}", "facts", "a", (int)kinds[i] / 3, "b",
                                   kinds[i] % 3 ? json_integer((int)kinds[i] % 3) : json_null());
        comparison_add(comparison, report, str_format(arena, "%zu", i), "");
        json_decref(report);
    }
    json_t *result = json_object(), *group;
    assert_false(comparison_write(comparison, result));
    assert_int_equal(json_array_size(json_object_get(result, "groups")), KINDS);
    size_t index, listed = 0, previous = MACHINES;
    json_array_foreach (json_object_get(result, "groups"), index, group) {
        const StrList hosts = tree_get_texts(arena, group, "hosts");
        long first = 0, machine = 0;
        VEC_EACH (host, hosts) {
            assert_true(str_to_long(hosts.items[0], 0, MACHINES, &first) && str_to_long(*host, 0, MACHINES, &machine));
            assert_int_equal(kinds[machine], kinds[first]);
        }
        assert_true(hosts.count <= previous);
        listed += previous = hosts.count;
    }
    assert_int_equal(listed, MACHINES);
    json_decref(result);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(every_way_of_saving_reads_the_same),
        UNIT(refusals_name_the_file_and_the_cause),
        UNIT(a_damaged_report_is_read_or_refused),
        UNIT(the_limits_leave_room_for_what_is_within_them),
        UNIT(yaml_has_the_limits_of_json),
        UNIT(only_traits_set_machines_apart),
        UNIT(filters_reach_into_lists),
        UNIT(machines_share_a_group_exactly_when_equal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
