# The template and the translations are updated by tools/messages.
catalogues = i18n.gettext(meson.project_name(), preset: 'glib')[0]
