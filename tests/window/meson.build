if not get_option('gui')
  subdir_done()
endif

on_own_display = find_program('on-own-display')

stalling_reader = shared_module('stalling', 'stalling-reader.c',
  name_prefix: '',
  include_directories: [model_inc, readers_inc],
  dependencies: gio_dep,
)

window_env = test_env
window_env.append('TRACELANE_READER_PATH', meson.current_build_dir())

window_deps = [app_dep, dependency('gtk4-x11', include_type: 'system')]
window_support = static_library('window-support', 'fixture.c', 'samples.c', 'user.c', 'widgets.c',
  dependencies: [app_dep.partial_dependency(compile_args: true, includes: true), window_deps[1]],
)

foreach name : [
  'access', 'analysis', 'chooser', 'command-line', 'figures', 'files', 'keys', 'locale', 'logs',
  'panes', 'rows', 'saved-views', 'settings', 'sources', 'strain', 'zoom',
]
  env = window_env
  if name in ['chooser', 'locale', 'saved-views']
    # GTK's file chooser leaks through GIO's threads, where no suppression could tell it from us.
    env.set('LSAN_OPTIONS', 'detect_leaks=0')
  endif
  test(name, on_own_display,
    args: executable('test-window-' + name, 'test-@0@.c'.format(name),
      c_args: ['-DAPP_PATH="@0@"'.format(app.full_path()), '-DCLI_PATH="@0@"'.format(cli.full_path())],
      link_with: window_support,
      dependencies: window_deps,
    ),
    suite: 'window',
    env: env,
    protocol: 'tap',
    depends: [app, cli, reader_modules, stalling_reader],
    timeout: 300,
  )
endforeach

benchmark('frames', on_own_display,
  args: executable('bench-window', 'bench-frames.c',
    link_with: window_support,
    dependencies: window_deps,
  ),
  suite: 'window',
  env: {'TRACELANE_READER_PATH': meson.project_build_root() / 'src' / 'readers'},
  depends: reader_modules,
  timeout: 300,
  verbose: true,
)
