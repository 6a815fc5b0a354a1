/* The steps of the demonstration: the option example, a chart, and a slider. */

#pragma once

#include "tests/app/driver.h"

/* From the start page; `size` is as its list shows it. It waits for results from a device. */
void open_option_example (WsWindow *window, const char *size);

void chart_call_prices (WsWindow *window);

/* Drags the slider to its end, and returns how often the cells and the chart were seen to refresh
 * before the button was released. */
guint drag_volatility (WsWindow *window);
