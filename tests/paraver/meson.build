paraver_fixture = static_library('paraver-fixture', 'fixture.c',
  dependencies: [host_dep.partial_dependency(includes: true), gio_dep],
)

foreach name : ['chunks', 'events', 'files', 'filter', 'header', 'lines', 'measures', 'states']
  # This one calls the reader directly, to choose where the chunks split.
  direct = name == 'chunks'

  test('paraver-' + name,
    executable('test-paraver-' + name, 'test-@0@.c'.format(name),
      direct ? paraver_sources : [],
      include_directories: direct ? paraver_inc : [],
      link_with: paraver_fixture,
      dependencies: [host_dep, direct ? paraver_deps : []],
    ),
    env: test_env,
    protocol: 'tap',
    depends: reader_modules,
    suite: 'paraver',
  )
endforeach
