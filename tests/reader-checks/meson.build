reader_checks_dep = declare_dependency(
  link_with: static_library('reader-checks', 'reader-checks.c',
    dependencies: host_dep.partial_dependency(compile_args: true, includes: true),
  ),
  include_directories: include_directories('.'),
  dependencies: host_dep,
)
