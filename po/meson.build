import('i18n').gettext('tracelane', preset: 'glib', args: '--keyword=COUNTED:1,2')
