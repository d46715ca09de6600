foreach name : ['export', 'stats']
  test('cli-' + name,
    executable('test-' + name, 'test-' + name + '.c', 'harness.c',
      c_args: '-DCLI_PATH="@0@"'.format(cli.full_path()),
      dependencies: [gio_dep, json_dep, render_deps],
    ),
    depends: [cli, reader_modules],
    env: test_env,
    protocol: 'tap',
    suite: 'cli',
    timeout: 180,
  )
endforeach
