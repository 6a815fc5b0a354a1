/* A list of commands that is being put together, to become one step. */

#pragma once

#include "edit/command.h"

static inline GPtrArray *
ws_commands_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);
}

/* It consumes a floating `command`. */
static inline void
ws_commands_add (GPtrArray *commands, GVariant *command)
{
  g_ptr_array_add (commands, g_variant_ref_sink (command));
}

/* Their batch, or NULL if there is none. */
static inline GVariant *
ws_commands_join (const GPtrArray *commands)
{
  return commands->len > 0 ? ws_command_batch ((GVariant **) commands->pdata, commands->len) : NULL;
}
