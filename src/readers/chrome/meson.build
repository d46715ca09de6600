formats += {
  'id': 'chrome',
  'sources': files(
    'ch-args.c',
    'ch-async.c',
    'ch-collect.c',
    'ch-counters.c',
    'ch-decoder.c',
    'ch-details.c',
    'ch-flows.c',
    'ch-labels.c',
    'ch-reader.c',
    'ch-recording.c',
    'ch-threads.c',
    'ch-tracks.c',
  ),
  'dependencies': [reader_support_dep],
}
