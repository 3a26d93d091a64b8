#include "cmd/commands.h"
#include "export/adapters.h"
#include "export/cases.h"
#include "export/embedded.h"
#include "format/out_folder.h"
#include "format/suite.h"
#include <string.h>
#include <unistd.h>

typedef struct exporter {
    pool *memory;
    const char *path;
    out_folder *folder;
    cases_file cases;
    op_usage usage[OP_COUNT];
    bool met_malformed;
} exporter;

static bool exists(exporter *self, const char *name) {
    return access(path_join(self->path, name, self->memory), F_OK) == 0;
}

static void add_cases(exporter *self, suite *cases) {
    for (suite_step step = SUITE_CASE; step != SUITE_END;) {
        pool memory = {0};
        test_case subject;
        problem why;
        step = suite_next(cases, &memory, &subject, &why);
        if (step == SUITE_CASE) {
            cases_add(&self->cases, &subject, &memory);
            op_usage_add(&self->usage[subject.call.op->id], &subject.call, self->memory);
        } else if (step == SUITE_MALFORMED) {
            complain("%s", why.text);
            self->met_malformed = true;
        }
        pool_free(&memory);
    }
}

static bool write_cases(exporter *self, suite *cases, problem *why) {
    output_file file;
    if (!out_folder_create(self->folder, "karat_cases.c", &file, why)) {
        return false;
    }
    self->cases = cases_begin(file.stream);
    add_cases(self, cases);
    if (self->cases.count == 0) {
        output_discard(&file);
        return FAIL(why, "there is no case to export");
    }
    cases_end(&self->cases);
    return out_folder_commit(self->folder, &file, why);
}

static bool write_fixed_files(exporter *self, problem *why) {
    for (const embedded_file *source = embedded_files; source->name; source++) {
        const bool users = strncmp(source->name, "karat_", strlen("karat_")) != 0;
        if (users && exists(self, source->name)) {
            continue;
        }
        output_file file;
        if (!out_folder_create(self->folder, source->name, &file, why)) {
            return false;
        }
        fputs(source->text, file.stream);
        if (!out_folder_commit(self->folder, &file, why)) {
            return false;
        }
    }
    return true;
}

/* Adapters from earlier exports stay listed, so that a board can serve their ops too. */
static bool write_adapters(exporter *self, problem *why) {
    bool present[OP_COUNT];
    output_file file;
    for (size_t id = 0; id < OP_COUNT; id++) {
        const char *const name = pool_format(self->memory, "adapter_%s.c", op_of(id)->name);
        present[id] = exists(self, name);
        if (present[id] || self->usage[id].cases == 0) {
            continue;
        }
        if (!out_folder_create(self->folder, name, &file, why)) {
            return false;
        }
        adapter_write(file.stream, op_of(id), &self->usage[id]);
        if (!out_folder_commit(self->folder, &file, why)) {
            return false;
        }
        present[id] = true;
    }
    if (!out_folder_create(self->folder, "karat_adapters.c", &file, why)) {
        return false;
    }
    adapter_list_write(file.stream, present);
    return out_folder_commit(self->folder, &file, why);
}

static bool export_suite(exporter *self, suite *cases, problem *why) {
    if (!out_folder_open(self->path, &self->folder, why)) {
        return false;
    }
    const bool written =
        write_cases(self, cases, why) && write_fixed_files(self, why) && write_adapters(self, why);
    problem later;
    return out_folder_close(self->folder, written ? why : &later) && written;
}

static bool run_export(exporter *self, int argc, char **argv, problem *why) {
    suite_selection selection = {0};
    const option options[] = {
        {"--out", 'o', .text = &self->path},
        {"--filter", .list = &selection.filters},
        {"--exclude", .list = &selection.excludes},
        {"--shard", .text = &selection.shard},
    };
    string_list paths = {0};
    if (!options_parse(argc, argv, options, COUNT_OF(options), self->memory, &paths, why)) {
        return false;
    }
    if (paths.count == 0 || !self->path) {
        return FAIL(why, "export needs cases and a folder: karat export PATH... --out DIR");
    }
    suite *cases = NULL;
    const bool exported =
        suite_open(&paths, &selection, &cases, why) && export_suite(self, cases, why);
    suite_close(cases);
    return exported;
}

static int export_main(int argc, char **argv, pool *memory) {
    exporter self = {.memory = memory};
    problem why;
    if (!run_export(&self, argc, argv, &why)) {
        return refuse(&why);
    }
    printf(
        "exported %zu case%s (%zu bytes of const data) to %s; its README.md has the next steps\n",
        self.cases.count, self.cases.count == 1 ? "" : "s", self.cases.bytes, self.path);
    return self.met_malformed ? EXIT_BAD_INPUT : EXIT_PASSED;
}

const command command_export = {
    .name = "export",
    .summary = "write cases as a C test harness for your own kernels",
    .help = "usage: karat export PATH... --out DIR [OPTION]...\n"
            "\n"
            "Writes a C99 harness that needs no C library, with the cases as const arrays and one\n"
            "adapter for each op. Fill in the adapters, run it on a PC or a board, and give what\n"
            "it prints to `karat check --log`. It can also serve `karat check --serial`.\n"
            "Exporting to the same folder again keeps your adapters and main.c.\n"
            "\n"
            "  -o, --out DIR    the folder to write\n"
            "  --filter TEXT    only cases whose name contains TEXT, or matches it as a glob\n"
            "  --exclude TEXT   none of the cases that --filter TEXT would choose\n"
            "  --shard I/N      only the I-th of N equal parts\n"
            "\n"
            "example:\n"
            "  karat export specs/conv2d --out harness\n"
            "  cc harness/*.c my_conv.c -o test && ./test > log.txt\n"
            "  karat check specs/conv2d --log log.txt\n",
    .main = export_main,
};
