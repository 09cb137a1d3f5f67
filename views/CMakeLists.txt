# From snapshots to pictures, with no widgets: the command line uses these too.
add_subdirectory(scene)
add_subdirectory(paint)
add_subdirectory(export)

# The window's parts.
add_subdirectory(state)
add_subdirectory(controls)
add_subdirectory(graph)
add_subdirectory(passes)
add_subdirectory(inspector)
add_subdirectory(lanes)
add_subdirectory(profile)
add_subdirectory(compare)
add_subdirectory(source)
add_subdirectory(lessons)
add_subdirectory(panels)
