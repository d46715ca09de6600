formats += {
  'id': 'csv',
  'sources': files('csv-heading.c', 'csv-reader.c', 'csv-records.c', 'csv-spans.c', 'csv-times.c'),
  'dependencies': [],
}
