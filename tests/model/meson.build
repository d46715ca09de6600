# One source, built as a sound reader and as each kind of module that the registry must skip.
test_modules = []
foreach name, define : {
  'sound': '-DSOUND',
  'other-abi': '-DOTHER_ABI',
  'incomplete': '-DINCOMPLETE',
}
  test_modules += shared_module(name, 'module.c',
    name_prefix: '',
    c_args: define,
    include_directories: [model_inc, readers_inc],
    dependencies: gio_dep,
  )
endforeach

foreach name : ['abi', 'builder', 'extras', 'format', 'host', 'interner', 'table']
  test(name,
    executable('test-model-' + name, 'test-@0@.c'.format(name), dependencies: host_dep),
    suite: 'model',
    env: test_env,
    protocol: 'tap',
    depends: [reader_modules, test_modules],
    timeout: 120,
  )
endforeach
