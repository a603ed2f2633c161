set(output ${CMAKE_CURRENT_BINARY_DIR}/SPIRVGrammar.inc)
add_custom_command(OUTPUT ${output}
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/generate_grammar.py
    ${SHADER_SPIRV_GRAMMAR} ${CMAKE_CURRENT_SOURCE_DIR}/newer_grammar.json
    ${output}
  DEPENDS generate_grammar.py newer_grammar.json ${SHADER_SPIRV_GRAMMAR})
shader_generated(Grammar ${output})
