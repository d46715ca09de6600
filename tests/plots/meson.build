# A reader with a plot of every type, so that these tests depend on no format.
sample_reader = shared_module('sample', 'sample-reader.c',
  name_prefix: '',
  include_directories: [model_inc, readers_inc],
  dependencies: [gio_dep, math_dep],
)

foreach name : ['axis', 'overlay', 'paint', 'shapes']
  test('plots-' + name,
    executable('test-plots-' + name, 'test-@0@.c'.format(name), dependencies: render_dep),
    env: test_env,
    protocol: 'tap',
    suite: 'plots',
    timeout: 120,
  )
endforeach

test('plots-cli',
  executable('test-plots-cli', 'test-cli.c', '../cli/harness.c',
    c_args: [
      '-DCLI_PATH="@0@"'.format(cli.full_path()),
      '-DSAMPLE_READER_DIR="@0@"'.format(meson.current_build_dir()),
    ],
    include_directories: '../cli',
    dependencies: [gio_dep, json_dep, render_deps],
  ),
  depends: [cli, reader_modules, sample_reader],
  env: test_env,
  protocol: 'tap',
  suite: 'plots',
  timeout: 180,
)
