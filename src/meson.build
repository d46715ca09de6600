subdir('model')
subdir('readers')
