#include "config.h"

#include "opencl/device.h"

#include <CL/cl_ext.h>
#include <glib/gi18n-lib.h>
#include <string.h>

#include "opencl/crash-guard.h"
#include "opencl/status.h"

#define MAX_PLATFORMS 16
#define MAX_DEVICES 64

/* A detail that the driver won't give is empty or zero, and makes the device unusable. */
static char *
get_text (cl_device_id id, cl_device_info detail)
{
  size_t size = 0;
  g_autofree char *text = NULL;

  ws_watchdog_note_status (clGetDeviceInfo (id, detail, 0, NULL, &size), "clGetDeviceInfo");
  text = g_malloc0 (size + 1);
  ws_watchdog_note_status (clGetDeviceInfo (id, detail, size, text, NULL), "clGetDeviceInfo");
  return g_utf8_make_valid (g_strstrip (text), -1);
}

static guint32
get_uint (cl_device_id id, cl_device_info detail)
{
  cl_uint figure = 0;

  ws_watchdog_note_status (clGetDeviceInfo (id, detail, sizeof figure, &figure, NULL), "clGetDeviceInfo");
  return figure;
}

static guint64
get_ulong (cl_device_id id, cl_device_info detail)
{
  cl_ulong figure = 0;

  ws_watchdog_note_status (clGetDeviceInfo (id, detail, sizeof figure, &figure, NULL), "clGetDeviceInfo");
  return figure;
}

static const char *
find_problem (cl_device_id id)
{
  g_autofree char *version = get_text (id, CL_DEVICE_VERSION);
  g_autofree char *extensions = get_text (id, CL_DEVICE_EXTENSIONS);

  if (!get_uint (id, CL_DEVICE_AVAILABLE))
    return _ ("It is not available");
  if (!get_uint (id, CL_DEVICE_COMPILER_AVAILABLE))
    return _ ("Its driver has no compiler");
  if (strcmp (version, "OpenCL 1.2") < 0)
    return _ ("It is older than OpenCL 1.2");
  if (strstr (extensions, "cl_khr_fp64") == NULL)
    return _ ("It has no double precision");
  if (get_uint (id, CL_DEVICE_ENDIAN_LITTLE) != (G_BYTE_ORDER == G_LITTLE_ENDIAN))
    return _ ("Its byte order is not the host’s");
  return NULL;
}

static WsDevice *
device_new (cl_platform_id platform, cl_device_id id)
{
  WsDevice *device = g_atomic_rc_box_new0 (WsDevice);
  char platform_name[256] = "";

  ws_watchdog_note_status (clGetPlatformInfo (platform, CL_PLATFORM_NAME, sizeof platform_name - 1, platform_name, NULL), "clGetPlatformInfo");
  *device = (WsDevice){
    .name = get_text (id, CL_DEVICE_NAME),
    .vendor = get_text (id, CL_DEVICE_VENDOR),
    .platform = g_utf8_make_valid (platform_name, -1),
    .driver = get_text (id, CL_DRIVER_VERSION),
    .problem = g_strdup (find_problem (id)),
    .is_cpu = (get_ulong (id, CL_DEVICE_TYPE) & (CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU)) ==
              CL_DEVICE_TYPE_CPU,
    .compute_units = get_uint (id, CL_DEVICE_MAX_COMPUTE_UNITS),
    .memory = get_ulong (id, CL_DEVICE_GLOBAL_MEM_SIZE),
    .max_buffer = get_ulong (id, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
    .id = id,
  };
  return device;
}

WsDevice *
ws_device_ref (WsDevice *device)
{
  return g_atomic_rc_box_acquire (device);
}

static void
device_clear (gpointer data)
{
  WsDevice *device = data;

  g_free (device->name);
  g_free (device->vendor);
  g_free (device->platform);
  g_free (device->driver);
  g_free (device->problem);
}

void
ws_device_unref (WsDevice *device)
{
  g_atomic_rc_box_release_full (device, device_clear);
}

static GPtrArray *
device_list_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) ws_device_unref);
}

