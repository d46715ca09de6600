foreach name : ['extract', 'plots', 'tables']
  test(name,
    executable('test-madmpi-' + name, 'test-@0@.c'.format(name), dependencies: log_support_dep),
    suite: 'madmpi',
    env: test_env,
    protocol: 'tap',
    depends: reader_modules,
  )
endforeach
