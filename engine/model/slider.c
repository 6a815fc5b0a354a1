#include "config.h"

#include "model/slider.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "edit/follow.h"

#define LEAST_STEPS 100
#define HALF_YEAR_DAYS 183
#define MAX_LABEL_CHARACTERS 60

/* Beyond this a range cannot be doubled and rounded, or its ends subtracted. */
#define LARGEST_END 1e300

struct _WsSlider {
  GObject parent_instance;

  WsModel *model;
  int column;
  WsRow row;
  gboolean is_gone;
  guint last_step; /* of the history that had the cell, if it is gone */

  WsSliderRange range;
  double value; /* as it was last seen */
  gboolean is_editing;
  gboolean made_last_step;
};

G_DEFINE_FINAL_TYPE (WsSlider, ws_slider, G_TYPE_OBJECT)

static const WsSheetColumn *
get_column (WsSlider *self)
{
  return ws_sheet_get_column (ws_model_get_sheet (self->model), self->column);
}

/* The least of 1, 2, 5, 10, 20 and so on that is no less than a positive number. */
static double
round_up (double number)
{
  double unit = pow (10, floor (log10 (number)));
  double digit = number / unit * (1 - 1e-12);

  return unit * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

static double
find_step (WsSliderRange range)
{
  return range.step > 0 ? range.step
                        : pow (10, floor (log10 ((range.high - range.low) / LEAST_STEPS) + 1e-9));
}

static WsSliderRange
suggest_range (double value, WsNumberStyle style)
{
  double end = round_up (2 * CLAMP (fabs (value), 1 / LARGEST_END, LARGEST_END / 10));
  /* A count stays whole. */
  double step = value == floor (value) && end >= 10 && end < LEAST_STEPS ? 1 : 0;

  if ((style == WS_STYLE_DATE || style == WS_STYLE_DATE_TIME) && value >= 1 && value < G_MAXINT)
    return (WsSliderRange){ MAX (floor (value) - HALF_YEAR_DAYS, 1), floor (value) + HALF_YEAR_DAYS,
                            1 };
  if (value == 0)
    return (WsSliderRange){ -1, 1, 0 };
  return value > 0 ? (WsSliderRange){ 0, end, step } : (WsSliderRange){ -end, 0, step };
}

static void
take_in_value (WsSlider *self)
{
  double value;

  if (!ws_slider_get_value (self, &value) || value == self->value)
    return;
  self->value = value;
  if (!self->is_editing && (value < self->range.low || value > self->range.high)) {
    WsSliderRange about = suggest_range (value, get_column (self)->format.style);

    if (value < self->range.low)
      self->range.low = MIN (about.low, self->range.low);
    else
      self->range.high = MAX (about.high, self->range.high);
  }
}

static void
ws_slider_finalize (GObject *object)
{
  g_object_unref (WS_SLIDER (object)->model);
  G_OBJECT_CLASS (ws_slider_parent_class)->finalize (object);
}

static void
ws_slider_class_init (WsSliderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ws_slider_finalize;
  g_signal_new ("changed", WS_TYPE_SLIDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
ws_slider_init (WsSlider *self)
{
}

static WsSlider *
create (WsModel *model, int column, WsRow row)
{
  WsSlider *self = g_object_new (WS_TYPE_SLIDER, NULL);

  self->model = g_object_ref (model);
  self->column = column;
  self->row = row;
  return self;
}

WsSlider *
ws_slider_new (WsModel *model, int column, WsRow row, GError **error)
{
  g_autoptr (WsSlider) self = create (model, column, row);

  if (!ws_slider_get_value (self, &self->value)) {
    g_set_error_literal (error, WS_ERROR, WS_FAILED_SYNTAX,
                         _ ("A slider needs a cell that holds a number, not a formula or text"));
    return NULL;
  }
  self->range = suggest_range (self->value, get_column (self)->format.style);
  return g_steal_pointer (&self);
}

WsSlider *
ws_slider_copy (WsSlider *self, WsModel *model)
{
  WsSlider *copy = self->is_gone ? NULL : create (model, self->column, self->row);

  if (copy != NULL) {
    copy->range = self->range;
    copy->value = self->value;
    take_in_value (copy);
  }
  return copy;
}

WsArea
ws_slider_get_cell (WsSlider *self)
{
  return (WsArea){ self->column, self->column + 1, { self->row, self->row + 1 } };
}

gboolean
ws_slider_is_gone (WsSlider *self)
{
  return self->is_gone;
}

static WsValue
get_input (const WsSheet *sheet, int column, WsRow row)
{
  return column >= 0 && row >= 0 ? ws_column_get (ws_sheet_get_column (sheet, column)->inputs, row)
                                 : WS_BLANK;
}

char *
ws_slider_dup_label (WsSlider *self)
{
  const WsSheet *sheet = ws_model_get_sheet (self->model);
  WsValue left = get_input (sheet, self->column - 1, self->row);
  WsValue above = get_input (sheet, self->column, self->row - 1);
  /* In a list of settings, the text above the first is the list's heading. */
  gboolean is_listed = ws_is_number (get_input (sheet, self->column, self->row + 1));
  WsValue label = ws_is_text (left) && (is_listed || !ws_is_text (above)) ? left : above;
  g_autofree char *start = NULL;
  WsText text;

  if (!ws_is_text (label))
    return NULL;
  text = ws_strings_get (ws_sheet_get_strings (sheet), label);
  start = g_utf8_make_valid (text.bytes, MIN (text.length, MAX_LABEL_CHARACTERS * 4));
  if (*g_strstrip (g_strdelimit (start, "\r\n\t", ' ')) == '\0')
    return NULL;
  return g_utf8_substring (start, 0, MIN (g_utf8_strlen (start, -1), MAX_LABEL_CHARACTERS));
}

gboolean
ws_slider_get_value (WsSlider *self, double *value)
{
  WsValue input = self->is_gone ? WS_BLANK : ws_column_get (get_column (self)->inputs, self->row);

  *value = ws_is_number (input) ? ws_real_of (input) : 0;
  return ws_is_number (input);
}

gboolean
ws_slider_drag (WsSlider *self, double value, GError **error)
{
  double step = find_step (self->range);
  double snapped = CLAMP (round (value / step) * step, self->range.low, self->range.high);
  /* The ends can be reached, even if they lie between steps. */
  double number = value <= self->range.low    ? self->range.low
                  : value >= self->range.high ? self->range.high
                                              : snapped;
  g_autofree char *input = ws_slider_print (self, number, FALSE);
  g_autofree char *present = ws_slider_print (self, self->value, FALSE);
  GVariant *command;
  gboolean done;

  /* A slow edit that is under way may yet move the cell. */
  if (!ws_slider_get_value (self, &number) || g_str_equal (input, present) ||
      ws_model_is_editing (self->model))
    return TRUE;
  command = ws_command_set (ws_slider_get_cell (self), input);
  self->is_editing = TRUE;
  ws_model_hold_steady (self->model);
  done = self->made_last_step ? ws_model_amend (self->model, command, error)
                              : ws_model_apply (self->model, command, error);
  self->is_editing = FALSE;
  return done;
}

void
ws_slider_release (WsSlider *self)
{
  self->made_last_step = FALSE;
}

WsSliderRange
ws_slider_get_range (WsSlider *self)
{
  return (WsSliderRange){ self->range.low, self->range.high, find_step (self->range) };
}

static const char *
find_fault (WsSliderRange range)
{
  if (!(fabs (range.low) <= LARGEST_END && fabs (range.high) <= LARGEST_END))
    return _ ("The range is too wide");
  if (range.high - range.low < 1 / LARGEST_END)
    return _ ("The maximum must be greater than the minimum");
  if (!(range.step >= 0 && range.step <= range.high - range.low))
    return _ ("The step must be positive, and fit between the minimum and the maximum");
  return NULL;
}

gboolean
ws_slider_set_range (WsSlider *self, WsSliderRange range, GError **error)
{
  const char *fault = find_fault (range);

  if (fault != NULL) {
    g_set_error_literal (error, WS_ERROR, WS_FAILED_SYNTAX, fault);
    return FALSE;
  }
  self->range = range;
  g_signal_emit_by_name (self, "changed");
  return TRUE;
}

char *
ws_slider_print (WsSlider *self, double number, gboolean is_step)
{
  WsColumnFormat format = get_column (self)->format;
  GString *text = g_string_new (NULL);

  if (is_step)
    format.style = WS_STYLE_GENERAL;
  /* Adding zero takes the sign off -0. */
  ws_field_write (text, &format, ws_number (number + 0.0), (WsText){ "", 0 });
  return g_string_free (text, FALSE);
}

gboolean
ws_slider_parse (WsSlider *self, const char *text, double *number, GError **error)
{
  WsValue value = ws_field_read (&get_column (self)->format, text, strlen (text),
                                 ws_sheet_get_strings (ws_model_get_sheet (self->model)));

  if (!ws_is_number (value)) {
    g_set_error (error, WS_ERROR, WS_FAILED_SYNTAX, _ ("“%s” is not a number"), text);
    return FALSE;
  }
  *number = ws_real_of (value);
  return TRUE;
}

gboolean
ws_slider_follow (WsSlider *self, const WsHistoryMove *move)
{
  self->made_last_step = self->is_editing;
  if (!self->is_gone) {
    self->is_gone = !ws_command_follow_cell (move->command, move->step < move->step_before,
                                             &self->column, &self->row);
    self->last_step = move->step_before;
  } else if (move->is_new && move->step <= self->last_step) {
    return FALSE;
  } else {
    self->is_gone = move->step != self->last_step;
  }
  take_in_value (self);
  g_signal_emit_by_name (self, "changed");
  return TRUE;
}
