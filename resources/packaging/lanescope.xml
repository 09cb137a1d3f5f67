<?xml version="1.0" encoding="UTF-8"?>
<!-- The kinds of input that the shared MIME database lacks. It has OpenCL C. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-llvm">
    <comment>LLVM IR</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.ll"/>
    <glob pattern="*.llir"/>
  </mime-type>
  <mime-type type="text/x-llvm-mir">
    <comment>LLVM machine IR</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.mir"/>
  </mime-type>
  <mime-type type="application/x-llvm-bitcode">
    <comment>LLVM bitcode</comment>
    <magic>
      <match type="big32" offset="0" value="0x4243c0de"/>
    </magic>
    <glob pattern="*.bc"/>
  </mime-type>
  <mime-type type="text/x-hip-src">
    <comment>HIP source code</comment>
    <sub-class-of type="text/x-c++src"/>
    <glob pattern="*.hip"/>
  </mime-type>
  <mime-type type="application/x-amdgpu-code-object">
    <comment>AMDGPU code object</comment>
    <glob pattern="*.hsaco"/>
  </mime-type>
  <mime-type type="application/x-lanescope-workspace">
    <comment>Lanescope workspace</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.lanescope"/>
  </mime-type>
</mime-info>
