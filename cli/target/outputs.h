/* Tensors that the user dumped from their own run of a model, found by case name or layer index. */
#ifndef CLI_TARGET_OUTPUTS_H
#define CLI_TARGET_OUTPUTS_H

#include "target/target.h"

/*
 * What the target of --outputs has for a case. It needs only a name, and an `expect` for the dtype
 * and shape that the dump should have.
 */
outcome outputs_find(const target *outputs, const test_case *subject, pool *memory);

#endif
