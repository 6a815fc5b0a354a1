/* What the probe found out about a device. It is kept in the cache folder, by device, driver and
 * version of the program. A file that is damaged or cannot be written costs only another probe. */

#pragma once

#include "opencl/device.h"

typedef struct {
  WsRefusal refusal;
  char *detail;    /* of the refusal: a signal, a formula or a message */
  WsSpeeds speeds; /* if there is none */
} WsVerdict;

void ws_verdict_clear (WsVerdict *verdict);

/* Text with a checksum. */
char *ws_verdict_print (const WsVerdict *verdict, gboolean has_doubles);
gboolean ws_verdict_parse (WsVerdict *verdict, const char *text);

/* For a device that is not yet shared. The second applies the kept one, if there is any. */
void ws_verdict_apply (const WsVerdict *verdict, WsDevice *device);
gboolean ws_verdict_recall (WsDevice *device);

void ws_verdict_keep (const WsVerdict *verdict, const WsDevice *device);
void ws_verdict_forget (const WsDevice *device);

/* A file to lock while the device is probed, or -1. */
int ws_verdict_open_lock (const WsDevice *device);

/* Of the fastest device with doubles that has passed, if any. It loads no driver. */
gboolean ws_verdicts_recall_speeds (WsSpeeds *speeds);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WsVerdict, ws_verdict_clear)
