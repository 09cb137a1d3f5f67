foreach(folder diff layout explain generator session)
  add_subdirectory(${folder})
endforeach()
