foreach(topic requirements evidence own_failures repeatable)
  metarel_program_test(gate.${topic} gate.test_${topic})
endforeach()
