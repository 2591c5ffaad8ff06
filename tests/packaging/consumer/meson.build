project('consumer', 'c')

executable('consumer', 'main.c', dependencies: dependency('retick', fallback: 'retick'))
