stage_lib = static_library('stage', 'stage.c',
  dependencies: [render_dep.partial_dependency(includes: true), gio_dep, render_deps],
)

foreach name : ['arrows', 'charts', 'layout', 'pick', 'text']
  test('render-' + name,
    executable('test-' + name, 'test-' + name + '.c', link_with: stage_lib, dependencies: render_dep),
    env: test_env,
    protocol: 'tap',
    suite: 'render',
  )
endforeach
