foreach(folder diff layout explain generator session reduce)
  add_subdirectory(${folder})
endforeach()
