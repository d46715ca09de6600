cluster_lib = static_library('cluster', 'cluster.c',
  dependencies: [model_dep.partial_dependency(includes: true), gio_dep],
)

skew_tests = {
  'envelope': executable('test-envelope', 'test-envelope.c', dependencies: analysis_dep),
  'estimate': executable('test-estimate', 'test-estimate.c',
    link_with: cluster_lib,
    dependencies: analysis_dep,
  ),
  'retime': executable('test-retime', 'test-retime.c', dependencies: model_dep),
  'sorter': executable('test-sorter', 'test-sorter.c', '../../src/readers/paraver/prv-sorter.c',
    include_directories: [paraver_inc, readers_inc],
    dependencies: model_dep,
  ),
  'command': executable('test-command', 'test-command.c', '../cli/harness.c',
    c_args: ['-DCLI_PATH="@0@"'.format(cli.full_path()), '-DSHARED_DIR="@0@"'.format(shared_dir)],
    include_directories: include_directories('../cli'),
    dependencies: [gio_dep, json_dep],
  ),
}

foreach name, program : skew_tests
  test('skew-' + name, program,
    depends: name == 'command' ? [cli, reader_modules] : [],
    env: test_env,
    protocol: 'tap',
    suite: 'skew',
    timeout: 300,
  )
endforeach
