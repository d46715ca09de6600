# build-aux/translations writes POTFILES and the template.
i18n = import('i18n')
i18n.gettext('tracelane', preset: 'glib', args: '--keyword=COUNTED:1,2')
