foreach(folder diff layout outline explain profile generator builds session reduce hunt)
  add_subdirectory(${folder})
endforeach()
