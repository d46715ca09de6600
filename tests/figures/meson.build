foreach name : ['look', 'palettes']
  test('figures-' + name,
    executable('test-figures-' + name, 'test-@0@.c'.format(name),
      include_directories: '../render',
      link_with: stage_lib,
      dependencies: render_dep,
    ),
    env: test_env,
    protocol: 'tap',
    suite: 'figures',
    timeout: 120,
  )
endforeach

test('figures-cli',
  executable('test-figures-cli', 'test-cli.c', '../cli/harness.c',
    c_args: '-DCLI_PATH="@0@"'.format(cli.full_path()),
    include_directories: '../cli',
    dependencies: [gio_dep, json_dep, render_deps],
  ),
  depends: [cli, reader_modules],
  env: test_env,
  protocol: 'tap',
  suite: 'figures',
  timeout: 180,
)
