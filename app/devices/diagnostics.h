/* What the calculation panel copies for a bug report. */

#pragma once

#include "app/devices/device-list.h"

/* Text for a bug report: versions, devices and their verdicts, and `report`, which may be NULL. It
 * holds no value, formula or file name. Its keys are not translated. */
char *ws_diagnostics_print (WsDeviceList *list, WsMode mode, const WsReport *report);
