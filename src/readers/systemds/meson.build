formats += {
  'id': 'systemds',
  'sources': files(
    'sds-blocks.c',
    'sds-compare.c',
    'sds-figure.c',
    'sds-hitters.c',
    'sds-instructions.c',
    'sds-plots.c',
    'sds-reader.c',
    'sds-run.c',
    'sds-tables.c',
    'sds-text.c',
    'sds-timeline.c',
    'sds-totals.c',
  ),
  'dependencies': [reader_support_dep, math_dep],
}
