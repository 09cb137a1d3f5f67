<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.lanescope.Lanescope</id>
  <name>Lanescope</name>
  <summary>Step an AMDGPU kernel through LLVM's passes</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>Apache-2.0 WITH LLVM-exception</project_license>
  <description>
    <p>
      Lanescope runs LLVM's own passes on an AMDGPU kernel, and draws its control-flow graph before and after each,
      with divergent cycles, joins and Flow blocks marked.
    </p>
    <p>
      It plays a wave through the steps without a GPU, names the first pass that changes what the wave does, and
      compares two builds of LLVM.
    </p>
  </description>
  <launchable type="desktop-id">lanescope.desktop</launchable>
  <provides>
    <binary>lanescope</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
