/* The probe: before a device is first used, a child process tries it, so that a driver which
 * crashes, hangs or miscalculates harms nothing. The child is this same program. */

#pragma once

#include "opencl/device.h"

/* Call it first in main(). In the child it does not return. A program that never calls it starts
 * no probe, and uses devices untested. */
void ws_probe_serve (int argc, char **argv);

/* Whether ws_devices_test() would probe it. */
gboolean ws_device_needs_test (const WsDevice *device);

/* The same devices, each with a verdict; those that had one are the same objects. It may take
 * seconds, or minutes for a driver that hangs. Once cancelled, it leaves the rest untested. */
GPtrArray *ws_devices_test (GPtrArray *devices, GCancellable *cancellable);
WsDevice *ws_device_test (WsDevice *device, GCancellable *cancellable);

/* Forgets what the probe and the crash guard hold against `device`, or with NULL against any
 * device and the search for them. Then it finds the devices anew, with the entries for platforms,
 * and tests them. */
GPtrArray *ws_devices_test_again (const WsDevice *device, GCancellable *cancellable);

/* One function finishes both, and fails only if they were cancelled. */
void ws_devices_test_async (GPtrArray *devices, GCancellable *cancellable,
                            GAsyncReadyCallback callback, gpointer user_data);
void ws_devices_test_again_async (WsDevice *device, GCancellable *cancellable,
                                  GAsyncReadyCallback callback, gpointer user_data);
GPtrArray *ws_devices_test_finish (GAsyncResult *result, GError **error);
