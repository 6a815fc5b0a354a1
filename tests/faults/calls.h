/* Definitions of OpenCL's calls, which suffer their faults and then go on to the driver. */

#pragma once

#include "layer.h"

#define UNPACK(...) __VA_ARGS__

/* `body` is an expression; the last parameter of those that create something is left out. */
#define DEFINE_CALL(call, parameters, body)                                                        \
  cl_int call parameters                                                                           \
  {                                                                                                \
    Fate fate = layer_enter (#call);                                                               \
                                                                                                   \
    return fate.status != CL_SUCCESS ? fate.status : (body);                                       \
  }

#define DEFINE_CREATION(type, call, parameters, body)                                              \
  type call (UNPACK parameters, cl_int *status)                                                    \
  {                                                                                                \
    cl_int unwanted;                                                                               \
                                                                                                   \
    status = status != NULL ? status : &unwanted;                                                  \
    *status = layer_enter (#call).status;                                                          \
    return *status != CL_SUCCESS ? NULL : (body);                                                  \
  }

/* It takes effect even if it fails, so that a leak is always the program's. */
#define DEFINE_COUNTING(call, type, body)                                                          \
  cl_int call (type object)                                                                        \
  {                                                                                                \
    Fate fate = layer_enter (#call);                                                               \
    cl_int status = (body);                                                                        \
                                                                                                   \
    return fate.status != CL_SUCCESS ? fate.status : status;                                       \
  }

#define INFO size_t size, void *value, size_t *full_size
#define PASS_INFO size, value, full_size
