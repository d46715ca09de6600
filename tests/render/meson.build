stage_lib = static_library('stage', 'stage.c',
  dependencies: [render_dep.partial_dependency(includes: true), gio_dep, render_deps],
)

render_env = test_env
render_env.set('LSAN_OPTIONS',
  'print_suppressions=0:suppressions=@0@/tests/window/leaks.supp'.format(meson.project_source_root()),
)

foreach name : ['arrows', 'charts', 'layout', 'pick', 'text']
  test('render-' + name,
    executable('test-' + name, 'test-' + name + '.c', link_with: stage_lib, dependencies: render_dep),
    env: render_env,
    protocol: 'tap',
    suite: 'render',
  )
endforeach
