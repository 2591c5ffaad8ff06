foreach topic : ['calls', 'mechanics']
  suites += {'name': 'ragdoll-' + topic, 'sources': [files('test_' + topic + '.c', 'doll.c'), lab]}
endforeach
