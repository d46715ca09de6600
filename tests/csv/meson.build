test('csv',
  executable('test-csv', 'test-csv.c', dependencies: reader_checks_dep),
  suite: 'csv',
  env: test_env,
  protocol: 'tap',
  depends: reader_modules,
)

test('reader-kit', find_program('check-kit'),
  args: [
    meson.project_build_root(),
    files('../../src/readers/csv/csv-reader.c'),
    cc.cmd_array(),
  ],
  suite: 'csv',
  depends: [cli, reader_modules],
  timeout: 120,
)
