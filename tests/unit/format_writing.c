#include "format/out_folder.h"
#include "format/spec.h"
#include "format/suite.h"
#include "format/suite_writer.h"
#include "oracle/resolved.h"
#include "support/shell.h"
#include <sys/wait.h>
#include <unistd.h>

static problem why;

static bool put(out_folder *folder, const char *relative, const char *text) {
    output_file file;
    if (!out_folder_create(folder, relative, &file, &why)) {
        return false;
    }
    fputs(text, file.stream);
    return out_folder_commit(folder, &file, &why);
}

/* One run that writes one file. */
static bool put_alone(const char *relative, const char *text) {
    out_folder *folder = NULL;
    cr_assert(out_folder_open(scratch_path("out"), &folder, &why), "%s", why.text);
    const bool written = put(folder, relative, text);
    cr_assert(out_folder_close(folder, &why), "%s", why.text);
    return written;
}

Test(out_folder, replaces_only_its_own_files) {
    write_text("out/mine.txt", "by hand");
    cr_expect_not(put_alone("mine.txt", "new"));
    expect_contains(why.text, "Karat did not write it");
    cr_expect(put_alone("a/b.txt", "first") && put_alone("a/b.txt", "second"));
    cr_expect_str_eq(read_text("out/a/b.txt"), "second");
    write_text("out/a/b.txt", "first");
    cr_expect_not(put_alone("a/b.txt", "third"));
    expect_contains(why.text, "changed since Karat wrote it");
    cr_expect_str_eq(shell("find out -type f | sort; cat out/mine.txt out/a/b.txt").out,
                     "out/.karat-files\nout/a/b.txt\nout/mine.txt\nby handfirst");
}

Test(out_folder, knows_its_files_after_a_run_that_was_cut_off) {
    const char *path = scratch_path("out");
    const pid_t child = fork();
    if (child == 0) {
        out_folder *folder = NULL;
        output_file unfinished;
        _exit(!out_folder_open(path, &folder, &why) || !put(folder, "a.txt", "first") ||
              !out_folder_create(folder, "b.txt", &unfinished, &why));
    }
    int status = 1;
    cr_assert(waitpid(child, &status, 0) == child && status == 0);
    cr_expect(put_alone("a.txt", "second"), "%s", why.text);
    cr_expect_str_eq(shell("LC_ALL=C ls -A out").out, ".karat-files\na.txt\n");
}

Test(out_folder, no_path_leads_outside) {
    expect_status(shell("mkdir out other && ln -s ../other out/in && ln -s ../other/f out/f"), 0);
    const char *const paths[] = {"../other/x", scratch_path("other/x"), "in/x", "f",
                                 ".karat-files"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        cr_expect_not(put_alone(paths[i], "text"), "%s", paths[i]);
    }
    cr_expect_str_eq(shell("ls -A other").out, "");
}

static test_case conversion(karat_dtype dtype, size_t count) {
    test_case made = {.has_expect = true};
    op_call_init(&made.call, OP_CONVERT);
    made.call.input_count = 1;
    made.call.inputs[0] = (karat_tensor){.dtype = dtype, .shape = {1, {count}}};
    tensor_allocate(&made.call.inputs[0], &test_memory);
    tensor_set(&made.call.inputs[0], count - 1, 1);
    made.expect = made.call.inputs[0];
    call_default_output(&made.call);
    cr_assert(call_resolve(&made.call, &why), "%s", why.text);
    return made;
}

static size_t count_cases_like(const test_case *written) {
    const char *path = scratch_path("out");
    suite *cases = NULL;
    cr_assert(suite_open(&(string_list){&path, 1}, NULL, &cases, &why), "%s", why.text);
    size_t count = 0;
    test_case next;
    for (suite_step step; (step = suite_next(cases, &test_memory, &next, &why)) != SUITE_END;) {
        cr_assert_eq(step, SUITE_CASE, "%s", why.text);
        count += next.expect.dtype == written->expect.dtype &&
                 tensor_digest(&next.expect) == tensor_digest(&written->expect);
    }
    suite_close(cases);
    return count;
}

Test(suite_writer, every_name_gets_its_own_file_inside_and_tensors_are_shared) {
    char *long_name = memset(pool_alloc(&test_memory, 1001, 1), 'x', 1000);
    const char *const names[] = {"a",   "A",         "a/b",       "a//b",         "../a",
                                 "/a",  "..",        "a b",       "a_b",          "a.yaml/c",
                                 "-rf", "new\nline", "tensors/t", ".karat-files", long_name};
    test_case subject = conversion(KARAT_FLOAT32, 1000);
    suite_writer *writer = NULL;
    cr_assert(suite_writer_open(scratch_path("out"), &writer, &why));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        subject.name = names[i];
        cr_expect(suite_writer_add(writer, &subject, NULL, &why), "%s", why.text);
    }
    cr_expect_not(suite_writer_add(writer, &subject, NULL, &why));
    cr_assert(suite_writer_close(writer, &why));
    cr_expect_eq(count_cases_like(&subject), COUNT_OF(names));
    cr_expect_str_eq(shell("find . -name '*.npy' -o -name '*.yaml' ! -path './out/*' | wc -l").out,
                     "1\n");
    expect_contains(read_text("out/a/b.yaml"), "version: 1\nname: a/b\nop: convert\n");
}

Test(suite_writer, keeps_every_dtype_inline_and_in_files) {
    for (karat_dtype dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        /* int4 is for weights only. */
        for (size_t count = 3; count < 1000 && dtype != KARAT_INT4; count += 500) {
            test_case subject = conversion(dtype, count);
            subject.name = pool_format(&test_memory, "%s/%zu", dtype_names[dtype], count);
            suite_writer *writer = NULL;
            cr_assert(suite_writer_open(scratch_path("out"), &writer, &why) &&
                      suite_writer_add(writer, &subject, NULL, &why) &&
                      suite_writer_close(writer, &why));
            cr_expect_eq(count_cases_like(&subject), 1, "%s", subject.name);
        }
    }
}

static bool rewrite(const char *const *removed, const char *name, size_t count) {
    suite_writer *writer = NULL;
    cr_assert(suite_writer_open(scratch_path("out"), &writer, &why));
    bool done = true;
    for (; done && *removed != NULL; removed++) {
        done = suite_writer_remove(writer, *removed, &why);
    }
    test_case subject = conversion(KARAT_INT8, count);
    subject.name = name;
    done = done && suite_writer_add(writer, &subject, NULL, &why);
    cr_assert(suite_writer_close(writer, &why));
    return done;
}

Test(suite_writer, removes_its_own_specs_with_the_tensors_that_only_they_name) {
    const char *const listing = "cd out; echo *.yaml $(ls tensors | wc -l) $(wc -l < .karat-files)";
    const char *const none[] = {NULL};
    cr_assert(rewrite(none, "a", 300) && rewrite(none, "b", 300) && rewrite(none, "c", 400));
    cr_expect(rewrite((const char *[]){"a.yaml", "c.yaml", NULL}, "d", 3));
    cr_expect_str_eq(shell("%s", listing).out, "b.yaml d.yaml 1 4\n");
    shell("echo '# mine' >> out/d.yaml");
    cr_expect_not(rewrite((const char *[]){"b.yaml", "d.yaml", NULL}, "e", 3));
    cr_expect_str_eq(shell("%s", listing).out, "b.yaml d.yaml 1 4\n");
}
