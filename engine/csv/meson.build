# Reading.
engine_sources += files(
  'cells.c',
  'decode.c',
  'dialect.c',
  'field-stream.c',
  'header.c',
  'notices.c',
  'reader.c',
  'record-index.c',
  'survey.c',
  'syntax.c',
  'typing.c',
)

# Writing, and documents.
engine_dependencies += dependency('gio-unix-2.0')
engine_sources += files(
  'document-export.c',
  'document-open.c',
  'document-preview.c',
  'document-save.c',
  'document-sliders.c',
  'document-table.c',
  'document.c',
  'draft.c',
  'examples.c',
  'journal.c',
  'json.c',
  'load.c',
  'recovery.c',
  'replacement.c',
  'row-printer.c',
  'save.c',
  'sidecar-fit.c',
  'sidecar-format.c',
  'sidecar-sheet.c',
  'sidecar.c',
  'writer.c',
)
