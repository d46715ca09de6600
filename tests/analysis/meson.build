foreach name : ['diff', 'path']
  test('analysis-' + name,
    executable('test-' + name, 'test-' + name + '.c', link_with: sample_lib, dependencies: analysis_dep),
    env: test_env,
    protocol: 'tap',
    suite: 'analysis',
  )
endforeach

test('analysis-commands',
  executable('test-commands', 'test-commands.c', '../cli/harness.c',
    c_args: ['-DCLI_PATH="@0@"'.format(cli.full_path()), '-DSHARED_DIR="@0@"'.format(shared_dir)],
    dependencies: [gio_dep, json_dep],
  ),
  depends: [cli, reader_modules],
  env: test_env,
  protocol: 'tap',
  suite: 'analysis',
  timeout: 180,
)

test('analysis-terms',
  executable('test-terms', 'test-terms.c', link_with: cluster_lib,
    dependencies: [analysis_dep, host_dep],
  ),
  depends: reader_modules,
  env: test_env,
  protocol: 'tap',
  suite: 'analysis',
)
