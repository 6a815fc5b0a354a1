#include "opencl/context.h"

#include <string.h>

/* Warnings are of no use to users, and some drivers print them. */
#define BUILD_OPTIONS "-cl-std=CL1.2 -w"

struct WsContext {
  WsDevice *device;
  cl_context handle;
  GMutex build_lock;
  gboolean building_in_background;

  GMutex lock;
  GHashTable *programs; /* by a kernel's name */
  GHashTable *entries;
};

typedef struct {
  WsContext *context;
  GPtrArray *kernels;
} Build;

static void
release_program (gpointer program)
{
  clReleaseProgram (program);
}

static void
release_entry (gpointer entry)
{
  clReleaseKernel (entry);
}

WsContext *
ws_context_new (WsDevice *device)
{
  WsContext *context = g_atomic_rc_box_new0 (WsContext);

  ws_watchdog_suspect (device);
  context->device = ws_device_ref (device);
  g_mutex_init (&context->build_lock);
  g_mutex_init (&context->lock);
  context->programs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, release_program);
  context->entries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, release_entry);
  return context;
}

WsContext *
ws_context_ref (WsContext *context)
{
  return g_atomic_rc_box_acquire (context);
}

static void
context_clear (gpointer data)
{
  WsContext *context = data;

  g_hash_table_unref (context->entries);
  g_hash_table_unref (context->programs);
  if (context->handle != NULL)
    clReleaseContext (context->handle);
  g_mutex_clear (&context->build_lock);
  g_mutex_clear (&context->lock);
  ws_device_unref (context->device);
}

void
ws_context_unref (WsContext *context)
{
  g_atomic_rc_box_release_full (context, context_clear);
}

WsDevice *
ws_context_get_device (WsContext *context)
{
  return context->device;
}

cl_context
ws_context_get_handle (WsContext *context)
{
  return g_atomic_pointer_get (&context->handle);
}

static cl_program
find_program (WsContext *context, const WsKernel *kernel)
{
  cl_program program;

  g_mutex_lock (&context->lock);
  program = g_hash_table_lookup (context->programs, kernel->name);
  g_mutex_unlock (&context->lock);
  return program;
}

guint
ws_context_count_programs (WsContext *context, const GPtrArray *kernels, gboolean *complete)
{
  g_autoptr (GHashTable) programs = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < kernels->len; i++)
    g_hash_table_add (programs, find_program (context, kernels->pdata[i]));
  *complete = !g_hash_table_remove (programs, NULL);
  return g_hash_table_size (programs);
}

static gboolean
open_context (WsContext *context, GError **error)
{
  cl_device_id id = context->device->id;
  cl_int status = CL_SUCCESS;

  if (context->handle == NULL)
    g_atomic_pointer_set (&context->handle, clCreateContext (NULL, 1, &id, NULL, NULL, &status));
  return ws_cl_check (status, "clCreateContext", error);
}

static void
append_build_log (cl_program program, cl_device_id id, GError **error)
{
  size_t size = 0;
  g_autofree char *log = NULL;
  g_autofree char *text = NULL;
  g_autoptr (GError) cause = NULL;

  if (error == NULL)
    return;
  clGetProgramBuildInfo (program, id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
  log = g_malloc0 (size + 1);
  clGetProgramBuildInfo (program, id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
  text = g_utf8_make_valid (g_strstrip (log), -1);
  cause = g_steal_pointer (error);
  g_set_error (error, cause->domain, cause->code, "%s%s%s", cause->message, *text ? "\n" : "",
               text);
}

static gboolean
build_program (WsContext *context, const GPtrArray *kernels, GError **error)
{
  g_autofree char *source = ws_kernels_join (kernels);
  cl_device_id id = context->device->id;
  cl_int status;
  cl_program program =
      clCreateProgramWithSource (context->handle, 1, (const char **) &source, NULL, &status);
  gboolean built;

  if (!ws_cl_check (status, "clCreateProgramWithSource", error))
    return FALSE;
  built = ws_cl_check (clBuildProgram (program, 1, &id, BUILD_OPTIONS, NULL, NULL),
                       "clBuildProgram", error);
  if (!built)
    append_build_log (program, id, error);

  g_mutex_lock (&context->lock);
  for (guint i = 0; built && i < kernels->len; i++) {
    clRetainProgram (program);
    g_hash_table_insert (context->programs, g_strdup (((WsKernel *) kernels->pdata[i])->name),
                         program);
  }
  g_mutex_unlock (&context->lock);
  clReleaseProgram (program);
  return built;
}

gboolean
ws_context_build (WsContext *context, const GPtrArray *kernels, GError **error)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&context->build_lock);
  g_autoptr (GPtrArray) missing = g_ptr_array_new ();

  for (guint i = 0; i < kernels->len; i++) {
    if (find_program (context, kernels->pdata[i]) == NULL)
      g_ptr_array_add (missing, kernels->pdata[i]);
  }
  ws_watchdog_allow (missing->len, 0);
  return missing->len == 0 ||
         (open_context (context, error) && build_program (context, missing, error));
}

static void
build_aside (gpointer data)
{
  g_autofree Build *build = data;

  ws_context_build (build->context, build->kernels, NULL);
  g_atomic_int_set (&build->context->building_in_background, FALSE);
  g_ptr_array_unref (build->kernels);
  ws_context_unref (build->context);
}

void
ws_context_build_in_background (WsContext *context, GPtrArray *kernels)
{
  Build *build;

  if (!g_atomic_int_compare_and_exchange (&context->building_in_background, FALSE, TRUE))
    return;
  build = g_new (Build, 1);
  *build = (Build){ ws_context_ref (context), g_ptr_array_ref (kernels) };
  ws_watchdog_send_aside (build_aside, build);
}

cl_kernel
ws_context_get_entry (WsContext *context, const WsKernel *kernel, const char *part, GError **error)
{
  g_autofree char *name = g_strconcat (kernel->name, "_", part, NULL);
  cl_kernel entry = g_hash_table_lookup (context->entries, name);
  cl_int status;

  if (entry != NULL)
    return entry;
  entry = clCreateKernel (find_program (context, kernel), name, &status);
  if (!ws_cl_check (status, "clCreateKernel", error))
    return NULL;
  g_hash_table_insert (context->entries, g_steal_pointer (&name), entry);
  return entry;
}
