datadir = get_option('datadir')
programs = get_option('gui') ? ['tracelane', 'tracelane-cli'] : ['tracelane-cli']

subdir('completion')
subdir('man')

if not get_option('gui')
  subdir_done()
endif

gnome = import('gnome')
po_dir = meson.project_source_root() / 'po'

desktop_file = i18n.merge_file(
  input: configure_file(
    input: app_id + '.desktop.in',
    output: '@PLAINNAME@',
    # In full, since the prefix may not be on the desktop's PATH.
    configuration: {
      'app_id': app_id,
      'program': '"@0@"'.format(get_option('prefix') / get_option('bindir') / 'tracelane'),
    },
  ),
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'applications',
)

metainfo = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'metainfo',
)

mime_types = i18n.merge_file(
  input: app_id + '.mime.xml.in',
  output: app_id + '.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'mime' / 'packages',
)

icon_dir = meson.project_source_root() / 'ui' / 'icons'
install_data(icon_dir / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data(icon_dir / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')

schema = files(app_id + '.gschema.xml')
install_data(schema, install_dir: datadir / 'glib-2.0' / 'schemas')

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)
