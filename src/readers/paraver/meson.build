paraver_inc = include_directories('.')
paraver_deps = [dependency('libxml-2.0', include_type: 'system')]
paraver_sources = files(
  'prv-body.c',
  'prv-catalogue.c',
  'prv-cutter-writer.c',
  'prv-defaults.c',
  'prv-event-block.c',
  'prv-event-store.c',
  'prv-event-types.c',
  'prv-event-views.c',
  'prv-facts.c',
  'prv-faults.c',
  'prv-files.c',
  'prv-filter-xml.c',
  'prv-filter.c',
  'prv-header.c',
  'prv-legend.c',
  'prv-measure-views.c',
  'prv-parser.c',
  'prv-pcf.c',
  'prv-read.c',
  'prv-reader.c',
  'prv-retimed-writer.c',
  'prv-row-names.c',
  'prv-rows.c',
  'prv-selection.c',
  'prv-sorter.c',
  'prv-source.c',
  'prv-states.c',
  'prv-timeline.c',
)

formats += {'id': 'paraver', 'sources': paraver_sources, 'dependencies': paraver_deps}
