cache_support = static_library('cache-support', 'support.c',
  dependencies: [host_dep.partial_dependency(includes: true), query_dep.partial_dependency(includes: true), gio_dep],
)

# test-faults.c stands between the cache and these calls.
wrapped = []
foreach call : ['fallocate64', 'pwrite64', 'fdatasync', 'futimens', 'rename', 'flock', 'g_cancellable_is_cancelled', 'g_cancellable_set_error_if_cancelled']
  wrapped += '-Wl,--wrap=' + call
endforeach

foreach name : ['cancel', 'columns', 'command', 'faults', 'reopening']
  test('cache-' + name,
    executable('test-cache-' + name, 'test-@0@.c'.format(name),
      c_args: '-DCLI_PATH="@0@"'.format(cli.full_path()),
      link_args: name == 'faults' ? wrapped : [],
      link_with: cache_support,
      dependencies: [host_dep, query_dep],
    ),
    depends: [cli, reader_modules],
    env: test_env,
    protocol: 'tap',
    suite: 'cache',
    timeout: 240,
  )
endforeach
