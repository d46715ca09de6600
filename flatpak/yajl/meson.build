# Builds YAJL's parser, in place of its own CMake files, which CMake 4 refuses. The generator and the
# tree, which leaks (CVE-2023-33460), are left out: Tracelane uses neither.
project('yajl', 'c', version: '2.1.0')

# The sources include their public headers as <yajl/...> too.
run_command('ln', '-sfn', 'api', 'src/yajl', check: true)

yajl = shared_library('yajl',
  'src/yajl.c',
  'src/yajl_alloc.c',
  'src/yajl_buf.c',
  'src/yajl_encode.c',
  'src/yajl_lex.c',
  'src/yajl_parser.c',
  c_args: ['-DYAJL_BUILD', '-DNDEBUG'],
  include_directories: 'src',
  version: meson.project_version(),
  install: true,
)

install_headers('src/api/yajl_common.h', 'src/api/yajl_parse.h', subdir: 'yajl')
import('pkgconfig').generate(yajl)
