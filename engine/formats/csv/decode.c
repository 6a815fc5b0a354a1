/* Refuses what is not text, converts other encodings, and checks UTF-8 on all cores. */

#include "config.h"

#include "formats/csv/decode.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/workers.h"
#include "formats/csv/syntax.h"
#include "formats/source-private.h"

#define SNIFFED_BYTES 4096
#define ASCII_STRIDE 4096
#define PIECE_BYTES ((gsize) 1 << 20)
#define MOST_GROWTH 4 /* of g_convert()'s buffer, which doubles */

typedef struct {
  const char *bytes;
  gsize length;
  gboolean is_invalid;
} Validation;

/* g_utf8_validate_len(), but it passes NULs, and takes ASCII at the speed of memory. */
static gsize
count_valid_bytes (const char *bytes, gsize length)
{
  const char *at = bytes, *end = bytes + length;

  while (at < end) {
    const char *start = at;
    gsize stride = MIN (end - at, ASCII_STRIDE);

    if (*at == '\0')
      at++;
    else if (ws_bytes_are_ascii (at, stride))
      at += stride;
    else if (!g_utf8_validate_len (start, stride, &at) && at == start)
      break;
  }
  return at - bytes;
}

/* Pieces start where a character does. */
static gsize
find_piece (const Validation *validation, guint piece)
{
  const gsize most_trailing_bytes = 3;
  gsize start = piece * PIECE_BYTES;

  if (start == 0 || start >= validation->length)
    return MIN (start, validation->length);
  for (gsize i = 0; i < most_trailing_bytes && (validation->bytes[start] & 0xC0) == 0x80; i++)
    start--;
  return start;
}

static void
validate_piece (gpointer data, guint task, guint worker)
{
  Validation *validation = data;
  gsize start = find_piece (validation, task), length = find_piece (validation, task + 1) - start;

  if (!g_atomic_int_get (&validation->is_invalid) &&
      count_valid_bytes (validation->bytes + start, length) < length)
    g_atomic_int_set (&validation->is_invalid, TRUE);
}

static gboolean
is_valid (const char *bytes, gsize length)
{
  Validation validation = { bytes, length, FALSE };

  ws_workers_run ((length + PIECE_BYTES - 1) / PIECE_BYTES, validate_piece, &validation);
  return !validation.is_invalid;
}

/* Signatures are short enough for a header to start with one, so text is not even asked about. */
static gboolean
check_is_text (const char *bytes, gsize length, GError **error)
{
  g_autofree char *type = NULL;
  g_autofree char *description = NULL;

  length = MIN (length, SNIFFED_BYTES);
  if (memchr (bytes, '\0', length) == NULL && (length < 5 || memcmp (bytes, "%PDF-", 5) != 0))
    return TRUE;
  type = g_content_type_guess (NULL, (const guchar *) bytes, length, NULL);
  if (g_content_type_is_unknown (type) || g_content_type_is_a (type, "text/plain"))
    return TRUE;
  description = g_content_type_get_description (type);
  g_set_error (error, WS_ERROR, WS_FAILED_FORMAT,
               /* Translators: %s is the kind of file, such as "Zip archive". */
               _ ("This is not a text file (%s). Unpack it, or export it as CSV"), description);
  return FALSE;
}

static GBytes *
refuse_line (const char *good_text, gsize length, const char *encoding, GError **error)
{
  /* Translators: %s is an encoding, such as UTF-8. */
  g_set_error (error, WS_ERROR, WS_FAILED_ENCODING, _ ("The text on line %llu is not valid %s"),
               (unsigned long long) ws_csv_count_lines (good_text, length), encoding);
  return NULL;
}

static GBytes *
convert (const char *bytes, gsize length, const char *encoding, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autofree char *text = NULL;
  gsize n_read = 0, n_written = 0;

  if (!ws_memory_check ((guint64) length * MOST_GROWTH, error))
    return NULL;
  text = g_convert (bytes, (gssize) length, "UTF-8", encoding, &n_read, &n_written, &failure);
  if (text != NULL && n_read == length)
    return g_bytes_new_take (g_steal_pointer (&text), n_written);
  if (g_error_matches (failure, G_CONVERT_ERROR, G_CONVERT_ERROR_NO_CONVERSION)) {
    g_set_error (error, WS_ERROR, WS_FAILED_ENCODING, _ ("There is no encoding named “%s”"),
                 encoding);
    return NULL;
  }

  /* Lines can be counted only in the converted text. */
  if (text == NULL)
    text = g_convert (bytes, (gssize) n_read, "UTF-8", encoding, NULL, &n_written, NULL);
  return refuse_line (text, text != NULL ? n_written : 0, encoding, error);
}

GBytes *
ws_decode (GBytes *bytes, const char *encoding, GError **error)
{
  gsize length;
  const char *data = g_bytes_get_data (bytes, &length);
  g_autoptr (GBytes) text = NULL;

  if (length > 0 && !check_is_text (data, length, error))
    return NULL;
  if (ws_encoding_is_utf8 (encoding))
    text = g_bytes_ref (bytes);
  else
    text = convert (length > 0 ? data : "", length, encoding, error);
  if (text == NULL)
    return NULL;

  data = g_bytes_get_data (text, &length);
  if (!is_valid (data, length))
    return refuse_line (data, count_valid_bytes (data, length),
                        encoding != NULL ? encoding : "UTF-8", error);
  return g_steal_pointer (&text);
}
