/* Grouping, on made-up cases whose failures follow conditions that the test knows. */
#include "conform/groups/groups.h"
#include "support/shell.h"
#include "util/random.h"

enum { FEATURES = 16, CLASSES = 3, CASES = 800 };

/* Sets a sample's diagnosis if it fails. Feature i is named by the ith letter. */
typedef void bug_list(const int *classes, int64_t size, rng *source, sample *made);

static failure_groups group_suite(bug_list *bugs, uint64_t seed, sample *made) {
    const char *names[FEATURES];
    const char *words[FEATURES][CLASSES];
    for (int f = 0; f < FEATURES; f++) {
        names[f] = f == 1 ? "bias" : pool_format(&test_memory, "%c", 'a' + f);
        for (int c = 0; c < CLASSES; c++) {
            words[f][c] = pool_format(&test_memory, "%c%d", 'a' + f, c);
        }
    }
    rng source = rng_for(seed, "groups");
    sample *samples[CASES];
    for (size_t i = 0; i < CASES; i++) {
        int classes[FEATURES];
        call_feature *features = pool_alloc(&test_memory, FEATURES + 1, sizeof *features);
        for (int f = 0; f < FEATURES; f++) {
            classes[f] = (int)rng_below(&source, CLASSES);
            features[f] = (call_feature){names[f], words[f][classes[f]], classes[f]};
        }
        features[FEATURES] = (call_feature){"depth", "any depth", (int64_t)rng_below(&source, 300)};
        made[i] = (sample){op_of(OP_CONV2D), features, FEATURES + 1, .symptom = "",
                           .bytes = 1 + rng_below(&source, 9999)};
        bugs(classes, features[FEATURES].value, &source, &made[i]);
        made[i].failed = made[i].diagnosis.cause != NULL;
        samples[i] = &made[i];
    }
    return group_failures(samples, CASES, &test_memory);
}

static diagnosis guess(const char *cause) {
    return (diagnosis){cause, "A guess.", false};
}

static void three_bugs(const int *is, int64_t size, rng *source, sample *made) {
    if ((is[0] == 0 && is[2] == 1) || (is[3] == 2 && is[4] == 0 && is[5] == 1) ||
        (size > 255 && is[6] == 0 && rng_below(source, 10) > 0)) {
        made->diagnosis = guess("unexplained");
    }
}

Test(groups, each_bug_is_one_group_that_names_its_condition) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        sample samples[CASES];
        const failure_groups found = group_suite(three_bugs, seed, samples);
        string_list conditions = {0};
        for (size_t g = 0; g < found.count; g++) {
            const failure_group *group = &found.items[g];
            list_add(&conditions, &test_memory, "<%s>", group->shared);
            for (size_t i = 0; i < group->count; i++) {
                cr_expect_leq(group->members[0]->bytes, group->members[i]->bytes);
            }
        }
        const char *all = list_join(&conditions, "", &test_memory);
        cr_expect_eq(found.count, 3, "%s", all);
        expect_contains(all, "<a0 and c1>");
        expect_contains(all, "<d2 and e0 and f1>");
        expect_contains(all, "<g0 and depth > 255>");
        expect_contains(found.items[0].contrast, " with a0 and anything but c1 pass");
        for (size_t i = 0; i < CASES; i++) {
            cr_expect_eq(samples[i].group > 0, samples[i].failed);
        }
    }
}

static void by_chance(const int *is, int64_t size, rng *source, sample *made) {
    (void)is;
    (void)size;
    made->diagnosis = guess(rng_below(source, 8) == 0 ? "rounding" : NULL);
}

Test(groups, failures_that_share_nothing_are_given_no_condition) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        sample samples[CASES];
        const failure_groups found = group_suite(by_chance, seed, samples);
        cr_expect_eq(found.count, 1);
        cr_expect_str_eq(found.items[0].shared, "");
    }
}

static void misread_bias(const int *is, int64_t size, rng *source, sample *made) {
    static const char *const guesses[] = {"bias", "bias", "index", "index", "tail", "unexplained"};
    if (is[0] == 0 && is[1] == 0) {
        made->diagnosis = size < 20 ? (diagnosis){"memory", "Seen.", true}
                                    : guess(guesses[rng_below(source, COUNT_OF(guesses))]);
    }
}

