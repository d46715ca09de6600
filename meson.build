project('tracelane', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'io.github.tracelane.Tracelane'
cc = meson.get_compiler('c')
reader_dir = get_option('prefix') / get_option('libdir') / 'tracelane' / 'readers'
# Where Flatpak merges the readers of its extensions.
extension_dir = get_option('prefix') / get_option('libdir') / 'tracelane' / 'extensions' / 'readers'

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Tracelane"',
  '-DGETTEXT_PACKAGE="tracelane"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  cc.get_supported_arguments(
    '-fvisibility=hidden',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
  ),
  language: 'c',
)

configure_file(output: 'config.h', configuration: {
  'TL_APP_ID': '"@0@"'.format(app_id),
  'TL_VERSION': '"@0@"'.format(meson.project_version()),
  'TL_LOCALE_DIR': '"@0@"'.format(get_option('prefix') / get_option('localedir')),
  'TL_SCHEMA_DIR': '"@0@"'.format(get_option('prefix') / get_option('datadir') / 'glib-2.0' / 'schemas'),
  'TL_READER_DIR': '"@0@"'.format(reader_dir),
  'TL_EXTENSION_DIR': '"@0@"'.format(extension_dir),
})
config_inc = include_directories('.')

gio_dep = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
json_dep = dependency('json-glib-1.0', include_type: 'system')
math_dep = cc.find_library('m')

if get_option('b_sanitize') == 'thread'
  subdir('tests/tsan')
endif
if get_option('gui')
  subdir('ui')
endif
subdir('src')
subdir('po')
subdir('data')
# The Flatpak's copy of the source leaves them out.
if import('fs').is_dir('tests')
  subdir('tests')
endif
