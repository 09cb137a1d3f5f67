foreach(folder llvm analysis input frontend binary pipeline dump replay exec check profile jobs shrink)
  add_subdirectory(${folder})
endforeach()

lanescope_library(engine lanescope_jobs lanescope_shrink lanescope_replay lanescope_frontend)
target_precompile_headers(lanescope_engine REUSE_FROM lanescope_analysis)
lanescope_engine_kit()
