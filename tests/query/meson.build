sample_lib = static_library('sample', 'sample.c',
  dependencies: [query_dep.partial_dependency(includes: true), gio_dep],
)

foreach name : ['index', 'raster', 'selection', 'summary', 'zoom']
  test('query-' + name,
    executable('test-' + name, 'test-' + name + '.c', link_with: sample_lib, dependencies: query_dep),
    env: test_env,
    protocol: 'tap',
    suite: 'query',
  )
endforeach
