test('dagger',
  executable('test-dagger', 'test-dagger.c', dependencies: reader_checks_dep),
  suite: 'dagger',
  env: test_env,
  protocol: 'tap',
  depends: reader_modules,
  timeout: 120,
)
