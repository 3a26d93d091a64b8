/* The whole of Karat's C API. plan.h explains how its calls fit together. */
#ifndef KARAT_KARAT_H
#define KARAT_KARAT_H

#include <karat/accumulate.h>
#include <karat/base.h>
#include <karat/conv.h>
#include <karat/dense.h>
#include <karat/elementwise.h>
#include <karat/extrema.h>
#include <karat/indexing.h>
#include <karat/layout.h>
#include <karat/math.h>
#include <karat/matmul.h>
#include <karat/normalize.h>
#include <karat/plan.h>
#include <karat/pool.h>
#include <karat/quantize.h>
#include <karat/recurrent.h>
#include <karat/reduce.h>
#include <karat/resize.h>
#include <karat/softmax.h>
#include <karat/status.h>
#include <karat/tensor.h>
#include <karat/version.h>
#include <karat/where.h>
#include <karat/window.h>

#endif
