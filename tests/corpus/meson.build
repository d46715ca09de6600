shared_dir = meson.project_source_root() / get_option('shared_dir')

foreach format : formats
  if format['id'] == 'csv'
    continue # It is Tracelane's own, so no other tool has figures for it.
  endif
  test(format['id'], find_program('check-format'),
    args: [shared_dir, cli, format['id']],
    suite: 'corpus',
    env: test_env,
    depends: reader_modules,
    timeout: 600,
  )
endforeach
