#include "oracle/composite.h"

#include "oracle/definition.h"
#include "oracle/oracle.h"

karat_tensor compose_part(composer *by, op_call *part) {
    karat_tensor output = {0};
    problem why;
    if (!call_resolve(part, &why) || !oracle_run(part, by->memory, &output, &why)) {
        /* Only a planted fault makes a part invalid. */
        output = part->output;
        tensor_allocate(&output, by->memory);
    } else if (by->spoil != NULL) {
        by->spoil(by, part, &output);
    }
    return output;
}

void locate_composed(const reference *oracle, element *work) {
    (void)oracle;
    work->at[0][0] = work->index;
}

void load_composed(const reference *oracle, element *work) {
    const size_t at = work->at[0][0];
    work->operands[0] = at < tensor_count(&oracle->composed) ? stored_get(&oracle->composed, at)
                                                             : (stored_value){0};
}
