# What several readers share. Each links its own copy, of the parts that it calls.
yajl_dep = dependency('yajl', include_type: 'system')

reader_support_dep = declare_dependency(
  link_with: static_library('reader-support',
    'rs-array.c',
    'rs-columns.c',
    'rs-decimal.c',
    'rs-json.c',
    'rs-lines.c',
    include_directories: [model_inc, readers_inc],
    dependencies: [gio_dep, yajl_dep],
    pic: true,
  ),
  include_directories: include_directories('.'),
  dependencies: yajl_dep,
)
