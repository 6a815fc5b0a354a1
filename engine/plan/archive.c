/* Most fields of an instruction or an operand are zero. So an array is kept as its length, and then
 * for each 32 words a mask of those that are not zero, followed by those. */

#include "plan/archive.h"

#include <string.h>

#define MAX_WORDS (64 << 20)
#define MASK_WORDS 32

/* Each text is compared with those before it. */
#define MAX_TEXTS 32

/* A constant whose id lasts only as long as the pool of computed strings. */
typedef struct {
  guint value;
  guint source;      /* of a folded text: the constant that it is made from */
  const char *bytes; /* of any other; else NULL */
} Text;

typedef struct {
  guint32 kind, first_text, end_text;
} Header;

#define HEADER_WORDS (sizeof (Header) / sizeof (guint32))

struct WsArchive {
  GArray *words;        /* guint32 */
  GHashTable *elements; /* the codes that operands point to, each once */
  GArray *texts;
  GStringChunk *bytes;
};

WsArchive *
ws_archive_new (void)
{
  WsArchive *archive = g_new (WsArchive, 1);

  archive->words = g_array_new (FALSE, FALSE, sizeof (guint32));
  archive->elements = g_hash_table_new_full ((GHashFunc) ws_code_hash, (GEqualFunc) ws_code_equal,
                                             (GDestroyNotify) ws_code_unref, NULL);
  archive->texts = g_array_new (FALSE, FALSE, sizeof (Text));
  archive->bytes = g_string_chunk_new (1024);
  g_array_set_size (archive->words, 1);
  return archive;
}

void
ws_archive_free (WsArchive *archive)
{
  g_array_unref (archive->words);
  g_hash_table_unref (archive->elements);
  g_array_unref (archive->texts);
  g_string_chunk_free (archive->bytes);
  g_free (archive);
}

static gboolean
is_text (const WsInstruction *instruction)
{
  return instruction->opcode == WS_CODE_CONSTANT && ws_is_text (instruction->constant);
}

/* Elements are kept as they are, so they can have no texts. */
static gboolean
is_lasting (const WsCode *code, guint max_texts)
{
  guint n_texts = 0;

  for (guint i = 0; i < code->instructions->len; i++) {
    const WsFunction *function = ws_code_at (code, i)->function;

    /* The id of one of WS_WORDS looks like a text's, and is none. */
    if (function != NULL && strchr (function->signature, 'w') != NULL)
      return FALSE;
    n_texts += is_text (ws_code_at (code, i));
  }
  for (guint i = 0; i < code->operands->len; i++) {
    const WsCode *element = g_array_index (code->operands, WsOperand, i).element;

    if (element != NULL && !is_lasting (element, 0))
      return FALSE;
  }
  return n_texts <= max_texts && !code->is_volatile && !code->is_dynamic;
}

/* The id of a folded text is never that of one which a formula spells. */
static Text
describe_text (WsArchive *archive, guint first_text, const WsCode *code, guint value,
               WsTexts *texts)
{
  WsValue id = ws_code_at (code, value)->constant;
  WsText text;

  for (guint i = archive->texts->len; i-- > first_text;) {
    const Text *earlier = &g_array_index (archive->texts, Text, i);

    if (earlier->bytes != NULL &&
        ws_texts_coerce (texts, WS_TO_FOLDED, ws_code_at (code, earlier->value)->constant) == id)
      return (Text){ .value = value, .source = earlier->value };
  }
  text = ws_texts_get (texts, id);
  return (Text){ .value = value,
                 .bytes = g_string_chunk_insert_len (archive->bytes, text.bytes, text.length) };
}

static void
restore_text (const Text *text, WsTexts *texts, WsCode *code)
{
  g_array_index (code->instructions, WsInstruction, text->value).constant =
      text->bytes != NULL
          ? ws_texts_intern (texts, text->bytes, strlen (text->bytes))
          : ws_texts_coerce (texts, WS_TO_FOLDED, ws_code_at (code, text->source)->constant);
}

