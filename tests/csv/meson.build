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
    meson.project_source_root() / 'src' / 'readers' / 'csv',
    cc.cmd_array(),
  ],
  suite: 'csv',
  depends: [cli, reader_modules],
  timeout: 120,
)
