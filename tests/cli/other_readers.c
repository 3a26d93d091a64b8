/* Karat's files against Python's json, PyYAML, NumPy and the JSON Schemas. */
#include "support/shell.h"

static void run_python(const char *check) {
    need_python("jsonschema, numpy, yaml");
    expect_status(shell("\"$PYTHON\" \"$SOURCE/tests/cli/other_readers.py\" %s", check), 0);
}

Test(other_readers, numpy_and_karat_read_each_others_files) {
    run_python("numpy");
}

Test(other_readers, pyyaml_reads_what_gen_writes) {
    run_python("yaml");
}

Test(other_readers, schemas_follow_the_op_table_and_accept_karats_output) {
    run_python("schemas");
}
