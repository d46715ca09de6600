formats += {
  'id': 'madmpi',
  'sources': files(
    'mad-curves.c',
    'mad-extract.c',
    'mad-family.c',
    'mad-layout.c',
    'mad-overlap.c',
    'mad-parser.c',
    'mad-plots.c',
    'mad-reader.c',
    'mad-results.c',
    'mad-tables.c',
  ),
  'dependencies': [reader_support_dep, math_dep],
}
