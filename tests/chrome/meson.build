foreach name : ['container', 'events']
  test('chrome-' + name,
    executable('test-chrome-' + name, 'test-@0@.c'.format(name), dependencies: reader_checks_dep),
    suite: 'chrome',
    env: test_env,
    protocol: 'tap',
    depends: reader_modules,
    timeout: 120,
  )
endforeach

benchmark('chrome-load',
  executable('bench-chrome-load', 'bench-load.c', dependencies: [host_dep, yajl_dep]),
  suite: 'chrome',
  env: {'TRACELANE_READER_PATH': meson.project_build_root() / 'src' / 'readers'},
  depends: reader_modules,
  verbose: true,
  timeout: 900,
)
