test_env = environment({
  'G_DEBUG': 'gc-friendly',
  'G_SLICE': 'always-malloc',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions="@0@/leaks.supp"'.format(meson.current_source_dir()),
  'TRACELANE_READER_PATH': meson.project_build_root() / 'src' / 'readers',
})

subdir('corpus')
subdir('model')
subdir('taskflow')
subdir('paraver')
subdir('log-support')
subdir('madmpi')
subdir('systemds')
subdir('benchmark')
subdir('query')
subdir('render')
subdir('cli')
subdir('window')
subdir('plots')
subdir('reader-checks')
subdir('chrome')
subdir('csv')
subdir('dagger')
subdir('skew')
subdir('figures')
subdir('cache')
subdir('fuzz')
subdir('install')
subdir('analysis')
