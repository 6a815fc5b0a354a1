/* In these texts a bar is the caret, and two bars are the ends of a selection. */

#include <string.h>

#include "formula/address.h"
#include "formula/typing.h"

typedef struct {
  const char *marked, *expected;
} Case;

static char *
unmark (const char *marked, WsTextRange *selection)
{
  GString *text = g_string_new (marked);
  guint n_bars = g_string_replace (text, "|", "", 0);

  selection->start = strchr (marked, '|') - marked;
  selection->end = strrchr (marked, '|') - marked - (n_bars - 1);
  return g_string_free (text, FALSE);
}

static void
check (const Case *cases, gsize n_cases, char *(*answer) (const char *, WsTextRange))
{
  for (gsize i = 0; i < n_cases; i++) {
    WsTextRange selection;
    g_autofree char *text = unmark (cases[i].marked, &selection);
    g_autofree char *found = answer (text, selection);

    if (g_strcmp0 (found, cases[i].expected) != 0)
      g_test_message ("In %s", cases[i].marked);
    g_assert_cmpstr (found, ==, cases[i].expected);
  }
}

static char *
describe_references (const char *text, WsTextRange selection)
{
  g_autoptr (GArray) references = ws_typing_list_references (text);
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < references->len; i++) {
    WsTypedReference found = g_array_index (references, WsTypedReference, i);
    g_autofree char *name = ws_typing_name_area (found.area);

    g_string_append_printf (out, "%.*s=%s/%u ", (int) (found.text.end - found.text.start),
                            text + found.text.start, name, found.number);
  }
  return g_strchomp (g_string_free (out, FALSE));
}

static void
test_references (void)
{
  static const Case cases[] = {
    { "=a1+SUM($B$9:b2,A$1,|", "a1=A1/0 $B$9:b2=B2:B9/1 A$1=A1/0" },
    { "=C:D 2:3 E1#|", "C:D=C:D/0 2:3=2:3/1 E1#=E1/2" },
    { "=\"é A1\"&B1&\"C1|", "B1=B1/0" },
    { "=LOG10(§ $ A2|", "A2=A2/0" },
    { "A1|", "" },
  };

  check (cases, G_N_ELEMENTS (cases), describe_references);
}

static char *
find_name (const char *text, WsTextRange caret)
{
  gsize start;

  return ws_typing_find_name (text, caret.end, &start) ? g_strndup (text + start, caret.end - start)
                                                       : NULL;
}

static void
test_name (void)
{
  static const Case cases[] = {
    { "=su|", "su" },      { "=1+IF(A1, norm.s|)", "norm.s" },
    { "=s|u", NULL },      { "=su|(1)", NULL },
    { "=A1:B|", NULL },    { "=A1|", NULL },
    { "=\"su|", NULL },    { "=1e|", NULL },
    { "=$A|", NULL },      { "=TRUE|", NULL },
    { "su|", NULL },       { "|=su", NULL },
    { "=SUM(A:A|", NULL },
  };

  check (cases, G_N_ELEMENTS (cases), find_name);
}

static char *
find_call (const char *text, WsTextRange caret)
{
  guint argument;
  g_autofree char *name = ws_typing_find_call (text, caret.end, &argument);

  return name != NULL ? g_strdup_printf ("%s %u", name, argument) : NULL;
}

static void
test_call (void)
{
  static const Case cases[] = {
    { "=sum (|", "SUM 0" },
    { "=IF(A1;ROUND(B1,2),|)", "IF 2" },
    { "=IF(A1,ROUND(B1,|2),3)", "ROUND 1" },
    { "=IF(\"a,(\",(1+|", "IF 1" },
    { "=IF(1,\"a,b|", "IF 1" },
    { "=INDEX({1,2;3,4},|", "INDEX 1" },
    { "=SUM|(1)", NULL },
    { "=SUM(1))|", NULL },
    { "SUM(|", NULL },
  };

  check (cases, G_N_ELEMENTS (cases), find_call);
}

static char *
expect_reference (const char *text, WsTextRange selection)
{
  return ws_typing_expects_reference (text, selection) ? g_strdup ("yes") : NULL;
}

static void
test_expects_reference (void)
{
  static const Case cases[] = {
    { "=|", "yes" },    { "=A1* |", "yes" },  { "=SUM(|)", "yes" },     { "=IF(1,|,2)", "yes" },
    { "=A1:|", "yes" }, { "=|A1|+2", "yes" }, { "=|A|1+2", NULL },      { "=A1|", NULL },
    { "=5%|", NULL },   { "=1+|2", NULL },    { "=\"a+|", NULL },       { "=1<|>2", NULL },
    { "|=", NULL },     { "1+|", NULL },      { "=SUM(A1:A2)|", NULL }, { "|", NULL },
  };

  check (cases, G_N_ELEMENTS (cases), expect_reference);
}

static char *
cycle_anchors (const char *text, WsTextRange range)
{
  g_autofree char *cycled = ws_typing_cycle_anchors (text, &range);

  return cycled != NULL
             ? g_strdup_printf ("%.*s%s%s", (int) range.start, text, cycled, text + range.end)
             : NULL;
}

static void
test_anchors (void)
{
  static const Case cases[] = {
    { "=b2|+1", "=$B$2+1" },
    { "=$B|$2", "=B$2" },
    { "=|B$2", "=$B2" },
    { "=A1+$B2|", "=A1+B2" },
    { "=SUM(C9:A|1", "=SUM($C$9:$A$1" },
    { "=A:B|", "=$A:$B" },
    { "=$A:$B|", "=A:B" },
    { "=1:2|", "=$1:$2" },
    { "=$1:$2|", "=1:2" },
    { "=A1#|", "=$A$1#" },
    { "=|A1 + B$1|+C1", "=$A$1 + $B$1+C1" },
    { "=A1+2|", NULL },
    { "=\"A1|\"", NULL },
  };

  check (cases, G_N_ELEMENTS (cases), cycle_anchors);
}

static char *
close_parentheses (const char *text, WsTextRange caret)
{
  return ws_typing_close (text);
}

static void
test_close (void)
{
  static const Case cases[] = {
    { "=ABS((1+SUM(A1)|", "=ABS((1+SUM(A1)))" },
    { "=LEN(\"(\")|", "=LEN(\"(\")" },
    { "sad :(|", "sad :(" },
  };

  check (cases, G_N_ELEMENTS (cases), close_parentheses);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/typing/references", test_references);
  g_test_add_func ("/typing/name", test_name);
  g_test_add_func ("/typing/call", test_call);
  g_test_add_func ("/typing/expects-reference", test_expects_reference);
  g_test_add_func ("/typing/anchors", test_anchors);
  g_test_add_func ("/typing/close", test_close);
  return g_test_run ();
}
