taskflow_support = static_library('taskflow-support', 'support.c',
  dependencies: host_dep.partial_dependency(compile_args: true, includes: true),
)

foreach name : ['binary', 'damage', 'json', 'recorded']
  test(name,
    executable('test-taskflow-' + name, 'test-@0@.c'.format(name),
      link_with: taskflow_support,
      dependencies: [host_dep, dependency('libarchive', include_type: 'system')],
    ),
    suite: 'taskflow',
    env: test_env,
    protocol: 'tap',
    depends: reader_modules,
    timeout: 120,
  )
endforeach
