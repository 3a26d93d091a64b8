#include "export/cases.h"
#include "compile/c_text.h"
#include "device/describe.h"
#include "device/harness/karat_fence.h"
#include <inttypes.h>
#include <string.h>

enum { LINE_COLUMNS = 80 };

cases_file cases_begin(FILE *stream) {
    fputs("/* Written by `karat export`. Floats are given by their bits. */\n"
          "#include \"karat_harness.h\"\n",
          stream);
    return (cases_file){.stream = stream};
}

/* So that it can neither end a line of the log nor pose as a frame. */
static const char *logged_name(const char *name, pool *memory) {
    char *const logged = pool_string(memory, name);
    for (char *at = logged; *at; at++) {
        *at = (unsigned char)*at < ' ' || *at == '@' ? '_' : *at;
    }
    return logged;
}

static void write_array(cases_file *file, const char *name, const karat_tensor *tensor,
                        bool is_signed) {
    FILE *const stream = file->stream;
    const size_t bytes = karat_tensor_bytes(tensor);
    const size_t width = (karat_dtype_bits(tensor->dtype) + 7) / 8;
    fprintf(stream, "static const %sint%zu_t case%zu_%s[] = {", is_signed ? "" : "u", 8 * width,
            file->count, name);
    const unsigned spare_bits = 64 - 8 * (unsigned)width;
    int column = LINE_COLUMNS;
    for (size_t at = 0; at < bytes; at += width) {
        uint64_t bits = 0;
        memcpy(&bits, (const char *)tensor->data + at, width);
        if (column >= LINE_COLUMNS) {
            fputs("\n    ", stream);
            column = 0;
        }
        column += is_signed
                      ? fprintf(stream, "%" PRId64 ",", (int64_t)(bits << spare_bits) >> spare_bits)
                      : fprintf(stream, bits < 256 ? "%" PRIu64 "," : "0x%" PRIx64 ",", bits);
    }
    fputs(bytes > 0 ? "\n};\n" : "0};\n", stream);
    file->bytes += bytes;
}

static void write_inputs(cases_file *file, const op_call *call, pool *memory) {
    string_list arrays = {0};
    for (size_t i = 0; i < call->input_count; i++) {
        const char *const name = call_input_name(call, i, memory);

        /* int64 goes by its bits too, as C has no literal for the lowest. */
        const karat_dtype dtype = call->inputs[i].dtype;
        const bool is_signed = dtype == KARAT_INT8 || dtype == KARAT_INT16 || dtype == KARAT_INT32;
        fprintf(file->stream, "/* %s */\n", tensor_type_text(&call->inputs[i], memory));
        write_array(file, name, &call->inputs[i], is_signed);
        list_add(&arrays, memory, "case%zu_%s", file->count, name);
    }
    fprintf(file->stream, "static const void *const case%zu_inputs[] = {%s};\n", file->count,
            list_join(&arrays, ", ", memory));
}

void cases_add(cases_file *file, const test_case *subject, const adapter_params *params,
               pool *memory) {
    const description described = describe(&subject->call, params, memory);
    const uint64_t id = case_id(&subject->call, described);
    const char *const name = c_string(logged_name(subject->name, memory), memory);
    fprintf(file->stream, "\n/* %s: %s */\n", subject->call.op->name, name);
    if (subject->note) {
        fprintf(file->stream, "/* %s */\n", c_string(subject->note, memory));
    }
    write_inputs(file, &subject->call, memory);
    write_array(file, "description", &described.words, false);
    fprintf(file->stream,
            "static const karat_stored_case case%zu = {\n    %s,\n"
            "    {0x%08" PRIx32 ", 0x%08" PRIx32
            "}, case%zu_description, %zu, case%zu_inputs,\n};\n",
            file->count, name, (uint32_t)id, (uint32_t)(id >> 32), file->count,
            tensor_count(&described.words), file->count);
    const uint64_t so_far[] = {file->id, id};
    file->id = karat_hash(KARAT_HASH_START, so_far, sizeof so_far);
    file->count++;
}

void cases_end(const cases_file *file) {
    fputs("\nstatic const karat_stored_case *const cases[] = {\n", file->stream);
    for (size_t i = 0; i < file->count; i++) {
        fprintf(file->stream, "    &case%zu,\n", i);
    }
    fprintf(file->stream,
            "};\n\nconst karat_stored_suite karat_cases = {0x%08" PRIx32 ", cases, %zu};\n",
            file->id, file->count);
}
