foreach(folder diff layout outline explain profile generator builds session reduce)
  add_subdirectory(${folder})
endforeach()
