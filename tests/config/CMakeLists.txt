foreach(topic keys mistakes relations)
  metarel_program_test(config.${topic} config.test_${topic})
endforeach()