Test(groups, guesses_give_way_to_the_groups_cause_and_proofs_do_not) {
    sample samples[CASES];
    const failure_groups found = group_suite(misread_bias, 1, samples);
    cr_assert_eq(found.count, 1);
    cr_expect_str_eq(found.items[0].diagnosis.cause, "bias");
    expect_contains(found.items[0].causes, "index");
    for (size_t i = 0; i < found.items[0].count; i++) {
        const sample *member = found.items[0].members[i];
        cr_expect_str_eq(member->diagnosis.cause,
                         member->features[FEATURES].value < 20 ? "memory" : "bias");
    }
}

static void misround(const int *is, int64_t size, rng *source, sample *made) {
    (void)size;
    made->op = op_of(is[9] == 0 ? OP_ADD : OP_MUL);
    if (is[0] == 0) {
        made->diagnosis = guess(rng_below(source, 10) == 0 ? "tail" : "rounding");
    }
}

Test(groups, a_group_of_several_ops_counts_what_each_case_shows_alone) {
    sample samples[CASES];
    const failure_groups found = group_suite(misround, 1, samples);
    cr_assert_eq(found.count, 1);
    const failure_group *group = &found.items[0];
    const char *total = pool_format(&test_memory, " of the %zu failures in its", group->count);
    size_t overruled = 0;
    for (size_t i = 0; i < group->count; i++) {
        overruled += strstr(group->members[i]->diagnosis.evidence, total) != NULL;
    }
    cr_expect_gt(overruled, 0);
    cr_expect_str_eq(group->causes, pool_format(&test_memory, "rounding %zu, tail %zu",
                                                group->count - overruled, overruled));
}

Test(groups, a_kernels_own_condition_is_found_among_the_real_features) {
    write_text("kernel",
               "grep -qx 'groups 1' $1/params.txt || test -e $1/bias.bin || kill -SEGV $$\n"
               "exec karat run $2 -o $3\n");
    shell("ones() { yes 1 | head -n $1 | paste -sd,; }\n"
          "for groups in 1 2; do for in in 1 2 3; do for out in 1 2 3; do n=$((groups * out)); "
          "for bias in '' \", bias: [$(ones $n)]\"; do "
          "echo \"--- {op: conv2d, inputs: {x: [[[[$(ones $((groups * in)))]]]], "
          "weights: {shape: [$n, 1, 1, $in], data: [$(ones $((n * in)))]} $bias}}\"; "
          "done; done; done; done > s.yaml");
    const shell_result run = shell("karat check s.yaml --exec 'sh kernel {dir} {spec} {out}'");
    expect_status(run, 1);
    expect_contains(run.out, "9 failures of conv2d: every one has groups > 1 and no bias; ");
    expect_contains(run.out, " with groups > 1 and a bias pass\n  cause: bias.");
    expect_contains(run.out, " failures in 1 group;");
}

static void everywhere_and_rarely(const int *is, int64_t size, rng *source, sample *made) {
    (void)source;
    const bool crashes = is[0] == 0 && is[2] == 0 && is[3] == 1;
    if (is[0] == 0 || size > 200) {
        made->diagnosis = (diagnosis){"memory", "", true};
        made->symptom = crashes ? "a crash" : "a read too far";
        made->broke = true;
    }
}

Test(groups, a_symptom_that_most_cases_show_hides_no_other) {
    sample samples[CASES];
    const failure_groups found = group_suite(everywhere_and_rarely, 1, samples);
    const failure_group *last = &found.items[found.count - 1];
    cr_expect_leq(found.count, 3);
    cr_expect_str_eq(last->shared, "a0 and c0 and d1");
    for (size_t i = 0; i < CASES; i++) {
        cr_expect_eq(samples[i].group == found.count, strcmp(samples[i].symptom, "a crash") == 0);
    }
}

static void neighbours(const int *is, int64_t size, rng *source, sample *made) {
    (void)size;
    (void)source;
    if (is[0] == 0 && is[2] == 0 && is[3] != 0) {
        made->diagnosis = guess("unexplained");
        made->broke = is[3] == 2;
        made->symptom = made->broke ? "an error" : made->symptom;
    }
}

Test(groups, two_unexplained_symptoms_stay_apart_however_alike_their_cases) {
    sample samples[CASES];
    cr_expect_eq(group_suite(neighbours, 1, samples).count, 2);
}

static void all_fail(const int *is, int64_t size, rng *source, sample *made) {
    everywhere_and_rarely(is, size + 300, source, made);
}

Test(groups, a_rare_symptom_has_its_condition_even_if_no_case_passes) {
    sample samples[CASES];
    const failure_groups found = group_suite(all_fail, 1, samples);
    cr_assert_eq(found.count, 2);
    cr_expect_str_eq(found.items[1].shared, "a0 and c0 and d1");
}
