/* The engine, as the programs see it. */

#pragma once

#include "csv/document.h"
#include "csv/replacement.h"
#include "data/bars.h"
#include "data/chart-tracker.h"
#include "data/figure.h"
#include "data/marks.h"
#include "data/statistics.h"
#include "data/formula-column.h"
#include "data/extent.h"
#include "data/arrange.h"
#include "data/formatting.h"
#include "data/paste.h"
#include "data/rows.h"
#include "data/comparison.h"
#include "formula/address.h"
#include "formula/typing.h"
#include "functions/catalog.h"
#include "sheet/put.h"
#include "sheet/watch.h"
#include "store/error.h"
