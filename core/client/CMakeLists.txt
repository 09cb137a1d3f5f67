foreach(folder diff layout outline explain profile generator builds session workspace reduce hunt)
  add_subdirectory(${folder})
endforeach()
