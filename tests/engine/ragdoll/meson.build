foreach topic : ['calls', 'mechanics', 'muscles']
  suites += {'name': 'ragdoll-' + topic, 'sources': [files('test_' + topic + '.c', 'doll.c'), lab]}
endforeach
