# These run the program as a user does.
foreach(topic analysis cache corpus documents files scale settings usage)
  metarel_program_test(cli.${topic} cli.test_${topic})
endforeach()
