load_from:
  - python_module:
      module_name: orchestration.code_location
      working_directory: .
      location_name: figtrace
