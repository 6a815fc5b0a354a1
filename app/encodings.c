/* The table of encodings and their translated descriptions. */

#include "config.h"

#include "app/encodings.h"

#include <glib/gi18n.h>

static const struct {
  const char *name, *script;
} encodings[] = {
  { "UTF-8", N_ ("Unicode") },
  { "Windows-1252", N_ ("Western") },
  { "ISO-8859-1", N_ ("Western") },
  { "ISO-8859-15", N_ ("Western") },
  { "Macintosh", N_ ("Western") },
  { "CP850", N_ ("Western") },
  { "UTF-16LE", N_ ("Unicode") },
  { "UTF-16BE", N_ ("Unicode") },
  { "Windows-1250", N_ ("Central European") },
  { "ISO-8859-2", N_ ("Central European") },
  { "Windows-1251", N_ ("Cyrillic") },
  { "KOI8-R", N_ ("Cyrillic") },
  { "Windows-1253", N_ ("Greek") },
  { "Windows-1254", N_ ("Turkish") },
  { "Windows-1255", N_ ("Hebrew") },
  { "Windows-1256", N_ ("Arabic") },
  { "Windows-1257", N_ ("Baltic") },
  { "Windows-1258", N_ ("Vietnamese") },
  { "Windows-874", N_ ("Thai") },
  { "Windows-31J", N_ ("Japanese") },
  { "EUC-JP", N_ ("Japanese") },
  { "GB18030", N_ ("Simplified Chinese") },
  { "Big5", N_ ("Traditional Chinese") },
  { "CP949", N_ ("Korean") },
};

guint
ws_encodings_get_count (void)
{
  return G_N_ELEMENTS (encodings);
}

const char *
ws_encodings_get_name (guint index)
{
  return encodings[index].name;
}

char *
ws_encodings_describe (guint index)
{
  return g_strdup_printf ("%s (%s)", _ (encodings[index].script), encodings[index].name);
}
