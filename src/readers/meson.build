readers_inc = include_directories('.')

host_lib = static_library('host',
  'tl-copy.c',
  'tl-folder.c',
  'tl-input.c',
  'tl-loader.c',
  'tl-pairing.c',
  'tl-registry.c',
  'tl-trace-cache.c',
  dependencies: [
    model_dep.partial_dependency(includes: true),
    gio_dep,
    dependency('dl'),
    dependency('gmodule-no-export-2.0', include_type: 'system'),
    dependency('libarchive', include_type: 'system'),
  ],
)

# A program that loads readers exports the functions that they call.
host_dep = declare_dependency(
  link_whole: host_lib,
  link_args: '-Wl,--export-dynamic',
  include_directories: readers_inc,
  dependencies: model_dep,
)

install_headers('tracelane/reader.h', subdir: 'tracelane')

subdir('support')

# Each format's folder adds its id, sources and dependencies to this list.
formats = []
subdir('chrome')
subdir('csv')
subdir('dagger')
subdir('madmpi')
subdir('paraver')
subdir('systemds')
subdir('taskflow')

# The modules are all built here, in one folder, as they are installed.
reader_modules = []
foreach format : formats
  reader_modules += shared_module(format['id'], format['sources'],
    name_prefix: '',
    include_directories: model_inc,
    dependencies: [gio_dep, format['dependencies']],
    install: true,
    install_dir: reader_dir,
  )
endforeach

import('pkgconfig').generate(
  name: 'tracelane-reader',
  description: 'Headers for writing a reader for Tracelane',
  requires: 'gio-2.0 >= 2.74',
  variables: ['readerdir=' + '${prefix}' / get_option('libdir') / 'tracelane' / 'readers'],
)
