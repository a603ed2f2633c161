analyzer:
  language:
    strict-casts: true
    strict-inference: true
    strict-raw-types: true

linter:
  rules:
    - always_declare_return_types
    - avoid_dynamic_calls
    - avoid_print
    - camel_case_types
    - curly_braces_in_flow_control_structures
    - directives_ordering
    - empty_catches
    - non_constant_identifier_names
    - only_throw_errors
    - prefer_const_constructors
    - prefer_final_locals
    - prefer_relative_imports
    - prefer_single_quotes
    - unawaited_futures
    - unnecessary_lambdas
    - valid_regexps
