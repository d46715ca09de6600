gtk_dep = declare_dependency(
  dependencies: [
    dependency('gtk4', version: '>= 4.8', include_type: 'system'),
    dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  ],
  compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  ],
)

app_lib = static_library('app',
  'tl-application.c',
  'tl-canvas.c',
  'tl-chart-view.c',
  'tl-counter-list.c',
  'tl-dialogs.c',
  'tl-export-dialog.c',
  'tl-filter-view.c',
  'tl-follower.c',
  'tl-history.c',
  'tl-job.c',
  'tl-legend-view.c',
  'tl-log-contents.c',
  'tl-log-view.c',
  'tl-opener.c',
  'tl-overview-view.c',
  'tl-panel-view.c',
  'tl-panel.c',
  'tl-picture.c',
  'tl-plot-view.c',
  'tl-recent.c',
  'tl-search-bar.c',
  'tl-selection-view.c',
  'tl-session-widget.c',
  'tl-session.c',
  'tl-start-page.c',
  'tl-summary-view.c',
  'tl-table-view.c',
  'tl-timeline-gestures.c',
  'tl-timeline-view.c',
  'tl-view-actions.c',
  'tl-view-picker.c',
  'tl-window-log.c',
  'tl-window-open.c',
  'tl-window-reader.c',
  'tl-window.c',
  'tl-workspace.c',
  resources,
  c_args: '-DTL_RESOURCE_PATH="/@0@/"'.format(app_id.replace('.', '/')),
  dependencies: [
    gtk_dep,
    host_dep.partial_dependency(includes: true),
    render_dep.partial_dependency(includes: true),
  ],
)

# Whole, because nothing refers to the resources by name.
app_dep = declare_dependency(
  link_whole: app_lib,
  include_directories: include_directories('.'),
  dependencies: [gtk_dep, host_dep, render_dep],
)

executable('tracelane', 'main.c', dependencies: app_dep, install: true)
