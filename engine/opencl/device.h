/* The OpenCL devices of this machine. */

#pragma once

#include <gio/gio.h>

/* Not changed once found. */
typedef struct {
  char *name, *vendor, *platform, *driver;
  char *problem; /* why it is unusable, translated; or NULL */
  gboolean is_cpu;
  guint compute_units;
  guint64 memory, max_buffer;
  gpointer id; /* its cl_device_id; NULL in an entry that only says why the search failed */
} WsDevice;

WsDevice *ws_device_ref (WsDevice *device);
void ws_device_unref (WsDevice *device);

/* Every device, as an array of WsDevice. With no OpenCL platform it is empty. This loads the
 * drivers, so the main thread of a window uses the asynchronous form. */
GPtrArray *ws_devices_find (void);
void ws_devices_find_async (GCancellable *cancellable, GAsyncReadyCallback callback,
                            gpointer user_data);
GPtrArray *ws_devices_find_finish (GAsyncResult *result, GError **error);

/* The usable device that promises most, or NULL. */
WsDevice *ws_devices_get_best (GPtrArray *devices);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsDevice, ws_device_unref)
