/* What a window takes from the last one, also of an earlier run. */

#include "app/window/window-private.h"

/* A window too narrow for the panel hides it by itself, which is not the user's choice. */
static void
on_panel_toggled (WsWindow *self)
{
  if (!adw_flap_get_folded (self->flap))
    g_settings_set_boolean (self->settings, "show-panel", adw_flap_get_reveal_flap (self->flap));
}

static void
on_folded (WsWindow *self)
{
  adw_flap_set_reveal_flap (self->flap, !adw_flap_get_folded (self->flap) &&
                                            g_settings_get_boolean (self->settings, "show-panel"));
}

static void
save_size (WsWindow *self)
{
  int width, height;

  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  g_settings_set (self->settings, "window-size", "(ii)", width, height);
  g_settings_set_boolean (self->settings, "window-maximized",
                          gtk_window_is_maximized (GTK_WINDOW (self)));
}

void
ws_window_keep_state (WsWindow *self, GSettings *settings)
{
  int width, height;

  self->settings = g_object_ref (settings);
  g_settings_get (settings, "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size (GTK_WINDOW (self), MAX (width, 1), MAX (height, 1));
  if (g_settings_get_boolean (settings, "window-maximized"))
    gtk_window_maximize (GTK_WINDOW (self));
  g_signal_connect (self, "unrealize", G_CALLBACK (save_size), NULL);

  g_settings_bind (settings, "zoom", self->grid, "zoom", G_SETTINGS_BIND_DEFAULT);

  adw_flap_set_locked (self->flap, TRUE);
  on_folded (self);
  g_signal_connect_swapped (self->flap, "notify::folded", G_CALLBACK (on_folded), self);
  g_signal_connect_swapped (self->flap, "notify::reveal-flap", G_CALLBACK (on_panel_toggled), self);
}
