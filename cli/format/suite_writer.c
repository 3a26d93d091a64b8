#include "format/suite_writer.h"
#include "format/binary.h"
#include "format/input_limits.h"
#include "format/name_map.h"
#include "format/out_folder.h"
#include "format/spec_files.h"
#include "format/spec_print.h"
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { MOST_INLINE_ELEMENTS = 256, LONGEST_STEP = 120, MOST_STEPS = 12 };

struct suite_writer {
    pool memory;
    out_folder *folder;
    const char *path;
    string_list outdated; /* specs that are still to be removed */
    name_map orphans;     /* the tensors that those named */
    name_map names;
    name_map paths; /* in lower case, because some file systems know no other */
};

bool suite_writer_open(const char *folder, suite_writer **opened, problem *why) {
    out_folder *out = NULL;
    if (!out_folder_open(folder, &out, why)) {
        return false;
    }
    *opened = pool_new_owner(sizeof **opened);
    (*opened)->folder = out;
    (*opened)->path = pool_string(&(*opened)->memory, folder);
    return true;
}

/* False if the path has been claimed before. */
static bool claim_path(suite_writer *writer, const char *path, pool *scratch) {
    char *folded = pool_string(scratch, path);
    for (char *at = folded; *at; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    return !name_map_put(&writer->paths, folded, writer, &writer->memory);
}

/* One folder or file name that is safe in any shell and is not hidden. */
static char *safe_step(const char *step, bool is_folder, pool *scratch) {
    size_t length = strnlen(step, LONGEST_STEP);
    while (length > 0 && (step[length] & 0xc0) == 0x80) {
        length--;
    }
    char *safe = pool_copy(scratch, step, length);
    for (size_t i = 0; i < length; i++) {
        const unsigned char letter = (unsigned char)safe[i];
        if (!isalnum(letter) && letter < 0x80 && (i == 0 || !strchr("_-+.", letter))) {
            safe[i] = '_';
        }
    }
    if (is_folder && path_has_extension(safe, ".yaml")) {
        *strrchr(safe, '.') = '_';
    }
    return safe;
}

static const char *safe_stem(const char *name, pool *scratch) {
    const char *stem = "";
    size_t steps = 0;
    for (char *rest = pool_string(scratch, name); rest && steps < MOST_STEPS;) {
        const char *step = strsep(&rest, "/");
        if (step[strspn(step, ".")] != 0) {
            stem = pool_format(scratch, "%s%s%s", stem, steps++ ? "/" : "",
                               safe_step(step, rest != NULL, scratch));
        }
    }
    return steps ? stem : "case";
}

/* A name that had to change gets its hash, so that it keeps apart from others in later runs too. */
static const char *spec_path(suite_writer *writer, const char *name, pool *scratch) {
    const char *stem = safe_stem(name, scratch);
    const char *path = pool_format(scratch, "%s.yaml", stem);
    bool claimed = strcmp(stem, name) == 0 && claim_path(writer, path, scratch);
    for (uint64_t hash = HASH_START; !claimed;) {
        hash = hash_bytes(hash, name, strlen(name) + 1);
        path = pool_format(scratch, "%s-%08" PRIx32 ".yaml", stem, (uint32_t)(hash ^ hash >> 32));
        claimed = claim_path(writer, path, scratch);
    }
    return path;
}

/* A large tensor's file is named for its content, so cases that share it name the same one. */
static bool store_tensor(suite_writer *writer, const karat_tensor *tensor, const char *spec,
                         pool *scratch, const char **reference, problem *why) {
    if (!tensor->data || tensor_count(tensor) <= MOST_INLINE_ELEMENTS) {
        return true;
    }
    const bool as_npy = npy_dtype(tensor->dtype) == tensor->dtype;
    const char *type = tensor_type_text(tensor, scratch);
    const char *path =
        pool_format(scratch, "tensors/%016" PRIx64 ".%s",
                    hash_bytes(tensor_digest(tensor), type, strlen(type)), as_npy ? "npy" : "bin");
    *reference = path;
    for (const char *slash = strchr(spec, '/'); slash; slash = strchr(slash + 1, '/')) {
        *reference = pool_format(scratch, "../%s", *reference);
    }
    if (name_map_get(&writer->paths, path)) {
        return true;
    }
    output_file file;
    if (!out_folder_create(writer->folder, path, &file, why)) {
        return false;
    }
    (as_npy ? npy_print : raw_print)(file.stream, tensor);
    return out_folder_commit(writer->folder, &file, why) && claim_path(writer, path, scratch);
}

/* The spec comes last, so that one that is there is whole. */
static bool write_case(suite_writer *writer, const test_case *subject, const char *path,
                       pool *scratch, problem *why) {
    tensor_files files = {0};
    for (size_t i = 0; i < subject->call.input_count; i++) {
        if (!store_tensor(writer, &subject->call.inputs[i], path, scratch, &files.inputs[i], why)) {
            return false;
        }
    }
    for (size_t i = 0; i < call_output_count(&subject->call); i++) {
        const tolerance *limits = &subject->tolerances[i];
        if ((subject->has_expect &&
             !store_tensor(writer, &subject->expects[i], path, scratch, &files.expects[i], why)) ||
            (subject->has_tolerance && limits->has_bound &&
             !store_tensor(writer, &limits->bound, path, scratch, &files.bounds[i], why))) {
            return false;
        }
    }
    output_file file;
    if (!out_folder_create(writer->folder, path, &file, why)) {
        return false;
    }
    spec_print_yaml(file.stream, subject, &files);
    return out_folder_commit(writer->folder, &file, why);
}

/* Gives each file in tensors/ that a spec's text names this value among the orphans. */
static bool mark_tensors(suite_writer *writer, const char *spec, const void *value, problem *why) {
    char *text = NULL;
    size_t length = 0;
    const bool read = file_read(spec, MAX_TEXT_BYTES, &writer->memory, &text, &length, why);
    for (char *at = text; read && (at = strstr(at, "tensors/")) != NULL; at++) {
        char path[sizeof "tensors/0123456789abcdef.npy"];
        snprintf(path, sizeof path, "%.*s", (int)sizeof path - 1, at);
        name_map_put(&writer->orphans, path, value, &writer->memory);
    }
    pool_release(&writer->memory, text);
    return read;
}

bool suite_writer_remove(suite_writer *writer, const char *relative, problem *why) {
    list_add(&writer->outdated, &writer->memory, "%s", relative);
    if (out_folder_owns(writer->folder, relative, why) &&
        mark_tensors(writer, path_join(writer->path, relative, &writer->memory), writer, why)) {
        return true;
    }
    writer->outdated = (string_list){0};
    writer->orphans = (name_map){0};
    return false;
}

static bool remove_outdated(suite_writer *writer, problem *why) {
    for (string_list *outdated = &writer->outdated; outdated->count > 0;) {
        if (!out_folder_remove(writer->folder, outdated->items[--outdated->count], why)) {
            return false;
        }
    }
    return true;
}

/* When in doubt a tensor stays, which costs only room. */
static void remove_orphans(suite_writer *writer) {
    spec_files specs;
    problem ignored;
    bool sure = writer->orphans.count > 0 && spec_files_find(&(string_list){&writer->path, 1},
                                                             &writer->memory, &specs, &ignored);
    for (size_t i = 0; sure && i < specs.count; i++) {
        sure = !specs.items[i].trouble && mark_tensors(writer, specs.items[i].path, NULL, &ignored);
    }
    const string_list orphans = name_map_names(&writer->orphans, &writer->memory);
    for (size_t i = 0; sure && i < orphans.count; i++) {
        out_folder_remove(writer->folder, orphans.items[i], &ignored);
    }
}

bool suite_writer_add(suite_writer *writer, const test_case *subject, const char *stem,
                      problem *why) {
    if (strlen(subject->name) > MAX_NAME_BYTES) {
        return FAIL(why, "the name \"%.60s...\" is past the limit of %d bytes", subject->name,
                    MAX_NAME_BYTES);
    }
    if (name_map_put(&writer->names, subject->name, writer, &writer->memory)) {
        return FAIL(why, "duplicate name \"%s\": a suite holds each name once", subject->name);
    }
    SCOPED pool scratch = {0};
    const char *path = spec_path(writer, stem ? stem : subject->name, &scratch);
    return remove_outdated(writer, why) && write_case(writer, subject, path, &scratch, why);
}

bool suite_writer_close(suite_writer *writer, problem *why) {
    const bool removed = remove_outdated(writer, why);
    remove_orphans(writer);
    const bool closed = out_folder_close(writer->folder, why) && removed;
    pool_free(&writer->memory);
    return closed;
}
