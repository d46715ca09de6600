resources = import('gnome').compile_resources('resources', 'tracelane.gresource.xml', c_name: 'tl')
