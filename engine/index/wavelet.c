/* Each level holds one bit of every number, from the highest down. Those with a 0 come first in the
 * next level, and both kinds keep their order, so a stretch becomes one stretch for each kind. */

#include "index/wavelet.h"

#include <string.h>

#include "base/memory.h"
#include "index/bit-counts.h"

#define WORD_BITS WS_COUNTED_BITS

struct WsWavelet {
  int n_levels;
  gsize n_words;              /* in a level */
  guint32 n_zeros[WORD_BITS]; /* by level, which is the number of its bit */
  WsCountedBits *words;
};

/* Returns how many have a 0. */
static guint32
fill_level (WsCountedBits *words, int level, guint32 *numbers, guint32 *ones, guint32 count)
{
  guint32 n_ones = 0;

  for (guint32 first = 0; first <= count; first += WORD_BITS) {
    WsCountedBits word = { 0, n_ones };

    for (guint32 i = first; i < MIN (first + WORD_BITS, count); i++) {
      guint32 number = numbers[i], bit = number >> level & 1;

      word.bits |= bit << (i - first);
      ones[n_ones] = numbers[i - n_ones] = number;
      n_ones += bit;
    }
    words[first / WORD_BITS] = word;
  }
  memcpy (numbers + count - n_ones, ones, n_ones * sizeof *ones);
  return count - n_ones;
}

WsWavelet *
ws_wavelet_new (const guint32 *numbers, guint32 count)
{
  WsWavelet *wavelet = g_new0 (WsWavelet, 1);
  g_autofree guint32 *dealt = ws_memory_new_large ((2 * (gsize) count + 1) * sizeof (guint32));
  guint32 all_bits = 0;

  for (guint32 i = 0; i < count; i++)
    all_bits |= dealt[i] = numbers[i];
  wavelet->n_levels = (int) g_bit_storage (all_bits);
  wavelet->n_words = count / WORD_BITS + 1;
  wavelet->words =
      ws_memory_new_large (wavelet->n_levels * wavelet->n_words * sizeof (WsCountedBits));
  for (int level = wavelet->n_levels; level-- > 0;)
    wavelet->n_zeros[level] =
        fill_level (wavelet->words + level * wavelet->n_words, level, dealt, dealt + count, count);
  return wavelet;
}

void
ws_wavelet_free (WsWavelet *wavelet)
{
  g_free (wavelet->words);
  g_free (wavelet);
}

static inline void
descend (const WsCountedBits *words, guint32 n_zeros, int level, WsWaveletQuestion *question)
{
  guint32 first = question->first, end = question->end;
  guint32 before = ws_count_ones_before (words, first), through = ws_count_ones_before (words, end);
  guint32 is_one = -(question->limit >> level & 1);

  question->count += (end - first - (through - before)) & is_one;
  question->first = ((n_zeros + before) & is_one) | ((first - before) & ~is_one);
  question->end = ((n_zeros + through) & is_one) | ((end - through) & ~is_one);
}

void
ws_wavelet_count_below (const WsWavelet *wavelet, WsWaveletQuestion *questions, int count)
{
  for (WsWaveletQuestion *question = questions; question < questions + count; question++) {
    gboolean takes_all = (guint64) question->limit >> wavelet->n_levels != 0;

    question->count = takes_all ? question->end - question->first : 0;
    question->limit = takes_all ? 0 : question->limit;
  }
  for (int level = wavelet->n_levels; level-- > 0;) {
    const WsCountedBits *words = wavelet->words + level * wavelet->n_words;
    guint32 n_zeros = wavelet->n_zeros[level];

    for (int i = 0; i < count; i++)
      descend (words, n_zeros, level, &questions[i]);
  }
}

guint32
ws_wavelet_select (const WsWavelet *wavelet, guint32 first, guint32 end, guint32 n_smaller)
{
  guint32 number = 0;

  for (int level = wavelet->n_levels; level-- > 0;) {
    const WsCountedBits *words = wavelet->words + level * wavelet->n_words;
    guint32 before = ws_count_ones_before (words, first),
            through = ws_count_ones_before (words, end);
    guint32 n_low = end - first - (through - before), bit = n_smaller >= n_low;

    first = bit ? wavelet->n_zeros[level] + before : first - before;
    end = bit ? wavelet->n_zeros[level] + through : end - through;
    n_smaller -= bit * n_low;
    number |= bit << level;
  }
  return number;
}
