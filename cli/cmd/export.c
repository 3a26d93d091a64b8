#include "cmd/commands.h"
#include "export/adapters.h"
#include "export/cases.h"
#include "export/embedded.h"
#include "format/out_folder.h"
#include "format/suite.h"
#include "util/words.h"
#include <string.h>
#include <unistd.h>

typedef struct exporter {
    pool *memory;
    const char *path;
    out_folder *folder;
    cases_file cases;
    op_usage usage[OP_COUNT];
    int status;
    const char *adapter;
    const char *port;
    bool dump;
} exporter;

static bool exists(exporter *self, const char *name) {
    return access(path_join(self->path, name, self->memory), F_OK) == 0;
}

static void add_cases(exporter *self, suite *cases) {
    for (suite_step step = cases ? SUITE_CASE : SUITE_END; step != SUITE_END;) {
        SCOPED pool memory = {0};
        test_case subject;
        problem why;
        step = suite_next(cases, &memory, &subject, &why);
        if (step == SUITE_CASE) {
            const adapter_params params = adapter_params_of(&subject.call, &memory);
            op_usage_add(&self->usage[subject.call.op->id], &subject.call, &params, self->memory);
            if (!self->port) {
                cases_add(&self->cases, &subject, &params, &memory);
            }
        } else if (step == SUITE_MALFORMED) {
            self->status = refuse(&why);
        }
    }
}

/* Removes a file unless the user has changed it. */
static bool remove_own(exporter *self, const char *name, problem *why) {
    problem unused;
    return !exists(self, name) || !out_folder_owns(self->folder, name, &unused) ||
           out_folder_remove(self->folder, name, why);
}

/* The port to QEMU takes the place of the stored cases and main.c, and they take its place. */
static bool write_cases(exporter *self, suite *cases, problem *why) {
    if (self->port) {
        add_cases(self, cases);
        return remove_own(self, "karat_cases.c", why) && remove_own(self, "main.c", why);
    }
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
    return out_folder_commit(self->folder, &file, why) && remove_own(self, "karat_qemu.c", why) &&
           remove_own(self, "karat_qemu.ld", why);
}

/* Files whose names do not start with karat_ are the user's once they are there. */
static bool copy_folder(exporter *self, const char *folder, problem *why) {
    for (const embedded_file *source = embedded_files; source->name; source++) {
        const char *const name = source->name;
        if (strcmp(source->folder, folder) != 0 || (self->port && strcmp(name, "main.c") == 0)) {
            continue;
        }
        const bool is_adapter = strncmp(name, "adapter_", strlen("adapter_")) == 0;
        if (is_adapter && !remove_own(self, name, why)) {
            return false;
        }
        if (strncmp(name, "karat_", strlen("karat_")) == 0 || !exists(self, name)) {
            if (!out_folder_write(self->folder, name, source->text, why)) {
                return false;
            }
        } else if (is_adapter) {
            complain("note: kept your %s", name);
        }
    }
    return true;
}

/* Adapters from earlier exports stay listed, so that a board can serve their ops too. */
static bool write_adapters(exporter *self, problem *why) {
    bool present[OP_COUNT];
    for (op_id id = 0; id < OP_COUNT; id++) {
        const char *const name = pool_format(self->memory, "adapter_%s.c", op_of(id)->name);
        const op_usage *const usage = &self->usage[id];
        if (usage->dtypes != 0 && !self->adapter && !exists(self, name) &&
            !out_folder_write(self->folder, name, adapter_text(op_of(id), usage, self->memory),
                              why)) {
            return false;
        }
        present[id] = exists(self, name);
    }
    return out_folder_write(self->folder, "karat_adapters.c",
                            adapter_list_text(present, self->memory), why);
}

static bool write_harness(exporter *self, suite *cases, problem *why) {
    return write_cases(self, cases, why) && copy_folder(self, "harness", why) &&
           (!self->port || copy_folder(self, "qemu", why)) &&
           (!self->adapter || copy_folder(self, "cmsis_nn", why)) && write_adapters(self, why);
}

static bool write_folder(exporter *self, suite *cases, problem *why) {
    if (!out_folder_open(self->path, &self->folder, why)) {
        return false;
    }
    const bool written = (!(cases || self->port) || write_harness(self, cases, why)) &&
                         (!self->dump || copy_folder(self, "dump", why));
    problem later;
    return out_folder_close(self->folder, written ? why : &later) && written;
}

static bool is_one(const char *what, const char *given, const char *only, problem *why) {
    size_t index = 0;
    return !given || word_find(what, given, (const char *const[]){only, NULL}, &index, why);
}

static bool run_export(exporter *self, int argc, char **argv, problem *why) {
    suite_selection selection = {0};
    const option options[] = {
        {"--out", 'o', .text = &self->path},      {"--adapter", .text = &self->adapter},
        {"--port", .text = &self->port},          {"--dump", .flag = &self->dump},
        {"--filter", .list = &selection.filters}, {"--exclude", .list = &selection.excludes},
        {"--shard", .text = &selection.shard},
    };
    string_list paths = {0};
    if (!options_parse(argc, argv, options, COUNT_OF(options), self->memory, &paths, why) ||
        !is_one("adapter", self->adapter, "cmsis-nn", why) ||
        !is_one("port", self->port, "qemu", why)) {
        return false;
    }
    const bool needs_cases = !self->port && (self->adapter || !self->dump);
    if ((paths.count == 0 && needs_cases) || !self->path) {
        return FAIL(why, "export needs cases and a folder: karat export PATH... --out DIR");
    }
    suite *cases = NULL;
    const bool exported = (paths.count == 0 || suite_open(&paths, &selection, &cases, why)) &&
                          write_folder(self, cases, why);
    suite_close(cases);
    return exported;
}

static int export_main(int argc, char **argv, pool *memory) {
    exporter self = {.memory = memory};
    problem why;
    if (!run_export(&self, argc, argv, &why)) {
        return refuse(&why);
    }
    if (self.cases.count > 0) {
        print_line(
            stdout,
            "exported %zu case%s (%zu bytes of const data) to %s; its README.md has the next steps",
            self.cases.count, self.cases.count == 1 ? "" : "s", self.cases.bytes, self.path);
    } else if (self.port) {
        print_line(stdout, "exported a harness for QEMU to %s; its README.md has the next steps",
                   self.path);
    } else {
        print_line(stdout, "exported karat_dump.c and karat_dump.h to %s", self.path);
    }
    return self.status;
}

const command command_export = {
    .name = "export",
    .summary = "write cases as a C test harness for your own kernels",
    .help =
        "usage: karat export PATH... --out DIR [OPTION]...\n"
        "\n"
        "Writes a C99 harness that needs no C library, with the cases as const arrays and one\n"
        "adapter for each op. Fill in the adapters, run it on a PC or a board, and give what\n"
        "it prints to `karat check --log`. It can also serve `karat check --serial`.\n"
        "Exporting to the same folder again keeps your adapters and main.c.\n"
        "\n"
        "  -o, --out DIR    the folder to write\n"
        "  --adapter cmsis-nn\n"
        "                   working adapters for a library with CMSIS-NN's interface\n"
        "  --port qemu      for QEMU's Cortex-M4, M7 and M55, where `karat check --firmware`\n"
        "                   starts it and sends the cases; it needs no PATH\n"
        "  --dump           karat_dump.c, which prints a layer's output for `check --outputs`;\n"
        "                   alone, it needs no PATH\n"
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
