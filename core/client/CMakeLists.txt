foreach(folder diff layout explain generator builds session reduce)
  add_subdirectory(${folder})
endforeach()
