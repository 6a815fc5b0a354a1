/* A verdict is a key file under its own checksum, both on disk and on its way from the child. */

#include "config.h"

#include "opencl/verdict.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

#define GROUP "Verdict"
#define DEVICE_GROUP "Device"
#define SUFFIX "-" VERSION ".ini"

static const char *const refusal_ids[] = {
  [WS_REFUSAL_NONE] = "none",   [WS_REFUSAL_CRASHED] = "crashed", [WS_REFUSAL_HUNG] = "hung",
  [WS_REFUSAL_WRONG] = "wrong", [WS_REFUSAL_ERROR] = "error",
};

typedef struct {
  const char *key;
  glong offset;
} Field;

static const Field names[] = {
  { "Name", G_STRUCT_OFFSET (WsDevice, name) },
  { "Vendor", G_STRUCT_OFFSET (WsDevice, vendor) },
  { "Platform", G_STRUCT_OFFSET (WsDevice, platform) },
  { "Driver", G_STRUCT_OFFSET (WsDevice, driver) },
  { "Version", G_STRUCT_OFFSET (WsDevice, version) },
  { "Identity", G_STRUCT_OFFSET (WsDevice, identity) },
};

static const Field figures[] = {
  { "HostAdditionMs", G_STRUCT_OFFSET (WsSpeeds, host.addition_ms) },
  { "HostValueMs", G_STRUCT_OFFSET (WsSpeeds, host.value_ms) },
  { "HostLaunchMs", G_STRUCT_OFFSET (WsSpeeds, host.launch_ms) },
  { "AdditionMs", G_STRUCT_OFFSET (WsSpeeds, device.addition_ms) },
  { "ValueMs", G_STRUCT_OFFSET (WsSpeeds, device.value_ms) },
  { "LaunchMs", G_STRUCT_OFFSET (WsSpeeds, device.launch_ms) },
  { "UploadMs", G_STRUCT_OFFSET (WsSpeeds, upload_ms) },
  { "DownloadMs", G_STRUCT_OFFSET (WsSpeeds, download_ms) },
  { "OpenMs", G_STRUCT_OFFSET (WsSpeeds, open_ms) },
  { "BuildMs", G_STRUCT_OFFSET (WsSpeeds, build_ms) },
};

void
ws_verdict_clear (WsVerdict *verdict)
{
  g_clear_pointer (&verdict->detail, g_free);
}

/* A first line for the rest. */
static char *
seal (const char *body)
{
  g_autofree char *checksum = g_compute_checksum_for_string (G_CHECKSUM_SHA256, body, -1);

  return g_strconcat ("# ", checksum, "\n", body, NULL);
}

static void
put_device (GKeyFile *file, const WsDevice *device)
{
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    g_key_file_set_string (file, DEVICE_GROUP, names[i].key,
                           G_STRUCT_MEMBER (char *, device, names[i].offset));
  g_key_file_set_boolean (file, DEVICE_GROUP, "Processor", device->is_cpu);
  g_key_file_set_boolean (file, DEVICE_GROUP, "Doubles", device->has_doubles);
}

/* NULL if the file has none. */
static WsDevice *
get_device (GKeyFile *file)
{
  g_autoptr (WsDevice) device = ws_device_copy (&(WsDevice){
      .is_cpu = g_key_file_get_boolean (file, DEVICE_GROUP, "Processor", NULL),
      .has_doubles = g_key_file_get_boolean (file, DEVICE_GROUP, "Doubles", NULL),
  });

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++) {
    char *name = g_key_file_get_string (file, DEVICE_GROUP, names[i].key, NULL);

    if (name == NULL)
      return NULL;
    G_STRUCT_MEMBER (char *, device, names[i].offset) = name;
  }
  return g_steal_pointer (&device);
}

char *
ws_verdict_print (const WsVerdict *verdict, const WsDevice *device)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree char *body = NULL;

  g_key_file_set_string (file, GROUP, "Refusal", refusal_ids[verdict->refusal]);
  g_key_file_set_string (file, GROUP, "Detail", verdict->detail != NULL ? verdict->detail : "");
  for (gsize i = 0; i < G_N_ELEMENTS (figures); i++)
    g_key_file_set_double (file, GROUP, figures[i].key,
                           G_STRUCT_MEMBER (double, &verdict->speeds, figures[i].offset));
  if (device != NULL)
    put_device (file, device);
  body = g_key_file_to_data (file, NULL, NULL);
  return seal (body);
}

