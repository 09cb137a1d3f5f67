#pragma once

namespace lanescope {

inline constexpr const char* usage =
    R"(Steps an AMDGPU kernel through LLVM's passes, and draws it before and after each.

Usage:
  lanescope [FILE]                        Open the window; given two files or sides, on their comparison
  lanescope steps FILE                    List the passes and what each changed
  lanescope show FILE --step S            Print one step with its facts
  lanescope render FILE --step S -o OUT   Draw before and after: .svg .png .pdf .dot .json .html .lanescope
  lanescope explain FILE --value NAME     Say why a value, a branch or a source line is divergent
  lanescope run FILE [--step S]           Run a launch, and report the kernel's own faults
  lanescope profile FILE                  Count what divergence costs, by source line and by branch
  lanescope check PATH...                 Name the first pass that changes what a wave does
  lanescope reduce FILE -o OUT            Shrink a file and keep its finding
  lanescope hunt [PATH...] -o DIR         Check generated kernels, or mutants of yours, and keep a test of each fault
  lanescope compare A B                   Compare two files or folders
  lanescope compare PATH... --baseline X  Compare two builds, two sets of options, or a patch
  lanescope build-engine BUILD            Build the engine for another LLVM, once, for --llvm to use

FILE is LLVM IR, bitcode, MIR, OpenCL C, HIP, CUDA, assembly, a binary, a log of passes or a workspace.
- reads standard input.
S is input, asm, a step's number, or a pass's name; name#2 is its second run.

Compiling:
  --function NAME          Mangled or not; by default all, or the first kernel
  --internals              Also take the functions of libraries and of clang
  --mtriple TRIPLE         By default the module's, else amdgcn-amd-amdhsa
  --mcpu PROCESSOR         By default the function's own, else gfx90a
  --offload-arch ID        The same; both take a target id such as gfx90a:xnack-
  --mattr FEATURES         As for llc, such as +wavefrontsize64
  -O0 -O1 -O2 -O3          By default -O2
  --global-isel            Select instructions with GlobalISel
  --skip-uniform-regions   Let the structurizer skip uniform regions
  --passes PIPELINE        In place of llc's pipeline: as for opt, or machine passes for MIR
  --middle-end             Step the optimizer's passes before llc's
  --run N                  Follow a lit test's Nth RUN line
  --mllvm OPTION           Give LLVM an option; may be repeated
  --llvm BUILD             Another LLVM: a folder, an llc, a lanescope-engine or a version
  --llvm-source DIR        Compile the uncommitted changes of this LLVM tree into the passes
  --patch FILE             Compile this diff against that tree instead
  --unpatched              Take the changed files as they were, as compare's baseline does
  --order-inside-loop B    What if this exit block were inside its loop? May be repeated
  --live-registers         Count the live registers at each instruction and step of machine code
  --draw-invalid           Show IR that fails the verifier
  --trust                  Let a workspace use the builds, patches and compilers that it names
  --timeout SECONDS        Give up after this long; by default after 120 s in one pass

Sources:
  --clang CLANG            The clang to use
  -I FOLDER  -D NAME=VALUE As for clang; may be repeated
  --clang-flag FLAG        Give clang a flag; may be repeated
  --compile-commands FILE  Take flags from this JSON file or script; by default one near the source
  --compile-command TEXT   Take flags from this command line, which is never run

Waves:
  --arg NAME=VALUE         A scalar, a list for a vector or a buffer, or @FILE; may be repeated
                           NAME.FIELD is a field of a struct, and NAME[N] one element of a buffer
  --workgroup X[,Y,Z]      The size of a workgroup; by default the function's own, else one wave
  --groups X[,Y,Z]         How many workgroups; by default one
  --only-group X[,Y,Z]     Run only the workgroup with this id
  --dynamic-lds BYTES      The size of LDS that the launch decides; by default 65536
  --wave N                 The wave whose visits are shown; by default 0
  --lanes LANES            The active lanes of each wave, as 0-7,12 or 0xff; by default all
  --seed N                 Decides what is not given; for hunt, the first kernel
                           Without it, profile takes the input that puts most lanes to work
  --count N                hunt: how many kernels; by default 10000
  --minutes M              hunt: stop after this time
  --shard I/N              hunt: take the Ith of N shares of the seeds
  --selection-dag          hunt: never take GlobalISel
  --report DIR             reduce: also write a report that is ready to file
  --no-reduce              hunt: keep the kernels whole
  --through STEP           Check only up to this step; by default through the assembly
  --every-step             Run each step of machine code, and not only to find the pass to blame
  --expect KIND:PASS       check: exit with 0 only on this finding; reduce: keep this one

Comparing:
  --baseline BUILD         As for --llvm; by default the linked LLVM
  --patched BUILD          Likewise
  --baseline-options TEXT  Options for the baseline alone
  --patched-options TEXT   Options for the patched side alone
  --profile                Set the profiles of each function that differs side by side
  --summary                Only tell what differs, with its metrics; fetch no steps
  --fail-on KIND           Exit with 1 from this difference on: text, graph, cycle or behaviour
  --bisect                 check, compare: exit with 125, git bisect's skip, in place of 2 and 3

Output:
  --json                   Print JSON
  --value NAME             explain: the value, block, source variable or register to explain
  --line [FILE:]N          explain: the source line to explain
  --follow WHAT            steps: blocks, phis, instructions, sgprs, vgprs, agprs, lds, scratch, spills or occupancy
  --effects                explain: list what it makes divergent
  --only-changed           steps: leave out unchanged passes; pictures: fold unchanged blocks
  --before S               render: compare with this step, not the previous one
  --all-steps              render: a PDF with a page for each step that changed something
  --slides                 render: a PDF of a workspace's slides
  --graph-changes          render: of slides or a page, only the steps that changed the graph
  --detail LEVEL           pictures: names, control-flow or instructions
  --overview               render: fold the graph by loops, inlined calls and repeated shapes
  --regions                pictures: also draw the structurizer's regions
  --dark                   pictures: use the dark palette
  -h, --help, --version

Exit codes: 0 done and nothing found; 1 a finding, a difference, or a pass that failed; 2 bad usage or input;
3 could not be decided.
)";

} // namespace lanescope
