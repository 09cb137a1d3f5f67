// The fields of every type that goes over the wire. A list that lacks one of its type's fields does not
// compile.
#pragma once

#include "core/model/events.h"

#include <tuple>

namespace lanescope {

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define LANESCOPE_FIELDS(Type, ...)                                                                          \
    inline auto fieldsOf(Type& whole) {                                                                      \
        auto& [__VA_ARGS__] = whole;                                                                         \
        return std::tie(__VA_ARGS__);                                                                        \
    }
// NOLINTEND(bugprone-macro-parentheses)

LANESCOPE_FIELDS(Options, triple, processor, features, optLevel, hasOptLevel, globalIsel, skipUniformRegions,
                 passes, llvmOptions, llvm, orderInside, orderFunction, runLine, middleEnd, clang, clangFlags,
                 compileCommands, compileCommand, showsInternals, drawsInvalid, through, everyStep,
                 llvmSource, patch, isUnpatched, countsLiveRegisters)
LANESCOPE_FIELDS(Source, path, bytes, kind)
LANESCOPE_FIELDS(Request, source, options, function, scope, capture, steps, job, input, group, patched,
                 patchedProcessor, suspects, linksBuild, dumps, expectsEdits, choosesInput, findingKey,
                 takesFewInputs, isBatch)

LANESCOPE_FIELDS(Argument, name, value)
LANESCOPE_FIELDS(WaveInput, seed, lanes, arguments, workgroup, groups, onlyGroup, dynamicLds, wave)

LANESCOPE_FIELDS(Instruction, line, key, sourceLine, inlinedCall, flags, maskOp, source)
LANESCOPE_FIELDS(LiveRegisters, sgprs, vgprs, agprs)
LANESCOPE_FIELDS(InlinedCall, parent, callee, line)
LANESCOPE_FIELDS(SourceVariable, name, value)
LANESCOPE_FIELDS(Successor, block, kind)
LANESCOPE_FIELDS(Predicate, value, isNegated)
LANESCOPE_FIELDS(PredicatePhi, value, name, incoming)
LANESCOPE_FIELDS(Block, id, origin, name, irName, role, madeBy, successors, preamble, instructions, cycle,
                 region, divergentBranch, joins, divergentExits, condition, predicatePhis, liveRegisters)
LANESCOPE_FIELDS(Cycle, parent, depth, entries, blocks, assumedDivergent, divergentExit)
LANESCOPE_FIELDS(Region, parent, entry, exit)
LANESCOPE_FIELDS(InstructionRef, block, instruction)
LANESCOPE_FIELDS(TemporalDivergence, value, definition, use, cycle)
/// Its lines travel apart, as all snapshots of a function share them.
inline auto fieldsOf(Snapshot& value) {
    auto& [level, hasUniformity, invalid, caveat, header, footer, blocks, cycles, regions, temporal,
           divergentArguments, uniformResults, sourceFile, inlinedCalls, variables, lines] = value;
    return std::tie(level, hasUniformity, invalid, caveat, header, footer, blocks, cycles, regions, temporal,
                    divergentArguments, uniformResults, sourceFile, inlinedCalls, variables);
}

LANESCOPE_FIELDS(CodeLocation, function, block, instruction, line, blockIndex, isInCallee, instructionIndex,
                 file)
LANESCOPE_FIELDS(fault::Race, element, writes, otherLane, otherWave, otherWrites, otherLocation)
LANESCOPE_FIELDS(fault::BadAccess, writes, bytes, object, offset, objectSize)
LANESCOPE_FIELDS(fault::UninitializedUse, element, use, useLocation)
LANESCOPE_FIELDS(fault::AbsentLane, present)
LANESCOPE_FIELDS(fault::AbsentWave, waitingWave, ownBarrier)
LANESCOPE_FIELDS(Warning, kind, detail, location, lane, wave, waves, input)

LANESCOPE_FIELDS(Visit, block, lanes, instruction, entersBlock, isWholeWave)
LANESCOPE_FIELDS(EdgeUse, from, to, lanes)
LANESCOPE_FIELDS(LaneValues, kind, bits, poison, words)
LANESCOPE_FIELDS(SeenValue, visit, instruction, name, scalars)
LANESCOPE_FIELDS(SeenRegister, name, isWritten, changed, values)
LANESCOPE_FIELDS(MachineState, exec, vcc, scc, registers)
LANESCOPE_FIELDS(Buffer, name, words, isCut)
LANESCOPE_FIELDS(HostLaunch::Memory, name, argumentByte, words)
LANESCOPE_FIELDS(HostLaunch, arguments, buffers)
LANESCOPE_FIELDS(LaneEvent, lane, text, wave)
LANESCOPE_FIELDS(Texel, image, position, channels)
LANESCOPE_FIELDS(WaveRun, step, input, size, workgroup, waves, usesExecMask, ending, reason, lastBlock,
                 lanesAtFault, visits, visitsAreCut, values, edges, buffers, returned, events, texels,
                 warnings, seededCalls, waveInstructions, laneInstructions, level, states, host)

LANESCOPE_FIELDS(ProfiledFunction, name, sourceFile)
LANESCOPE_FIELDS(CountedBlock, function, index, name, visits, laneInstructions)
LANESCOPE_FIELDS(Charge, branch, slots)
LANESCOPE_FIELDS(MemoryCounts, cached, cacheLines, leastCacheLines, inLds, bankConflicts)
LANESCOPE_FIELDS(CountedInstruction, block, index, line, name, kind, decision, issued, activeLanes, diverged,
                 idle, memory)
LANESCOPE_FIELDS(Observation, lanes, dwords)
LANESCOPE_FIELDS(PhysicalRegister, bank, number)
LANESCOPE_FIELDS(RegisterUse, reads, writes, source, isByLane)
LANESCOPE_FIELDS(Profile, step, input, waveSize, workgroup, waves, cacheLineBytes, ending, reason, functions,
                 blocks, instructions, claimsStep, claimsInputs, observations, registerUses)
LANESCOPE_FIELDS(Resources, sgprs, vgprs, agprs, lds, scratch, spills, occupancy, limit)

LANESCOPE_FIELDS(PoisonOrigin, location, from)
LANESCOPE_FIELDS(symptom::LlvmMessage, text)
LANESCOPE_FIELDS(symptom::Store, element, isLost)
LANESCOPE_FIELDS(symptom::Event, kind, change, lostArguments)
LANESCOPE_FIELDS(symptom::Pointee, callee, argument, offset)
LANESCOPE_FIELDS(symptom::Stop, location, reason, poison)
LANESCOPE_FIELDS(symptom::LostBarrier, race)
LANESCOPE_FIELDS(symptom::LaneSet, location, before, after, groupsBefore, groupsAfter)
LANESCOPE_FIELDS(symptom::FalseClaim, claim, isBranch, otherLane)
LANESCOPE_FIELDS(symptom::MissingWait, registerName, counter, overwrites, load)
LANESCOPE_FIELDS(RootCause, kind, actual, expected, actualSource, expectedSource, registerName, counterpart,
                 counterpartFrom)
LANESCOPE_FIELDS(EdgeNames, from, to)
LANESCOPE_FIELDS(Consequence, symptom, lane, wave, expected, actual, hangs)
LANESCOPE_FIELDS(Finding, kind, symptom, function, pass, step, location, lane, wave, waves, expected, actual,
                 isOnlyPoison, input, wrongTurn, cause, phi, from, consequence, level)

LANESCOPE_FIELDS(Verdict, findings, inconclusiveReason, isFinal, through, level, inputs, edges, untakenEdges,
                 results, comparedResults, lanes, waves, notes, warnings)

LANESCOPE_FIELDS(Opened, origin, sourceKind, llvmVersion, analysisVersion, toolsFolder, triple, processor,
                 knownProcessors, isMir, lacksDeviceCode, chosen, notes, runLines, options, dumps)
LANESCOPE_FIELDS(Compiled, ir)
LANESCOPE_FIELDS(Measured, function, liveOuts, utilisation)
LANESCOPE_FIELDS(PassInfo, name, title, llcOption)
LANESCOPE_FIELDS(FunctionInfo, name, demangled, isKernel, isInternal, sourceFile, line, size)
LANESCOPE_FIELDS(PassRan, function, pass, status)
LANESCOPE_FIELDS(Counts, blocks, flowBlocks, guardBlocks, edges, instructions, phis, maskOps, uniformMarks)
LANESCOPE_FIELDS(State, step, level, counts, graphHash, orderHash, resources)
LANESCOPE_FIELDS(Changed, function, state)
LANESCOPE_FIELDS(Captured, function, newLines, packedSnapshot)
LANESCOPE_FIELDS(Ran, function, run)
LANESCOPE_FIELDS(Profiled, function, profile)
LANESCOPE_FIELDS(Shrunk, text, instructions, operations, finding)
LANESCOPE_FIELDS(Checked, function, verdict)
LANESCOPE_FIELDS(Progress, phase, pass, function, runs, fraction)
LANESCOPE_FIELDS(Output, text)
LANESCOPE_FIELDS(SourceLocation, path, line, column, lineText)
LANESCOPE_FIELDS(Failure, kind, message, location, during, remedy)

#undef LANESCOPE_FIELDS

inline std::tuple<> fieldsOf(Finished&) {
    return {};
}

template <typename Type>
concept HasFields = requires(Type& value) { lanescope::fieldsOf(value); };

/// The last value of an enumeration of one byte. They index tables of words, so none may be beyond it.
template <typename Enum>
constexpr Enum lastOf = std::get<Enum>(std::tuple{Level::Assembly,
                                                  Role::Added,
                                                  EdgeKind::Default,
                                                  MaskOp::ExecWrite,
                                                  Ending::Unsupported,
                                                  LaneValues::Kind::Mask,
                                                  Finding::Kind::Crash,
                                                  Warning::Kind::DivergentBarrier,
                                                  Claim::StructurizerUniform,
                                                  symptom::Event::Kind::Return,
                                                  symptom::Event::Change::Added,
                                                  RootCause::Kind::OtherOperand,
                                                  Failure::Kind::Cancelled,
                                                  Failure::Remedy::OtherFunction,
                                                  Progress::Phase::Analysing,
                                                  Opened::Origin::Log,
                                                  Source::Kind::Log,
                                                  Scope::Preview,
                                                  Capture::Everything,
                                                  Dumps::Everything,
                                                  Job::Reduce,
                                                  DivergenceSource::VectorRegister,
                                                  InstructionKind::Other,
                                                  CountedInstruction::Decision::Divergent,
                                                  Observation::Lanes::Differed,
                                                  PhysicalRegister::Bank::Agpr,
                                                  Resources::Limit::Attributes,
                                                  StepStatus::Unseen});

} // namespace lanescope