static gboolean
parse (WsVerdict *verdict, const char *text, GKeyFile *file)
{
  const char *line_end = strchr (text, '\n');
  g_autofree char *sealed = line_end != NULL ? seal (line_end + 1) : NULL;
  g_autofree char *refusal = NULL;

  if (g_strcmp0 (sealed, text) != 0 ||
      !g_key_file_load_from_data (file, text, -1, G_KEY_FILE_NONE, NULL))
    return FALSE;
  refusal = g_key_file_get_string (file, GROUP, "Refusal", NULL);
  verdict->detail = g_key_file_get_string (file, GROUP, "Detail", NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (figures); i++) {
    if (!g_key_file_has_key (file, GROUP, figures[i].key, NULL))
      return FALSE;
    G_STRUCT_MEMBER (double, &verdict->speeds, figures[i].offset) =
        g_key_file_get_double (file, GROUP, figures[i].key, NULL);
  }
  for (gsize i = 0; i < G_N_ELEMENTS (refusal_ids); i++) {
    verdict->refusal = (WsRefusal) i;
    if (g_strcmp0 (refusal, refusal_ids[i]) == 0)
      return verdict->detail != NULL;
  }
  return FALSE;
}

gboolean
ws_verdict_parse (WsVerdict *verdict, const char *text)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();

  return parse (verdict, text, file);
}

static char *
describe (const WsVerdict *verdict)
{
  switch (verdict->refusal) {
  case WS_REFUSAL_CRASHED:
    return g_strdup_printf (_ ("Its driver crashed when it was tested (%s)"), verdict->detail);
  case WS_REFUSAL_HUNG:
    return g_strdup_printf (_ ("Its driver hung when it was tested (%s)"), verdict->detail);
  case WS_REFUSAL_WRONG:
    return g_strdup_printf (_ ("It gave a wrong answer when it was tested (%s)"), verdict->detail);
  default:
    return g_strdup_printf (_ ("It failed when it was tested: %s"), verdict->detail);
  }
}

void
ws_verdict_apply (const WsVerdict *verdict, WsDevice *device)
{
  g_autofree char *cause = NULL;

  if (verdict->refusal == WS_REFUSAL_NONE) {
    device->has_passed = TRUE;
    device->speeds = verdict->speeds;
    return;
  }
  cause = describe (verdict);
  ws_device_refuse (device, verdict->refusal, cause);
}

static char *
build_folder (void)
{
  return g_build_filename (g_get_user_cache_dir (), "warpsheet", "devices", NULL);
}

/* Doubles can be switched on and off in some drivers. */
static char *
build_path (const WsDevice *device, const char *suffix)
{
  g_autofree char *folder = build_folder ();
  g_autofree char *key =
      g_strjoin ("\n", device->identity, device->driver, device->version,
                 device->has_doubles ? "double" : "single", device->is_cpu ? "cpu" : "gpu", NULL);
  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA256, key, -1);

  return g_strconcat (folder, "/", name, suffix, NULL);
}

static gboolean
load (WsVerdict *verdict, const char *path, GKeyFile *file)
{
  g_autofree char *text = NULL;

  return g_file_get_contents (path, &text, NULL, NULL) && parse (verdict, text, file);
}

gboolean
ws_verdict_recall (WsDevice *device)
{
  g_autofree char *path = build_path (device, SUFFIX);
  g_auto (WsVerdict) verdict = { 0 };
  g_autoptr (GKeyFile) file = g_key_file_new ();

  if (!load (&verdict, path, file))
    return FALSE;
  ws_verdict_apply (&verdict, device);
  return TRUE;
}

static void
make_folder (void)
{
  g_autofree char *folder = build_folder ();

  g_mkdir_with_parents (folder, S_IRWXU);
}

void
ws_verdict_keep (const WsVerdict *verdict, const WsDevice *device)
{
  g_autofree char *path = build_path (device, SUFFIX);
  g_autofree char *text = ws_verdict_print (verdict, device);

  make_folder ();
  g_file_set_contents (path, text, -1, NULL);
}

void
ws_verdict_forget (const WsDevice *device)
{
  g_autofree char *path = build_path (device, SUFFIX);

  g_unlink (path);
}

int
ws_verdict_open_lock (const WsDevice *device)
{
  g_autofree char *path = build_path (device, ".lock");

  make_folder ();
  return open (path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
}

static WsDevice *
load_device (const char *path)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_auto (WsVerdict) verdict = { 0 };
  WsDevice *device = load (&verdict, path, file) ? get_device (file) : NULL;

  if (device != NULL)
    ws_verdict_apply (&verdict, device);
  return device;
}

WsDevice *
ws_verdicts_recall_best (void)
{
  g_autofree char *folder = build_folder ();
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autoptr (GPtrArray) devices = g_ptr_array_new_with_free_func ((GDestroyNotify) ws_device_unref);
  const char *name;
  WsDevice *best;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL) {
    g_autofree char *path = g_build_filename (folder, name, NULL);
    g_autoptr (WsDevice) device = g_str_has_suffix (name, SUFFIX) ? load_device (path) : NULL;

    if (device != NULL && device->has_doubles)
      g_ptr_array_add (devices, g_steal_pointer (&device));
  }
  best = ws_devices_get_best (devices);
  return best != NULL ? ws_device_ref (best) : NULL;
}