static void
share_elements (WsArchive *archive, WsCode *code)
{
  for (guint i = 0; i < code->operands->len; i++) {
    WsCode **element = &g_array_index (code->operands, WsOperand, i).element;
    WsCode *known = *element != NULL ? g_hash_table_lookup (archive->elements, *element) : NULL;

    if (known != NULL) {
      ws_code_ref (known);
      ws_code_unref (*element);
      *element = known;
    } else if (*element != NULL) {
      g_hash_table_add (archive->elements, ws_code_ref (*element));
    }
  }
}

/* What lies between fields does no harm, but it takes room, and memory checkers object to it. */
static void
clear_padding (WsCode *code)
{
#if __has_builtin(__builtin_clear_padding)
  for (guint i = 0; i < code->instructions->len; i++)
    __builtin_clear_padding (&g_array_index (code->instructions, WsInstruction, i));
  for (guint i = 0; i < code->operands->len; i++)
    __builtin_clear_padding (&g_array_index (code->operands, WsOperand, i));
  for (guint i = 0; i < code->reads->len; i++)
    __builtin_clear_padding (&g_array_index (code->reads, WsRead, i));
#endif
}

static gsize
count_words (GArray *array)
{
  return (gsize) array->len * g_array_get_element_size (array) / sizeof (guint32);
}

static void
pack (GArray *words, GArray *array)
{
  gsize n_words = count_words (array);
  guint start = words->len;
  guint32 *out;

  g_array_set_size (words, start + n_words + n_words / MASK_WORDS + 2);
  out = &g_array_index (words, guint32, start);
  *out++ = array->len;
  for (gsize first = 0; first < n_words; first += MASK_WORDS) {
    guint32 mask = 0, *mask_out = out++;

    for (gsize i = 0; i < MIN (n_words - first, MASK_WORDS); i++) {
      guint32 word;

      memcpy (&word, array->data + (first + i) * sizeof word, sizeof word);
      mask |= (guint32) (word != 0) << i;
      *out = word;
      out += word != 0;
    }
    *mask_out = mask;
  }
  g_array_set_size (words, out - (guint32 *) words->data);
}

static const guint32 *
unpack (const guint32 *in, GArray *array)
{
  gsize n_words = count_words (g_array_set_size (array, *in++));

  if (n_words > 0)
    memset (array->data, 0, n_words * sizeof *in);
  for (gsize first = 0; first < n_words; first += MASK_WORDS) {
    for (guint32 mask = *in++; mask != 0; mask &= mask - 1)
      memcpy (array->data + (first + __builtin_ctz (mask)) * sizeof *in, in++, sizeof *in);
  }
  return in;
}

guint
ws_archive_add (WsArchive *archive, WsCode *code, WsTexts *texts)
{
  guint place = archive->words->len;
  Header header = { .kind = code->kind, .first_text = archive->texts->len };

  if (place > MAX_WORDS || !is_lasting (code, MAX_TEXTS) || !ws_texts_check (texts, NULL))
    return 0;
  for (guint i = 0; i < code->instructions->len; i++) {
    if (is_text (ws_code_at (code, i))) {
      Text text = describe_text (archive, header.first_text, code, i, texts);

      g_array_append_val (archive->texts, text);
    }
  }
  header.end_text = archive->texts->len;
  share_elements (archive, code);
  clear_padding (code);
  g_array_append_vals (archive->words, &header, HEADER_WORDS);
  pack (archive->words, code->instructions);
  pack (archive->words, code->operands);
  pack (archive->words, code->stores);
  pack (archive->words, code->reads);
  return place;
}

void
ws_archive_restore (const WsArchive *archive, guint place, WsTexts *texts, WsCode *code)
{
  const guint32 *in = &g_array_index (archive->words, guint32, place);
  Header header;

  memcpy (&header, in, sizeof header);
  ws_code_reset (code);
  code->kind = header.kind;
  in = unpack (in + HEADER_WORDS, code->instructions);
  in = unpack (in, code->operands);
  in = unpack (in, code->stores);
  unpack (in, code->reads);
  for (guint i = header.first_text; i < header.end_text; i++)
    restore_text (&g_array_index (archive->texts, Text, i), texts, code);
  for (guint i = 0; i < code->operands->len; i++) {
    WsCode *element = g_array_index (code->operands, WsOperand, i).element;

    if (element != NULL)
      ws_code_ref (element);
  }
}
