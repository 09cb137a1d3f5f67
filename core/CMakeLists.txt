add_subdirectory(layout)
