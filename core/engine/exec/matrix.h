// D = A × B + C, where the elements of each matrix are spread over the lanes and registers of a wave.
#pragma once

#include "core/engine/exec/lanes.h"
#include "core/engine/exec/number_format.h"

#include <llvm/ADT/ArrayRef.h>

namespace lanescope::exec {

struct MatrixProduct {
    enum class Layout : std::uint8_t { Mfma, Gfx11Wmma, Gfx12Wmma };

    /// From a name such as "mfma.f32.4x4x4f16". WMMA gets gfx12's layout.
    static std::optional<MatrixProduct> named(llvm::StringRef name, bool isGfx942);

    Layout layout = Layout::Mfma;
    int waveSize = maxLanes;
    int size = 0;  ///< D has this many rows and columns.
    int depth = 0; ///< A's columns, and B's rows.
    NumberFormat a;
    NumberFormat b;
    NumberFormat d;
    bool clamps = false; ///< An integer result.
    // MFMA's controls: groups of 2^cbsz blocks all take A from their block `abid`, and `blgp` moves B's
    // lanes.
    int cbsz = 0;
    int abid = 0;
    int blgp = 0;

    /// Each list has one value for each element that a lane holds. Writes all lanes.
    void compute(llvm::ArrayRef<LaneValue> as, llvm::ArrayRef<LaneValue> bs, llvm::ArrayRef<LaneValue> cs,
                 llvm::ArrayRef<LaneValue> ds) const;
};

} // namespace lanescope::exec
