/* One built program, from source or from the disk cache. Any thread may hold it. */

#pragma once

#include "opencl/device.h"
#include "opencl/generate.h"
#include "opencl/status.h"

typedef struct {
  cl_program handle;
  GStrv keys; /* of its kernels, in the disk cache */
  char *log;
} WsProgram;

/* The key of a kernel on that device. It makes no OpenCL call. */
char *ws_program_make_key (const WsDevice *device, const WsKernel *kernel);

/* `log` receives what the compiler said, also if it fails; or NULL if it was never reached. The
 * caller sets the keys. */
WsProgram *ws_program_build (cl_context context, const WsDevice *device, const char *source,
                             char **log, GError **error);

/* NULL if the cache has none that the driver accepts. */
WsProgram *ws_program_load (cl_context context, const WsDevice *device, const char *key);

/* On PoCL this takes about as long as building. */
void ws_program_save (const WsProgram *program);

WsProgram *ws_program_ref (WsProgram *program);
void ws_program_unref (WsProgram *program);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsProgram, ws_program_unref)
