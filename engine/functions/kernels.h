/* The kernels, compiled as C. */

#pragma once

#include "text/texts.h"

#include "kernels/exponential.cl"
#include "kernels/erf.cl"
#include "kernels/trigonometry.cl"
#include "kernels/gamma.cl"
#include "kernels/decimal.cl"
#include "kernels/operators.cl"
#include "kernels/summary.cl"
#include "kernels/aggregates.cl"
#include "kernels/regression.cl"
#include "kernels/criteria.cl"
#include "kernels/selection.cl"
#include "kernels/random.cl"
#include "kernels/logic.cl"
#include "kernels/math.cl"
#include "kernels/matrix.cl"
#include "kernels/rounding.cl"
#include "kernels/angles.cl"
#include "kernels/special.cl"
#include "kernels/calendar.cl"
#include "kernels/dates.cl"
#include "kernels/day-count.cl"
#include "kernels/interest.cl"
#include "kernels/annuities.cl"
#include "kernels/cash-flows.cl"
#include "kernels/securities.cl"
#include "kernels/depreciation.cl"
#include "kernels/normal.cl"
#include "kernels/incomplete-beta.cl"
#include "kernels/distributions.cl"
#include "kernels/discrete.cl"
#include "kernels/samples.cl"

/* For a loop over rows: the widest vectors that the processor has are chosen as the program loads.
 * That happens before a sanitizer is ready. */
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__) &&                \
    !defined(__SANITIZE_THREAD__)
#define WS_VECTORISED __attribute__ ((target_clones ("arch=x86-64-v4", "avx2", "default")))
#else
#define WS_VECTORISED
#endif
