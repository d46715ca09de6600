foreach name : ['blocks', 'plots', 'timeline']
  test(name,
    executable('test-systemds-' + name, 'test-@0@.c'.format(name), dependencies: log_support_dep),
    suite: 'systemds',
    env: test_env,
    protocol: 'tap',
    depends: reader_modules,
  )
endforeach
