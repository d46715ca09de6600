formats += {
  'id': 'csv',
  'sources': files('csv-reader.c'),
  'dependencies': [],
}
