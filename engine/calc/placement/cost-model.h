/* What a plan would cost on the host, on a device, and divided between them. */

#pragma once

#include "opencl/mirror.h"
#include "plan/plan.h"

/* Where the steps go that a device can take. */
typedef enum {
  WS_WAY_HOST,
  WS_WAY_DEVICE,
  WS_WAY_MIXED,
  WS_N_WAYS,
} WsWay;

typedef struct {
  double host_ms, device_ms; /* each time; transfers are the device's */
  double setup_ms;           /* once: moving what the plan reads but does not compute */
} WsEstimate;

typedef struct {
  guint64 signature; /* the same for plans that do about the same work */
  guint n_ways;      /* the first ones: dividing may gain nothing */
  WsEstimate ways[WS_N_WAYS];
  guint8 *on_device; /* for each step, a bit for each way */
} WsCostModel;

typedef struct {
  const WsSpeeds *speeds;
  WsMirror *mirror; /* NULL if nothing is on the device */
  WsRow n_rows;     /* of the sheet */
  WsRows fetched;   /* results that the host will want */
} WsSituation;

void ws_cost_model_init (WsCostModel *costs, const WsPlan *plan, const WsSituation *situation);
void ws_cost_model_clear (WsCostModel *costs);

/* Steps that a device could take, but that this way leaves to the host, get WS_HOST_FASTER. */
void ws_cost_model_apply (const WsCostModel *costs, WsWay way, WsPlan *plan);
