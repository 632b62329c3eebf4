foreach(topic builds compilers flags ir linking sources templates)
  metarel_program_test(project.${topic} project.test_${topic})
endforeach()
