formats += {
  'id': 'dagger',
  'sources': files(
    'dg-decoder.c',
    'dg-details.c',
    'dg-id.c',
    'dg-log.c',
    'dg-reader.c',
    'dg-views.c',
  ),
  'dependencies': [reader_support_dep],
}