/* An unusable entry, which says why devices are missing. */
static WsDevice *
placeholder_new (const char *problem)
{
  WsDevice *device = g_atomic_rc_box_new0 (WsDevice);

  *device = (WsDevice){
    .name = g_strdup ("OpenCL"),
    .vendor = g_strdup (""),
    .platform = g_strdup (""),
    .driver = g_strdup (""),
    .problem = g_strdup (problem),
  };
  return device;
}

static WsDevice *
examine (cl_platform_id platform, cl_device_id id)
{
  WsDevice *device = device_new (platform, id);
  g_autoptr (GError) error = NULL;
  char *problem = ws_watchdog_take_status (ws_watchdog_get_current (), &error)
                      ? ws_crash_guard_find (device)
                      : g_strdup (error->message);

  if (problem != NULL) {
    g_free (device->problem);
    device->problem = problem;
  }
  return device;
}

/* No platform, and a platform without devices, are errors to OpenCL but normal to us. One platform
 * that fails does not hide the others. */
static void
list_devices (GPtrArray *devices, GError **error)
{
  cl_platform_id platforms[MAX_PLATFORMS];
  cl_uint n_platforms = 0;
  cl_int status = clGetPlatformIDs (MAX_PLATFORMS, platforms, &n_platforms);

  if (status == CL_PLATFORM_NOT_FOUND_KHR || !ws_cl_check (status, "clGetPlatformIDs", error))
    return;
  for (cl_uint i = 0; i < MIN (n_platforms, MAX_PLATFORMS); i++) {
    cl_device_id ids[MAX_DEVICES];
    cl_uint n_ids = 0;

    status = clGetDeviceIDs (platforms[i], CL_DEVICE_TYPE_ALL, MAX_DEVICES, ids, &n_ids);
    if (status == CL_DEVICE_NOT_FOUND ||
        !ws_cl_check (status, "clGetDeviceIDs", *error == NULL ? error : NULL))
      continue;
    for (cl_uint j = 0; j < MIN (n_ids, MAX_DEVICES); j++)
      g_ptr_array_add (devices, examine (platforms[i], ids[j]));
  }
}

static void
search (gpointer data)
{
  g_autoptr (GPtrArray) devices = data;
  g_autoptr (GError) error = NULL;

  ws_watchdog_suspect (NULL);
  list_devices (devices, &error);
  if (error != NULL)
    g_ptr_array_add (devices, placeholder_new (error->message));
}

GPtrArray *
ws_devices_find (void)
{
  g_autoptr (WsWatchdog) watchdog = ws_watchdog_new ();
  g_autofree char *crash = ws_crash_guard_find (NULL);
  g_autoptr (GError) error = NULL;
  GPtrArray *devices = device_list_new ();

  if (crash == NULL) {
    ws_watchdog_send (watchdog, search, g_ptr_array_ref (devices));
    if (ws_watchdog_wait (watchdog, NULL, &error))
      return devices;
    g_ptr_array_unref (devices);
    devices = device_list_new ();
  }
  g_ptr_array_add (devices, placeholder_new (crash != NULL ? crash : error->message));
  return devices;
}

static void
find_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  g_task_return_pointer (task, ws_devices_find (), (GDestroyNotify) g_ptr_array_unref);
}

void
ws_devices_find_async (GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  g_task_set_source_tag (task, ws_devices_find_async);
  g_task_run_in_thread (task, find_in_thread);
}

GPtrArray *
ws_devices_find_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

WsDevice *
ws_devices_get_best (GPtrArray *devices)
{
  WsDevice *best = NULL;

  for (guint i = 0; i < devices->len; i++) {
    WsDevice *device = devices->pdata[i];

    if (device->problem == NULL &&
        (best == NULL || device->is_cpu < best->is_cpu ||
         (device->is_cpu == best->is_cpu && device->compute_units > best->compute_units)))
      best = device;
  }
  return best;
}
