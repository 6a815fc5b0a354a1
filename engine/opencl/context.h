/* A device's OpenCL context and the programs built for it, kept by the hash of each kernel's
 * source. One thread may build while another runs kernels. */

#pragma once

#include "opencl/device.h"
#include "opencl/generate.h"
#include "opencl/status.h"

typedef struct WsContext WsContext;

/* It makes no OpenCL call before the first build. */
WsContext *ws_context_new (WsDevice *device);
WsContext *ws_context_ref (WsContext *context);
void ws_context_unref (WsContext *context);

WsDevice *ws_context_get_device (WsContext *context);

/* NULL before the first build. */
cl_context ws_context_get_handle (WsContext *context);

/* The number of built programs that hold any of `kernels`, an array of WsKernel, and whether they
 * hold them all. */
guint ws_context_count_programs (WsContext *context, const GPtrArray *kernels, gboolean *complete);

/* Builds those that it does not have, as one program. */
gboolean ws_context_build (WsContext *context, const GPtrArray *kernels, GError **error);

/* The same on a thread of its own, unless one is at it already. A failure is left for a later
 * ws_context_build() to meet. */
void ws_context_build_in_background (WsContext *context, GPtrArray *kernels);

/* The entry point NAME_`part` of a built kernel. It is the context's, and for one thread only. */
cl_kernel ws_context_get_entry (WsContext *context, const WsKernel *kernel, const char *part,
                                GError **error);
