/* What each op is defined to give, with no arithmetic, padding or indexing of the library's. */
#ifndef CLI_ORACLE_ORACLE_H
#define CLI_ORACLE_ORACLE_H

#include "model/case.h"

/*
 * Gives all the outputs of a resolved call. Fails only on what the data alone can get wrong, such
 * as a bad target.
 */
bool oracle_run(const op_call *call, pool *memory, karat_tensor *outputs, problem *why);

/* The tolerance that every sound float32 kernel meets around `want`, if that is sound too. */
tolerance oracle_tolerance(const op_call *call, size_t output, const karat_tensor *want,
                           pool *memory);

/* Gives a case the expect and tolerance that it lacks. One with an expect is only checked. */
bool oracle_complete(test_case *subject, pool *memory, problem *why);

/* The integer behind an output element before it is scaled. False if the call has none. */
bool oracle_accumulator(const op_call *call, size_t index, int64_t *accumulator);

/* Frees what MPFR keeps for the calling thread. A thread that used the oracle ends with this. */
void oracle_end_thread(void);

#endif
