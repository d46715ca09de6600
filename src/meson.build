subdir('model')
subdir('query')
subdir('readers')
subdir('cli')
