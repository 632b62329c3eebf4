foreach(topic examples quiet reported_bugs)
  metarel_program_test(findings.${topic} findings.test_${topic})
endforeach()
